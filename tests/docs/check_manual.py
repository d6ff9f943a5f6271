"""Checks the manual's links, and the names and paths that it quotes. Usage: check_manual.py ROOT"""
import re
import sys
from pathlib import Path

ROOT = Path(sys.argv[1]).resolve()
FENCED = re.compile(r"^ *```.*?^ *```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)")
NAME = re.compile(r"\b(?:terrain|TERRAIN)_\w*[^\W_]\b")
PATH = re.compile(r"\b(?:cmake|docs|examples|include|scripts|shaders|src|tests)/[\w./*-]*[\w*]")
CALL = re.compile(r"\bterrain_\w+(?=\()")


def read(path):
    return path.read_text(encoding="utf-8", errors="replace")


def prose(page):
    return FENCED.sub("", read(page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def names_in_code():
    folders = ("include", "src", "shaders", "cmake", "scripts", "examples", "tests")
    files = [ROOT / "CMakeLists.txt", *(file for f in folders for file in (ROOT / f).rglob("*"))]
    code = (read(file) for file in files if file.is_file() and file.suffix != ".md")
    return set(NAME.findall("\n".join(code)))


def faults_of(page, names):
    text = prose(page)
    for path, anchor in LINK.findall(text):
        target = page.parent / path if path else page
        if not target.exists():
            yield f"links to {path}, which is missing"
        elif anchor and anchor not in anchors(target):
            yield f"links to {path}#{anchor}, which is no heading"
    for name in set(NAME.findall(text)) - names:
        yield f"names {name}, which is not in the code"
    for path in set(PATH.findall(" ".join(re.findall(r"`[^`]*`", text)))):
        if not any(ROOT.glob(path)):
            yield f"names {path}, which is missing"


def faults():
    readme, pages = ROOT / "README.md", sorted(ROOT.glob("docs/*.md"))
    names = names_in_code()
    for page in readme, *pages, *ROOT.glob("tests/*/README.md"):
        yield from (f"{page.relative_to(ROOT)} {fault}" for fault in faults_of(page, names))
    listed = {ROOT / path for path, _ in LINK.findall(prose(readme))}
    yield from (f"README.md does not list {page.name}" for page in pages if page not in listed)
    if CALL.findall(read(readme)) != CALL.findall(read(ROOT / "examples/minimal/main.c")):
        yield "README.md's example does not make the calls of examples/minimal"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
