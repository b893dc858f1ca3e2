"""Exports the shots, and draws them with changed backends."""

import json
import shutil
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from case import ROOT, Broken
from images import sensor_state_as_dds
from programs import call, program
from shots import SHOTS


def edit_below(node, pointer, edit):
    """Returns how many values it has replaced."""
    count = 0
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        if isinstance(value, dict | list):
            count += edit_below(value, f"{pointer}/{key}", edit)
        elif value == edit.old and fnmatch(f"{pointer}/{key}", edit.pointer):
            node[key] = edit.new
            count += 1
    return count


@dataclass(frozen=True)
class Workspace:
    spirv: Path
    folder: Path

    def bundle(self, shot):
        return self.folder / "bundles" / shot

    def dump(self, case):
        return self.folder / "dumps" / case.name

    def export(self, name):
        shot = SHOTS[name]
        options = ["--size", shot.size, "--frame", shot.frame]
        options += [word for override in shot.overrides for word in ("--set", override)]
        scene = ROOT / "scenes" / f"{shot.scene}.json"
        call(program("assay"), "export", scene, "-o", self.bundle(name), *options)

    def neutral_picture(self, shot):
        output = self.folder / "neutral" / shot
        call(
            program("assay"), "render", self.bundle(shot), "-o", output, "--targets", "final.color"
        )
        return target_bytes(output, "final.color")

    def changed_bundle(self, case):
        """The backend's copy. The checker is always given the original."""
        copy = self.folder / "changed" / case.name
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(self.bundle(case.shot), copy)
        index = json.loads((copy / "bundle.json").read_text())
        for file in index["frames"]:
            frame = json.loads((copy / file).read_text())
            for edit in case.backend.edits:
                if edit_below(frame, "", edit) == 0:
                    raise Broken(f"{case.name}: {file} has no {edit.old} at {edit.pointer}")
            (copy / file).write_text(json.dumps(frame))
        if case.backend.updated_sensor:
            correct = copy / "correct"
            call(program("assay-vulkan"), copy, "-o", correct, "--targets", "sensor.state")
            state = sensor_state_as_dds(target_bytes(correct, "sensor.state"))
            (copy / "updated.dds").write_bytes(state)
            index["history"]["sensor_state"] = "updated.dds"
            (copy / "bundle.json").write_text(json.dumps(index))
        return copy

    def draw(self, case, *options):
        """Returns the dump's manifest."""
        backend = case.backend
        changed = backend.edits or backend.updated_sensor
        bundle = self.changed_bundle(case) if changed else self.bundle(case.shot)
        shaders = ("--shaders", self.spirv / backend.name) if backend.patches else ()
        call(program("assay-vulkan"), bundle, "-o", self.dump(case), *shaders, *options)
        return read_manifest(self.dump(case))


def read_manifest(folder):
    return json.loads((folder / "manifest.json").read_text())


def target_bytes(folder, target):
    return (folder / read_manifest(folder)["frames"][-1]["targets"][target]["file"]).read_bytes()
