"""terrain-viewer's --model: glTF files that are written here, drawn without a display."""
import base64
import copy
import json
import os
import pathlib
import struct
import subprocess
import tempfile
import unittest
import zlib
from typing import Any

from pictures import Picture

VIEWER = pathlib.Path(os.environ["TERRAIN_PROGRAMS"]) / "terrain-viewer"
WORLD = """format = 2
preset = none
[object1]
name = sign
density = 0
height = 4
stiffness = 1
color_variation = 0
[sky]
sun_azimuth = 180
clouds = 0
[planted]
z = -4
"""
ARGUMENTS = ("world.ini --headless --quality low --size 48x48 --camera 0,0,2,0,0 "
             "--set render.shadow_size=0 --set render.layers=5 --screenshot shot.png")


def data_uri(data: bytes) -> str:
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


def red_over_blue() -> bytes:
    """A PNG of 2 by 8 pixels, whose alpha of 0 an opaque material must ignore."""
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    rows = (b"\0" + b"\xff\0\0\0" * 2) * 4 + (b"\0" + b"\0\0\xff\0" * 2) * 4
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">2I5B", 2, 8, 8, 6, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(rows)) + chunk(b"IEND"))


# A board that lies flat, with interleaved attributes. Its parent stands it up.
BYTES = struct.pack("<20f6H", -1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 0, -1, 1, 0, -1, 0, -1, 0, 0,
                    0, 1, 2, 0, 2, 3)
BOARD: dict[str, Any] = {
    "asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}],
    "nodes": [{"rotation": [0.70710678, 0, 0, 0.70710678], "children": [1]}, {"mesh": 0}],
    "meshes": [{"primitives": [
        {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}],
    "images": [{"uri": data_uri(red_over_blue())}],
    "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC2"},
        {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 80, "byteStride": 20},
                    {"buffer": 0, "byteOffset": 80, "byteLength": 12}],
    "buffers": [{"byteLength": len(BYTES), "uri": data_uri(BYTES)}],
}


def changed(section: str, index: int, key: str, value: object) -> str:
    board = copy.deepcopy(BOARD)
    board[section][index][key] = value
    return json.dumps(board)


class Models(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        (self.folder / "world.ini").write_text(WORLD)

    def run_viewer(self, model: str) -> "subprocess.CompletedProcess[str]":
        return subprocess.run([str(VIEWER), *ARGUMENTS.split(), "--model", model], cwd=self.folder,
                              capture_output=True, text=True)

    def test_a_textured_board_stands_upright(self) -> None:
        text = json.dumps({**BOARD, "buffers": [{"byteLength": len(BYTES)}]}).encode()
        text += b" " * (-len(text) % 4)
        chunks = (struct.pack("<I4s", len(text), b"JSON") + text
                  + struct.pack("<I4s", len(BYTES), b"BIN") + BYTES)
        (self.folder / "board.glb").write_bytes(
            struct.pack("<4s2I", b"glTF", 2, 12 + len(chunks)) + chunks)
        done = self.run_viewer("sign=board.glb")
        self.assertEqual(done.returncode, 0, done.stderr)
        picture = Picture(self.folder / "shot.png")
        red, _, blue = picture.mean(0.15, 0.35)
        self.assertGreater(red, blue + 60)
        red, _, blue = picture.mean(0.65, 0.85)
        self.assertGreater(blue, red + 60)

    def test_a_bad_file_gets_one_line_that_names_the_cause(self) -> None:
        for kind, text, cause in [
            ("oak", json.dumps(BOARD), "has that name"),
            ("object1", "{", "board.gltf: "),
            ("sign", changed("accessors", 0, "count", 5), "accessor 0 is empty, or reaches"),
            ("sign", changed("accessors", 1, "count", 3), "texture coordinate"),
            ("sign", changed("nodes", 1, "children", [0]), "not a tree"),
            ("sign", changed("nodes", 1, "mesh", 7), "mesh 7 does not exist"),
            ("sign", changed("nodes", 1, "name", "board_LOD2"), "no gaps"),
            ("sign", changed("images", 0, "uri", "lost.png"), "lost.png"),
            ("sign", json.dumps({**BOARD, "extensionsRequired": ["EXT_odd"]}), "EXT_odd"),
        ]:
            with self.subTest(cause):
                (self.folder / "board.gltf").write_text(text)
                done = self.run_viewer(f"{kind}=board.gltf")
                self.assertEqual(done.returncode, 2 if kind == "oak" else 1)
                self.assertEqual(len(done.stderr.splitlines()), 1, done.stderr)
                self.assertIn(cause, done.stderr)


if __name__ == "__main__":
    unittest.main()
