"""Checks the model against a listing and a scene that are small enough to work out on paper.

Usage: test_model.py MODEL_KNOWN_SCENE
"""

import sys
import unittest

import cost
import listing
import model
import probes
import walk

KNOWN_SCENE = sys.argv.pop(1)

SOURCE = """void main()
{
    if (idle)
        return;
    while (more(x))
        x = next(x);
}
"""

# SOURCE as the compiler would list it, with @N where probe N shows.
FLOW = """shader: MESA_SHADER_COMPUTE
decl_var shader_out INTERP_MODE_NONE none mediump vec3 color (VARYING_SLOT_VAR0.xyz, 1, 0)
decl_var shader_out INTERP_MODE_NONE none highp vec2 place (VARYING_SLOT_VAR1.xy, 2, 0)
impl main {
    block b0:
    if %1 {
        block b1:
        @2
        loop {
            block b2:
            if %2 {
                block b3:
                break
            } else {
                block b4:
            }
            block b5:
            @4
        }
        block b6:
    } else {
        block b7:
        @1
    }
}
"""
ADD, LOAD = "\t* NOP\n\t+    r0 = IADD.s32 r0, r1\n", "\t* NOP\n\t+    r0 = LOAD.i32 r0, r1\n"
BLOCKS = [ADD, LOAD, ADD, "", "", 2 * ADD + LOAD, "", ADD]
STATISTICS = "  MESA_SHADER_COMPUTE shader: 5.0 arith, {} ldst, 1 loops, 0:0 spills:fills\n"


def make_stage(marked: bool, loads: int = 2) -> listing.Stage:
    text = FLOW
    for probe in range(5):
        text = text.replace(f"@{probe}", f"%9 = ixor %8, %7 ({probes.MARK + probe:#x})" * marked)
    code = "".join(f"block{number} {{\n{block}}}\n" for number, block in enumerate(BLOCKS))
    return listing.stages(text + code + STATISTICS.format(loads))["compute"]


class Listing(unittest.TestCase):
    def test_blocks_are_weighed_by_how_often_they_run(self) -> None:
        sites = probes.counting(SOURCE, "compute")[1]
        # Of 100 warps, 90 leave. The other 10 enter the loop, and go round 30 times in all.
        counts = {0: 100, 1: 90, 2: 10, 3: 10, 4: 30}
        each = listing.mean_costs(make_stage(False), make_stage(True), sites, counts)
        self.assertAlmostEqual(each["arith"], (100 + 90 + 3 * 30) / 100)
        self.assertAlmostEqual(each["ldst"], (10 + 30) / 100)
        self.assertAlmostEqual(each["loaded"], 4 * (10 + 30) / 100)

    def test_varyings_take_room_by_their_precision(self) -> None:
        self.assertEqual(make_stage(False).varying_bytes(), 3 * 2 + 2 * 4)

    def test_a_listing_that_does_not_add_up_is_refused(self) -> None:
        with self.assertRaisesRegex(ValueError, "loads and stores"):
            listing.block_costs(make_stage(False, loads=3))


class KnownScene(unittest.TestCase):
    """A picture of 32 x 32 pixels, which is 256 quads, in a viewport of 16 tiles."""

    program: walk.Program
    tallies: dict[str, walk.Tally]

    @classmethod
    def setUpClass(cls) -> None:
        phases = walk.run([KNOWN_SCENE])[0].phases
        cls.program, = phases["thin"].tallies
        cls.tallies = {name: phase.tallies[cls.program] for name, phase in phases.items()}

    def fragments(self, phase: str) -> list[float]:
        """Quads rasterised and shaded; pixels shaded and kept."""
        counts = self.tallies[phase].counts
        return [counts[probes.RASTERISED] / 12, counts[probes.SHADED] / 12,
                counts[probes.PIXELS], counts[probes.KEPT]]

    def test_a_thin_column_pays_for_whole_quads(self) -> None:
        self.assertEqual(self.fragments("thin"), [16, 16, 32, 32])

    def test_discarded_fragments_are_shaded_and_hide_nothing(self) -> None:
        self.assertEqual(self.fragments("cut"), [256, 256, 1024, 512])
        self.assertEqual(self.fragments("behind"), [256, 128, 512 - 32, 512 - 32])

    def test_the_tiler_sees_culled_triangles_but_lists_only_the_others(self) -> None:
        names = "triangles", "positions", "visible", "varyings", "tile_entries"
        self.assertEqual([self.tallies["cut"].work[name] for name in names], [1, 4, 1, 4, 16])
        self.assertEqual([self.tallies["culled"].work[name] for name in names], [1, 4, 0, 0, 0])

    def test_loops_are_counted_in_warps_of_eight(self) -> None:
        sites, counts = self.program.shaders["fragment"].sites, self.tallies["cut"].counts
        loop, = sites.loops
        self.assertEqual((counts[sites.reached_by[loop]], counts[loop]), (512 / 8, 2 * 512 / 8))

    def test_each_texel_that_is_read_is_traffic_once(self) -> None:
        self.assertEqual(cost.texture_bytes(self.program, "fragment", self.tallies["cut"]), 512 * 8)


class Lines(unittest.TestCase):
    def test_a_missed_target_is_held_at_its_renewed_line(self) -> None:
        targets, reached = {"cycles": 12e6, "draws": 20.0}, {"cycles": 15e6, "draws": 9.0}
        self.assertFalse(model.judge(reached, targets, {}))
        lines = model.renewed(reached, targets)
        self.assertTrue(model.judge(reached, targets, lines))
        self.assertFalse(model.judge(reached | {"cycles": 16e6}, targets, lines))
        self.assertFalse(model.judge(reached | {"draws": 21}, targets, lines))


unittest.main()
