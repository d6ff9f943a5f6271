"""The viewer and the examples in a real window, under real keys and clicks. It needs an X
display of its own, with no window manager. Each step waits for what the viewer prints."""
import os
import pathlib
import queue
import re
import subprocess
import tempfile
import threading
import time
import unittest

from pictures import Picture

PROGRAMS = pathlib.Path(os.environ["TERRAIN_PROGRAMS"])
PATIENCE = 120  # seconds
WORLD = "[world]\nseed = 5\n[layer1]\namplitude = 2\n"
GROUND = "--set render.layers=1 --set render.shadow_size=0"  # quick on a software renderer


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], check=True, capture_output=True,
                          text=True, timeout=PATIENCE).stdout


class WindowTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.file = self.folder / "hills.ini"
        self.file.write_text(WORLD)

    def start(self, program, arguments, title="terrain-viewer"):
        self.process = subprocess.Popen([program, *arguments.split()], cwd=self.folder, text=True,
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.addCleanup(self.stop, self.process)
        self.lines, self.passed = queue.Queue(), []
        threading.Thread(target=self.listen, args=(self.process, self.lines), daemon=True).start()
        self.window = xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]
        xdotool("windowfocus", "--sync", self.window)

    @staticmethod
    def listen(process, lines):
        with process.stdout:
            for line in process.stdout:
                lines.put(line)
        lines.put(None)

    @staticmethod
    def stop(process):
        process.kill()
        process.wait()

    def expect(self, pattern):
        """Returns the match from the first line that has one, among those not yet matched."""
        for line in self.passed:
            if re.search(pattern, line):
                self.passed.remove(line)
                return re.search(pattern, line)
        try:
            while line := self.lines.get(timeout=PATIENCE):
                if match := re.search(pattern, line):
                    return match
                self.passed.append(line)
        except queue.Empty:
            pass
        self.fail(f"no line matches {pattern!r} in {self.passed}")

    def press(self, key, answer):
        xdotool("key", key)
        return self.expect(answer)

    def camera(self):
        """X, Z, height above the ground, yaw and pitch. Two frames have seen all earlier input."""
        for _ in range(3):
            match = self.press("c", r"--camera (\S+)")
        return [float(number) for number in match[1].split(",")]

    def point(self, x, y):
        xdotool("mousemove", "--window", self.window, x, y)
        self.camera()

    def click(self, x, y):
        self.point(x, y)
        xdotool("click", 1)
        self.camera()

    def drag(self, x, y, right, down):
        self.point(x, y)
        xdotool("mousedown", 1)
        self.camera()
        xdotool("mousemove_relative", "--", right, down)
        self.camera()
        xdotool("mouseup", 1)
        return self.camera()

    def saved(self):
        self.press("ctrl+s", "saved hills.ini")
        return self.file.read_text()

    def quit(self):
        xdotool("keydown", "Escape")
        try:
            self.assertEqual(self.process.wait(PATIENCE), 0)
        finally:
            xdotool("keyup", "Escape")


class Minimal(WindowTest):
    def test_both_height_modes_run_until_escape(self):
        for mode in ("cached", "direct"):
            self.start(PROGRAMS / "terrain-minimal", mode, "terrain-minimal")
            time.sleep(1)
            self.assertIsNone(self.process.poll())
            self.quit()

    def test_another_argument_is_refused(self):
        done = subprocess.run([PROGRAMS / "terrain-minimal", "fast"], capture_output=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"cached or direct", done.stderr)

    def test_it_is_under_80_lines(self):
        source = pathlib.Path(__file__).resolve().parents[2] / "examples" / "minimal" / "main.c"
        self.assertLess(len(source.read_text().splitlines()), 80)


class Examples(WindowTest):
    def test_space_blasts_a_crater_in_the_game(self):
        self.start(PROGRAMS / "terrain-game", f"hills.ini --size 160x120 {GROUND}", "terrain-game")
        xdotool("keydown", "space")
        self.addCleanup(xdotool, "keyup", "space")
        xdotool("search", "--sync", "--name", "craters 1")
        self.quit()
        self.expect("craters 1,")

    def test_the_sketches_run_through_a_resize_until_escape(self):
        for name, arguments in (("terrain-noise", ""), ("terrain-deferred", f"hills.ini {GROUND}")):
            self.start(PROGRAMS / name, f"--size 160x120 {arguments}", name)
            time.sleep(0.5)
            xdotool("windowsize", "--sync", self.window, 200, 90)
            time.sleep(0.5)
            self.assertIsNone(self.process.poll())
            self.quit()


