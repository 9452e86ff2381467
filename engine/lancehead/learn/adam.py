"""Adam: each weight moves by its recent gradients, in units of their usual size."""

import numpy as np

from lancehead.learn.kernels import Floats, aligned_zeros, kernel

_MOMENTUM, _MEMORY = 0.9, 0.995


class Adam:
    """`state` is all that a checkpoint needs."""

    def __init__(self, start: Floats, epsilon: float) -> None:
        """Gradients well below `epsilon` move a weight less, so one stray position cannot throw a rare one."""
        self.state = aligned_zeros((3, *start.shape), np.float32)
        self.weights = self.state[0]
        self.weights[:], self._epsilon = start, epsilon

    def step(
        self, gradient: Floats, number: int, rate: float, pull: float = 0, decay: float = 0, limit: float = 1e9
    ) -> None:
        """Zeroes `gradient`. `pull` adds one towards zero; `decay` shrinks each weight by that share of the rate."""
        mean_rate, square_scale = rate / (1 - _MOMENTUM**number), 1 / (1 - _MEMORY**number)
        numbers = np.array([mean_rate, square_scale, self._epsilon, pull, 1 - rate * decay, limit], np.float32)
        weights, means, squares = self.state.reshape(3, -1)
        _step(weights, means, squares, gradient.reshape(-1), *numbers)


@kernel
def _step(
    weights: Floats,
    means: Floats,
    squares: Floats,
    gradients: Floats,
    rate: float,
    square_scale: float,
    epsilon: float,
    pull: float,
    kept: float,
    limit: float,
) -> None:
    tiny = np.float32(1e-18)  # keeps unused weights' moments from fading into denormal numbers, which are slow
    for index in range(len(weights)):
        gradient = gradients[index] + pull * weights[index] + tiny
        means[index] += np.float32(1 - _MOMENTUM) * (gradient - means[index])
        squares[index] += np.float32(1 - _MEMORY) * (gradient * gradient + tiny - squares[index])
        change = rate * means[index] / (np.sqrt(squares[index] * square_scale) + epsilon)
        weights[index], gradients[index] = min(max(kept * weights[index] - change, -limit), limit), 0
