"""The installed programs' command lines. Usage: programs.py FOLDER_OF_PROGRAMS"""
import json
import os
import pathlib
import subprocess
import sys
import tempfile

PROGRAMS = pathlib.Path(sys.argv[1]).resolve()
WORLDS = pathlib.Path(__file__).resolve().parent / "worlds"
SMALL = "--quality low --size 32x18 --samples 1 --set render.layers=1 --set render.view_distance=50"


def run(command, *paths, statuses=(0,)):
    program, *arguments = command.split()
    done = subprocess.run([PROGRAMS / program, *paths, *arguments], capture_output=True, text=True)
    assert done.returncode in statuses, (command, done.returncode, done.stderr)
    return done.stdout + done.stderr


def content(name):
    return pathlib.Path(name).read_bytes()


def bake():
    run("terrain-bake --out a.r32 --region 0,0,64,32 --size 5x3 --seed 3", WORLDS / "hills.ini")
    run("terrain-bake hills --out b.r32 --region 0,0,64,32 --size 5x3 --set world.seed=3")
    assert content("a.r32") == content("b.r32") and len(content("a.r32")) == 5 * 3 * 4
    run("terrain-bake --out a.r16 --set layer1.amplitude=0 --range 0,1", WORLDS / "tiny.png")
    assert content("a.r16") == bytes(8 * 8 * 2)
    for ending, start in {"png": b"\x89PNG", "glb": b"glTF", "obj": b"", "raw": b""}.items():
        run(f"terrain-bake --out a.{ending} --size 4x4")
        assert content(f"a.{ending}").startswith(start)
    for kind in "heights", "relief", "normals", "biomes", "plates":
        run(f"terrain-bake --out {kind}.png --size 4x4 --map {kind}", WORLDS / "placed_plates.ini")
        assert content(f"{kind}.png").startswith(b"\x89PNG")
    run("terrain-bake --out a.ini")
    run("terrain-bake a.ini --out b.ini")
    assert content("a.ini") == content("b.ini")
    assert "alps" in run("terrain-bake --list-presets").split()
    assert "amplitude" in run("terrain-bake --list-settings")


def viewer():
    run(f"terrain-viewer hills {SMALL} --seed 3 --headless --camera 0,0,1.7,90,-10 --time 5 "
        "--frames 2 --show normals --screenshot view.png")
    assert content("view.png")[16:24] == bytes([0, 0, 0, 32, 0, 0, 0, 18])
    run(f"terrain-viewer hills {SMALL} --headless --screenshot view.jpg")
    assert content("view.jpg").startswith(b"\xff\xd8")
    for view in "shaded", "biomes", "normals", "lod", "wireframe", "plates":
        run(f"terrain-viewer --show {view} --help")
    for quality in "low", "medium", "high", "ultra":
        run(f"terrain-viewer --quality {quality} --help")
    assert "alps" in run("terrain-viewer --list-presets").split()


def bench():
    run(f"terrain-bench hills {SMALL} --seed 3 --scene meadow --frames 2 --json a.json "
        "--pictures shots")
    assert json.loads(content("a.json")) and os.listdir("shots")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for name in "terrain-viewer", "terrain-bake", "terrain-bench":
        assert name in run(f"{name} --help") and name in run(f"{name} --version")
        assert len(run(f"{name} --no-such-option", statuses=(1, 2)).splitlines()) == 1
    bake()
    viewer()
    bench()
