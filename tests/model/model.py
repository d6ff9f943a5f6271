"""The Mali-G52 model's tables. scripts/phone-model runs it; docs/phone-model.md explains it."""

import argparse
import hashlib
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import listing
import probes
import walk

TARGETS = {
    "low": {"cycles": 6e6, "blades": 15e3, "triangles": 130e3, "draws": 12, "bytes": 16e6},
    "medium": {"cycles": 12e6, "blades": 40e3, "triangles": 350e3, "draws": 12, "bytes": 32e6},
}


class Compiler:
    """Compiles through scripts/mobile-gpu, in the background, and keeps each listing."""

    def __init__(self, folder):
        self.folder = folder
        self.pool = ThreadPoolExecutor(os.cpu_count())
        self.jobs = {}
        folder.mkdir(parents=True, exist_ok=True)

    def start(self, gpu, name, sources):
        # Comments and line numbers make no difference to the code, so they cause no recompiling.
        text = "".join(f"[{stage} shader]\n{source}\n" for stage, source in sources.items())
        text = re.sub(r"\n\s*\n", "\n", re.sub(r"/\*.*?\*/|#line \d+", "", text, flags=re.S))
        digest = hashlib.sha256(text.encode()).hexdigest()[:12]
        path = self.folder / f"{name.replace('/', '-')}.{digest}.{gpu}"
        if path not in self.jobs:
            self.jobs[path] = self.pool.submit(self._compile, gpu, text, path)
        return self.jobs[path]

    @staticmethod
    def _compile(gpu, text, path):
        if not path.exists():
            source = Path(f"{path}.shader_test")
            source.write_text(text)
            done = subprocess.run(
                [walk.ROOT / "scripts/mobile-gpu", "stats", gpu, source],
                env={**os.environ, "BIFROST_MESA_DEBUG": "shaders"},
                capture_output=True,
                text=True,
                check=False,
            )
            if done.returncode != 0 or "spills:fills" not in done.stdout:
                raise ValueError(f"{source} fails on {gpu}:\n{done.stdout[-2000:]}{done.stderr}")
            path.write_text(done.stdout)
        return path.read_text()


@dataclass
class Row:
    name: str
    invocations: float  # in a frame
    pipes: dict  # cycles in a frame
    threads: int
    lone_cycles: float = None  # if no invocation waited for its warp

    def cycles(self):
        return max(self.pipes.values())


def draw_rows(program, mali):
    for stage, figures in listing.statistics(mali).items():
        if figures["loops"]:
            raise ValueError(f"{program.name()}: only compute shaders' loops can be multiplied out")
        count = program.fragments if stage == "fragment" else program.vertices
        pipes = {pipe: count * figures[pipe] for pipe in listing.PIPES}
        yield Row(f"{program.name()} {stage}", count, pipes, int(figures["threads"]))


def dispatch_row(program, mali, marked):
    pipes = listing.compute_cycles(mali, marked, program.lanes)
    lone = listing.compute_cycles(mali, marked, program.invocations)
    threads = int(listing.statistics(mali)["compute"]["threads"])
    return Row(program.name(), program.lanes[0], pipes, threads, max(lone.values()))


def cost(programs, compiler, adreno):
    """Returns the table's rows, and a line for each program that spills."""
    jobs = []
    for program in programs:
        name, sources = program.name(), program.sources
        gpus = ["mali-g52"] + ["adreno-618"] * adreno
        compiled = {gpu: compiler.start(gpu, name, sources) for gpu in gpus}
        marked = None
        if program.lanes[0]:
            sources = {"compute": probes.marked(sources["compute"])}
            marked = compiler.start("mali-g52", f"{name}-marked", sources)
        jobs.append((program, compiled, marked))

    rows, spills = [], []
    for program, compiled, marked in jobs:
        mali = compiled["mali-g52"].result()
        if marked:
            rows.append(dispatch_row(program, mali, marked.result()))
        elif program.vertices:
            rows.extend(draw_rows(program, mali))
        for gpu, job in compiled.items():
            for stores, loads in re.findall(r"(\d+):(\d+) spills:fills", job.result()):
                if int(stores):
                    spills.append(f"{program.name()} on {gpu}: {stores} spills, {loads} fills")
    return rows, spills


def print_rows(rows):
    pipes = "".join(f"{pipe:>9}" for pipe in listing.PIPES)
    print(f"{'shader':<26}{'invocations':>12}{pipes}{'threads':>9}{'cycles':>12}")
    for row in rows:
        each = "".join(f"{row.pipes[p] / (row.invocations or 1):9.2f}" for p in listing.PIPES)
        figures = f"{row.invocations:12,.0f}{each}{row.threads:9}{row.cycles():12,.0f}"
        print(f"{row.name:<26}{figures}")


def print_totals(rows, samples, targets):
    """Returns whether every target is met. The counts are those of the worst sample."""
    blades, triangles, draws, memory = zip(*samples)
    totals = {
        "cycles": sum(row.cycles() for row in rows),
        "blades": min(blades),
        "triangles": max(triangles),
        "draws": max(draws),
        "bytes": max(memory),
    }
    all_met = True
    for name, value in totals.items():
        least = name == "blades"
        met = value >= targets[name] if least else value <= targets[name]
        bound = f"at {'least' if least else 'most'} {targets[name]:,.0f}"
        print(f"{name:<26}{value:12,.0f}  {bound:<20}{'met' if met else 'MISSED'}")
        all_met &= met
    lone = sum(row.lone_cycles or row.cycles() for row in rows)
    print(f"{'cycles, without warps':<26}{lone:12,.0f}")
    print(f"{'cycles, arithmetic alone':<26}{sum(row.pipes['arith'] for row in rows):12,.0f}")
    return all_met


def main():
    parser = argparse.ArgumentParser(prog="phone-model", allow_abbrev=False, add_help=False)
    parser.add_argument("--walker", required=True)
    parser.add_argument("--listings", type=Path, required=True)
    parser.add_argument("--quality", choices=TARGETS, action="append")
    parser.add_argument("--mali-only", action="store_true")
    parser.add_argument("--check", action="store_true")
    options, rest = parser.parse_known_args()

    compiler, all_met = Compiler(options.listings), True
    for quality in options.quality or TARGETS:
        programs, samples = walk.run([options.walker, "--quality", quality, *rest])
        rows, spills = cost(programs, compiler, not options.mali_only)
        print(f"Mali-G52 model of a frame in the meadow: {' '.join([quality, *rest])}\n")
        print_rows(rows)
        print()
        all_met &= print_totals(rows, samples, TARGETS[quality]) and not spills
        print("\n".join(f"MISSED: {line}" for line in spills) or "no spills", "\n", flush=True)
    return options.check and not all_met


if __name__ == "__main__":
    try:
        sys.exit(int(main()))
    except ValueError as failure:
        sys.exit(f"phone-model: {failure}")
