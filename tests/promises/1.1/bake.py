"""What terrain-bake writes since 1.1. Usage: bake.py FOLDER_OF_PROGRAMS"""
import subprocess
import sys
import tempfile
from pathlib import Path

BAKE = Path(sys.argv[1]).resolve() / "terrain-bake"


def main(folder: Path) -> None:
    def bake(arguments: str) -> None:
        subprocess.run([BAKE, *arguments.split()], cwd=folder, check=True, capture_output=True)

    bake("hills --size 5x5 --region 0,0,40,40 --out land_x0_y0.r32")
    for name in "a.tiles", "a.tif", "a.tiff", "a.exr":
        bake(f"land_* --out {name}")
        bake(f"{name} --out again.r32")
        assert (folder / "again.r32").read_bytes() == (folder / "land_x0_y0.r32").read_bytes()
    for kind in "water", "flow":
        bake(f"islands --size 4x4 --map {kind} --out {kind}.png")
        assert (folder / f"{kind}.png").read_bytes().startswith(b"\x89PNG")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
