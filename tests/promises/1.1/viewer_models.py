"""The viewer draws a kind of object from a glTF file. Usage: viewer_models.py PROGRAMS"""
import base64
import json
import pathlib
import struct
import subprocess
import sys
import tempfile

CORNERS = base64.b64encode(struct.pack("<9f", -1, 0, 0, 1, 0, 0, 0, 2, 0)).decode()
TRIANGLE = {
    "asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}],
    "nodes": [{"name": "sail_LOD0", "mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64," + CORNERS}],
}


def status(folder: str, *models: str) -> int:
    command = [str(pathlib.Path(sys.argv[1]) / "terrain-viewer"), "hills", "--headless",
               *"--size 8x8 --quality low --set render.layers=5 --set render.shadow_size=0".split(),
               *"--set object1.name=sail --set object1.density=0".split()]
    for model in models:
        command += ["--model", model]
    return subprocess.run(command, cwd=folder, check=False).returncode


with tempfile.TemporaryDirectory() as scratch:
    (pathlib.Path(scratch) / "sail.gltf").write_text(json.dumps(TRIANGLE))
    assert status(scratch, "sail=sail.gltf", "object1=sail.gltf") == 0
    assert status(scratch, "sail=missing.gltf") == 1
    assert status(scratch, "sail.gltf") == 2
