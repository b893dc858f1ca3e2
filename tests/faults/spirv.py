"""Compiles patched copies of the example shaders."""

import hashlib
import re
import shutil
import tempfile
from fnmatch import fnmatch
from pathlib import Path

from case import ROOT, Broken
from programs import call

SOURCES = ROOT / "gpu/shaders"


def patched_sources(backend):
    sources = {path.name: path.read_text() for path in sorted(SOURCES.iterdir())}
    for patch in backend.patches:
        count = sources[patch.file].count(patch.old)
        if count != 1:
            raise Broken(f'{backend.name}: {patch.file} has "{patch.old}" {count} times, not once')
        sources[patch.file] = sources[patch.file].replace(patch.old, patch.new)
    return sources


def fingerprint(backend):
    return hashlib.sha256(repr((patched_sources(backend), backend.modules)).encode()).hexdigest()


def files_read(sources, file):
    includes = re.findall(r'(?m)^#include "(.+)"', sources[file])
    return {file}.union(*(files_read(sources, include) for include in includes))


def affected_modules(backend, sources):
    """Each one's name, its source and its flags."""
    patched = {patch.file for patch in backend.patches}
    modules = []
    for file in sources:
        read = files_read(sources, file)
        if file.endswith(".glsl") or not read & patched:
            continue
        modules.append((file, file, []))
        if "surface.glsl" in read:
            modules.append((file.replace(".frag", ".effects.frag"), file, ["-DEFFECTS"]))
    return [each for each in modules if any(fnmatch(each[0], glob) for glob in backend.modules)]


def is_prepared(backend, folder):
    stamp = folder / backend.name / "fingerprint"
    return stamp.exists() and stamp.read_text() == fingerprint(backend)


def prepare(backend, folder):
    if is_prepared(backend, folder):
        return
    output = folder / backend.name
    output.mkdir(parents=True, exist_ok=True)
    for stale in (*output.glob("fingerprint"), *output.glob("*.spv")):
        stale.unlink()
    sources = patched_sources(backend)
    glslc = shutil.which("glslc")
    if glslc is None:
        raise Broken("glslc is not installed")
    with tempfile.TemporaryDirectory() as copy:
        for file, text in sources.items():
            Path(copy, file).write_text(text)
        for name, file, flags in affected_modules(backend, sources):
            module = output / f"{name}.spv"
            call(glslc, "--target-env=vulkan1.1", *flags, Path(copy, file), "-o", module)
    (output / "fingerprint").write_text(fingerprint(backend))
