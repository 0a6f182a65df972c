"""Measuring agents: matches, ratings, exploitability, behaviour and reports."""