class Keys(WindowTest):
    """On the viewer as plain C."""

    def open(self, arguments):
        self.start(PROGRAMS.parent / "tests" / "plain-viewer",
                   f"--size 160x120 {GROUND} {arguments}")
        self.expect("no inspector")

    def test_flying_looking_and_walking(self):
        self.open("hills.ini")
        self.assertNotEqual(self.camera(), self.camera(), "it starts with a flyover")
        self.press("f", "camera: fly$")
        before = self.camera()
        xdotool("keydown", "ctrl", "keydown", "s", "keyup", "ctrl")  # a save is no step back
        self.camera()
        xdotool("keyup", "s")
        self.assertEqual(self.camera(), before)

        turned = self.drag(40, 40, 40, 20)
        self.assertAlmostEqual(turned[3] - before[3], 6, delta=0.2)
        self.assertAlmostEqual(turned[4] - before[4], -3, delta=0.2)

        self.press("g", "camera: walk")
        xdotool("keydown", "w")
        self.addCleanup(xdotool, "keyup", "w")
        deadline = time.monotonic() + PATIENCE
        while (now := self.camera())[1] > before[1] - 3:
            self.assertLess(time.monotonic(), deadline)
        self.assertAlmostEqual(now[2], 1.7, delta=0.1)
        self.quit()

    def test_the_picture_follows_a_resized_window(self):
        self.open("hills.ini --frames 1000000 --screenshot last.png")
        xdotool("windowsize", "--sync", self.window, 200, 90)
        self.press("v", "showing biomes")
        self.press("v", "showing normals")
        self.quit()
        picture = Picture(self.folder / "last.png")
        self.assertEqual(picture.size, (200, 90))
        self.assertGreater(picture.mean(0.9, 1)[1], 245)

    def test_reloading_keeps_the_last_good_world(self):
        self.open("hills.ini")
        self.file.write_text(WORLD.replace("seed = 5", "seed = 77"))
        self.expect("reloaded hills.ini")
        self.file.write_text(WORLD.replace("seed = 5", "seed = soon"))
        self.expect("hills.ini.*soon")
        self.assertRegex(self.saved(), r"seed *= *77\b")
        self.quit()

    def test_saving_a_preset_leaves_other_files_alone(self):
        (self.folder / "world.ini").write_text("mine")
        self.open("hills")
        seed = self.press("n", r"seed (\d+)")[1]
        self.press("ctrl+s", "saved world-2.ini")
        self.assertRegex((self.folder / "world-2.ini").read_text(), rf"seed *= *{seed}\b")
        self.assertEqual((self.folder / "world.ini").read_text(), "mine")

    def test_the_brush_raises_the_ground_under_the_cursor(self):
        self.open("hills.ini --camera 100,200,10,0,-90")
        self.press("b", "brush: raise")
        self.click(80, 60)
        self.expect("raise at 100.0, 200.0")
        self.assertLess(self.camera()[2], 9.9)
        self.assertIn("raise", self.saved())
        self.press("z", "edits left: 0")
        self.assertEqual(self.camera()[2], 10)
        self.assertNotIn("raise", self.saved())
        self.press("y", "stroke redone")
        self.assertLess(self.camera()[2], 9.9)

    def test_clicks_draw_a_path(self):
        self.open("hills.ini --camera 100,200,30,0,-90")
        for tool in ("plant", "fell", "path"):
            self.press("shift+b", f"brush: {tool}")
        for x, y in ((20, 100), (80, 60), (140, 90), (140, 20)):
            self.click(x, y)
        self.expect("path point 2 at 100.0, 200.0")
        self.press("z", "path points left: 3")
        self.press("Return", "path of 3 points")
        self.assertEqual(self.saved().count("point ="), 3)
        self.press("z", "edits left: 0")

    def test_plates_regenerate_step_and_play(self):
        self.open("continents --set plates.resolution=256 --set plates.seed=3 "
                  "--set plates.steps=20 --camera 0,0,500,0,60")
        self.press("r", "plates: seed 4, step 20$")
        stepped = int(self.press("period", r"plates: seed 4, step (\d+)")[1])
        self.assertGreater(stepped, 20)
        xdotool("key", "p")
        self.camera()
        self.assertGreater(int(self.press("p", r"plates: seed 4, step (\d+)")[1]), stepped)
        self.assertEqual(self.camera()[2], 500)


class Inspector(WindowTest):
    """Positions are those of ImGui's default font, in a window of 540 by 480."""

    def setUp(self):
        super().setUp()
        self.start(PROGRAMS / "terrain-viewer",
                   f"hills.ini {GROUND} --size 540x480 --camera 0,0,2,0,60")
        self.camera()

    def test_buttons_menus_and_map(self):
        self.click(45, 42)
        seed = self.expect(r"seed (\d+)")[1]
        self.click(104, 42)
        self.expect("saved hills.ini")
        self.assertRegex(self.file.read_text(), rf"seed *= *{seed}\b")

        self.click(60, 66)
        self.click(60, 106)
        self.expect("preset hills")

        self.click(482, 117)  # a quarter of the map's width from its middle
        x, z, height, yaw, _ = self.camera()
        self.assertAlmostEqual(x, 2000, delta=100)
        self.assertAlmostEqual(z, 0, delta=100)
        self.assertEqual((height, yaw), (2, 0))
        self.quit()

    def test_a_setting_changes_the_world_and_not_the_camera(self):
        self.click(60, 181)  # unfolds the first section, whose first setting is the seed
        self.assertEqual(self.drag(60, 204, 60, 0)[3:], [0, 60])
        seed = int(re.search(r"seed *= *(\d+)", self.saved())[1])
        self.assertAlmostEqual(seed, 5 + 60 / 4, delta=3)

        xdotool("key", "h")
        self.assertAlmostEqual(self.drag(60, 204, 60, 0)[3], 9, delta=0.2)

    def test_the_hour_moves_the_sun_and_a_button_brings_rain(self):
        self.click(193, 158)
        self.click(18, 181)
        self.click(223, 273)
        self.expect("weather: Rain")
        saved = self.saved()
        self.assertRegex(saved, r"sun_elevation *= *-")
        self.assertRegex(saved, r"rain *= *0.7")


if __name__ == "__main__":
    unittest.main()
