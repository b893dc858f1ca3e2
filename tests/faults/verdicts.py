"""Puts each dump before `assay check`, and says whether its verdict is the right one."""

import base64
import json

from case import STAGES
from dumps import target_bytes
from images import largest_difference
from programs import attempt, program

MODES = {"known": (), "vulkan": ("--api", "vulkan"), "d3d12": ("--api", "d3d12")}

# The shadow maps take most of a dump's time, and these stages never read them.
WITHOUT_SHADOWS = ("gbuffer", *STAGES[STAGES.index("motion") :])


def applies(mode, profile):
    """The software drivers do not keep to D3D12's limits, and never promised to."""
    return mode != "d3d12" or profile not in ("lavapipe", "swiftshader")


def check(workspace, case, mode):
    external = ("--external", case.backend.external) if case.backend.external else ()
    folders = workspace.bundle(case.shot), workspace.dump(case)
    result = attempt(program("assay"), "check", *folders, "--json", *MODES[mode], *external)
    if result.returncode not in (0, 1):
        return {"status": result.returncode, "error": result.stderr.strip()}
    report = json.loads(result.stdout)
    return {
        "status": result.returncode,
        "passed": report["passed"],
        "first_failure": report.get("first_failure"),
    }


def mistake(record, mode):
    """What is wrong with the checker's verdict, or None."""
    verdict = record["checks"][mode]
    if "error" in verdict:
        return f"exit {verdict['status']}: {verdict['error']}"
    if verdict["passed"] != (verdict["status"] == 0):
        return "the exit status contradicts the JSON"
    if verdict["passed"]:
        return "missed" if record["stage"] else None
    blamed = verdict["first_failure"]["stage"]
    return None if blamed == record["stage"] else f"blamed on {blamed}"


def judge(workspace, case, modes):
    left_out = "shadow" if case.stage in WITHOUT_SHADOWS else None
    targets = ",".join(f"{stage}.*" for stage in STAGES if stage != left_out)
    manifest = workspace.draw(case, "--targets", targets)
    modes = [mode for mode in modes if applies(mode, manifest["profile"])]
    checks = {mode: check(workspace, case, mode) for mode in modes}
    return manifest, {"group": case.group, "shot": case.shot, "stage": case.stage, "checks": checks}


def run(workspace, cases, modes, each):
    judged = each(lambda case: judge(workspace, case, modes), cases)
    return {
        "device": judged[0][0]["device"]["name"],
        "profile": judged[0][0]["profile"],
        "cases": {case.name: record for case, (_, record) in zip(cases, judged, strict=True)},
    }


def final_pictures(workspace, cases, each):
    """What the idiff column needs. The PNGs travel in the result, as idiff may be elsewhere."""
    shots = sorted({case.shot for case in cases})
    neutral = dict(zip(shots, each(workspace.neutral_picture, shots), strict=True))
    pictures = {f"neutral.{shot}": png for shot, png in neutral.items()}
    differences = {}
    for case in cases:
        if case.group in ("fault", "unpatched"):
            pictures[case.name] = target_bytes(workspace.dump(case), "final.color")
        if case.group == "unpatched":
            differences[case.shot] = largest_difference(pictures[case.name], neutral[case.shot])
    return {
        "largest_correct_difference": differences,
        "pictures": {name: base64.b64encode(png).decode() for name, png in pictures.items()},
    }


def problems(result):
    """A fault may escape an API's looser limits, but nothing correct may fail them."""
    found = []
    for name, record in result["cases"].items():
        for mode, verdict in record["checks"].items():
            required = mode == "known" or record["stage"] is None or "error" in verdict
            text = mistake(record, mode)
            if text and required:
                description = (verdict.get("first_failure") or {}).get("description", "")
                found.append(f"{name}, {mode}: {text}. {description}".strip())
    return found
