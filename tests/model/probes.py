"""Puts probes into a compute shader: at its start, in each loop and after each early exit."""

import re
from pathlib import Path

PROBES = 64  # as in probe.glsl
MARK = 0x7E57AB00  # plus a probe's number: how it shows in the compiler's listing

_COMMENT = re.compile(r"/\*.*?\*/", re.S)
_SITE = re.compile(
    r"(?P<start>\bvoid main\(\)\s*\{)|(?P<loop>\b(?:for|while) \()|(?P<exit>\breturn;(?:\s*\}(?!\n\n))?)"
)


def _closing(text, start):
    """The index of the parenthesis that closes the one before `start`."""
    depth = 1
    for index in range(start, len(text)):
        depth += {"(": 1, ")": -1}.get(text[index], 0)
        if depth == 0:
            return index
    raise ValueError("a loop's header does not end")


def insert(source):
    """Returns the source with PROBE(n) in it. Probe 0 is the start.

    A loop's probe is in its step, where it leaves the compiler free to shape the loop as before.
    """
    text = _COMMENT.sub("", source)
    pieces, done, count = [], 0, 1
    for site in _SITE.finditer(text):
        pieces.append(text[done : site.start()])
        done = site.end()
        if site["start"]:
            pieces.append(f"{site[0]} PROBE_START; PROBE(0);")
            continue
        if site["exit"]:
            pieces.append(f"{site[0]} PROBE({count});")
        else:
            done = _closing(text, site.end()) + 1
            header = text[site.end() : done - 1]
            if site[0].startswith("while"):
                header = f"; {header};"
            comma = "" if header.rstrip().endswith(";") else ","
            pieces.append(f"for ({header}{comma} PROBE({count}))")
        count += 1
    if count > PROBES:
        raise ValueError(f"a shader has more than {PROBES} loops and exits")
    return "".join(pieces) + text[done:]


def _with_preamble(source, preamble):
    version, rest = insert(source).split("\n", 1)
    return f"{version}\n{preamble}\n{rest}"


def counting(source):
    """The shader as llvmpipe runs it."""
    passes = "".join(f"highp uint probe_passes_{n} = 0u;\n" for n in range(PROBES))
    return _with_preamble(source, passes + Path(__file__).with_name("probe.glsl").read_text())


def marked(source):
    """The shader as Mali's compiler is shown it, to learn which of its blocks each probe is in."""
    preamble = Path(__file__).with_name("mark.glsl").read_text()
    return _with_preamble(source, f"#define MARK {MARK}u\n{preamble}")
