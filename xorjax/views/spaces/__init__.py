"""The input plane carried into another space."""
