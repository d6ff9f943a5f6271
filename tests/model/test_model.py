"""Checks the model's arithmetic on a listing small enough to work out by hand, and its counts on
llvmpipe. Usage: test_model.py WALKER"""

import sys
import unittest

import listing
import probes
import walk

WALKER = sys.argv.pop(1)

SOURCE = """#version 310 es
void main()
{
    if (idle) /* for (now) */
        return;
    while (more(x))
        x = next(x);
}
"""

# SOURCE as the compiler would list it. With @0, @1 and @2 where the probes go.
FLOW = """
impl main {
    block b0:
    @0
    if %1 {
        block b1:
        @1
        loop {
            block b2:
            if %2 {
                block b3:
                break
            } else {
                block b4:
            }
            block b5:
            @2
        }
        block b6:
    } else {
        block b7:
    }
}
"""
ADD, LOAD = "\t* NOP\n\t+    r0 = IADD.s32 r0, r1\n", "\t* NOP\n\t+    r0 = LOAD.i32 r0, r1\n"
BLOCKS = [ADD, LOAD, ADD, ADD, "", 2 * ADD + LOAD, "", ""]
STATISTICS = "  MESA_SHADER_COMPUTE shader: 5.0 arith, {} ldst, 1 loops, 3:4 spills:fills\n"


def make_listing(marked, loads=2):
    text = FLOW
    for probe in range(3):
        mark = f"%9 = @global_atomic (%8, %7 ({probes.MARK + probe:#x}))"
        text = text.replace(f"@{probe}", mark if marked else "")
    code = "".join(f"block{number} {{\n{block}}}\n" for number, block in enumerate(BLOCKS))
    return text + code + STATISTICS.format(loads)


class Model(unittest.TestCase):
    def test_probes_go_at_the_start_after_exits_and_in_loops(self):
        self.assertEqual(
            " ".join(probes.insert(SOURCE).split()[3:]),
            "void main() { PROBE_START; PROBE(0); if (idle) return; PROBE(1); "
            "for (; more(x); PROBE(2)) x = next(x); }",
        )

    def test_loops_and_exits_are_multiplied_out(self):
        # 100 start, 10 stay, and those go round 30 times in all, testing 40 times.
        cycles = listing.compute_cycles(make_listing(False), make_listing(True), [100, 10, 30])
        self.assertEqual(cycles["arith"], 100 + 40 + 10 + 2 * 30)
        self.assertEqual(cycles["ldst"], 10 + 30)
        self.assertEqual(listing.statistics(make_listing(False))["compute"]["spills"], 3)

    def test_what_cannot_be_accounted_for_is_refused(self):
        with self.assertRaisesRegex(ValueError, "no probe"):
            listing.compute_cycles(make_listing(False), make_listing(False), [1, 1, 1])
        with self.assertRaisesRegex(ValueError, "loads and stores"):
            listing.compute_cycles(make_listing(False, loads=3), make_listing(True), [1, 1, 1])

    def test_counts_agree_with_the_renderer(self):
        small = ["--size", "96x54", "--set", "render.view_distance=100"]
        found, samples = walk.run([WALKER, "--quality", "low", *small])
        programs = {program.name(): program for program in found}
        blades = sum(sample[0] for sample in samples) / len(samples)
        sow, pixels = programs["grass/sow"], 96 * 54
        self.assertIn(blades, sow.invocations)  # those that pass its last exit
        self.assertTrue(all(a <= b for a, b in zip(sow.invocations, sow.lanes)))
        self.assertLess(blades, sow.lanes[sow.invocations.index(blades)])
        curved = blades - programs["grass/straight"].vertices / 3
        self.assertTrue(0 < 7 * curved < programs["grass/blade"].vertices < 15 * curved)
        self.assertTrue(pixels <= sum(program.fragments for program in found) < 3 * pixels)
        self.assertTrue(programs["field/chunk_heights"].streams and not sow.streams)


unittest.main()
