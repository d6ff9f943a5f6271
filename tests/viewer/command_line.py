"""terrain-viewer without a display: its arguments, exit codes and screenshots."""
import os
import pathlib
import subprocess
import tempfile
import unittest

from pictures import Picture

VIEWER = pathlib.Path(os.environ["TERRAIN_PROGRAMS"]) / "terrain-viewer"
GALLERY = pathlib.Path(__file__).resolve().parents[2] / "scripts" / "gallery"
NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
NO_DISPLAY["LIBGL_ALWAYS_SOFTWARE"] = "1"
GROUND = "--set render.layers=1 --set render.shadow_size=0"  # has few shaders to compile


class CommandLine(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def run_viewer(self, arguments, status=0):
        done = subprocess.run([VIEWER, *arguments.split()], cwd=self.folder, env=NO_DISPLAY,
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def shoot(self, arguments):
        self.run_viewer(f"--headless --size 96x54 --screenshot shot.png {arguments}")
        return Picture(self.folder / "shot.png")

    def test_help_version_and_presets(self):
        self.assertIn("--camera X,Z,ABOVE_GROUND,YAW,PITCH", self.run_viewer("--help").stdout)
        self.assertRegex(self.run_viewer("--version").stdout, r"^terrain-viewer \d+\.\d+\.\d+\n$")
        self.assertIn("continents", self.run_viewer("--list-presets").stdout.split())

    def test_a_failure_is_one_line_that_names_the_cause(self):
        (self.folder / "broken.ini").write_text("[world]\nseed = many\n")
        for arguments, status, cause in [
            ("--sizes 1x1", 2, "--sizes"),
            ("--size", 2, "WxH"),
            ("--size 0x10", 2, "0x10"),
            ("--size 640", 2, "WxH"),
            ("--size 64x64x64", 2, "WxH"),
            ("--size 99999x10", 2, "16384"),
            ("--quality best", 2, "low, medium, high or ultra"),
            ("--samples 0", 2, "--samples"),
            ("--frames -1", 2, "--frames"),
            ("--frames 1.5", 2, "whole number"),
            ("--time inf", 2, "--time"),
            ("--show rain", 2, "wireframe"),
            ("--camera 1,2,3,4", 2, "X,Z,ABOVE_GROUND,YAW,PITCH"),
            ("--camera 0,nan,2,0,0", 2, "--camera"),
            ("--camera 0,0,2,0,91", 2, "PITCH"),
            ("--camera 1e12,0,2,0,0", 2, "outside the world"),
            ("--screenshot shot.gif", 2, ".png or .jpg"),
            ("--set render.fog=perhaps", 2, "perhaps"),
            ("--set sky.clouds=7", 2, "clouds"),
            ("nowhere", 2, "nowhere"),
            ("--headless --show plates", 2, "no plates"),
            ("missing.ini", 1, "missing.ini"),
            ("broken.ini", 1, "many"),
            (f"--headless --size 8x8 {GROUND} --screenshot no/shot.png", 1, "no/shot.png"),
            ("", 1, "--headless"),
        ]:
            with self.subTest(arguments):
                lines = self.run_viewer(arguments, status).stderr.splitlines()
                self.assertEqual(len(lines), 1, lines)
                self.assertIn(cause, lines[0])

    def test_the_first_view_is_a_windy_meadow_under_a_sky(self):
        picture = self.shoot("")
        self.assertEqual(picture.size, (96, 54))
        red, green, blue = picture.mean(0.75, 1)
        self.assertGreater(green, max(red * 0.95, blue * 1.5))
        self.assertGreater(picture.mean(0, 0.1)[2], blue + 50)
        self.assertFalse(self.shoot("--time 4").rows[-10:] == picture.rows[-10:])

    def test_a_software_renderer_gets_low_quality_unless_told_otherwise(self):
        base = f"--headless --size 8x8 {GROUND}"
        self.assertIn("quality is low", self.run_viewer(base).stdout)
        self.assertEqual(self.run_viewer(f"{base} --quality low").stdout, "")

    def test_a_picture_repeats_and_each_option_changes_it(self):
        base = f"{GROUND} --camera 5,5,30,30,-10"
        rows = self.shoot(base).rows
        self.assertTrue(self.shoot(base).rows == rows)
        for option in ["--seed 2", "--samples 4", "--show biomes", "--show lod",
                       "--show wireframe"]:
            with self.subTest(option):
                self.assertFalse(self.shoot(f"{base} {option}").rows == rows)

    def test_frames_fly_on(self):
        base = f"{GROUND} --time 0"
        self.assertFalse(self.shoot(f"{base} --frames 20").rows == self.shoot(base).rows)

    def test_land_fills_the_view_from_30_km_up(self):
        picture = self.shoot(f"{GROUND} --camera 0,0,30000,0,-60 --show normals")
        for band in (0, 0.45, 0.9):  # level ground is (128, 255, 128)
            red, green, blue = picture.mean(band, band + 0.1)
            self.assertGreater(green, max(red, blue) + 60)

    def test_plates_are_shown(self):
        base = f"continents {GROUND} --camera 0,0,20000,0,-80"
        self.assertFalse(self.shoot(f"{base} --show plates").rows == self.shoot(base).rows)

    def test_the_gallery_has_a_jpeg_for_every_preset(self):
        names = self.run_viewer("--list-presets").stdout.split() + ["meadow", "sunset", "wood"]
        subprocess.run([GALLERY, "--manual", "--quality", "low", "--size", "32x18",
                        *GROUND.split()], check=True, stdout=subprocess.DEVNULL,
                       env={**NO_DISPLAY, "TERRAIN_VIEWER": VIEWER, "TERRAIN_GALLERY": self.folder})
        pictures = {(self.folder / f"{name}.jpg").read_bytes() for name in names}
        self.assertEqual(len(pictures), len(names))
        self.assertTrue(all(data.startswith(b"\xff\xd8") for data in pictures))


if __name__ == "__main__":
    unittest.main()
