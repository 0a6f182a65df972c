"""The machinery that every game runs on. It knows no game."""
