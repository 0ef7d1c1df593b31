"""The Muon optimiser: momentum whose matrix is made orthogonal before each step."""

import torch
from torch import Tensor


def orthogonalised(matrices: Tensor) -> Tensor:
    """Newton-Schulz iteration on a stack of matrices no taller than they are wide."""
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.7750 * gram) @ x
    return x


class Muon:
    """Matrices of one shape are stacked, since they are too small to be worth a call each."""

    def __init__(self, matrices: list[Tensor]) -> None:
        shapes = {matrix.shape for matrix in matrices}
        self.groups = [[matrix for matrix in matrices if matrix.shape == shape] for shape in shapes]
        self.momenta = [torch.zeros(len(group), *group[0].shape) for group in self.groups]

    def step(self, rate: float, decay: float = 0.02, momentum: float = 0.95) -> None:
        for group, average in zip(self.groups, self.momenta, strict=True):
            gradients = torch.stack([matrix.grad for matrix in group])
            average.lerp_(gradients, 1 - momentum)
            updates = orthogonalised(gradients.lerp(average, momentum))
            for matrix, update in zip(group, updates, strict=True):
                matrix.data.mul_(1 - rate * decay).sub_(update, alpha=rate)
