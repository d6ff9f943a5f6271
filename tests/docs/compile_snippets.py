"""Compiles every C snippet of README.md and docs/*.md.

Usage: compile_snippets.py ROOT COMPILER [FLAG...]

A snippet with its own `main` or #include is a whole file. Any other is the body of a function.
"""
import re
import subprocess
import sys
from pathlib import Path

SNIPPET = re.compile(r"^ *```c\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
WHOLE_FILE = re.compile(r"^#include\b|^int main\(", re.MULTILINE)
SCOPE = """#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <glad/gles2.h>
#include <terrain/terrain.h>
terrain_world *world;
terrain_renderer *renderer;
terrain_view view;
terrain_error error;
"""
FLAGS = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-Wno-unused", "-Wno-unused-parameter"]


def sources(page):
    """Yields each snippet as a file whose errors name the page and its line."""
    text = page.read_text(encoding="utf-8")
    for match in SNIPPET.finditer(text):
        line = text.count("\n", 0, match.start(1)) + 1
        code = f'#line {line} "{page.as_posix()}"\n{match[1]}'
        yield code if WHOLE_FILE.search(match[1]) else f"{SCOPE}void snippet(void)\n{{\n{code}}}\n"


def main(root, *compiler):
    pages = [*Path(root).glob("README.md"), *sorted(Path(root).glob("docs/*.md"))]
    command = [*compiler, *FLAGS, f"-I{root}/include", "-fsyntax-only", "-xc", "-"]
    passed = [
        subprocess.run(command, input=source.encode(), check=False).returncode == 0
        for page in pages
        for source in sources(page)
    ]
    print(f"{sum(passed)} of {len(passed)} snippets compile")
    return 0 if passed and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
