"""Collides two gliders in many ways, on every core, and lists the collisions that leave one object."""

import itertools
from collections import defaultdict
from multiprocessing import Pool

import gol


def collisions() -> list[gol.Pattern]:
    glider = gol.Pattern("glider")
    head_on, from_the_side = (
        glider.rotate(180).shift(14, 14),
        glider.flip("x").shift(14, 0),
    )
    ways = itertools.product((head_on, from_the_side), range(8), range(-8, 9))
    return [glider | other[delay].shift(0, lane) for other, delay, lane in ways]


def sole_product(collision: gol.Pattern) -> str | None:
    outcome = collision.identify()
    if sum(outcome.objects.values()) != 1:
        return None
    (apgcode,) = outcome.objects
    return outcome.names.get(apgcode, apgcode)


def main() -> None:
    seeds, recipes = collisions(), defaultdict(list)
    with Pool() as pool:
        for seed, product in zip(seeds, pool.map(sole_product, seeds), strict=True):
            if product is not None:
                recipes[product].append(seed)
    for product, found in sorted(recipes.items()):
        print(f"{len(found):4}  {product:10}  {found[0].rle().splitlines()[-1]}")


if __name__ == "__main__":
    main()
