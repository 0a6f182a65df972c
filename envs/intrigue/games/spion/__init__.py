"""Spion: a race of dice, guessing and memory for two to four players."""
