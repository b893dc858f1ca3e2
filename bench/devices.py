"""Measures how far Vulkan devices agree with assay. Run it from the repository's root.

bench/devices.py measure > DEVICE.json    on the device that assay-vulkan chooses
bench/devices.py table DEVICE.json...     the tables of docs/profiles.md
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

PROGRAMS = Path(os.environ.get("ASSAY_PROGRAMS", "build/bin"))
DOLL = Path("scenes/doll.json")
DOLL_LIMITS = {"stencil": 0, "category": 0, "albedo": 1, "aux": 1, "normal": 1}


def run(program: str, *arguments: object) -> str:
    command = [str(PROGRAMS / program), *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def measure() -> dict[str, Any]:
    """For each input, profile and target: texels, identical, within one, largest, x and y."""
    corpus = Path(os.environ["ASSAY_TEST_DATA"], "corpus/characters")
    models = sorted(path for path in corpus.rglob("*") if path.suffix in (".vrm", ".glb"))
    result: dict[str, Any] = {"inputs": {}}
    for path in DOLL, *models:
        with tempfile.TemporaryDirectory() as folder:
            bundle, dump = Path(folder, "bundle"), Path(folder, "dump")
            run("assay", "export", path, "-o", bundle, "--frame", 2)
            result |= json.loads(run("assay-vulkan", bundle, "-o", dump, "--json"))
            result["inputs"][path.name] = {
                profile: {
                    name: [int(number) for number in numbers]
                    for name, *numbers in map(
                        str.split, run("assay_agreement", bundle, dump, profile).splitlines()
                    )
                }
                for profile in ("neutral", result["profile"])
            }
    return result


def percent(part: int, whole: int) -> str:
    """Rounded down, so that 100 means all."""
    return "100" if part == whole else f"{part * 100_000 // whole / 1000:.3f}"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |")


def print_tables(devices: list[dict[str, Any]]) -> None:
    columns = [
        (device, profile) for device in devices for profile in ("neutral", device["profile"])
    ]
    print_row("Target", *(f"{device['profile']}, `{profile}`" for device, profile in columns))
    print("|---" * (len(columns) + 1) + "|")
    for target in devices[0]["inputs"][DOLL.name]["neutral"]:
        cells = []
        for device, profile in columns:
            rows = [each[profile][target] for each in device["inputs"].values()]
            texels, identical, _, largest, *_ = zip(*rows, strict=True)
            worst = "" if target == "gbuffer.id" or max(largest) == 0 else f" ({max(largest)})"
            cells.append(percent(sum(identical), sum(texels)) + worst)
        print_row(f"`{target}`", *cells)

    print()
    print_row("Device", *(f"{name} within {codes}" for name, codes in DOLL_LIMITS.items()))
    print("|---" * (len(DOLL_LIMITS) + 1) + "|")
    for device in devices:
        doll = device["inputs"][DOLL.name][device["profile"]]
        counts = ((doll[f"gbuffer.{name}"], codes) for name, codes in DOLL_LIMITS.items())
        print_row(device["profile"], *(percent(row[1 + codes], row[0]) for row, codes in counts))


if __name__ == "__main__":
    if sys.argv[1:] == ["measure"]:
        print(json.dumps(measure()))
    elif sys.argv[1:2] == ["table"] and sys.argv[2:]:
        print_tables([json.loads(Path(name).read_text()) for name in sys.argv[2:]])
    else:
        sys.exit(__doc__)
