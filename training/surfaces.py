"""Random surfaces to train on, as lists of faces: with and without edges, of degree 3 to 6.

None is a cube or a square torus, so the built-in ones are a fair test.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import product

import numpy as np

Faces = list[list[int]]
Side = tuple[int, int]
Cell = tuple[int, ...]


def numbered(faces: Sequence[Sequence[Hashable]]) -> Faces:
    numbers: dict[Hashable, int] = {}
    return [[numbers.setdefault(point, len(numbers)) for point in face] for face in faces]


def sides(face: list[int]) -> list[Side]:
    return list(zip(face, face[1:] + face[:1], strict=True))


def lines(faces: Faces) -> set[frozenset[int]]:
    return {frozenset(side) for face in faces for side in sides(face)}


def degrees(faces: Faces) -> Counter[int]:
    return Counter(point for line in lines(faces) for point in line)


def squares(width: int, height: int) -> list[list[Side]]:
    cells = product(range(width), range(height))
    return [[(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] for x, y in cells]


def patch(width: int, height: int) -> Faces:
    return numbered(squares(width - 1, height - 1))


def torus(width: int, height: int) -> Faces:
    return numbered([[(x % width, y % height) for x, y in f] for f in squares(width, height)])


def band(width: int, height: int, twisted: bool) -> Faces:
    def joined(x: int, y: int) -> Side:
        return x % width, height - 1 - y if twisted and x == width else y

    return numbered([[joined(*corner) for corner in f] for f in squares(width, height - 1)])


def skin(cells: set[Cell]) -> Faces:
    """The outside of a body made of cubes."""
    faces = []
    for cell, axis, far in product(sorted(cells), range(3), (False, True)):
        if moved(cell, axis, 1 if far else -1) not in cells:
            corner = moved(cell, axis, far)
            (square,) = squares(1, 1)
            corners = [moved(moved(corner, axis + 1, u), axis + 2, v) for u, v in square]
            faces.append(corners if far else corners[::-1])
    return numbered(faces)


def moved(cell: Cell, axis: int, steps: int) -> Cell:
    return tuple(at + steps * (index == axis % 3) for index, at in enumerate(cell))


def block(corner: Sequence[int], size: Sequence[int]) -> set[Cell]:
    return set(product(*(range(at, at + long) for at, long in zip(corner, size, strict=True))))


def animal(points: float, rng: np.random.Generator) -> Faces:
    """A body with limbs and waists, where a short ring of stones cuts the board in two."""
    cells = block([0, 0, 0], list(rng.integers(2, 4, 3)))
    while len(skin(cells)) < points:
        size = rng.permutation(rng.integers([1, 2, 2], [3, 3, 6]))
        root = sorted(cells)[rng.integers(len(cells))]
        grown = cells | block(list(root - rng.integers(0, 2, 3) * (size - 1)), list(size))
        faces = skin(grown)
        is_pinched = len(lines(faces)) != len(degrees(faces)) + len(faces) - 2
        if not is_pinched and len(lines(faces)) == 2 * len(faces):
            cells = grown
    return skin(cells)


def tube(points: float, rng: np.random.Generator) -> Faces:
    """A closed pipe whose girth wanders, with a triangle wherever a line along it ends."""
    usual = int(rng.integers(4, 8))
    girths = [usual]
    while sum(girths) < points:
        change = rng.choice([-1, 0, 1], p=[0.2, 0.6, 0.2])
        girths.append(int(np.clip(girths[-1] + change, max(3, usual - 1), usual + 1)))
    rings = [[(at, place) for place in range(girth)] for at, girth in enumerate(girths)]
    faces = []
    for pair in zip(rings, rings[1:] + rings[:1], strict=True):
        girth, turn = max(map(len, pair)), rng.integers(9)
        # The thinner ring gives its first point twice.
        near, far = (
            [ring[(turn + min(step, len(ring))) % len(ring)] for step in range(girth + 1)]
            for ring in pair
        )
        for step in range(girth):
            corners = [near[step], far[step], far[step + 1], near[step + 1]]
            faces.append(list(dict.fromkeys(corners)))
    return numbered(faces)


def with_diagonals(faces: Faces, share: float, rng: np.random.Generator) -> Faces:
    joined, split = lines(faces), []
    for face in faces:
        if len(face) == 4 and rng.random() < share and frozenset(face[::2]) not in joined:
            joined.add(frozenset(face[::2]))
            split += [face[:3], [face[2], face[3], face[0]]]
        else:
            split.append(face)
    return split


def with_turned_lines(faces: Faces, attempts: int, rng: np.random.Generator) -> Faces:
    """Moves some lines to other corners of the faces beside them, as remeshing does."""
    faces = list(faces)
    for _ in range(attempts):
        owners = {side: index for index, face in enumerate(faces) for side in sides(face)}
        a, b = list(owners)[rng.integers(len(owners))]
        if (b, a) not in owners:
            continue
        left, right = faces[owners[a, b]], faces[owners[b, a]]
        ring = [*np.roll(left, -left.index(b))[:-1], *np.roll(right, -right.index(a))[:-1]]
        turned, half = [int(point) for point in np.roll(ring, 1)], len(ring) // 2
        ends, degree = frozenset((turned[0], turned[half])), degrees(faces)
        fits = min(degree[a], degree[b]) > 3 and max(degree[end] for end in ends) < 6
        if fits and len(set(ring)) == len(ring) and ends not in lines(faces):
            faces[owners[a, b]] = turned[: half + 1]
            faces[owners[b, a]] = turned[half:] + turned[:1]
    return faces


def dual(faces: Faces) -> Faces:
    """A point for each face, and a face for each point that faces wound alike surround."""
    owners = {side: index for index, face in enumerate(faces) for side in sides(face)}
    rings = []
    for point, start in {side[0]: index for side, index in owners.items()}.items():
        ring = [start]
        while True:
            face = faces[ring[-1]]
            following = owners.get((point, face[face.index(point) - 1]))
            if following is None or following in ring:
                break
            ring.append(following)
        if following == start:
            rings.append(ring)
    return numbered(rings)


def random_quads(points: float, rng: np.random.Generator) -> Faces:
    shares = {"animal": 0.25, "tube": 0.3, "box": 0.15, "torus": 0.12}
    shares |= {"cylinder": 0.08, "mobius": 0.06, "patch": 0.04}
    kind = rng.choice(list(shares), p=list(shares.values()))
    if kind == "animal":
        return animal(points, rng)
    if kind == "tube":
        return tube(points, rng)
    if kind == "box":
        cells = [max(1, round((points / 6) ** 0.5 * rng.uniform(0.7, 1.3))) for _ in range(3)]
        cells[0] += len(set(cells)) == 1
        return skin(block([0, 0, 0], cells))
    height = max(5, round(points**0.5 * rng.uniform(0.55 if kind == "mobius" else 0.75, 1)))
    width = max(height + 1, round(points / height))
    if kind == "torus":
        return torus(width, height)
    return patch(width, height) if kind == "patch" else band(width, height, kind == "mobius")


def random_surface(rng: np.random.Generator) -> Faces:
    points = 60 * 5 ** rng.random()
    style = rng.choice(
        ["quads", "remeshed", "mixed", "triangles", "dual"], p=[0.55, 0.27] + [0.06] * 3
    )
    if style == "dual":
        return dual(
            with_diagonals(random_quads(0.6 * points + 10, rng), rng.uniform(0.7, 1.3), rng)
        )
    faces = random_quads(points, rng)
    if style == "quads":
        return faces
    share = {"remeshed": rng.uniform(0, 0.15), "mixed": rng.uniform(0.3, 0.7), "triangles": 1}
    faces = with_diagonals(faces, share[style], rng)
    return with_turned_lines(faces, int(points * rng.uniform(0.02, 0.15)), rng)


def written(faces: Faces) -> str:
    return ";".join(",".join(map(str, face)) for face in faces)
