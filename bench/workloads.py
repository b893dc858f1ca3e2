"""The frames that the benchmarks time, and how each program is started on them."""

import json
import os
import platform
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.devices import DOLL, PROGRAMS, run

FULL_HD = (1920, 1080)
DRIVERS = {
    "lavapipe": Path(f"/usr/share/vulkan/icd.d/lvp_icd.{platform.machine()}.json"),
    "SwiftShader": Path("/usr/lib/chromium/vk_swiftshader_icd.json"),
}


@dataclass(frozen=True)
class Workload:
    input: Path
    changes: dict[str, Any]

    def overrides(self) -> list[str]:
        return [f"{pointer}={json.dumps(value)}" for pointer, value in self.changes.items()]

    def prepare(self, bundle: Path, size: tuple[int, int] = FULL_HD) -> Path:
        run("assay_prepare", self.input, bundle, *size, *self.overrides())
        return bundle


def crowd(dolls: int) -> Workload:
    """So many dolls in the street, in staggered rows, each at her own point of the walk."""
    scene = json.loads(re.sub(r"^\s*//.*", "", DOLL.read_text(), flags=re.MULTILINE))
    parts = [part for part in scene["objects"] if "sensor" in part]
    objects = [part for part in scene["objects"] if "sensor" not in part]
    for doll in range(dolls):
        x, z = 0.62 * (doll % 5 - 2) + 0.3 * (doll // 5 % 2), -0.45 * (doll % 2) - doll // 5
        own = {
            "position": {"keys": [[0, [x, 0, z]], [39, [x + 0.09, 0, z + 0.8]]]},
            "clip_start": 0.27 * doll,
            "sensor": {"slot": doll % 4},
        }
        objects += [part | own for part in parts]
    camera = {"position": [0, 1.2, 3.6], "target": [0, 0.75, 0], "fov_y": 31, "near": 0.3}
    return Workload(DOLL, {"/objects": objects, "/camera": camera | {"far": 200}})


def techniques() -> dict[str, Workload]:
    """Each further material fills most of its picture, and each further stage runs."""

    def close_up(name: str, x: float, y: float, z: float, fov_y: float) -> Workload:
        camera = {"position": [x, y, z], "target": [x, y, 0], "fov_y": fov_y}
        return Workload(DOLL.with_name(f"{name}.json"), {"/camera": camera})

    def weather(state: str) -> Workload:
        return Workload(DOLL.with_name("weather.json"), {"/weather/timeline": [{"state": state}]})

    laughing = {"/objects/0/captures/0/start": 1}
    mouth = close_up("digital-human", 0, -0.061, 0.3, 4)
    return {
        "two_map": close_up("two-map-toon", 0, 0.3, 1, 11),
        "human_eye": close_up("digital-human", 0.031, 0.015, 0.3, 2.6),
        "mouth": Workload(mouth.input, mouth.changes | laughing),
        "glass": close_up("wind-chimes", -0.44, -0.235, 0.6, 9),
        "shots": Workload(DOLL.with_name("shots.json"), {}),
    } | {state: weather(state) for state in ("cloudy", "rain", "rain_sheet", "snow")}


def workloads() -> dict[str, Workload]:
    close_up = {"/camera/position": [0.02, 1.24, 0.72], "/camera/target": [0, 1.21, 0]}
    found = {"doll": Workload(DOLL, {}), "face": Workload(DOLL, close_up), "crowd": crowd(5)}
    if data := os.environ.get("ASSAY_TEST_DATA"):
        avatar = Path(data, "corpus/characters/Godette_vrm_v4.vrm")
        found["avatar"] = Workload(avatar, {"/frames": 3})
    else:
        print("Skipped the avatar: ASSAY_TEST_DATA is not set", file=sys.stderr)
    return found


@dataclass(frozen=True)
class Outcome:
    report: dict[str, Any]
    peak_mb: float


def run_on_cores(cores: int, command: list[object], folder: Path, **variables: object) -> Outcome:
    """Runs one of the programs, with all of its threads kept to that many cores."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    with subprocess.Popen(
        [(PROGRAMS / str(command[0])).resolve(), *map(str, command[1:]), "--json"],
        stdout=subprocess.PIPE,
        cwd=folder,
        env=os.environ | {name: str(value) for name, value in variables.items()},
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return Outcome(json.loads(output), usage.ru_maxrss * 1024 / 1e6)


def time_assay(bundle: Path, threads: int, *flags: object) -> Outcome:
    command = ["assay", "bench", bundle, "--threads", threads, "--repeats", 5, *flags]
    return run_on_cores(threads, command, bundle.parent)


def time_driver(bundle: Path, threads: int, driver: str) -> Outcome:
    (bundle.parent / "SwiftShader.ini").write_text(f"[Processor]\nThreadCount={threads}\n")
    return run_on_cores(
        threads,
        ["assay-vulkan", bundle, "--bench", "--repeats", 3],
        bundle.parent,
        VK_ICD_FILENAMES=DRIVERS[driver],
        # With none of its own it draws on the calling thread, which is quicker than with one.
        LP_NUM_THREADS=0 if threads == 1 else threads,
    )
