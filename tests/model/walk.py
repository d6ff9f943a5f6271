"""Runs terrain-model-walk, and adds up what it reports: see trace.h and walk.c."""

import os
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import probes

ROOT = Path(__file__).resolve().parents[2]
WARP = 8  # as in probe.glsl
LINES_PER_FILE = 10000  # as in src/gpu/sources.c


@dataclass
class Program:
    sources: dict = field(default_factory=dict)  # by stage, for OpenGL ES
    streams: bool = False  # it runs now and then, rather than in every frame
    vertices: float = 0
    fragments: float = 0
    # For each probe: the invocations that passed it, and those in the warps that did.
    invocations: list = field(default_factory=lambda: [0] * probes.PROBES)
    lanes: list = field(default_factory=lambda: [0] * probes.PROBES)

    def name(self):
        """Its first stage's file, which the last #line directive is in."""
        folder = ROOT / "shaders"
        files = sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())
        line = int(re.findall(r"^#line (\d+)", next(iter(self.sources.values())), re.M)[-1])
        stem = files[line // LINES_PER_FILE - 1].rsplit(".", 1)[0]
        straight = "#define TRN_STRAIGHT" in self.sources.get("vertex", "")
        return stem.replace("blade", "straight") if straight else stem

    def add_dispatch(self, counts):
        for probe in range(probes.PROBES):
            self.invocations[probe] += counts[probe]
            self.lanes[probe] += WARP * counts[probes.PROBES + probe]

    def divide(self, frames):
        self.vertices /= frames
        self.fragments /= frames
        self.invocations = [count / frames for count in self.invocations]
        self.lanes = [count / frames for count in self.lanes]


def _answer_shader(process, stage, length):
    source = process.stdout.read(length).decode()
    answer = (probes.counting(source) if stage == "compute" else source).encode()
    process.stdin.write(b"%d\n%s" % (len(answer), answer))
    process.stdin.flush()
    return "#version 310 es\n" + source.split("\n", 1)[1]


def run(command):
    """Returns the programs, with their work in a mean frame, and each sample's counts."""
    shaders, programs, samples, phase, frames = {}, {}, [], "start", 0
    environment = {**os.environ, "LIBGL_ALWAYS_SOFTWARE": "1"}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment) as process:
        while line := process.stdout.readline().decode():
            kind, *words = line.split()
            numbers = [int(word) for word in words if word.isdigit()]
            if kind == "shader":
                shaders[numbers[0]] = {words[1]: _answer_shader(process, words[1], numbers[1])}
            elif kind == "attach":
                programs.setdefault(numbers[0], Program()).sources.update(shaders[numbers[1]])
            elif kind == "phase":
                phase = words[0]
            elif kind == "sampled":
                samples.append(numbers)
            elif kind == "walked":
                frames = numbers[0]
            elif kind == "draw":
                programs[numbers[0]].vertices += numbers[1]
                programs[numbers[0]].fragments += numbers[2]
            elif kind == "dispatch":
                programs[numbers[0]].streams |= phase != "sample"
                if phase != "start":
                    programs[numbers[0]].add_dispatch(numbers[1:])
    if process.returncode != 0:
        raise ValueError("the walk failed")
    for program in programs.values():
        program.divide(frames if program.streams else len(samples))
    return list(programs.values()), samples
