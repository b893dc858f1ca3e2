"""The Markdown table of faults that are caught, from the results of one device or more."""

import base64
import tempfile
from pathlib import Path

from case import STAGES, Broken
from programs import attempt
from verdicts import applies, mistake

COLUMNS = {
    "known": "Device known",
    "vulkan": "Withheld: Vulkan's limits",
    "d3d12": "Withheld: D3D12's limits",
    "idiff": "`idiff` on `final.color`",
}


def idiff_fails(result, name, codes):
    """Whether idiff rejects a case's picture when it allows a difference of so many codes."""
    # Half a code more lets no other picture pass, and is clear of idiff's own rounding.
    threshold = (codes + 0.5) / 255
    with tempfile.TemporaryDirectory() as folder:
        files = {
            key: Path(folder, f"{key}.png")
            for key in (f"neutral.{result['cases'][name]['shot']}", name)
        }
        for key, file in files.items():
            file.write_bytes(base64.b64decode(result["pictures"][key]))
        ran = attempt("idiff", "-fail", threshold, "-warn", threshold, *files.values())
    if ran.returncode not in (0, 2):
        raise Broken(f"idiff on {name}: exit {ran.returncode}\n{ran.stdout}{ran.stderr}")
    return ran.returncode == 2


def tightest_threshold(results, shot):
    """In codes. idiff itself must agree that it passes every device, and that one less does not."""
    worst = max(results, key=lambda result: result["largest_correct_difference"][shot])
    codes, name = worst["largest_correct_difference"][shot], f"unpatched.{shot}"
    too_loose = codes > 0 and not idiff_fails(worst, name, codes - 1)
    if too_loose or any(idiff_fails(result, name, codes) for result in results):
        raise Broken(f"idiff does not find {codes} codes the tightest threshold for {shot}")
    return codes


def find_misses(results, faults, thresholds):
    """For each column that applies, the devices on which each fault is missed or wrongly blamed."""
    misses = {}
    for column in COLUMNS:
        for result in (each for each in results if applies(column, each["profile"])):
            missed = misses.setdefault(column, {})
            for name, record in faults.items():
                if column == "idiff":
                    is_missed = not idiff_fails(result, name, thresholds[record["shot"]])
                else:
                    is_missed = mistake(result["cases"][name], column) is not None
                if is_missed:
                    missed.setdefault(name, []).append(device_name(result))
    return misses


def device_name(result):
    return result["profile"] or result["device"]


def row(*cells):
    return "| " + " | ".join(map(str, cells)) + " |"


def table(results):
    if any(result["cases"].keys() != results[0]["cases"].keys() for result in results):
        raise Broken("the results are of different cases")
    faults = {name: each for name, each in results[0]["cases"].items() if each["group"] == "fault"}
    shots = sorted({record["shot"] for record in faults.values()})
    if any(set(shots) - set(result.get("largest_correct_difference", ())) for result in results):
        raise Broken("a result lacks the unpatched backend, which sets idiff's thresholds")
    thresholds = {shot: tightest_threshold(results, shot) for shot in shots}
    misses = find_misses(results, faults, thresholds)

    lines = [row("Stage", "Faults", *(COLUMNS[column] for column in misses))]
    lines.append("|---" * (len(misses) + 2) + "|")
    for stage in *STAGES, None:
        names = {name for name, record in faults.items() if stage in (None, record["stage"])}
        caught = (len(names - missed.keys()) for missed in misses.values())
        lines.append(row(f"`{stage}`" if stage else "Total", len(names), *caught))

    lines += [
        "",
        "A fault counts if it is caught on every device. `assay check` must also name its stage.",
        "",
    ]
    for column, missed in misses.items():
        devices = [device_name(each) for each in results if applies(column, each["profile"])]
        names = [
            f"`{name}`" + ("" if where == devices else f" ({', '.join(where)})")
            for name, where in missed.items()
        ]
        lines.append(
            f"- {COLUMNS[column]}, on {', '.join(devices)}. Missed: {', '.join(names) or 'none'}."
        )
    listed = ", ".join(f"{shot} {codes}" for shot, codes in thresholds.items())
    return "\n".join([*lines, "", f"`idiff`'s thresholds, in codes: {listed}."])
