"""Scenes told in beats: titles, captions, panels and narration."""
