"""Starts other programs."""

import os
import subprocess
from pathlib import Path

from case import Broken


def program(name):
    return Path(os.environ.get("ASSAY_PROGRAMS", "build/bin"), name)


def attempt(*command):
    words = [str(word) for word in command]
    return subprocess.run(words, capture_output=True, text=True, check=False)


def call(*command):
    result = attempt(*command)
    if result.returncode != 0:
        raise Broken(f"{' '.join(result.args)}: exit {result.returncode}\n{result.stderr}")
    return result.stdout
