"""Collides two gliders in many ways, and lists the collisions that leave one object.

The search uses every core. Each line of output has the number of collisions that make
an object, the object's name, and one such collision as RLE text.
"""

import itertools
from collections import defaultdict
from multiprocessing import Pool

import gol


def make_collisions() -> list[gol.Pattern]:
    """Pairs a fixed glider with another, whose direction, timing and position vary."""
    glider = gol.Pattern("glider")
    # The fixed glider travels down and to the right. The other starts 14 cells away,
    # and travels either up and to the left, or down and to the left.
    head_on = glider.rotate(180).shift(14, 14)
    from_the_side = glider.flip("x").shift(14, 0)
    others = (head_on, from_the_side)
    # The other glider gets a head start in generations, and is shifted up or down.
    head_starts = range(8)
    offsets = range(-8, 9)

    collisions = []
    for other, head_start, dy in itertools.product(others, head_starts, offsets):
        collisions.append(glider | other.advance(head_start).shift(0, dy))
    return collisions


def sole_product(collision: gol.Pattern) -> str | None:
    """The name of the object that a collision leaves, if it leaves exactly one."""
    identity = collision.identify()
    if sum(identity.objects.values()) != 1:
        return None
    # Every object has an apgcode, such as "xs4_33". Only some have a common name.
    (apgcode,) = identity.objects.keys()
    return identity.names.get(apgcode, apgcode)


def main() -> None:
    collisions = make_collisions()
    with Pool() as pool:
        products = pool.map(sole_product, collisions)

    collisions_by_product = defaultdict(list)
    for collision, product in zip(collisions, products, strict=True):
        if product is not None:
            collisions_by_product[product].append(collision)

    for product, found in sorted(collisions_by_product.items()):
        # The cells are on the last line of the RLE, after its header.
        example = found[0].rle().splitlines()[-1]
        print(f"{len(found):4}  {product:10}  {example}")


if __name__ == "__main__":
    main()
