"""Charts, diagrams and images."""
