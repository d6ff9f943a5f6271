"""Checks terrain-bench's reports and refusals, but never its times. Usage: test_bench.py PROGRAM"""
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = sys.argv.pop(1)
SMALL = ["--quality", "low", "--size", "96x54", "--frames", "3"]
SMALL += ["--set", "render.chunk_budget=64", "--set", "render.grass_density=4"]
PATHS = ["meadow", "flight", "peak", "jump", "valley"]


class Bench(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_bench(self, *arguments):
        command = [PROGRAM, *SMALL, *arguments]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def measure(self, scenes, *arguments):
        chosen = [word for scene in scenes for word in ("--scene", scene)]
        result = self.run_bench(*chosen, "--json", "out.json", *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        report = json.loads((self.folder / "out.json").read_text(encoding="utf-8"))
        self.assertIn(report["renderer"], result.stdout)
        self.assertEqual([scene["name"] for scene in report["scenes"]], scenes)
        return {scene["name"]: scene for scene in report["scenes"]}

    def test_every_path_has_figures_and_a_picture_of_its_own(self):
        scenes = self.measure([*PATHS, "startup"], "--pictures", "out")
        for name in PATHS:
            scene = scenes[name]
            self.assertTrue(0 < scene["cpu_ms"] <= scene["median_ms"] <= scene["p99_ms"], scene)
            self.assertGreater(min(scene["draws"], scene["triangles"], scene["gpu_bytes"]), 0)
        pictures = {(self.folder / "out" / f"{name}.png").read_bytes() for name in PATHS}
        self.assertEqual(len(pictures), len(PATHS))

        meadow, jump, valley = scenes["meadow"], scenes["jump"], scenes["valley"]
        self.assertTrue(0 < meadow["blades_drawn"] < meadow["blades_considered"], meadow)
        self.assertEqual(jump["frames"], 3 + jump["frames_to_settle"])
        self.assertEqual(jump["pending_chunks"], 0)
        self.assertLessEqual(valley["triangles_with_occlusion"],
                             valley["triangles_without_occlusion"])
        self.assertGreater(scenes["startup"]["startup_ms"], scenes["startup"]["create_ms"])

    def test_the_baselines_draw_the_same_scene_with_more_work(self):
        scenes = self.measure(["layers", "ground", "grass"], "--pictures", "out", "--frames", "1",
                              "--set", "render.view_distance=300")
        self.assertGreater(scenes["layers"]["update_and_clear_ms"], 0)
        for name in ("ground", "grass"):
            scene = scenes[name]
            self.assertGreater(scene["plain_triangles"], 2 * scene["triangles"])
            self.assertGreater(scene["coverage_percent"], 3)
            self.assertAlmostEqual(scene["plain_coverage_percent"], scene["coverage_percent"],
                                   delta=3)
            self.assertTrue(0 < scene["picture_difference_percent"] < 10, scene)
            self.assertTrue((self.folder / "out" / f"plain_{name}.png").exists())

    def test_play_links_nothing_and_keeps_its_ground(self):
        scenes = self.measure(["play", "updates", "shimmer"], "hills", "--frames", "36",
                              "--size", "32x18", "--set", "render.view_distance=300",
                              "--set", "render.layers=1")
        self.assertEqual(scenes["play"]["links"], 0)
        self.assertGreater(scenes["play"]["least_triangles_percent"], 80)
        self.assertGreater(scenes["updates"]["world_frames_to_settle"], 1)
        self.assertTrue(0 < scenes["shimmer"]["shimmer_levels"] < 10, scenes["shimmer"])

    def test_a_renderer_setting_takes_effect(self):
        usual = self.measure(["meadow"])["meadow"]
        nearer = self.measure(["meadow"], "--set", "render.view_distance=200")["meadow"]
        self.assertLess(nearer["ground_triangles"], usual["ground_triangles"])

    def test_bad_input_gets_one_line_that_names_it(self):
        for *arguments, cause in [
            ["--scene", "nowhere", "meadow"],
            ["--frames", "0", "--frames"],
            ["--json", "--json"],
            ["--json", "missing/out.json", "missing/out.json"],
            ["--pictures", "missing/out", "missing/out"],
            ["--set", "render.detail=nan", "detail"],
            ["--fast", "--fast"],
        ]:
            result = self.run_bench(*arguments)
            self.assertIn(result.returncode, (1, 2), arguments)
            self.assertRegex(result.stderr, rf"\Aterrain-bench: .*{cause}.*\n\Z")


unittest.main()
