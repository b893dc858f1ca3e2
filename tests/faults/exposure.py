"""Shows, by hashes and with no checker, that each fault first appears in its own stage."""

from case import STAGES, Case
from catalogue import UNPATCHED
from shots import SHOTS


def hashes(workspace, case):
    manifest = workspace.draw(case, "--frame", f"0-{SHOTS[case.shot].frame}")
    return {
        (frame["frame"], STAGES.index(name.split(".")[0]), name): target["hash"]
        for frame in manifest["frames"]
        for name, target in frame["targets"].items()
    }


def problem(case, found, correct):
    differing = sorted(key for key in found if found[key] != correct[key])
    stages = [(frame, STAGES[stage]) for frame, stage, _ in differing]
    # External stages differ by design.
    own = [each for each in stages if each[1] not in case.backend.external.split(",")]
    if (SHOTS[case.shot].frame, case.stage) not in own:
        return f"{case.name}: changes nothing in {case.stage} of the last frame"
    if own[0][1] != case.stage:
        return f"{case.name}: first differs in {own[0][1]} of frame {own[0][0]}, not {case.stage}"
    return None


def verify(workspace, cases, each):
    """Returns the problems."""
    faults = [case for case in cases if case.stage]
    shots = sorted({case.shot for case in faults})
    plain = [Case(f"unpatched.{shot}", "unpatched", UNPATCHED, shot) for shot in shots]
    correct = dict(zip(shots, each(lambda case: hashes(workspace, case), plain), strict=True))
    found = each(lambda case: problem(case, hashes(workspace, case), correct[case.shot]), faults)
    return [text for text in found if text]
