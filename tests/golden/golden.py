"""Compares a few small pictures with those kept here, so that no change spoils the look unnoticed.

    golden.py VIEWER [--renew] [NAME...]

Drivers differ in single pixels, so pictures are compared in blocks: by each block's mean colour,
which shows a change of light or of shape, and by the contrast inside it, which shows lost detail.
A picture that fails is left in the current folder.
"""
import argparse
import pathlib
import subprocess
import sys
from typing import Iterator

HERE = pathlib.Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "viewer"))
from pictures import Picture  # noqa: E402

SCENES = {
    "meadow": "default --quality medium --camera 0,0,1.7,0,-8",
    "mountains": "alps --quality low --camera 0,0,300,0,-5",
    "rock": "default --quality high --camera 0,-3300,2,0,8",
    "valley": "highlands --quality low --camera 0,0,60,0,-10",
    "dusk": "islands --quality low --camera 0,0,40,100,-3 --set sky.sun_elevation=3",
}
BLOCK = 8  # pixels

# In levels of 255.
MEAN_TOLERANCE = 2.0  # of the blocks' colours, on average
WORST_TOLERANCE = 24.0  # and of any one
CONTRAST_TOLERANCE = 0.12  # a share of the contrast, summed over the blocks


def blocks(picture: Picture) -> Iterator[tuple[list[float], float]]:
    """Each block's mean colour, and the mean step in green from a pixel to the next."""
    for top in range(0, picture.size[1], BLOCK):
        for left in range(0, 3 * picture.size[0], 3 * BLOCK):
            rows = [row[left:left + 3 * BLOCK] for row in picture.rows[top:top + BLOCK]]
            color = [sum(sum(row[channel::3]) for row in rows) / BLOCK**2 for channel in range(3)]
            steps = [abs(a - b) for row in rows for a, b in zip(row[1::3], row[4::3])]
            yield color, sum(steps) / len(steps)


def compare(drawn: Picture, golden: Picture) -> tuple[bool, str]:
    pairs = list(zip(blocks(drawn), blocks(golden), strict=True))
    gaps = [max(abs(a - b) for a, b in zip(own[0], kept[0])) for own, kept in pairs]
    mean, worst = sum(gaps) / len(gaps), max(gaps)
    contrast = sum(own[1] for own, _ in pairs) / sum(kept[1] for _, kept in pairs)
    alike = (mean <= MEAN_TOLERANCE and worst <= WORST_TOLERANCE
             and abs(contrast - 1) <= CONTRAST_TOLERANCE)
    return alike, f"colours differ by {mean:.1f}, at worst {worst:.0f}; contrast is {contrast:.0%}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("viewer")
    parser.add_argument("--renew", action="store_true")
    parser.add_argument("names", nargs="*", default=list(SCENES))
    arguments = parser.parse_intermixed_args()
    failed = False
    for name in arguments.names:
        golden = HERE / f"{name}.png"
        drawn = golden if arguments.renew else pathlib.Path(f"drawn-{name}.png").resolve()
        subprocess.run([arguments.viewer, *SCENES[name].split(), "--headless", "--size", "256x144",
                        "--samples", "1", "--time", "12", "--screenshot", drawn], check=True)
        if arguments.renew:
            print(f"renewed {golden}")
            continue
        alike, figures = compare(Picture(drawn), Picture(golden))
        print(f"{name}: {figures}" + ("" if alike else f": FAILED, see {drawn}"))
        if alike:
            drawn.unlink()
        failed |= not alike
    if failed:
        print("If the new pictures look as good, build the target renew-golden.")
    return failed


if __name__ == "__main__":
    sys.exit(main())
