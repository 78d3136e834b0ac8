"""Softmax regression, in blocks of tools so that time and memory grow linearly.

scikit-learn's takes longer to import than this takes to fit, and accepts no fractional targets.
"""

from collections.abc import Iterator

import numpy as np

from ask_github_embeddings.blocks import block_of_each
from ask_github_embeddings.features import Floats
from ask_github_embeddings.matrices import Matrix, Sparse, dense

BACKGROUND_ROWS = 3000
STEPS = 10


def fit_blocks(vectors: Matrix, targets: Sparse, penalty: float) -> Iterator[tuple[Matrix, Floats]]:
    """For each block, its rows and their coefficients: its weights are `rows.T @ coefficients`.

    The last column is "none of this block", taught by off-topic text and by a bounded sample of the other
    blocks' rows. Log odds against it are comparable between blocks.
    """
    tools = targets.shape[1] - 1
    totals: Floats = targets.sum(axis=1)
    off_topic = dense(targets[:, [tools]])[:, 0] > 0
    random = np.random.default_rng(0)
    blocks = block_of_each(tools)
    for number in range(blocks[-1] + 1):
        block = np.flatnonzero(blocks == number)
        own = targets[:, block]
        inside: Floats = own.sum(axis=1)
        others = np.flatnonzero((totals > 0) & (inside == 0) & ~off_topic)
        background = random.permutation(others)[:BACKGROUND_ROWS]
        chosen = np.concatenate([np.flatnonzero((inside > 0) | off_topic), background])
        rest = np.maximum(totals - inside, 0)[chosen]
        rows = vectors[chosen]
        coefficients = _minimise(rows, np.column_stack([dense(own[chosen]), rest]), penalty)
        yield rows, coefficients


def _minimise(rows: Matrix, targets: Floats, penalty: float) -> Floats:
    """Conjugate gradients on cross-entropy plus an L2 penalty, with the weights kept as sums of rows."""
    mass = targets.sum(axis=1, keepdims=True)
    coefficients, logits, direction, movement, last_gradient = (np.zeros_like(targets) for _ in range(5))
    last_norm = np.inf
    for _ in range(STEPS):
        gradient = mass * _softmax(logits) - targets + penalty * coefficients
        pull = rows @ (rows.T @ gradient)
        norm = _dot(gradient, pull)
        if norm < 1e-6:
            break
        momentum = max(0.0, (norm - _dot(last_gradient, pull)) / last_norm)
        direction, movement = momentum * direction - gradient, momentum * movement - pull
        last_gradient, last_norm = gradient, norm
        step = _step_length(logits, movement, direction, coefficients, targets, penalty)
        coefficients += step * direction
        logits += step * movement
    return coefficients


def _step_length(
    logits: Floats, movement: Floats, direction: Floats, coefficients: Floats, targets: Floats, penalty: float
) -> float:
    """Newton's method along one direction, kept inside a bracket so that it cannot diverge."""
    mass = targets.sum(axis=1)
    stiffness = penalty * _dot(direction, movement)
    offset = _dot(penalty * coefficients - targets, movement)
    step, low, high = 0.0, 0.0, np.inf
    for _ in range(4):
        weighted = _softmax(logits + step * movement) * movement
        mean = weighted.sum(axis=1)
        slope = float(mass @ mean) + offset + step * stiffness
        curvature = float(mass @ ((weighted * movement).sum(axis=1) - mean * mean)) + stiffness
        low, high = (step, high) if slope < 0 else (low, step)
        step -= slope / max(curvature, 1e-9)
        if not low <= step <= high:
            step = (low + high) / 2
    return step


def _softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))


def _dot(left: Floats, right: Floats) -> float:
    # Not BLAS, whose threads would spin on every core of a busy server.
    return float((left * right).sum())
