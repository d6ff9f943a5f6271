"""Turns counted work into a Mali-G52's cycles and memory traffic.

Every figure that the compiler does not give is a constant here. docs/phone-model.md says which are
Arm's and which are guesses.
"""

import re
from dataclasses import dataclass, field, replace
from typing import Callable

import listing
import probes
from walk import Program, Tally, View

# Cycles.
PIXEL_CYCLES = 0.5  # the least that a shaded lane takes: a core blends two pixels a cycle
QUAD_CYCLES = 1.0  # to rasterise and depth-test a quad
SETUP_CYCLES = 4.0  # to set a triangle up again in each of its tiles
TRIANGLE_CYCLES = 1.0  # for the tiler to assemble and cull a triangle
LISTING_CYCLES = 3.0  # more, for it to list one that survives

# Bytes.
PIXEL_BYTES = 4  # stored once, with no compression; depth never leaves the tile
POSITION_BYTES = 16
LIST_BYTES = 12  # of a triangle in the tiler's lists
LINE_BYTES = 64  # of the texture cache, as in probe.glsl
SECOND_LEVEL = 1.25  # trilinear filtering also reads the next level, of a quarter the size

TRAFFIC = ("vertex", "texture", "buffer")


@dataclass
class Compiled:
    true: dict[str, listing.Stage]
    marked: dict[str, listing.Stage]  # the same, where there is no control flow to mark


@dataclass
class Row:
    """One stage of one program, in one frame."""

    program: Program
    stage: str
    lanes: float
    pipes: dict[str, float]  # cycles
    traffic: dict[str, float] = field(default_factory=dict)  # bytes
    note: str = ""

    def cycles(self) -> float:
        return max(self.pipes.values())

    def scaled(self, factor: float) -> "Row":
        return replace(self, lanes=self.lanes * factor,
                       pipes={name: value * factor for name, value in self.pipes.items()},
                       traffic={name: value * factor for name, value in self.traffic.items()})


def texture_bytes(program: Program, stage: str, tally: Tally) -> float:
    return sum(tally.counts[counter] * LINE_BYTES * (SECOND_LEVEL if trilinear else 1)
               for counter, trilinear in program.shaders[stage].sites.fetches.items())


def _shader_row(program: Program, compiled: Compiled, tally: Tally, part: str,
                lanes: float) -> tuple[Row, listing.Costs]:
    stage = part if part in ("fragment", "compute") else "vertex"
    each = listing.mean_costs(compiled.true[part], compiled.marked.get(part, compiled.true[part]),
                              program.shaders[stage].sites, tally.counts)
    return Row(program, part, lanes, {pipe: lanes * each[pipe] for pipe in listing.PIPES}), each


def _dispatch_rows(program: Program, compiled: Compiled, tally: Tally) -> list[Row]:
    row, each = _shader_row(program, compiled, tally, "compute", tally.work["lanes"])
    written = row.lanes * (each["stored"] + each["image_stores"] * program.image_bytes)
    unread = re.findall(r"\bwriteonly\b[\w\s]*\bbuffer (\w+)", program.shaders["compute"].text)
    readable = sum(size for block, size in tally.storage.items() if block not in unread)
    read = min(row.lanes * each["loaded"], readable)
    row.traffic = {"texture": texture_bytes(program, "compute", tally), "buffer": written + read}
    return [row]


def _draw_rows(program: Program, compiled: Compiled, tally: Tally) -> list[Row]:
    work, counts = tally.work, tally.counts
    rows = [_shader_row(program, compiled, tally, part, work[lanes])[0]
            for part, lanes in (("vertex", "positions"), ("position", "positions"),
                                ("varying", "varyings")) if part in compiled.true]
    varying_bytes = compiled.true[rows[-1].stage].varying_bytes()
    rows[0].traffic = {"vertex": work["input_bytes"] + work["positions"] * POSITION_BYTES,
                       "texture": texture_bytes(program, "vertex", tally)}
    rows[-1].note = f"{varying_bytes} bytes of varyings"

    # What the tiler's pass writes, the fragment pass reads back.
    tiler = Row(program, "tiler", work["triangles"],
                {"fixed": work["triangles"] * TRIANGLE_CYCLES + work["visible"] * LISTING_CYCLES},
                {"vertex": work["varyings"] * (POSITION_BYTES + 2 * varying_bytes)
                 + 2 * work["visible"] * LIST_BYTES},
                f"{work['visible'] / max(work['triangles'], 1):.0%} survive culling")

    lanes = counts[probes.SHADED] / 12 * 4
    fragment = _shader_row(program, compiled, tally, "fragment", lanes)[0]
    fragment.pipes["fixed"] = max(lanes * PIXEL_CYCLES, counts[probes.RASTERISED] / 12 * QUAD_CYCLES
                                  + work["tile_entries"] * SETUP_CYCLES)
    fragment.traffic = {"texture": texture_bytes(program, "fragment", tally),
                        "buffer": work["offscreen_pixels"] * PIXEL_BYTES}
    pixels, kept = (counts[counter] / max(lanes, 1) for counter in (probes.PIXELS, probes.KEPT))
    fragment.note = f"{1 - pixels:.0%} idle, {pixels - kept:.0%} discarded"
    return [*rows, tiler, fragment]


def frame_rows(view: View, compiled: Callable[[Program], Compiled]) -> list[Row]:
    """The work of a mean frame: that of standing still, and what travelling adds to it."""
    def rows_of(phase: str, program: Program) -> list[Row]:
        tally = view.phases[phase].tallies[program]
        convert = _dispatch_rows if "compute" in program.shaders else _draw_rows
        return convert(program, compiled(program), tally)

    rows = [row.scaled(1 / view.phases[phase].frames) for phase in ("still", "draw")
            for program in view.phases[phase].tallies for row in rows_of(phase, program)]
    travel, still = view.phases["travel"], view.phases["still"]
    for program in travel.tallies:
        moving = rows_of("travel", program)
        usual = rows_of("still", program) if program in still.tallies else []
        total = sum(row.cycles() for row in moving)
        excess = total - sum(row.cycles() for row in usual) / still.updates * travel.updates
        if excess > 0:
            rows += [replace(row.scaled(excess / total / travel.frames), note="streaming")
                     for row in moving]
    return rows


def draws(view: View) -> float:
    return sum(tally.work["draws"] / view.phases[phase].frames for phase in ("still", "draw")
               for tally in view.phases[phase].tallies.values())
