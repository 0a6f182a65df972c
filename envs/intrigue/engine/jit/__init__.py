"""How plain Python rules become machine code."""
