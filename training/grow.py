"""Makes a network wider and deeper, with little change to what it computes."""

import torch
from torch import nn

from model import Network

READS_THE_TRUNK = {"face", "own", "near", "segment", "board", "tally", "head", "head_board"}
WRITES_THE_TRUNK = {"embed", "out"}


def copy_layer(name: str, small: nn.Linear, large: nn.Linear) -> None:
    outputs, inputs = small.weight.shape
    if name in READS_THE_TRUNK:
        # The new channels start at zero, so normalising the trunk magnifies the others.
        large.weight[:outputs, :inputs] = small.weight * (inputs / large.in_features) ** 0.5
    else:
        large.weight[: None if name in WRITES_THE_TRUNK else outputs] = 0
        large.weight[:outputs, :inputs] = small.weight
    if small.bias is not None:
        large.bias.zero_()
        large.bias[:outputs] = small.bias


def copy_layers(small: nn.Module, large: nn.Module) -> None:
    for name, layer in small.named_children():
        if isinstance(layer, nn.Linear):
            copy_layer(name, layer, getattr(large, name))


def grown(small: Network, channels: int, blocks: int) -> Network:
    """Pairs of blocks are repeated, and share their output. Fresh blocks would die out: the
    noise that they add is soonest cured by switching all their units off."""
    old_pairs, pairs = len(small.blocks) // 2, blocks // 2
    if channels < small.embed.out_features or pairs < old_pairs or blocks % 2:
        raise SystemExit("a network can only grow, and to an even number of blocks")
    large = Network(channels, blocks)
    with torch.no_grad():
        copy_layers(small, large)
        sources = [round(pair * (old_pairs - 1) / max(1, pairs - 1)) for pair in range(pairs)]
        for index, block in enumerate(large.blocks):
            source = sources[index // 2]
            copy_layers(small.blocks[2 * source + index % 2], block)
            block.out.weight /= sources.count(source)
    return large
