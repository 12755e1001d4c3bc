"""Evolutionary product-unit networks (Martínez-Estudillo et al., IDEAL 2006)."""
