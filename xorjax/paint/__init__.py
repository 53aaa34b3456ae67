"""Strokes, marks, text and the depth buffer. Nothing here imports Manim."""
