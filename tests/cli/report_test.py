"""Reads `assay check`'s reports as people and CI do. Screenshots go to ASSAY_SCREENSHOTS."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import browser

PROGRAM = os.environ["ASSAY_PROGRAM"]
SCREENSHOTS = Path(os.environ["ASSAY_SCREENSHOTS"])
MARKUP = '</script><!--<script><img src=x onerror=alert(1)>{}]]>&amp;"'
# Control characters, a character that XML forbids, and a byte that is not UTF-8.
ODD_FOLDER = os.fsdecode(b"<red>\x1b\n\xef\xbf\xbf\xff")
HOME, END = "\ue011", "\ue010"
GOLDEN, SPLIT, CANDIDATE = range(3)
GREEN, RED = "0,1,0", "1,0,0"


def scene(color):
    """A square in the middle of the picture."""
    return {
        "size": [16, 16],
        "camera": {"projection": [[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -0.125, 0], [0, 0, 0, 1]]},
        "materials": {MARKUP: {"type": "scenery", "color": color}},
        "objects": [{"name": "wall", "mesh": "wall.obj", "scale": 0.5, "material": MARKUP}],
    }


class Reports(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        (cls.folder / "wall.obj").write_text("v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4")
        (cls.folder / "green.json").write_text(json.dumps(scene([0, 1, 0])))
        (cls.folder / "red.json").write_text(json.dumps(scene([1, 0, 0])))
        cls.assay(0, "render", "green.json", "-o", "green", "--targets", "gbuffer.*")
        cls.assay(0, "render", "red.json", "-o", ODD_FOLDER, "--targets", "gbuffer.*")
        cls.assay(0, "check", "green.json", "green", "--report", "passed.html")
        reports = ["--report", "failed.html", "--junit", "failed.xml"]
        cls.printed = cls.assay(1, "check", "green.json", ODD_FOLDER, *reports)
        cls.page = browser.Browser()
        cls.addClassCleanup(cls.page.close)
        SCREENSHOTS.mkdir(exist_ok=True)

    @classmethod
    def assay(cls, status, *arguments):
        done = subprocess.run(
            [PROGRAM, *arguments], cwd=cls.folder, capture_output=True, check=False
        )
        assert done.returncode == status, done
        return done.stdout

    def setUp(self):
        self.open("failed.html")
        self.page.wait_for("document.querySelector('canvas')")
        self.expect_color(GOLDEN, GREEN)

    def tearDown(self):
        self.page.screenshot(SCREENSHOTS / f"report_{self.id().split('.')[-1]}.png")
        self.assertEqual(self.page.errors(), [])

    def open(self, name):
        self.page.send("/url", {"url": (self.folder / name).as_uri()})

    def text(self, selector):
        return self.page.evaluate(f"document.querySelector('{selector}').innerText")

    def expect_color(self, pane, color):
        """Of the middle of a pane, with each channel as 0 or 1."""
        self.page.wait_for(
            "(c => c.getContext('2d').getImageData(c.width / 2, c.height / 2, 1, 1).data)"
            f"(document.querySelectorAll('canvas')[{pane}]).slice(0, 3)"
            f".map(code => code >> 7).join() == '{color}'"
        )

    def first_pane(self):
        return self.page.evaluate(
            "(c => (c.scrollIntoView({block: 'center'}), c.getBoundingClientRect()))"
            "(document.querySelector('canvas'))"
        )

    def pixel_under(self, x, y):
        self.page.act("pointer", {"type": "pointerMove", "x": round(x), "y": round(y)})
        return json.loads(f"[{self.text('.pointer')[1:-1]}]")

    def test_a_pass_says_what_was_not_checked(self):
        self.open("passed.html")
        self.assertRegex(self.text("h1"), "^passed")
        self.assertRegex(self.text("#stages"), r"gbuffer\s+passed")
        self.assertIn("final.color", self.text("#remarks"))
        self.assertEqual(self.text("#failures"), "")

    def test_a_failure_shows_its_stage_and_trace(self):
        self.assertRegex(self.text("#stages"), r"gbuffer\s+failed")
        self.assertIn("gbuffer.albedo", self.text(".failure summary"))
        self.assertIn("gbuffer", self.text(".trace"))
        self.assertEqual(self.page.evaluate("performance.getEntriesByType('resource')"), [])

    def test_names_stay_text(self):
        self.assertIn(MARKUP, self.text(".failure dl"))
        self.assertIn("<red>", self.text("#title"))
        self.assertEqual(self.page.evaluate("document.images.length"), 0)

    def test_the_slider_wipes_from_golden_to_candidate(self):
        self.expect_color(CANDIDATE, RED)
        self.page.type("//input", HOME)
        self.expect_color(SPLIT, RED)
        self.page.type("//input", END)
        self.expect_color(SPLIT, GREEN)

    def test_the_view_jumps_to_the_worst_pixel_and_pans_and_zooms(self):
        self.page.click("//button[.='Worst pixel']")
        box = self.first_pane()
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        column, row = self.pixel_under(x, y)
        self.assertIn(f"({column}, {row}) of", self.text(".failure dl"))
        self.page.press((x, y), (x + 48, y))
        self.assertEqual(self.pixel_under(x, y), [column - 2, row])
        self.page.act("wheel", {"type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": -240})
        self.assertEqual(self.pixel_under(x + 48, y), [column - 1, row])

    def test_junit_is_well_formed_whatever_the_names(self):
        suite = ElementTree.parse(self.folder / "failed.xml").find("testsuite")
        self.assertIn(MARKUP, suite.find("testcase[@name='0000/gbuffer.albedo']/failure").text)
        for count, path in {"tests": "*", "failures": "*/failure", "skipped": "*/skipped"}.items():
            self.assertEqual(int(suite.get(count)), len(suite.findall(path)))

    def test_the_printed_replay_has_no_control_characters_and_runs(self):
        self.assertNotIn(b"\x1b", self.printed)
        replay = self.printed.split(b"  replay")[1].split(b"\n")[0]
        path = f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            ["bash", "-c", replay],
            cwd=self.folder,
            env={**os.environ, "PATH": path},
            capture_output=True,
            check=False,
        )
        self.assertEqual(done.returncode, 1, done)


if __name__ == "__main__":
    if not browser.available():
        print("Skipped: chromium and chromedriver are not on the path")
        sys.exit(77)
    unittest.main()
