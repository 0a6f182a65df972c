"""Small poker games whose solutions are known, to calibrate solvers against."""
