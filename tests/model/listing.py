"""Reads the listings of Mesa's Bifrost compiler, and multiplies out a shader's loops and exits."""

import re
from collections import Counter
from dataclasses import dataclass, field

from probes import MARK, PROBES

PIPES = ("arith", "ldst", "texture", "vary")  # they work side by side, so the slowest one counts

_STATISTICS = re.compile(r"MESA_SHADER_(\w+) shader: (.*)")
_MESSAGE = re.compile(
    r"\b(?:(?P<ldst>LOAD|STORE|LD_ATTR|LEA_ATTR|LD_CVT|ST_CVT|ATOM|ACMPXCHG|AXCHG)|(?P<texture>TEX[CS]))"
)


@dataclass
class Region:
    """The whole shader, a loop's body or one side of a branch."""

    kind: str
    parts: list = field(default_factory=list)  # blocks' numbers and regions, in order
    probes: list = field(default_factory=list)  # in its own blocks
    breaks: bool = False
    size: int = 0  # instructions, with those of the regions inside it

    def inner(self):
        return [part for part in self.parts if isinstance(part, Region)]

    def has_probes(self):
        return bool(self.probes) or any(part.has_probes() for part in self.inner())

    def leaves_loop(self):
        return self.kind != "loop" and (self.breaks or any(p.leaves_loop() for p in self.inner()))

    def step_probe(self):
        """A loop's own. A `continue` copies it into the branches at the body's end."""
        if self.probes:
            return self.probes[-1]
        for part in reversed(self.inner()):
            if part.kind != "loop" and part.has_probes():
                return part.step_probe()
        raise ValueError("a loop of the compiled code matches no probe")


def statistics(listing):
    """For each stage, the compiler's own figures, in which every block counts once."""
    stages = {}
    for stage, line in _STATISTICS.findall(listing):
        figures = {name: float(value) for value, name in re.findall(r"([\d.]+) (\w+)", line)}
        figures["spills"] = int(re.search(r"(\d+):\d+ spills", line)[1])
        stages[stage.lower()] = figures
    return stages


def structure(listing):
    """The control flow, from the listing's first part (NIR)."""
    stack = [Region("shader")]
    body = listing[listing.index("\nimpl main") :]
    for text in body[: body.index("\n}")].splitlines():
        line = re.sub(r"^(con|div) ", "", text.strip())  # whether a warp can diverge there
        if line.startswith("}"):
            stack.pop()
        if line.startswith(("if ", "} else", "loop {")):
            stack[-1].parts.append(Region("loop" if line.startswith("loop") else "branch"))
            stack.append(stack[-1].parts[-1])
        elif block := re.match(r"block b(\d+):", line):
            stack[-1].parts.append(int(block[1]))
        elif line == "break":
            stack[-1].breaks = True
        elif "atomic" in line:
            marks = (int(word, 16) - MARK for word in re.findall(r"\((0x[0-9a-f]{8})\)", line))
            stack[-1].probes += [mark for mark in marks if 0 <= mark < PROBES]
        elif "=" in line and "load_const" not in line:
            for region in stack:
                region.size += 1
    return stack[0]


def copy_probes(marked, true):
    """Probes change the code a little, so regions are paired by their order, kind and size."""
    true.probes = marked.probes
    candidates = true.inner()
    for part in filter(Region.has_probes, marked.inner()):
        for index, twin in enumerate(candidates):
            if twin.kind == part.kind and abs(twin.size - part.size) <= 0.3 * part.size + 2:
                copy_probes(part, twin)
                candidates = candidates[index + 1 :]
                break


def block_cycles(listing):
    """Shares out the compiler's cycles among the blocks of the scheduled code."""
    code = listing[listing.rindex("\nblock0 {") :]
    blocks = {}
    for number, text in re.findall(r"^block(\d+) \{(.*?)^\}", code, re.S | re.M):
        counts = blocks[int(number)] = Counter()
        for first, second in re.findall(r"^\t\* (.*)\n\t\+ (.*)", text, re.M):
            message = _MESSAGE.search(second)
            counts["arith"] += not message or first != "NOP"
            if message:
                counts[message.lastgroup] += 1
    totals, wanted = sum(blocks.values(), Counter()), statistics(listing)["compute"]
    if totals["ldst"] != wanted["ldst"]:
        raise ValueError(f"the listing has {totals['ldst']} loads and stores, not {wanted['ldst']}")
    return {
        number: {pipe: count * wanted[pipe] / totals[pipe] for pipe, count in counts.items() if count}
        for number, counts in blocks.items()
    }


def block_runs(shader, passes):
    """How often each block runs, given how often each probe was passed.

    A branch without a probe is charged whenever it is reached. Inlining and unrolling copy a probe;
    its passes go to the first copies that can take them, which all cost about the same.
    """
    left, runs = list(passes), {}

    def visit(region, entries, step):
        count, tested = entries, 0
        own = [probe for probe in region.probes if probe != step]
        if region.kind == "loop":
            step = region.step_probe()
            count = left[step] if entries else 0
            own = [probe for probe in region.probes if probe != step] + [step]
            # The part up to the last way out also runs for the round that leaves.
            tested = 1 + max(
                index
                for index, part in enumerate(region.parts)
                if isinstance(part, Region) and part.leaves_loop()
            )
        elif own:
            count = min(entries, left[own[0]])
        for probe in own:
            left[probe] = max(left[probe] - count, 0)
        for index, part in enumerate(region.parts):
            reached = count + entries * (index < tested)
            if isinstance(part, Region):
                visit(part, entries if region.kind == "loop" and part.breaks else reached, step)
            else:
                runs[part] = reached

    visit(shader, passes[0], None)
    return runs


def compute_cycles(listing, marked_listing, passes):
    """Each pipe's cycles over all invocations of a compute shader."""
    shader = structure(listing)
    copy_probes(structure(marked_listing), shader)
    cycles, runs = block_cycles(listing), block_runs(shader, passes)
    return {pipe: sum(runs[n] * cycles[n].get(pipe, 0) for n in cycles) for pipe in PIPES}
