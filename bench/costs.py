"""Times assay against itself: by profile, threads, ISA and size of input, and in a whole run.

Run `./dev costs`. docs/performance.md has the method.
"""

import argparse
import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bench.devices import DOLL, run
from bench.workloads import Outcome, crowd, run_on_cores, time_assay, workloads

CORES = len(os.sched_getaffinity(0))
Case = Callable[[], float]


class Costs:
    def __init__(self, folder: Path, rounds: int, isa: str) -> None:
        self.folder, self.rounds, self.isa = folder, rounds, isa
        self.doll = workloads()["doll"].prepare(folder / "doll")

    def frame(
        self, bundle: Path, threads: int = 1, profile: str = "neutral", isa: str = ""
    ) -> Case:
        flags = "--profile", profile, "--isa", isa or self.isa
        return lambda: float(time_assay(bundle, threads, *flags).report["frame_ms"])

    def render(self, threads: int, *flags: object) -> Outcome:
        command = ["assay", "render", DOLL.resolve(), "-o", "set", "--isa", self.isa, *flags]
        return run_on_cores(threads, [*command, "--threads", threads], self.folder)

    def compare(self, title: str, cases: dict[str, Case]) -> None:
        """Runs the cases in turns, and sets the least time of each beside the first one's."""
        rounds = [[case() for case in cases.values()] for _ in range(self.rounds)]
        times = [min(own) for own in zip(*rounds, strict=True)]
        print(f"\n{title}")
        for name, ms in zip(cases, times, strict=True):
            ratios = f"{ms / times[0]:7.2f}x the time{times[0] / ms:7.2f}x the speed"
            print(f"  {name:22}{ms:9.1f} ms{ratios}")

    def profiles(self) -> None:
        names = "neutral", "nvidia", "lavapipe", "swiftshader"
        self.compare(
            "The doll by profile", {name: self.frame(self.doll, 1, name) for name in names}
        )

    def threads(self) -> None:
        counts = sorted({1, CORES} | {count for count in (2, 4, 8, 16) if count <= CORES})
        for bundle in self.doll, workloads()["crowd"].prepare(self.folder / "crowd"):
            cases = {str(count): self.frame(bundle, count) for count in counts}
            self.compare(f"The {bundle.name} by threads", cases)

    def isas(self) -> None:
        known = run("assay", "--version").partition("isas:")[2].split()
        names = [self.isa, *(name for name in known if name not in (self.isa, "scalar"))]
        self.compare("The doll by ISA", {name: self.frame(self.doll, isa=name) for name in names})

    def growth(self) -> None:
        few, many = (crowd(dolls).prepare(self.folder / str(dolls)) for dolls in (1, 13))
        self.compare("Ten times the triangles", {"1 doll": self.frame(few), "13": self.frame(many)})
        sizes = {
            f"{width}x{height}": self.frame(
                workloads()["doll"].prepare(self.folder / str(width), (width, height))
            )
            for width, height in ((1214, 683), (3840, 2160))
        }
        self.compare("Ten times the pixels", sizes)

        def frames(count: int) -> float:
            flags = "--frame", count - 1, "--targets", "sensor.state"
            return float(self.render(1, *flags).report["rendering_ms"])

        self.compare("Ten times the frames", {str(n): partial(frames, n) for n in (4, 40)})
        peak = self.render(CORES, "--size", "3840x2160", "--frame", 2).peak_mb
        print(f"\nThe doll at 3840x2160, with every target written: {peak:.0f} MB")

    def whole_run(self) -> None:
        print("\nFrom the start to a golden set of the doll's first frame, in ms")
        for threads in sorted({1, CORES}):
            reports = [self.render(threads, "--frame", 0).report for _ in range(self.rounds)]
            loading, rendering, writing = (
                min(report[f"{part}_ms"] for report in reports)
                for part in ("loading", "rendering", "writing")
            )
            print(
                f"  threads {threads}: loading {loading:.0f}, rendering {rendering:.0f}, "
                f"writing {writing:.0f}, which is {writing / rendering:.1f}x the rendering"
            )


def main() -> None:
    parts = ["profiles", "threads", "isas", "growth", "whole_run"]
    parser = argparse.ArgumentParser(prog="./dev costs", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--isa", default="avx2")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        costs = Costs(Path(folder), arguments.rounds, arguments.isa)
        for part in arguments.only:
            getattr(costs, part)()


if __name__ == "__main__":
    main()
