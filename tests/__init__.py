"""This file makes these `tests`, and not the package of that name that Pgx installs."""
