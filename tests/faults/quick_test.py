"""Runs the subtlest faults, a correct variant and the engine of its own on lavapipe."""

import os
import shutil
import sys
from pathlib import Path

from faults import main

LAVAPIPE = sorted(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json"))

if __name__ == "__main__":
    if not LAVAPIPE or not shutil.which("glslc"):
        print("lavapipe or glslc is not installed")
        sys.exit(77)
    os.environ["VK_ICD_FILENAMES"] = os.pathsep.join(map(str, LAVAPIPE))
    os.environ.pop("VK_DRIVER_FILES", None)
    options = [sys.argv[1], "--quick"]
    sys.exit(main(["prepare", *options]) or main(["run", *options]))
