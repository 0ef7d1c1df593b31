"""The two networks that read pictures. `crates/vision/src/network` runs the same layers."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class Convolution(nn.Module):  # type: ignore[misc]
    """With batch normalisation, which is folded into the weights that are saved for the product."""

    def __init__(self, inputs: int, outputs: int, side: int = 3, stride: int = 1) -> None:
        super().__init__()
        self.convolve = nn.Conv2d(inputs, outputs, side, stride, (side - stride) // 2, bias=False)
        self.normalise = nn.BatchNorm2d(outputs, momentum=0.02)

    def forward(self, x: Tensor, added: Tensor | None = None) -> Tensor:
        x = self.normalise(self.convolve(x))
        return (x if added is None else x + added).relu_()

    def folded(self) -> tuple[Tensor, Tensor]:
        norm = self.normalise
        scale = norm.weight / (norm.running_var + norm.eps).sqrt()
        return self.convolve.weight * scale[
            :, None, None, None
        ], norm.bias - norm.running_mean * scale


def halving(inputs: int, outputs: int, side: int = 2) -> Convolution:
    return Convolution(inputs, outputs, side, 2)


class Finder(nn.Module):  # type: ignore[misc]
    """For every 4 by 4 pixels: is a point of a board here, where exactly, and is it a stone?"""

    def __init__(self) -> None:
        super().__init__()
        self.stem = Convolution(3, 32, 6, 4)
        self.fine = Convolution(32, 32)
        self.down = halving(32, 48)
        self.middle = Convolution(48, 48)
        self.deep = halving(48, 64)
        self.wide = nn.ModuleList([Convolution(64, 64), Convolution(64, 64)])
        self.rise = Convolution(64, 48, 1)
        self.merge = Convolution(48, 48)
        self.top = Convolution(48, 32, 1)
        self.last = Convolution(32, 32)
        self.head = nn.Conv2d(32, 4, 1)

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(self.stem(pictures))
        middle = self.middle(self.down(fine))
        deep = self.deep(middle)
        deep = self.wide[1](self.wide[0](deep), deep)
        middle = self.merge(middle + doubled(self.rise(deep)))
        return self.head(self.last(fine + doubled(self.top(middle))))


class Reader(nn.Module):  # type: ignore[misc]
    """For every cell of 16 by 16 pixels in a squared-up picture: what is there?"""

    def __init__(self) -> None:
        super().__init__()
        self.stem = Convolution(3, 32, 6, 4)
        self.fine = Convolution(32, 32)
        self.down = halving(32, 64)
        self.middle = Convolution(64, 64)
        self.deep = halving(64, 96)
        self.wide = nn.ModuleList([Convolution(96, 96, side) for side in (3, 1, 3, 1)])
        self.head = nn.Conv2d(96, 11, 1)

    def forward(self, pictures: Tensor) -> Tensor:
        x = self.deep(self.middle(self.down(self.fine(self.stem(pictures)))))
        x = self.wide[1](self.wide[0](x), x)
        return self.head(self.wide[3](self.wide[2](x), x))


def doubled(x: Tensor) -> Tensor:
    return functional.interpolate(x, scale_factor=2)


def logistic(logits: Tensor, targets: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")


def mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / (weights.sum() + 1)


def finder_losses(out: Tensor, targets: Tensor) -> dict[str, Tensor]:
    near = targets[:, 0]
    way = functional.smooth_l1_loss(out[:, 1:3], targets[:, 1:3], reduction="none", beta=0.2)
    return {
        "near": logistic(out[:, 0], near).mean() * 4,
        "way": mean(way.sum(1), near) * 0.5,
        "stone": mean(logistic(out[:, 3], targets[:, 3]), near) * 0.2,
    }


def reader_losses(out: Tensor, targets: Tensor) -> dict[str, Tensor]:
    in_view = targets[:, 0]
    on_grid = in_view * targets[:, 1]
    shown = on_grid * (1 - targets[:, 5])
    way = functional.smooth_l1_loss(out[:, 9:11], targets[:, 10:12], reduction="none", beta=0.05)
    return {
        "grid": mean(logistic(out[:, 0], targets[:, 1]), in_view) * 0.5,
        "state": mean(-(out[:, 1:5].log_softmax(1) * targets[:, 2:6]).sum(1), on_grid) * 3,
        "edges": mean(logistic(out[:, 5:9], targets[:, 6:10]).sum(1), shown) * 0.3,
        "way": mean(way.sum(1), shown),
    }


def misread(out: Tensor, targets: Tensor) -> Tensor:
    """For each of the reader's pictures, whether it gave a plainly shown state under 0.7."""
    plain = (targets[:, 2:5] == 1) & (targets[:, :1] > 0)
    return (plain & (out[:, 1:5].softmax(1)[:, :3] < 0.7)).flatten(1).any(1)


def for_product(network: nn.Module) -> dict[str, Tensor]:
    """Each layer's weights by row, column, input and output, and its bias."""
    layers = {
        name: layer.folded()
        for name, layer in network.named_modules()
        if isinstance(layer, Convolution)
    }
    layers["head"] = network.head.weight, network.head.bias
    tensors = {}
    for name, (weights, bias) in layers.items():
        tensors[name] = weights.detach().permute(2, 3, 1, 0).contiguous()
        tensors[f"{name}.bias"] = torch.clone(bias.detach())
    return tensors
