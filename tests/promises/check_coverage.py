"""Fails if something public is in no promise. Usage: check_coverage.py CLANG FOLDER_OF_PROGRAMS

The package tests check that the headers' functions are exactly the exported symbols.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')
NAME = re.compile(r"\b(?:terrain|TERRAIN)_\w+")
PLUMBING = re.compile(r"TERRAIN_(\w+_H|API|LINKAGE|EXPORTS)$")
STRUCT = re.compile(r"(typedef struct (\w+) \{)(.*?)(?=\})", re.DOTALL)
DECLARATOR = re.compile(r"\(\*(\w+)\)\((?:[^()]|\([^()]*\))*\)|(\w+)(?:\[[^]]*\])*(?=[,;])")
SECTION = re.compile(r"^## (\w+)(.*?)(?=^## |\Z)", re.MULTILINE | re.DOTALL)


def code(*paths):
    return COMMENT.sub("", "\n".join(path.read_text(encoding="utf-8") for path in paths))


def output(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout + done.stderr


def unused_fields(clang, headers, sources):
    """Marks every field as deprecated in a copy of the headers, so that clang names each use."""
    fields = set()

    def mark_struct(struct):
        def mark(declarator):
            field = f"{struct[2]}.{declarator[1] or declarator[2]}"
            fields.add(field)
            return f'{declarator[0]} __attribute__((deprecated("{field}")))'

        return struct[1] + DECLARATOR.sub(mark, struct[3])

    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "terrain").mkdir()
        for header in headers:
            marked = STRUCT.sub(mark_struct, code(header))
            (Path(folder) / "terrain" / header.name).write_text(marked, encoding="utf-8")
        uses = output(clang, "-fsyntax-only", "-fno-caret-diagnostics", f"-I{folder}", *sources)
    return fields - set(re.findall(r"is deprecated: (\S+)", uses))


def unused_settings(programs, strings):
    reference = output(programs / "terrain-bake", "--list-settings")
    for section, rows in SECTION.findall(reference):
        for row in re.findall(r"^\| `(\w+)`", rows, re.MULTILINE):
            if f'"{section}.{row}"' not in strings:
                yield f"the setting {section}.{row}"


def unused_flags(programs):
    scripts = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("*/*.py"))
    for program in "terrain-viewer", "terrain-bake", "terrain-bench":
        for flag in re.findall(r"--[a-z-]+", output(programs / program, "--help")):
            if not re.search(rf"{flag}(?![a-z-])", scripts):
                yield f"{program} {flag}"


def main(clang, programs):
    headers, sources = sorted(ROOT.glob("include/terrain/*.h")), sorted(HERE.glob("*/*.c"))
    promised = code(*sources, *HERE.glob("*/*.h"))
    strings = "\n".join(STRING.findall(promised))
    in_c = {name for name in NAME.findall(code(*headers)) if not PLUMBING.match(name)}
    in_glsl = set(NAME.findall(code(*ROOT.glob("shaders/**/*.glsl"))))
    missing = {
        *(in_c - set(NAME.findall(STRING.sub("", promised)))),
        *(f"{name} in GLSL" for name in in_glsl - set(NAME.findall(strings))),
        *unused_fields(clang, headers, sources),
        *unused_settings(Path(programs), strings),
        *unused_flags(Path(programs)),
    }
    return "\n".join(f"no promise uses {name}" for name in sorted(missing)) or None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
