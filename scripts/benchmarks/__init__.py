"""The benchmark. Each module of `__main__.MODULES` has `ROWS`: see `rows.py` for their shape."""
