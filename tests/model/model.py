"""The Mali-G52 model's tables. scripts/phone-model runs it; docs/phone-model.md explains it."""

import argparse
import json
import math
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cost
import listing
import walk
from compiler import ADRENO, MALI, Compiler

Totals = dict[str, float]

# For the whole scene, in the worst of the views.
TARGETS: dict[str, Totals] = {
    "low": {"cycles": 12e6, "traffic": 20e6, "memory": 48e6, "draws": 20, "spills": 0},
    "medium": {"cycles": 24e6, "traffic": 40e6, "memory": 96e6, "draws": 20, "spills": 0},
}
VIEWS = ["meadow", "wood", "river"]

# Where a target is missed, what was reached. --check holds the line there, and --renew writes it.
LINES = Path(__file__).with_name("lines.json")
HEADROOM = 1.02  # for a renewed line: the counts differ a little between versions of llvmpipe

COLUMNS = (*listing.PIPES, "fixed")
SMALLEST_ROW = 0.001  # of the frame's cycles or traffic; smaller rows are counted but not shown


def label(program: walk.Program, others: set[walk.Program]) -> str:
    """Its file, and the defines that tell it from the other programs of that file."""
    shader = program.first()
    shared = set.intersection(*(other.first().defines for other in others
                                if other.first().name == shader.name))
    own = sorted(define.removeprefix("TRN_").lower() for define in shader.defines - shared)
    return f"{shader.name} ({', '.join(own)})" if own else shader.name


def print_rows(rows: list[cost.Row], totals: Totals) -> None:
    programs = {row.program for row in rows}
    print(f"{'':<44}{'lanes':>10}{''.join(f'{name:>8}' for name in COLUMNS)}{'M cycles':>10}"
          f"{''.join(f'{name:>8}' for name in cost.TRAFFIC)}")
    for row in rows:
        if max(row.cycles() / totals["cycles"],
               sum(row.traffic.values()) / totals["traffic"]) < SMALLEST_ROW:
            continue
        each = "".join(f"{row.pipes[pipe] / row.lanes:8.2f}" if row.lanes and row.pipes.get(pipe)
                       else " " * 8 for pipe in COLUMNS)
        traffic = "".join(f"{row.traffic[kind] / 1e6:8.2f}" if row.traffic.get(kind) else " " * 8
                          for kind in cost.TRAFFIC)
        name = f"{label(row.program, programs)[:34]} {row.stage}"
        print(f"{name:<44}{row.lanes:10,.0f}{each}{row.cycles() / 1e6:10.2f}{traffic}  {row.note}")


def print_features(rows: list[cost.Row]) -> None:
    features: dict[str, list[cost.Row]] = defaultdict(list)
    for row in rows:
        features[row.program.first().name.split("/")[0]].append(row)
    print("; ".join(f"{name} {sum(row.cycles() for row in own) / 1e6:.2f}M, "
                    f"{sum(sum(row.traffic.values()) for row in own) / 1e6:.1f} MB"
                    for name, own in sorted(features.items())))


def measure_view(view: walk.View, title: str, compiler: Compiler) -> Totals:
    rows = cost.frame_rows(view, compiler.compiled)
    totals = {"cycles": sum(row.cycles() for row in rows),
              "traffic": view.pixels * cost.PIXEL_BYTES
              + sum(sum(row.traffic.values()) for row in rows),
              "memory": view.memory, "draws": math.ceil(cost.draws(view))}
    print(f"\n{title}, {view.name} (--camera {view.camera}): {totals['cycles'] / 1e6:.2f}M cycles, "
          f"{totals['traffic'] / 1e6:.1f} MB of traffic, {totals['draws']} draws")
    print_rows(rows, totals)
    print_features(rows)
    return totals


def measure(views: list[walk.View], title: str, compiler: Compiler) -> Totals:
    """Prints each view's table, and returns the worst of each figure."""
    each = [measure_view(view, title, compiler) for view in views]
    worst = {name: max(totals[name] for totals in each) for name in each[0]} | {"spills": 0}
    programs = {program for view in views for phase in view.phases.values()
                for program in phase.tallies}
    print()
    for program in sorted(programs, key=lambda program: label(program, programs)):
        for gpu, stores in compiler.spills(program).items():
            print(f"{label(program, programs)} spills {stores} registers on {gpu}")
            worst["spills"] += stores
    return worst


def judge(worst: Totals, targets: Totals, lines: Totals) -> bool:
    """Prints each figure beside its target. Returns whether all keep to that or to their line."""
    for name, value in worst.items():
        verdict = "met" if value <= targets[name] else "missed"
        if value > targets[name] and name in lines:
            verdict += f"; {'within' if value <= lines[name] else 'PAST'} {lines[name]:,.0f}"
        print(f"{name:<10}{value:14,.0f} of {targets[name]:<12,.0f}{verdict}")
    return all(value <= lines.get(name, targets[name]) for name, value in worst.items())


def renewed(worst: Totals, targets: Totals) -> Totals:
    return {name: value if name in ("draws", "spills") else int(round(value * HEADROOM, -4))
            for name, value in worst.items() if value > targets[name]}


def main() -> bool:
    parser = argparse.ArgumentParser(prog="phone-model", allow_abbrev=False, add_help=False)
    parser.add_argument("--walker", required=True)
    parser.add_argument("--listings", type=Path, required=True)
    parser.add_argument("--quality", choices=TARGETS, action="append")
    for flag in "--mali-only", "--check", "--renew":
        parser.add_argument(flag, action="store_true")
    options, rest = parser.parse_known_args()
    if (options.check or options.renew) and rest:
        raise ValueError(f"--check and --renew are for the standard scene, not for {rest[0]}")
    rest = rest if rest and not rest[0].startswith("-") else ["highlands", *rest]

    compiler = Compiler(options.listings, [MALI] if options.mali_only else [MALI, ADRENO])
    qualities, lines, kept = options.quality or list(TARGETS), json.loads(LINES.read_text()), True
    with ThreadPoolExecutor() as pool:
        walks = pool.map(lambda quality: walk.run([options.walker, "--quality", quality, *rest],
                                                  compiler.start), qualities)
        for quality, views in zip(qualities, walks):
            if (options.check or options.renew) and [view.name for view in views] != VIEWS:
                raise ValueError(f"highlands should have each of these views: {', '.join(VIEWS)}")
            worst = measure(views, f"{rest[0]} at {quality}", compiler)
            if options.renew:
                lines[quality] = renewed(worst, TARGETS[quality])
            kept &= judge(worst, TARGETS[quality], lines[quality])
    if options.renew:
        LINES.write_text(json.dumps(lines, indent=2) + "\n")
    return kept or not options.check


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else "phone-model: a figure is past its limit")
    except ValueError as failure:
        sys.exit(f"phone-model: {failure}")
