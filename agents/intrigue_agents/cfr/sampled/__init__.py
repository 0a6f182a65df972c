"""Monte Carlo CFR: sampled games, and a table of the information states that they meet."""
