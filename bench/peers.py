"""Times the same frames on assay, lavapipe and SwiftShader, in turns, and prints the ratios.

Run `./dev bench`. docs/performance.md has the method.
"""

import argparse
import tempfile
from pathlib import Path

from bench.devices import print_row
from bench.workloads import DRIVERS, Outcome, techniques, time_assay, time_driver, workloads


def least_times(outcomes: list[Outcome]) -> dict[str, float]:
    """By stage and for the frame: the least of the rounds, which other work disturbs least."""
    reports = [outcome.report for outcome in outcomes]
    stages = {
        stage: min(report["stages"][stage]["ms"] for report in reports)
        for stage in reports[0]["stages"]
    }
    return stages | {"frame": min(report["frame_ms"] for report in reports)}


def compare(bundle: Path, threads: int, rounds: int, isa: str, drivers: list[str]) -> None:
    outcomes: dict[str, list[Outcome]] = {name: [] for name in ("assay", *drivers)}
    for _ in range(rounds):
        outcomes["assay"].append(time_assay(bundle, threads, "--isa", isa))
        for driver in drivers:
            outcomes[driver].append(time_driver(bundle, threads, driver))

    triangles = outcomes["assay"][0].report["triangles"]
    print(f"\n{bundle.name}: {triangles} triangles, {isa}, threads: {threads}\n")
    print_row("Stage, ms", *outcomes, "Against the faster")
    print("|---" * (len(outcomes) + 2) + "|")
    own, *peers = map(least_times, outcomes.values())
    for stage, ms in own.items():
        others = [peer[stage] for peer in peers if stage in peer]
        cells = [f"{other:.1f}" for other in others] or [""] * len(peers)
        ratio = f"{min(others) / ms:.1f}x" if others else ""
        print_row(stage, f"{ms:.1f}", *cells, ratio)
    print_row("peak MB", *(f"{runs[0].peak_mb:.0f}" for runs in outcomes.values()), "")


def main() -> None:
    known = workloads() | techniques()
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--scenes", nargs="+", choices=known, default=list(known))
    parser.add_argument("--drivers", nargs="+", choices=DRIVERS, default=list(DRIVERS))
    parser.add_argument("--threads", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--isa", default="avx2")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.scenes:
            bundle = known[name].prepare(Path(folder, name))
            for threads in arguments.threads:
                compare(bundle, threads, arguments.rounds, arguments.isa, arguments.drivers)


if __name__ == "__main__":
    main()
