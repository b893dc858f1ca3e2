"""Drives headless Chromium over the WebDriver protocol."""

import base64
import json
import os
import re
import shutil
import subprocess
import time
import urllib.request

# Loopback is never behind a proxy.
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def available():
    return shutil.which("chromium") and shutil.which("chromedriver")


class Browser:
    def __init__(self):
        self.driver = subprocess.Popen(
            ["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True
        )
        started = (re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout)
        self.url = f"http://127.0.0.1:{next(filter(None, started))[1]}/session"
        flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync"]
        flags += ["disable-background-networking", "disable-component-update"]
        flags += ["disable-dev-shm-usage", "window-size=1500,1000"]
        if os.geteuid() == 0:
            flags.append("no-sandbox")
        wanted = {
            "goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags},
            "goog:loggingPrefs": {"browser": "SEVERE"},
        }
        try:
            self.url += "/" + self.send("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        except OSError:
            self.driver.kill()
            raise

    def close(self):
        self.send("", method="DELETE")
        self.driver.terminate()
        self.driver.communicate()

    def send(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        with opener.open(urllib.request.Request(self.url + path, data, method=method)) as response:
            return json.load(response)["value"]

    def evaluate(self, expression):
        return self.send("/execute/sync", {"script": f"return {expression}", "args": []})

    def wait_for(self, expression):
        deadline = time.monotonic() + 60
        while not self.evaluate(expression):
            assert time.monotonic() < deadline, f"never came true: {expression}"
            time.sleep(0.02)

    def find(self, xpath):
        return next(iter(self.send("/element", {"using": "xpath", "value": xpath}).values()))

    def click(self, xpath):
        self.send(f"/element/{self.find(xpath)}/click", {})

    def type(self, xpath, keys):
        self.send(f"/element/{self.find(xpath)}/value", {"text": keys})

    def act(self, device, *actions):
        self.send("/actions", {"actions": [{"type": device, "id": device, "actions": actions}]})

    def press(self, *points):
        """Presses the mouse at the first point of the window, and lets go at the last."""
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.act("pointer", first, down, *rest, up)

    def errors(self):
        return [entry["message"] for entry in self.send("/se/log", {"type": "browser"})]

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.send("/screenshot")))
