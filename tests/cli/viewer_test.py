"""Uses `assay view` as a person would. Screenshots go to ASSAY_SCREENSHOTS."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
import urllib.error
import urllib.request
from pathlib import Path

import browser

PROGRAM = os.environ["ASSAY_PROGRAM"]
SCREENSHOTS = Path(os.environ["ASSAY_SCREENSHOTS"])
MARKUP = '</span><img src=x><b id="injected">&amp;'
ARROW_RIGHT, ENTER, BACKSPACE = "\ue014", "\ue007", "\ue003"

# A red square in the middle of a blue sky, which turns green in frame 1.
SCENE = {
    "size": [16, 16],
    "frames": 2,
    "camera": {"projection": [[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -0.125, 0], [0, 0, 0, 1]]},
    "sky": {"horizon": [0, 0, 1]},
    "materials": {
        "paint": {
            "type": "scenery",
            "unlit": True,
            "color": {"keys": [[0, [1, 0, 0]], [1, [0, 1, 0]]]},
        }
    },
    "objects": [{"name": MARKUP, "mesh": "wall.obj", "scale": 0.5, "material": "paint"}],
}


class Viewer(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        Path(folder.name, "wall.obj").write_text(
            "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4"
        )
        cls.scene = Path(folder.name, "<i>scene.json")
        cls.scene.write_text(json.dumps(SCENE))
        server = subprocess.Popen([PROGRAM, "view", cls.scene, "--json"], stdout=subprocess.PIPE)
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        cls.url = json.loads(server.stdout.readline())["url"]
        cls.page = browser.Browser()
        cls.addClassCleanup(cls.page.close)
        SCREENSHOTS.mkdir(exist_ok=True)

    def setUp(self):
        self.page.send("/url", {"url": self.url})
        self.expect("legend", "final.color: 16x16")

    def tearDown(self):
        self.page.screenshot(SCREENSHOTS / f"{self.id().split('.')[-1]}.png")
        self.assertEqual([error for error in self.page.errors() if "400" not in error], [])

    def expect(self, element, text):
        self.page.wait_for(
            f"document.getElementById('{element}').textContent.includes({json.dumps(text)})"
        )

    def place(self, x, y):
        """Where a pixel is in the window, while the picture is fitted."""
        box = self.page.evaluate("picture.getBoundingClientRect()")
        zoom = min(box["width"], box["height"]) / 16
        return (
            box["x"] + box["width"] / 2 + (x - 7.5) * zoom,
            box["y"] + box["height"] / 2 + (y - 7.5) * zoom,
        )

    def expect_middle(self, color):
        middle = "picture.width / 2 + 20, picture.height / 2 + 20, 1, 1"
        self.page.wait_for(
            f"picture.getContext('2d').getImageData({middle}).data.join() == '{color}'"
        )

    def test_a_click_shows_the_trace_that_the_command_prints(self):
        self.page.press(self.place(5, 9))
        self.expect("heading", "pixel (5, 9) of frame 1")
        printed = subprocess.check_output([PROGRAM, "pixel", self.scene, "5", "9"], text=True)
        self.expect("trace", printed.splitlines()[-1].split(maxsplit=2)[2])
        self.page.type("//canvas", ARROW_RIGHT)
        self.expect("heading", "pixel (6, 9)")
        self.page.click("//*[@id='verbose']")
        self.expect("trace", "rest_position")
        self.page.click("//*[@id='follow']")
        self.expect("heading", "pixel (6, 9) of frame 0")

    def test_names_that_hold_markup_stay_text(self):
        self.page.press(self.place(8, 8))
        self.expect("trace", MARKUP)
        self.expect("title", "<i>scene.json")
        self.assertEqual(self.page.evaluate("document.querySelectorAll('img, b, i').length"), 0)

    def test_target_channel_and_frame_switch(self):
        self.page.click("//option[.='gbuffer.albedo']")
        self.expect_middle("0,255,0,255")
        self.page.type("//*[@id='frame']", f"{BACKSPACE}0{ENTER}")
        self.expect_middle("255,0,0,255")
        self.page.click("//option[.='r']")
        self.expect_middle("255,255,255,255")
        self.page.click("//option[.='gbuffer.stencil']")
        self.expect("legend", "black is 0, white is 2")

    def test_zoom_shows_each_texels_numbers_and_panning_moves_them(self):
        x, y = (round(along) for along in self.place(4, 4))
        self.page.act("wheel", {"type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": -240})
        self.page.wait_for("performance.getEntries().some(({name}) => name.includes('texels'))")
        self.page.press((x, y))
        self.expect("heading", "pixel (4, 4)")
        pixel = 2 * (self.place(5, 4)[0] - self.place(4, 4)[0])
        self.page.press((x, y), (x + 2 * pixel, y))
        self.page.press((x, y))
        self.expect("heading", "pixel (2, 4)")
        with browser.opener.open(
            f"{self.url}texels?frame=0&target=gbuffer.albedo&x=3&y=8&width=2&height=1"
        ) as response:
            self.assertEqual(json.load(response), ["(0, 0, 0, 0)", "(255, 0, 0, 0)"])

    def test_a_frame_out_of_range_is_explained(self):
        self.page.type("//*[@id='frame']", f"{BACKSPACE}7{ENTER}")
        self.expect("status", "has the frames 0 to 1")

    def test_it_is_for_this_machine_and_this_page_alone(self):
        port = int(self.url.split(":")[2].strip("/"))
        sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        listening = [
            row[1] for row in sockets if row[1].endswith(f":{port:04X}") and row[3] == "0A"
        ]
        self.assertEqual(listening, [f"0100007F:{port:04X}"])
        for headers in ({"Host": "other.invalid"}, {"Sec-Fetch-Site": "cross-site"}):
            with self.assertRaisesRegex(urllib.error.HTTPError, "403"):
                browser.opener.open(urllib.request.Request(self.url + "overview", headers=headers))
        second = subprocess.run(
            [PROGRAM, "view", self.scene, "--port", str(port)], capture_output=True, timeout=60
        )
        self.assertEqual(second.returncode, 2)
        self.assertIn(b"cannot listen", second.stderr)


if __name__ == "__main__":
    if not browser.available():
        print("Skipped: chromium and chromedriver are not on the path")
        sys.exit(77)
    unittest.main()
