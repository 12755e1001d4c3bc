"""The papers' equations in plain NumPy, to hold the kernels to."""

import numpy as np
from scipy.special import logsumexp


def product_unit_outputs(x, exponents, coefficients, biases):
    units = np.clip(np.prod(x[:, None, :] ** exponents, axis=2), 2.0**-60, 2.0**100)
    return np.column_stack([biases + units @ coefficients, np.zeros(len(x))])


def cross_entropy(outputs, labels):
    return np.mean(logsumexp(outputs - outputs[np.arange(len(labels)), labels, None], axis=1))


def mlp_error(inputs, targets, hidden, w):
    split = targets.shape[1] * (hidden + 1)
    phi, psi = w[:split].reshape(-1, hidden + 1), w[split:].reshape(hidden, -1)
    units = np.tanh(inputs @ psi[:, :-1].T + psi[:, -1])
    return np.mean((units @ phi[:, :-1].T + phi[:, -1] - targets) ** 2)


def weights_from_angles(radius, angles):
    return radius * np.append(1, np.cumprod(np.cos(angles))) * np.append(np.sin(angles), 1)


def derivative(function, point):
    """Exact to rounding, by the complex step; [coordinate of the point, ...]."""
    return np.array([function(point + 1e-30j * unit).imag / 1e-30 for unit in np.eye(len(point))])


def finite_differences(function, point, step=1e-6):
    return np.array(
        [(function(point + h) - function(point - h)) / (2 * step) for h in step * np.eye(len(point))]
    )


def ellipsoid(error, direction, radius, budget, first_radius):
    n, w, met = len(direction), 0.999 * radius * direction, []
    shape = (first_radius * radius) ** 2 * np.eye(n)
    for _ in range(5 * budget):
        feasible = np.linalg.norm(w) <= radius
        met += [w] * bool(feasible)
        if len(met) == budget:
            break
        g = derivative(error, w) if feasible else w
        p = shape @ g / np.sqrt(g @ shape @ g)
        w, shape = w - p / (n + 1), n**2 / (n**2 - 1) * (shape - 2 * np.outer(p, p) / (n + 1))
    return min(met, key=error)
