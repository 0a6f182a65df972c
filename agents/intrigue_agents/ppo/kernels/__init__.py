"""PPO's compiled loops. They are a package so that other edits leave their cache valid."""
