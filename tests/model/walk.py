"""Runs terrain-model-walk, and adds up what it reports: see trace.h and walk.c."""

import json
import os
import re
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Callable, Optional

import probes

ROOT = Path(__file__).resolve().parents[2]
LINES_PER_FILE = 10000  # as in src/gpu/sources.c
FILES = sorted(path.relative_to(ROOT / "shaders").as_posix()
               for path in (ROOT / "shaders").rglob("*") if path.is_file())

# probe.glsl counts on one thread and eight lanes.
LLVMPIPE = {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe", "LP_NUM_THREADS": "1",
            "LP_NATIVE_VECTOR_WIDTH": "256"}


@dataclass(eq=False)
class Shader:
    stage: str
    name: str  # its file, without the suffix
    defines: set[str]  # that the renderer put in front
    text: str  # preprocessed
    sites: probes.Sites


@dataclass(eq=False)
class Program:
    shaders: dict[str, Shader] = field(default_factory=dict)  # by stage
    image_bytes: int = 0  # of a texel, in the widest image that it writes

    def first(self) -> Shader:
        return self.shaders.get("vertex") or self.shaders["compute"]


@dataclass
class Tally:
    """One program's work in one phase."""

    work: Counter[str] = field(default_factory=Counter)
    counts: Counter[int] = field(default_factory=Counter)
    storage: Counter[str] = field(default_factory=Counter)  # bytes, by block


@dataclass
class Phase:
    tallies: dict[Program, Tally] = field(default_factory=dict)
    frames: int = 0
    updates: int = 0


@dataclass
class View:
    name: str
    camera: str
    phases: dict[str, Phase] = field(default_factory=dict)
    memory: int = 0
    pixels: int = 0


def _answer_shader(stage: str, source: str, answers: IO[bytes]) -> Shader:
    line = int(re.findall(r"^#line (\d+)", source, re.M)[-1])  # the last is in the stage's own file
    text = probes.preprocess(source)
    answer, sites = probes.counting(text, stage)
    answers.write(b"%d\n%s" % (len(answer.encode()), answer.encode()))
    answers.flush()
    defines = set(re.findall(r"^#define (.*)", source[:source.index("#line")], re.M))
    return Shader(stage, FILES[line // LINES_PER_FILE - 1].rsplit(".", 1)[0], defines, text, sites)


def _add_work(phase: Phase, program: Program, report: dict[str, Any]) -> None:
    tally = phase.tallies.setdefault(program, Tally())
    tally.work.update(report["work"])
    tally.counts.update(dict(report["counts"]))
    tally.storage.update(dict(report["storage"]))
    program.image_bytes = report["image_bytes"]


def run(command: list[str], on_use: Optional[Callable[[Program], object]] = None) -> list[View]:
    """`on_use` is told of each program whenever it does work."""
    shaders: dict[int, Shader] = {}
    programs: dict[int, Program] = {}
    views: list[View] = []
    phase, pipe = Phase(), subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | LLVMPIPE) as process:
        assert process.stdin and process.stdout
        while line := process.stdout.readline():
            report = json.loads(line)
            if "shader" in report:
                source = process.stdout.read(report["length"]).decode()
                shaders[report["shader"]] = _answer_shader(report["stage"], source, process.stdin)
            elif "attach" in report:
                shader, known = shaders[report["attach"]], programs.get(report["program"])
                if not known or {shader.stage, "compute"} & {*known.shaders} \
                        or shader.stage == "compute":  # OpenGL gives a deleted one's name out again
                    programs[report["program"]] = Program()
                programs[report["program"]].shaders[shader.stage] = shader
            elif "work" in report:
                _add_work(phase, programs[report["program"]], report)
                if on_use:
                    on_use(programs[report["program"]])
            elif "view" in report:
                views.append(View(report["view"], report["camera"]))
            elif "phase" in report:
                phase.frames, phase.updates = report["frames"], report["updates"]
                views[-1].phases[report["phase"]], phase = phase, Phase()
            else:
                views[-1].memory, views[-1].pixels = report["memory"], report["pixels"]
    if process.returncode != 0 or not views:
        raise ValueError("the walk failed" if process.returncode else "the world has no such view")
    return views
