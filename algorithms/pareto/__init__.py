"""Pareto sweeps of error against weight norm (Rocha, Costa and Braga, ESANN 2015)."""
