"""Illuminati: conspiracies that take over the world, one group at a time."""
