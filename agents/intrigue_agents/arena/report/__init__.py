"""A tournament's report: one HTML file that needs no other, and no script."""
