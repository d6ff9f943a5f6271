"""Reading and writing, checked against GDAL's and OpenEXR's own tools.

Usage: test_import.py TERRAIN_BAKE INSPECT_HEIGHTMAP [TEST...]
"""
import gzip
import json
import os
import re
import shlex
import struct
import subprocess
import sys
import tempfile
import unittest
import zipfile
from array import array
from pathlib import Path
from typing import Callable, Sequence

BAKE, INSPECT = (str(Path(program).resolve()) for program in sys.argv[1:3])
COLUMNS, ROWS = 40, 36
UTM = "-a_srs EPSG:32632 -a_ullr 500000 5000000 501200 4998920"
Land = Callable[[int, int], float]


def land(x: int, z: int) -> float:
    """Whole metres that every type of sample can hold."""
    return 20 + 3 * x + z * z // 16


def grid(of: Land, columns: int = COLUMNS, rows: int = ROWS) -> list[float]:
    return [of(x, z) for z in range(rows) for x in range(columns)]


def run(command: str, status: int = 0, text: str = "") -> str:
    done = subprocess.run(shlex.split(command), input=text, capture_output=True, text=True,
                          check=False, env={**os.environ, "GDAL_PAM_ENABLED": "NO"})
    assert done.returncode == status, f"{command}: {done.stdout}{done.stderr}"
    return done.stdout + done.stderr


def write_grid(name: str, of: Land) -> None:
    """As an ASCII grid, for GDAL to convert."""
    header = f"ncols {COLUMNS}\nnrows {ROWS}\nxllcorner 0\nyllcorner 0\ncellsize 30\n"
    Path(name).write_text(header + " ".join(f"{value:.3f}" for value in grid(of)), encoding="ascii")


def write_ppm(name: str, number: Land) -> None:
    pixels = b"".join(int(value).to_bytes(3, "big") for value in grid(number))
    Path(name).write_bytes(b"P6\n%d %d\n255\n" % (COLUMNS, ROWS) + pixels)


def write_exr(name: str, kind: str, channels: dict[str, Land]) -> None:
    """Uncompressed scanlines of halves ("e") or floats ("f"), off the origin."""
    window = struct.pack("<4i", -3, 5, COLUMNS - 4, ROWS + 4)
    listing = b"".join(channel.encode() + struct.pack("<x4i", "-ef".index(kind), 0, 1, 1)
                       for channel in channels)
    attributes = [
        ("channels", "chlist", listing + b"\0"), ("compression", "compression", b"\0"),
        ("dataWindow", "box2i", window), ("displayWindow", "box2i", window),
        ("lineOrder", "lineOrder", b"\0"), ("pixelAspectRatio", "float", struct.pack("<f", 1)),
        ("screenWindowCenter", "v2f", bytes(8)),
        ("screenWindowWidth", "float", struct.pack("<f", 1))]
    header = b"v/1\1\2\0\0\0" + b"".join(
        f"{key}\0{of}\0".encode() + struct.pack("<i", len(value)) + value
        for key, of, value in attributes) + b"\0"
    lines = [b"".join(struct.pack("<" + kind, of(x, z)) for of in channels.values()
                      for x in range(COLUMNS)) for z in range(ROWS)]
    offsets = [len(header) + 8 * ROWS + z * (8 + len(lines[0])) for z in range(ROWS)]
    Path(name).write_bytes(header + struct.pack(f"<{ROWS}Q", *offsets) + b"".join(
        struct.pack("<2i", z + 5, len(line)) + line for z, line in enumerate(lines)))


def translate(options: str, name: str = "a.tif", source: str = "land.asc") -> str:
    run(f"gdal_translate -q {options} {source} {name}")
    return name


def floats(name: str) -> list[float]:
    return list(array("f", Path(name).read_bytes()))


def size_of(arguments: str) -> list[float]:
    """The width and depth of the map, in metres."""
    found = re.search(r"region (\S+)", run(f"{BAKE} {arguments} --out out.r32"))
    assert found
    return [float(number) for number in found[1].split(",")[2:]]


def corners_by_gdal(name: str, columns: int = COLUMNS, rows: int = ROWS) -> list[float]:
    lines = run(f"gdaltransform -t_srs EPSG:4326 -output_xy {name}",
                text=f"0.5 0.5\n{columns - 0.5} {rows - 0.5}\n").splitlines()
    return [float(number) for line in lines for number in reversed(line.split())]


