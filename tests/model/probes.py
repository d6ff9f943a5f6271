"""Puts probes into any GLSL shader: at its loops, its branches and its texture fetches.

The shader is rewritten twice, with the same numbers for the same places. llvmpipe runs one copy,
which counts how often warps take each path (probe.glsl). Mali's compiler is shown the other, whose
listing says which machine code lies on each path (mark.glsl).
"""

import functools
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

STAGES = ("vertex", "fragment", "compute")
COUNTERS = 4096  # as in probe.glsl; a fragment shader takes the upper half
MARK = 0x7E570000  # plus a counter's number: how a probe shows in a listing

# A fragment shader's first counters. The first two are in twelfths of a quad.
RASTERISED, SHADED, PIXELS, KEPT = range(COUNTERS // 2, COUNTERS // 2 + 4)

# A branch of fewer tokens, with no call or jump, is always flattened, and so needs no probe.
SHORT_BRANCH = 24

_TOKEN = re.compile(r"(?:\d+\.?\d*|\.\d+)[eE][-+]?\w+|[\w.]+|[-+*/%<>=!&|^]+|\S")
_FETCH = re.compile(r"texelFetch(Offset)?|texture(Lod|Grad|Gather)?(Offset)?")
_SAMPLER = re.compile(r"\b[iu]?sampler(\w+)\s+(\w+)")
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_JUMPS = {"return", "break", "continue", "discard"}


@dataclass
class Sites:
    """What a stage's counters mean."""

    reached_by: dict[int, int] = field(default_factory=dict)  # an arm's or a loop's entry counter
    loops: set[int] = field(default_factory=set)
    fetches: dict[int, bool] = field(default_factory=dict)  # whether each reads two levels


def _hash(name: str) -> int:
    """As in resources.c."""
    return functools.reduce(lambda value, letter: (value * 31 + letter) % 2**32, name.encode(), 0)


class _Rewriter:
    """A recursive descent over statements, which copies all that it does not probe."""

    def __init__(self, text: str, stage: str, counting: bool) -> None:
        self.tokens: list[str] = _TOKEN.findall(text)
        self.samplers = {name: kind for kind, name in _SAMPLER.findall(text)}
        self.stage, self.counting = stage, counting
        self.at = 0
        self.sites = Sites()
        self.next_counter = KEPT + 1 if stage == "fragment" else 0
        self.last_counter = COUNTERS if stage == "fragment" else COUNTERS // 2

    def shader(self) -> str:
        pieces: list[str] = []
        while self.at < len(self.tokens):
            if self._peek() == "{" and self.tokens[self.at - 1] == ")":  # a function's body
                pieces.append(self._statement())
            else:
                token = self._take()
                pieces.append({"main": "probe_main", ";": ";\n"}.get(token, token))
        return " ".join(pieces)

    def _peek(self) -> str:
        return self.tokens[self.at] if self.at < len(self.tokens) else ""

    def _take(self) -> str:
        self.at += 1
        return self.tokens[self.at - 1]

    def _counters(self, count: int) -> int:
        self.next_counter += count
        if self.next_counter > self.last_counter:
            raise ValueError("a shader has too many loops, branches and fetches")
        return self.next_counter - count

    def _entry(self, counter: int) -> str:
        return f"PROBE({counter});" if self.counting else ""

    def _until(self, *ends: str) -> str:
        """An expression, up to but without one of `ends`."""
        pieces = []
        while self._peek() not in ends:
            token = self._take()
            if _FETCH.fullmatch(token) and self._peek() == "(":
                pieces.append(self._fetch(token))
            elif token in _CLOSERS:
                pieces += [token, self._until(_CLOSERS[token]), self._take()]
            else:
                pieces.append(token)
        return " ".join(pieces)

    def _header(self) -> str:
        return f"{self._take()} {self._until(')')} {self._take()}"

    def _statement(self) -> str:
        word = self._peek()
        if word == "{":
            pieces = [self._take()]
            while self._peek() != "}":
                pieces.append(self._statement())
            return "\n".join([*pieces, self._take()])
        if word == "if":
            return self._branch()
        if word in ("for", "while", "do"):
            return self._loop()
        if word == "switch":
            return f"{self._take()} {self._header()} {self._statement()}"
        return f"{self._until(':' if word in ('case', 'default') else ';')} {self._take()}"

    def _branch(self) -> str:
        self._take()
        condition, start = self._header(), self.at
        arms = [self._statement(), ""]
        if self._peek() == "else":
            self._take()
            arms[1] = self._statement()
        inside = self.tokens[start:self.at]
        if len(inside) < SHORT_BRANCH and not {"(", *_JUMPS} & set(inside):
            return f"if {condition} {{ {arms[0]} }} else {{ {arms[1]} }}"
        entry = self._counters(3)
        self.sites.reached_by.update({entry + 1: entry, entry + 2: entry})
        return (f"{{ {self._entry(entry)} if {condition} {{ PROBE({entry + 1}); {arms[0]} }}"
                f" else {{ PROBE({entry + 2}); {arms[1]} }} }}")

    def _loop(self) -> str:
        entry = self._counters(2)
        self.sites.reached_by[entry + 1] = entry
        self.sites.loops.add(entry + 1)
        word = self._take()
        head = word if word == "do" else f"{word} {self._header()}"
        body = self._statement()
        tail = f"{self._until(';')} {self._take()}" if word == "do" else ""
        return f"{{ {self._entry(entry)} {head} {{ PROBE({entry + 1}); {body} }} {tail} }}"

    def _fetch(self, function: str) -> str:
        arguments = []
        while self._take() != ")":
            arguments.append(self._until(",", ")"))
        call = f"{function}({', '.join(arguments)})"
        sampler, place = arguments[:2]
        counter = self._counters(1)
        implicit = function in ("texture", "textureOffset") and self.stage == "fragment"
        self.sites.fetches[counter] = implicit or "Grad" in function
        if not self.counting:
            return call

        kind, size = self.samplers.get(sampler, "2D"), f"textureSize({sampler}, 0)"
        first = f"{counter}, {_hash(sampler)}u"
        if function.startswith("texelFetch"):
            texel = f"ivec3({place}{', 0' * (kind == '2D')})"
            return f"(probe_touch({first}, {texel}, {arguments[2]}), {call})"
        if implicit:
            detail = f"textureQueryLod({sampler}, ({place}){'' if kind == '3D' else '.xy'}).x"
        elif "Grad" in function:
            detail = f"probe_detail({size}.xy, ({arguments[2]}).xy, ({arguments[3]}).xy)"
        else:
            detail = arguments[2] if "Lod" in function else "0.0"
        depth = {"2DArray": f"({place}).z", "3D": f"fract(({place}).z) * float({size}.z)"}
        return (f"(probe_sample({first}, {size}.xy, textureQueryLevels({sampler}), "
                f"vec3(({place}).xy, {depth.get(kind, '0.0')}), {detail}), {call})")


def preprocess(source: str) -> str:
    """The shader's text after its #version line, with no comment, macro or #line left."""
    body = re.sub(r"^\s*#\s*(version|line|pragma)\b.*", "", source, flags=re.M)
    command = ["cpp", "-P", "-undef", "-nostdinc", "-w"]
    done = subprocess.run(command, input=body, capture_output=True, text=True, check=False)
    if done.returncode:
        raise ValueError(f"cpp refuses a shader: {done.stderr}")
    return done.stdout


def _assemble(text: str, stage: str, counting: bool) -> tuple[str, Sites]:
    rewriter = _Rewriter(text, stage, counting)
    frame = Path(__file__).with_name("probe.glsl" if counting else "mark.glsl").read_text()
    defines = {"STAGE": STAGES.index(stage), "MARK": f"{MARK}u", "RASTERISED": RASTERISED,
               "SHADED": SHADED, "PIXELS": PIXELS, "KEPT": KEPT,
               "LATE_DEPTH": str("gl_FragDepth" in text).lower()}
    lines = [f"#version {'450 core' if counting else '310 es'}",
             *(f"#define PROBE_{name} {value}" for name, value in defines.items()),
             frame.replace("void probe_main();", rewriter.shader())]
    return "\n".join(lines), rewriter.sites


def counting(text: str, stage: str) -> tuple[str, Sites]:
    """A preprocessed shader as llvmpipe runs it."""
    return _assemble(text, stage, True)


def marked(text: str, stage: str) -> str:
    """A preprocessed shader as Mali's compiler is shown it."""
    return _assemble(text, stage, False)[0]
