"""Playing and replaying games in the browser."""
