"""The tables of docs/baselines.md and docs/solving.md, each made by one function."""
