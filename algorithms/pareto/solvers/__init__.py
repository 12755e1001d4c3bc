"""Solvers for one point of a front: the least error at a given norm.

Each takes (error, unit direction to start from, radius, budget of loss-and-gradient calls), and returns
the weights and the calls that it used.
"""
