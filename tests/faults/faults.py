"""Plants faults in assay-vulkan, and tests `assay check` against them.

The programs are those in $ASSAY_PROGRAMS, by default build/bin, and the environment chooses the
Vulkan driver. The exit status is 1 at a wrong verdict, and 2 if the suite cannot run.
"""

import argparse
import json
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path

import exposure
import spirv
import verdicts
from case import Broken
from catalogue import CASES, QUICK
from dumps import Workspace
from table import table


def parse(words):
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, text in {
        "prepare": "compile the patched shaders into DIR, with glslc",
        "verify": "show by hashes that each fault first appears in its stage",
        "run": "print the checker's verdicts as JSON",
    }.items():
        command = commands.add_parser(name, help=text)
        command.add_argument("spirv", type=Path, metavar="DIR")
        command.add_argument("--only", default="*", metavar="GLOB", help="commas separate globs")
        command.add_argument("--quick", action="store_true", help="a few cases, device known")
        command.add_argument("--jobs", type=int, default=os.cpu_count(), metavar="N")
        if name != "prepare":
            command.add_argument("--keep", type=Path, metavar="FOLDER", help="for the dumps")
    command = commands.add_parser("table", help="print the Markdown table, with idiff")
    command.add_argument("results", type=Path, nargs="+", metavar="RESULT.json")
    return parser.parse_args(words)


def choose_cases(options):
    cases = [case for case in CASES if case.name in QUICK or not options.quick]
    cases = [
        case for case in cases if any(fnmatch(case.name, glob) for glob in options.only.split(","))
    ]
    if not cases:
        raise Broken(f'no case matches "{options.only}"')
    return cases


def perform(options):
    """Returns the problems."""
    if options.command == "table":
        print(table([json.loads(path.read_text()) for path in options.results]))
        return []

    def each(function, items):
        with ThreadPoolExecutor(max(options.jobs, 1)) as pool:
            return list(pool.map(function, items))

    cases = choose_cases(options)
    patched = list(dict.fromkeys(case.backend for case in cases if case.backend.patches))
    if options.command == "prepare":
        each(lambda backend: spirv.prepare(backend, options.spirv), patched)
        return []
    for backend in patched:
        if not spirv.is_prepared(backend, options.spirv):
            raise Broken(f"{options.spirv / backend.name}: is missing or stale; run `prepare`")

    with tempfile.TemporaryDirectory() as temporary:
        workspace = Workspace(options.spirv, options.keep or Path(temporary))
        each(workspace.export, sorted({case.shot for case in cases}))
        if options.command == "verify":
            return exposure.verify(workspace, cases, each)
        result = verdicts.run(
            workspace, cases, ["known"] if options.quick else verdicts.MODES, each
        )
        if not options.quick:
            result |= verdicts.final_pictures(workspace, cases, each)
    print(json.dumps(result, indent=1))
    return verdicts.problems(result)


def main(words):
    try:
        problems = perform(parse(words))
    except (Broken, OSError, json.JSONDecodeError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
