"""What a changed backend is made of, and what the checker must say of it."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STAGES = (
    *("shadow", "gbuffer", "sensor", "lighting", "effects", "motion"),
    *("linear_depth", "object_id", "clouds", "edge", "taa", "rain_sheet", "final"),
)


class Broken(Exception):
    """The suite itself cannot go on, which says nothing about the checker."""


@dataclass(frozen=True)
class Patch:
    """Replaces text that occurs exactly once in a file of gpu/shaders."""

    file: str
    old: str
    new: str


@dataclass(frozen=True)
class Edit:
    """Replaces `old` in each frame of the backend's bundle, at JSON pointers that match a glob."""

    pointer: str
    old: object
    new: object


@dataclass(frozen=True)
class Backend:
    name: str
    changes: tuple[Patch | Edit, ...] = ()
    # Globs of the modules that take the patches, where an include serves other stages too.
    modules: tuple[str, ...] = ("*",)
    # It starts from the `sensor.state` that a correct backend ends the shot with.
    updated_sensor: bool = False
    external: str = ""

    @property
    def patches(self):
        return [change for change in self.changes if isinstance(change, Patch)]

    @property
    def edits(self):
        return [change for change in self.changes if isinstance(change, Edit)]


@dataclass(frozen=True)
class Case:
    name: str
    # "fault", "variant", "engine" or "unpatched".
    group: str
    backend: Backend
    shot: str
    # The stage to blame, or None if the check must pass.
    stage: str | None = None


def fault(stage, name, shot, *changes, **options):
    return Case(name, "fault", Backend(name, changes, **options), shot, stage)
