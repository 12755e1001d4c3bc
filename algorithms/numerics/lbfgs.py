"""Limited-memory BFGS with Armijo backtracking (Nocedal and Wright, algorithms 7.4 and 3.1)."""

import numpy as np

from .arrays import Doubles
from .jit import hot, kernel
from .linear import add_scaled, copy, dot, norm, scale
from .objective import Objective

MEMORY = 10
_ARMIJO = 1e-4
_MAX_HALVINGS = 30


@hot
def _descent_direction(
    gradient: Doubles,
    moves: Doubles,
    changes: Doubles,
    curvatures: Doubles,
    pairs: int,
    out: Doubles,
    alphas: Doubles,
) -> None:
    """The two-loop recursion, over a ring of the latest (move, change of gradient) pairs."""
    if pairs == 0:
        scale(-1.0 / max(norm(gradient), 1.0), gradient, out)
        return
    scale(-1.0, gradient, out)
    oldest = max(0, pairs - MEMORY)
    for pair in range(pairs - 1, oldest - 1, -1):
        k = pair % len(moves)
        alphas[k] = dot(moves[k], out) / curvatures[k]
        add_scaled(out, -alphas[k], changes[k], out)
    newest = (pairs - 1) % len(moves)
    scale(curvatures[newest] / dot(changes[newest], changes[newest]), out, out)
    for pair in range(oldest, pairs):
        k = pair % len(moves)
        add_scaled(out, alphas[k] - dot(changes[k], out) / curvatures[k], moves[k], out)


@kernel
def minimise(objective: Objective, point: Doubles, budget: int) -> int:
    """Move `point` downhill within `budget` calls of the objective. Returns the calls used."""
    size, ring = point.size, MEMORY + 1  # the spare slot holds a pair until it is accepted
    moves, changes = np.empty((ring, size)), np.empty((ring, size))
    curvatures, alphas = np.empty(ring), np.empty(ring)
    gradient, direction = np.empty(size), np.empty(size)
    trial, trial_gradient = np.empty(size), np.empty(size)
    value = objective.value_and_gradient(point, gradient)
    calls, pairs = 1, 0
    while calls < budget:
        _descent_direction(gradient, moves, changes, curvatures, pairs, direction, alphas)
        slope, step = dot(gradient, direction), 1.0
        if not value + slope < value:  # no decrease is left that float64 could show
            break
        for _ in range(min(_MAX_HALVINGS, budget - calls)):
            add_scaled(point, step, direction, trial)
            trial_value = objective.value_and_gradient(trial, trial_gradient)
            calls += 1
            if trial_value <= value + _ARMIJO * step * slope:
                break
            step /= 2
        else:
            break
        k = pairs % ring
        scale(step, direction, moves[k])
        add_scaled(trial_gradient, -1.0, gradient, changes[k])
        curvatures[k] = dot(moves[k], changes[k])
        if curvatures[k] > 0.0:
            pairs += 1
        value = trial_value
        copy(trial, point)
        copy(trial_gradient, gradient)
    return calls
