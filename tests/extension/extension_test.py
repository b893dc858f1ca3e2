"""Programs with other people's stages. tools/package.sh builds them, and says where they are."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GEM = ROOT / "examples/stages/scene.json"
WALK = ROOT / "scenes/motion.json"
STOCK = Path(os.environ["ASSAY_PROGRAMS"]) / "assay"
STUDIO = Path(os.environ["ASSAY_STUDIO"])
KINDS = Path(os.environ["ASSAY_EVERY_KIND"]) / "every_kind/bin/assay"
SMALL = ("--size", "101x75")
BUSY = (
    *("--set", "/stages/shift/right=3", "--set", "/stages/shift/down=-2"),
    *("--set", "/stages/warp/right=1.25", "--set", "/stages/final/gain=1.5"),
)


def nodes(node):
    yield node
    for child in node.get("children", []):
        yield from nodes(child)


class Extensions(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def call(self, *command, status=0):
        done = subprocess.run(
            list(map(str, command)), cwd=self.folder, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, status, done.stdout[-3000:] + done.stderr)
        return done.stderr if status == 2 else done.stdout

    def ask(self, *command, status=0):
        return json.loads(self.call(*command, "--json", status=status))

    def traced(self, *command):
        stages = self.ask(*command)["stages"]
        return {n.get("name") or n.get("store"): n for stage in stages for n in nodes(stage)}

    def hashes(self, program, *arguments):
        self.call(program, "render", *arguments, "-o", "set")
        manifest = json.loads((self.folder / "set/manifest.json").read_text())
        return {name: entry["hash"] for name, entry in manifest["frames"][0]["targets"].items()}

    def test_every_isa_and_thread_count_gives_the_same_bits(self):
        isas = self.call(KINDS, "--version").split("isas:")[1].split()
        self.assertGreater(len(isas), 1)
        for program, settings in ((STUDIO, SMALL), (KINDS, SMALL + BUSY)):
            self.call(program, "render", GEM, "-o", "set", *settings)
            for isa in isas:
                self.call(program, "check", "--exact", GEM, "set", *settings, "--isa", isa)
                self.call(program, "check", "--exact", GEM, "set", *settings, "--threads", 7)

    def test_what_is_not_replaced_keeps_its_bits(self):
        stock = self.hashes(STOCK, WALK, *SMALL)
        studio = self.hashes(STUDIO, WALK, *SMALL)
        changed = {name for name in stock if stock[name] != studio[name]}
        self.assertEqual(changed, {"taa.color", "final.color"})
        kinds = self.hashes(KINDS, WALK, *SMALL)
        self.assertEqual(kinds["gbuffer.albedo"], stock["gbuffer.albedo"])
        self.assertEqual(kinds["shift.color"], kinds["effects.color"])
        self.assertEqual(kinds["inspect.color"], kinds["taa.color"])

    def test_the_trace_has_their_values(self):
        trace = self.traced(STUDIO, "pixel", GEM, 200, 150)
        self.assertEqual(len(trace["clamped_history"]["value"]), 3)
        self.assertTrue(0 <= trace["sheen"]["value"] <= 1)
        trace = self.traced(KINDS, "pixel", GEM, 200, 150, "--set", "/stages/inspect/bytes=true")
        self.assertEqual(trace["inspect.color"]["value"][0], 5)
        self.call(STUDIO, "render", GEM, "-o", "set", "--watch", "sheen")
        self.assertTrue((self.folder / "set/0007/sheen.exr").is_file())

    def test_neighbours_and_filtered_reads_come_from_the_right_place(self):
        def color(name, x, y):
            return self.traced(KINDS, "pixel", GEM, x, y, *SMALL, *BUSY)[name]["value"][:3]

        seen = set()
        for x in (0, 4, 30, 41, 50, 62, 100):
            # The scene has no effects, so this is what `shift` reads.
            before = color("lighting.color", max(x - 3, 0), 39)
            seen.add(tuple(before))
            for found, wanted in zip(color("shift.color", x, 37), before, strict=True):
                self.assertAlmostEqual(found, wanted, delta=wanted / 1024)
            near, far = (color("taa.color", max(x - step, 0), 37) for step in (1, 2))
            for found, a, b in zip(color("warp.color", x, 37), near, far, strict=True):
                self.assertAlmostEqual(found, 0.75 * a + 0.25 * b, delta=max(a, b) / 1000)
        self.assertGreater(len(seen), 3)

    def test_ranges_hold_every_profile_and_are_narrow(self):
        for program, settings in ((STUDIO, SMALL), (KINDS, SMALL + BUSY)):
            settings += ("--frame", "2-3")
            for profile in ("nvidia", "lavapipe"):
                self.call(program, "render", GEM, "-o", "set", *settings, "--profile", profile)
                verdict = self.ask(program, "check", GEM, "set", *settings, "--survey")
                for target in verdict["frames"][-1]["targets"]:
                    if target["target"].endswith((".color", ".albedo")):
                        self.assertEqual(target["survey"]["leaks"], 0, target)
                        self.assertLessEqual(target["survey"]["median_width"], 32, target)

    def test_a_changed_parameter_is_blamed_on_its_stage_alone(self):
        for scene, change, stage in (
            (GEM, "/objects/0/material/sheen_power=2.6", "gbuffer"),
            (GEM, "/stages/taa/slack=0.03", "taa"),
            (GEM, "/stages/shift/down=1", "shift"),
            (GEM, "/stages/warp/right=0.1", "warp"),
            (GEM, "/stages/final/gain=1.02", "final"),
            (ROOT / "scenes/assets/head.glb", "/objects/0/material/gain=0.97", "gbuffer"),
        ):
            settings = (*SMALL, "--frame", "2-3")
            if scene != GEM:
                settings += ("--set", '/objects/0/material={"type": "body"}')
            self.call(KINDS, "render", scene, "-o", "set", *settings, "--set", change)
            verdict = self.ask(KINDS, "check", scene, "set", *settings, status=1)
            self.assertEqual({failure["stage"] for failure in verdict["failures"]}, {stage}, change)

    def test_a_gpu_twin_of_the_taa_passes_unless_it_is_wrong(self):
        self.call(STUDIO, "export", WALK, "-o", "bundle", "--set", "/taa/jitter=true")
        (self.folder / "shaders").mkdir()
        source = Path(__file__).with_name("clamped_taa.frag")
        for slack, status in ((0.02, 0), (0.025, 1)):
            options = (f"-DSLACK={slack}", "-I", ROOT / "gpu/shaders", "--target-env=vulkan1.1")
            self.call("glslc", *options, source, "-o", "shaders/taa.frag.spv")
            self.call(f"{STOCK}-vulkan", "bundle", "-o", "dump", "--shaders", "shaders")
            verdict = self.ask(STUDIO, "check", "bundle", "dump", status=status)
            self.assertEqual(
                [failure["stage"] for failure in verdict["failures"]], ["taa"] * status
            )

    def test_a_bundle_keeps_their_parameters(self):
        self.call(KINDS, "export", GEM, "-o", "bundle", *SMALL, *BUSY)
        self.assertEqual(self.hashes(KINDS, "bundle"), self.hashes(KINDS, GEM, *SMALL, *BUSY))

    def test_a_set_from_other_stages_is_a_changed_reference(self):
        for maker, checker, cause in (
            (STOCK, STUDIO, 'made without "stage:taa"'),
            (STUDIO, STOCK, '"material:velvet", which this assay does not have'),
        ):
            self.call(maker, "render", WALK, "-o", "set", *SMALL)
            self.assertIn(cause, self.call(checker, "check", "set", "set", status=2))
        self.assertIn("material:body=3", self.call(KINDS, "--version"))

    def test_mistakes_are_named(self):
        for change, cause in (
            ("/stages/lighting/too_early=true", "reads motion.vectors, which is not made yet"),
            ("/stages/taa/slak=0", 'did you mean "slack"'),
            ("/objects/0/material/sheen_power=0", "from 1 to 100"),
        ):
            said = self.call(KINDS, "render", GEM, "-o", "set", "--set", change, status=2)
            self.assertIn(cause, said)

    def test_the_schema_and_the_library_have_them_too(self):
        self.assertIn("velvet_material", json.loads(self.call(STUDIO, "schema"))["$defs"])
        (self.folder / "dump").mkdir()
        self.call(KINDS.parents[2] / "render", GEM, "dump")
        self.call(KINDS, "render", GEM, "-o", "set", "--targets", "final.color")
        pictures = (self.folder / name / "final.color.png" for name in ("dump", "set/0007"))
        self.assertEqual(*(picture.read_bytes() for picture in pictures))


if __name__ == "__main__":
    unittest.main()
