"""Logistic regression with soft targets, for guessing what kind of word a word is."""

import numpy as np
from scipy import optimize, sparse, special


def logistic(features: sparse.csr_array | np.ndarray, targets: np.ndarray, l2: float) -> np.ndarray:
    """The weights of a multinomial logistic regression, where each row of `targets` is a distribution."""
    shape = features.shape[1], targets.shape[1]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        logs = special.log_softmax(features @ flat.reshape(shape).astype(np.float32), axis=1)
        gradient = (features.T @ (np.exp(logs) - targets)).ravel() + l2 * flat
        return l2 * flat @ flat / 2 - (targets * logs).sum(dtype=float), gradient

    start = np.zeros(shape).ravel()
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 80})
    return best.x.reshape(shape).astype(np.float32)
