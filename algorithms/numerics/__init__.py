"""Arithmetic that gives the same bits on every CPU: no libm, no BLAS, a fixed order of summation."""
