"""Print the module of magic numbers: python tools/find_magics.py > engine/lancehead/compiled/board/magics.py"""

import numpy as np

from lancehead.compiled.board.geometry import BISHOP_STEPS, ROOK_STEPS, blocker_mask, slides, subsets


def find_magic(square, steps, random):
    mask = blocker_mask(square, steps)
    blockers = np.array(list(subsets(mask)), dtype=np.uint64)
    attacks = np.array([slides(square, steps, subset) for subset in subsets(mask)], dtype=np.uint64)
    shift = np.uint64(64 - mask.bit_count())
    table = np.empty_like(attacks)
    while True:
        # Numbers with few set bits succeed far more often.
        for magic in np.bitwise_and.reduce(random.integers(0, 1 << 64, (3, 4096), dtype=np.uint64)):
            if ((mask * int(magic)) >> 56 & 0xFF).bit_count() >= 6:
                index = (blockers * magic) >> shift
                table[index] = attacks
                if np.array_equal(table[index], attacks):
                    return int(magic)


def main():
    random = np.random.default_rng(1)
    print('"""Multipliers that hash blockers to attack sets with no harmful collision. From tools/find_magics.py."""')
    print("\n# fmt: off")
    for name, steps in (("BISHOP", BISHOP_STEPS), ("ROOK", ROOK_STEPS)):
        magics = [f"0x{find_magic(square, steps, random):016X}," for square in range(64)]
        print(f"{name}_MAGICS = (", *("    " + " ".join(magics[i : i + 4]) for i in range(0, 64, 4)), ")", sep="\n")


if __name__ == "__main__":
    main()
