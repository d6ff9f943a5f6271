"""Compiles programs for phone GPUs through scripts/mobile-gpu, and keeps each listing."""

import hashlib
import os
import re
import subprocess
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import listing
import probes
from cost import Compiled
from walk import ROOT, Program

MALI, ADRENO = "mali-g52", "adreno-618"


class Compiler:
    """Works in the background, from the moment that it hears of a program."""

    def __init__(self, folder: Path, gpus: list[str]) -> None:
        self.folder, self.gpus = folder, gpus
        self.pool = ThreadPoolExecutor(os.cpu_count())
        self.lock = threading.Lock()
        self.jobs: dict[tuple[Program, str], Future[tuple[str, str]]] = {}
        self.by_text: dict[tuple[str, ...], Future[tuple[str, str]]] = {}
        folder.mkdir(parents=True, exist_ok=True)

    def start(self, program: Program) -> None:
        with self.lock:
            for gpu in self.gpus:
                key = (gpu, *(shader.text for shader in program.shaders.values()))
                if key not in self.by_text:
                    self.by_text[key] = self.pool.submit(self._compile_both, gpu, program)
                self.jobs[program, gpu] = self.by_text[key]

    def compiled(self, program: Program) -> Compiled:
        true, marked = self.jobs[program, MALI].result()
        return Compiled(listing.stages(true), listing.stages(marked))

    def spills(self, program: Program) -> dict[str, int]:
        """For each GPU on which it spills, how many stores that takes."""
        stores = {gpu: sum(map(int, re.findall(r"(\d+):\d+ spills",
                                               self.jobs[program, gpu].result()[0])))
                  for gpu in self.gpus}
        return {gpu: count for gpu, count in stores.items() if count}

    def _compile_both(self, gpu: str, program: Program) -> tuple[str, str]:
        name, shaders = program.first().name, program.shaders
        true = self._compile(gpu, name, {stage: f"#version 310 es\n{shader.text}"
                                         for stage, shader in shaders.items()})
        if gpu != MALI or not any(map(listing.Stage.has_control_flow,
                                      listing.stages(true).values())):
            return true, true
        return true, self._compile(gpu, f"{name}-marked", {stage: probes.marked(shader.text, stage)
                                                           for stage, shader in shaders.items()})

    def _compile(self, gpu: str, name: str, sources: dict[str, str]) -> str:
        text = "".join(f"[{stage} shader]\n{source}\n" for stage, source in sources.items())
        digest = hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:12]
        path = self.folder / f"{name.replace('/', '-')}.{digest}.{gpu}"
        if not path.exists():
            source = Path(f"{path}.shader_test")
            source.write_text(text)
            done = subprocess.run([ROOT / "scripts/mobile-gpu", "stats", gpu, source],
                                  env=os.environ | {"BIFROST_MESA_DEBUG": "shaders"},
                                  capture_output=True, text=True, check=False)
            if done.returncode != 0 or "spills:fills" not in done.stdout:
                raise ValueError(f"{source} fails on {gpu}:\n{done.stdout[-2000:]}{done.stderr}")
            partial = Path(f"{path}.{os.getpid()}")  # another run may be reading the folder
            partial.write_text(done.stdout)
            partial.rename(path)
        return path.read_text()
