"""Reference agents for Intrigue, and the means to measure them."""
