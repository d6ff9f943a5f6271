"""terrain-bench's self-check and its report. Usage: check.py FOLDER_OF_PROGRAMS"""
import json
import pathlib
import subprocess
import sys
import tempfile

SMALL = "--quality low --size 32x18 --set render.layers=1 --set render.view_distance=50"

with tempfile.TemporaryDirectory() as folder:
    file = pathlib.Path(folder) / "report.json"
    bench = pathlib.Path(sys.argv[1]) / "terrain-bench"
    command = [bench, "hills", "--self-check", "0.01", "--json", file, *SMALL.split()]
    subprocess.run(command, check=True)
    report = json.loads(file.read_text())

assert report["finished"] and report["passed"] and report["version"]
assert report["vendor"] and report["gpu"] and report["driver"] and report["extensions"]
assert len(report["world_hash"]) == 16 and report["settings"]["render.view_distance"] == "50"
assert (report["width"], report["height"]) == (32, 18)
verdicts = {trial["name"]: trial["verdict"] for trial in report["trials"] if trial["detail"]}
assert verdicts["heights"] == verdicts["ground"] == "passed" and verdicts["sky"] == "skipped"
for path in report["paths"]:
    assert path["frames"] > 0 and path["sustained_ms"] > 0
    assert 0 < path["median_ms"] <= path["p99_ms"] <= path["worst_ms"]
assert {"meadow", "flight", "peak"} <= {path["name"] for path in report["paths"]}
