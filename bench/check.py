"""Measures `assay check` on the doll: its ranges' widths, and its time against a rendering's.

Run `python3 -m bench.check` in the repository's root. The device is the one that assay-vulkan
chooses, and any arguments go to `assay check`. The exit status is 1 if the check fails.
"""

import json
import sys
import tempfile
from pathlib import Path

from bench.devices import DOLL, print_row, run

RUNS = 3


def main(flags: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        bundle, dump = Path(folder, "bundle"), Path(folder, "dump")
        run("assay", "export", DOLL, "-o", bundle, "--frame", 2)
        run("assay-vulkan", bundle, "-o", dump)
        check = ("check", bundle, dump, "--json", *flags)
        report = json.loads(run("assay", *check, "--survey"))
        judging, rendering = [], []
        for _ in range(RUNS):
            judging.append(json.loads(run("assay", *check))["judging_ms"])
            bench = run("assay", "bench", bundle, "--json", "--repeats", 3)
            rendering.append(json.loads(bench)["frame_ms"])

    print(f"{report['device']}, by the bounds of {report['bounds']}\n")
    print_row("Target", "Median", "99th percentile", "Excusable, %", "Excused", "Leaks")
    print("|---" * 6 + "|")
    for target in report["frames"][0]["targets"]:
        survey = target["survey"]
        widths = survey["median_width"], survey["p99_width"]
        counts = target["excused"], survey["leaks"]
        share = f"{100 * survey['excusable']:.2f}"
        print_row(f"`{target['target']}`", *map(str, widths), share, *map(str, counts))
    ratio = min(judging) / min(rendering)
    print(f"\njudging {min(judging):.0f} ms, rendering {min(rendering):.0f} ms: {ratio:.1f}x")


if __name__ == "__main__":
    main(sys.argv[1:])