def inspect(name: str) -> list[float]:
    return [float(number) for number in run(f"{INSPECT} {name}").split()]


class Case(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        write_grid("land.asc", land)

    def assert_near(self, found: Sequence[float], wanted: Sequence[float], within: float) -> None:
        self.assertEqual(len(found), len(wanted))
        self.assertLessEqual(max(abs(a - b) for a, b in zip(found, wanted)), within)

    def assert_reads(self, arguments: str, of: Land = land, within: float = 0) -> str:
        said = run(f"{BAKE} {arguments} --out out.r32")
        self.assert_near(floats("out.r32"), grid(of), within)
        return said

    def assert_refused(self, arguments: str, words: str) -> None:
        self.assertIn(words, run(f"{BAKE} {arguments} --out out.r32", status=1))


def holed(mark: float) -> Land:
    return lambda x, z: mark if (x, z) in {(9, 9), (10, 9), (30, 20)} else land(x, z)


class GeoTiff(Case):
    def test_every_way_of_storing_samples(self) -> None:
        tiled = "-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=32"
        for options in [
            "-ot Byte -co COMPRESS=PACKBITS",
            "-ot Int16 -co COMPRESS=LZW -co PREDICTOR=2 -co ENDIANNESS=BIG",
            f"-ot UInt16 -co COMPRESS=ZSTD {tiled}",
            "-ot Int32 -co BLOCKYSIZE=7 -co BIGTIFF=YES -co ENDIANNESS=BIG",
            "-ot UInt32 -co COMPRESS=LZMA",
            f"-ot Float32 -co COMPRESS=DEFLATE -co PREDICTOR=3 -co BIGTIFF=YES {tiled}",
            "-ot Float32 -co ENDIANNESS=BIG -co COMPRESS=LZW",
            "-ot Float32 -co NBITS=16",
            "-ot Float64 -co COMPRESS=LZW -co PREDICTOR=3",
            "-b 1 -b 1 -co INTERLEAVE=PIXEL",
            f"-b 1 -b 1 -co INTERLEAVE=BAND {tiled}",
            "-of COG -co COMPRESS=LERC",
        ]:
            with self.subTest(options):
                self.assert_reads(translate(f"{UTM} {options}"))
                inspect("a.tif")

    def test_scale_offset_and_feet(self) -> None:
        self.assert_reads(translate(f"{UTM} -ot UInt16 -a_scale 0.25 -a_offset -100"),
                          lambda x, z: land(x, z) / 4 - 100)
        self.assert_reads(translate("-a_srs EPSG:26918+8228 -a_scale 2"),
                          lambda x, z: land(x, z) * 2 * 0.3048, 1e-4)
        for system in "EPSG:2263", "EPSG:2263+6360":
            self.assert_near(size_of(translate(f"-a_srs {system}")),
                             [39 * 30 * 1200 / 3937, 35 * 30 * 1200 / 3937], 1e-4)
        self.assert_reads("a.tif", lambda x, z: land(x, z) * 1200 / 3937, 1e-4)
        self.assertIn("layer1.unit", self.assert_reads(translate("-a_srs EPSG:2263")))

    def test_no_data_alpha_and_masks_are_voids(self) -> None:
        for mark, options in [(0, "-ot Int16"), (65535, "-ot UInt16 -a_scale 1"), (-1.1, ""),
                              (-3.4028234663852886e38, "-ot Float64")]:
            write_grid("holes.asc", holed(mark))
            translate(f"{options} -a_nodata {mark}", source="holes.asc")
            self.assert_reads("a.tif", within=1)
        write_grid("holes.asc", holed(0))
        translate("-ot Byte -a_nodata 0", "marked.tif", "holes.asc")
        for options in ["-b 1 -b mask -co ALPHA=YES",
                        "-mask mask --config GDAL_TIFF_INTERNAL_MASK YES"]:
            self.assert_reads(translate(f"-a_nodata none {options}", source="marked.tif"), within=1)

    def test_places_on_earth(self) -> None:
        for options in [
            UTM,
            "-a_srs EPSG:32719 -a_ullr 300000 6300000 301200 6298920 -mo AREA_OR_POINT=Point",
            "-a_srs EPSG:4326 -a_ullr -72 60.01 -71.98 60",
            "-a_srs EPSG:3857 -a_ullr 1000000 8000000 1001200 7998920",
        ]:
            with self.subTest(options):
                wanted = corners_by_gdal(translate(options))
                self.assert_near(inspect("a.tif"), wanted, 1e-7)
                self.assert_near(inspect(translate("-of AAIGrid", "a.asc", "a.tif")), wanted, 1e-7)
                north, west, south, east = wanted
                if "EPSG:32" in options:
                    continue
                local = f"+proj=aeqd +datum=WGS84 +lat_0={(north + south) / 2} +lon_0={west}"
                far = run(f"gdaltransform -s_srs EPSG:4326 -t_srs '{local}' -output_xy",
                          text=f"{east} {(north + south) / 2}\n{west} {north}\n").split()
                self.assert_near(size_of("a.tif"), [float(far[0]), 2 * float(far[3])], 0.05)

    def test_south_up(self) -> None:
        self.assert_reads(translate("-a_ullr 0 0 1200 1080"), lambda x, z: land(x, ROWS - 1 - z))

    def test_without_a_place_integers_are_levels(self) -> None:
        for kind, white in ("Byte", 255), ("UInt16", 65535):
            translate(f"-ot {kind} -co PROFILE=BASELINE")
            self.assert_reads(f"a.tif --set layer1.height_max={white}", within=1e-4)

    def test_refusals(self) -> None:
        self.assert_refused(translate("-ot CFloat32"), "gdal_translate")
        run("gdal_create -q -outsize 40000 40000 -co SPARSE_OK=YES -co TILED=YES huge.tif")
        self.assert_refused("huge.tif", "folder of tiles")
        whole = Path(translate("-co COMPRESS=DEFLATE")).read_bytes()
        Path("a.tif").write_bytes(whole[:-40])
        self.assert_refused("a.tif", "truncated")
        Path("a.tif").write_bytes(whole[:-90] + bytes(50) + whole[-40:])
        self.assert_refused("a.tif", "damaged")

    def test_gdal_reads_what_is_baked(self) -> None:
        for name in "b.tif", "b.r32":
            run(f"{BAKE} hills --region 10,-20,40,15 --size 5x4 --out {name}")
        self.assertEqual(floats(translate("-of ENVI", "b.bin", "b.tif")), floats("b.r32"))
        self.assertEqual(json.loads(run("gdalinfo -json b.tif"))["geoTransform"],
                         [5, 10, 0, 22.5, 0, -5])
        self.assertEqual(size_of("b.tif"), [40, 15])
        for options in UTM, "-a_srs EPSG:4326 -a_ullr -72 60.01 -71.98 60":
            run(f"{BAKE} {translate(options)} --out b.tif")
            self.assert_near(corners_by_gdal("b.tif"), corners_by_gdal("a.tif"), 1e-9)
            self.assert_reads("b.tif")


class Pictures(Case):
    def test_levels(self) -> None:
        for ending, options, within in [("bmp", "", 0), ("pgm", "-of PNM", 0),
                                        ("jpg", "-co QUALITY=100", 2),
                                        ("webp", "-b 1 -b 1 -b 1 -co LOSSLESS=YES", 0)]:
            name = translate(f"-ot Byte {options}", f"a.{ending}")
            self.assert_reads(f"{name} --set layer1.height_max=255", within=within)
            inspect(name)
        translate("-ot UInt16 -of PNM -co MAXVAL=1023", "a.pgm")
        self.assert_reads("a.pgm --set layer1.height_max=1023")
        upward = grid(lambda x, z: land(x, ROWS - 1 - z))
        Path("a.tga").write_bytes(struct.pack("<2xB9x2H2B", 3, COLUMNS, ROWS, 8, 0)
                                  + bytes(int(level) for level in upward))
        self.assert_reads("a.tga --set layer1.height_max=255")
        inspect("a.tga")

    def test_metres_in_colours(self) -> None:
        for encoding, number in [("terrain_rgb", lambda x, z: 100000 + 10 * land(x, z)),
                                 ("terrarium", lambda x, z: 256 * (32768 + land(x, z)))]:
            write_ppm("a.ppm", number)
            for name, options in ("a.webp", "-co LOSSLESS=YES"), ("a.tif", ""):
                translate(options, name, "a.ppm")
                self.assert_reads(name)
                self.assert_reads(f"{name} --set layer1.format={encoding}")
        translate("", "a.webp", "a.ppm")
        self.assert_refused("a.webp --set layer1.format=terrarium", "lossy")


class Exr(Case):
    def test_reading(self) -> None:
        for kind, channels in [
            ("f", {"Y": land}),
            ("e", {"Y": land}),
            ("e", {"B": lambda x, z: 1, "G": lambda x, z: 2, "R": land}),
            ("e", {"A": lambda x, z: 0, "B": land, "G": lambda x, z: 2, "R": land}),
            ("f", {"A": holed(0), "B": lambda x, z: 1, "G": lambda x, z: 2, "R": holed(0)}),
        ]:
            write_exr("a.exr", kind, channels)
            within = 1 if kind == "f" and "A" in channels else 0
            self.assert_reads("a.exr", within=within)
            for compression in "rle", "zip", "piz", "pxr24":
                with self.subTest(f"{kind} {list(channels)} {compression}"):
                    run(f"exrmaketiled -z {compression} -t 32 16 a.exr b.exr")
                    self.assert_reads("b.exr", within=within)
        inspect("a.exr")
        inspect("b.exr")

    def test_openexr_reads_what_is_baked(self) -> None:
        for name in "b.exr", "b.r32":
            run(f"{BAKE} hills --size 60x9 --out {name}")
        run("exrmaketiled -z none b.exr plain.exr")
        self.assertTrue(Path("plain.exr").read_bytes().endswith(Path("b.r32").read_bytes()))


class Sets(Case):
    def test_archives(self) -> None:
        tile = struct.pack(">1296h", *map(int, grid(land, 36, 36)))
        Path("N10E020.hgt.gz").write_bytes(gzip.compress(tile))
        with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("readme.txt", "text")
            archive.writestr("__MACOSX/._N10E020.hgt", "twin")
            archive.writestr("N10/N10E020.hgt", tile)
        for name in "N10E020.hgt.gz", "a.zip":
            self.assert_near(inspect(name), [11, 20, 10, 21], 1e-9)
            size_of(name)
            self.assertEqual(floats("out.r32"), grid(land, 36, 36))
        with zipfile.ZipFile("a.zip", "a") as archive:
            archive.writestr("N10E021.hgt", tile)
        self.assert_refused("a.zip", "holds both")

    def test_overlapping_geotiffs(self) -> None:
        os.mkdir("set")
        whole = translate(UTM)
        for name, window in zip("dacb", ["0 0 24 20", "18 0 22 20", "0 20 20 16", "20 19 20 17"]):
            translate(f"-srcwin {window}", f"set/{name}_x4y{ord(name)}.tif", whole)
        self.assert_reads("set")
        self.assert_near(inspect("set"), corners_by_gdal(whole), 1e-7)
        translate("-outsize 50% 50%", "set/e.tif", whole)
        self.assert_refused("set", "do not lie on one grid")

    def test_z_x_y_folders(self) -> None:
        write_ppm("a.ppm", lambda x, z: 256 * (32768 + land(x, z)))
        side = 40075016.68557849 / 1024
        corners = " ".join(str(tiles * side) for tiles in (21, 150, 23, 148))
        whole = translate(f"-a_srs EPSG:3857 -a_ullr {corners}", source="a.ppm")
        for folder, ys in ("xyz", (362, 363)), ("tms", (661, 660)):
            for x in 0, 1:
                os.makedirs(f"{folder}/10/{533 + x}")
                for z, y in enumerate(ys):
                    translate(f"-srcwin {20 * x} {18 * z} 20 18",
                              f"{folder}/10/{533 + x}/{y}.png", "a.ppm")
            os.makedirs(f"{folder}/9/266")
            Path(f"{folder}/9/266/181.png").write_text("a coarser zoom", encoding="ascii")
            self.assert_reads(folder)
            self.assert_near(inspect(folder), corners_by_gdal(whole), 1e-7)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
