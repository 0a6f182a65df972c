"""The five missions. Each file says how its mission differs; `hooks` joins them to the rules."""
