"""Reads the listings of Mesa's Bifrost compiler, and weighs each block by how often it runs.

A listing gives each stage twice: as NIR, which shows its loops and branches, and as scheduled
machine code, whose blocks have the same numbers.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Iterator, Mapping, Union

from probes import MARK, Sites

PIPES = ("arith", "ldst", "texture", "vary")  # they work side by side, so the slowest one counts
Costs = dict[str, float]  # cycles for each pipe; bytes "loaded" and "stored"; "image_stores"

_STATISTICS = re.compile(r"MESA_SHADER_(\w+) shader: (.*)")
_MARKS = re.compile(rf"ixor .*\(0x{MARK >> 16:04x}([0-9a-f]{{4}})")
_MESSAGE = re.compile(r"\b(?:(?P<ldst>LOAD|STORE|LD_ATTR|LEA_ATTR|LD_CVT|ST_CVT|ATOM|ACMPXCHG"
                      r"|AXCHG)|(?P<texture>TEX[CS]|VAR_TEX)|(?P<vary>LD_VAR))")
_MEMORY = re.compile(r"\b(LOAD|STORE)\.i(\d+)(\S*)")
_VARYING = re.compile(r"^decl_var shader_out \S+ \S+ (\w+) .* \(VARYING_SLOT_VAR\d+\.(\w+)", re.M)


@dataclass
class Region:
    """The whole shader, a loop's body or one arm of a branch."""

    kind: str  # "shader", "loop", "then" or "else"
    parts: list[Union[int, "Region"]] = field(default_factory=list)  # blocks' numbers and regions
    marks: list[int] = field(default_factory=list)  # in order; its branches' too, not its loops'
    jumps: bool = False  # it ends with break or continue


@dataclass
class Stage:
    """One compiled stage. Mali splits a vertex shader into "position" and "varying"."""

    text: str
    figures: Costs  # the compiler's own, in which every block counts once

    def has_control_flow(self) -> bool:
        return len(structure(self.text).parts) > 2  # its one block, and the empty last one

    def varying_bytes(self) -> int:
        """Of a vertex stage's outputs, for one vertex."""
        outputs = _VARYING.findall(self.text[self.text.rindex("shader: "):])
        return sum(len(lanes) * (4 if precision == "highp" else 2) for precision, lanes in outputs)


def stages(listing: str) -> dict[str, Stage]:
    found, start = {}, 0
    for match in _STATISTICS.finditer(listing):
        figures = {name: float(value) for value, name in re.findall(r"([\d.]+) (\w+)", match[2])}
        found[match[1].lower()] = Stage(listing[start:match.start()], figures)
        start = match.end()
    return found


def structure(text: str) -> Region:
    stack = [Region("shader")]
    body = text[text.rindex("\nimpl main"):]
    for raw in body[:body.index("\n}")].splitlines():
        line = re.sub(r"^(con|div) ", "", raw.strip())  # whether a warp can diverge there
        if line.startswith("}"):
            stack.pop()
        if line.startswith(("if ", "} else", "loop {")):
            inner = Region({"i": "then", "}": "else", "l": "loop"}[line[0]])
            stack[-1].parts.append(inner)
            stack.append(inner)
        elif block := re.match(r"block b(\d+):", line):
            stack[-1].parts.append(int(block[1]))
        elif line in ("break", "continue"):
            stack[-1].jumps = True
        elif mark := _MARKS.search(line):
            for region in reversed(stack):
                region.marks.append(int(mark[1], 16))
                if region.kind == "loop":
                    break
    return stack[0]


def block_costs(stage: Stage) -> dict[int, Costs]:
    """Shares out the compiler's cycles among the blocks of the scheduled code."""
    code = stage.text[stage.text.rindex("\nblock0 {"):]
    blocks: dict[int, Counter[str]] = {}
    for number, text in re.findall(r"^block(\d+) \{(.*?)^\}", code, re.S | re.M):
        counts = blocks[int(number)] = Counter()
        for first, second in re.findall(r"^\t\* (.*)\n\t\+ (.*)", text, re.M):
            message = _MESSAGE.search(second)
            counts["arith"] += not message or first != "NOP"
            if message:
                counts[str(message.lastgroup)] += 1
            counts["image_stores"] += "ST_CVT" in second
            access = _MEMORY.search(second)
            if access and not re.search("wls|ubo", access[3]):  # shared memory and uniforms
                counts["loaded" if access[1] == "LOAD" else "stored"] += int(access[2]) // 8
    totals: Counter[str] = sum(blocks.values(), Counter())
    if totals["ldst"] != stage.figures["ldst"]:
        raise ValueError(f"a listing has {totals['ldst']} loads and stores, "
                         f"not {stage.figures['ldst']:.0f}")
    scale = {pipe: stage.figures[pipe] / totals[pipe] for pipe in PIPES if totals[pipe]}
    return {number: {name: count * scale.get(name, 1) for name, count in counts.items()}
            for number, counts in blocks.items()}


def block_runs(region: Region, runs: float, sites: Sites,
               counts: Mapping[int, int]) -> Iterator[tuple[int, float]]:
    """How often a warp runs each block, when it enters `region` `runs` times.

    Inlining copies a probe, and every copy gets the mean of all. A branch that the compiler made
    up, and so has no probe, is charged both ways.
    """
    def share(mark: int) -> float:
        return counts.get(mark, 0) / max(counts.get(sites.reached_by[mark], 0), 1)

    if region.kind == "loop":
        runs *= next((share(mark) for mark in region.marks if mark in sites.loops), 1)
    parts = iter(region.parts)
    for part in parts:
        if isinstance(part, int):
            yield part, runs
        elif part.kind == "loop":
            yield from block_runs(part, runs, sites, counts)
        else:
            other = next(parts)
            assert isinstance(other, Region)
            arms, shares = (part, other), [1.0, 1.0]
            firsts = [arm.marks[0] for arm in arms if arm.marks]
            if len(firsts) == 2 and len({sites.reached_by[mark] for mark in firsts}) == 1:
                shares = [min(share(mark), 1) for mark in firsts]
            for arm, taken in zip(arms, shares):
                yield from block_runs(arm, runs * taken, sites, counts)
            if part.jumps != other.jumps:
                runs *= shares[part.jumps]


def _weigh(blocks: dict[int, Costs], runs: Mapping[int, float]) -> Costs:
    total: Costs = dict.fromkeys([*PIPES, "loaded", "stored", "image_stores"], 0.0)
    for number, costs in blocks.items():
        for name, cost in costs.items():
            total[name] += cost * runs.get(number, 1)
    return total


def mean_costs(true: Stage, marked: Stage, sites: Sites, counts: Mapping[int, int]) -> Costs:
    """What one lane of a warp costs on average.

    The marked code says which share of the whole is run. That share is taken of the true code's
    cost, unless the two were unrolled differently, when the marked code's own cost stands.
    """
    blocks = block_costs(marked)
    run = _weigh(blocks, dict(block_runs(structure(marked.text), 1, sites, counts)))
    if true.figures["loops"] != marked.figures["loops"]:
        return run
    whole, true_whole = _weigh(blocks, {}), _weigh(block_costs(true), {})
    return {name: true_whole[name] * run[name] / whole[name] if whole[name] else true_whole[name]
            for name in run}
