"""Runs assay-vulkan on lavapipe as a user would: its dumps, its timings and its errors."""

import json
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCENES = Path(__file__).resolve().parents[2] / "scenes"
LAVAPIPE = sorted(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json"))
STAGES = {"shadow", "gbuffer", "sensor", "lighting", "effects", "motion", "edge", "taa", "final"}
FRAME = "frames/0000.json"
HISTORY = {"history/sensor.state.exr", "history/taa.color.exr"}
IDENTITY = [float(i % 5 == 0) for i in range(16)]


def assay(*arguments):
    command = [os.environ["ASSAY_PROGRAM"], *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def backend(*arguments, **variables):
    drivers = os.pathsep.join(map(str, LAVAPIPE))
    environment = os.environ | {"VK_ICD_FILENAMES": drivers} | variables
    environment.pop("VK_DRIVER_FILES", None)
    command = [os.environ["ASSAY_VULKAN_PROGRAM"], *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def load(path):
    return json.loads(path.read_text())


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


class Backend(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.root = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.root)
        (cls.root / "triangle.obj").write_text("v -0.5 -0.5 0\nv 0.5 -0.5 0\nv 0 0.5 0\nf 1 2 3\n")
        scene = {"size": [32, 16], "frames": 2, "objects": [{"mesh": "triangle.obj"}]}
        (cls.root / "scene.json").write_text(json.dumps(scene))
        assay("export", cls.root / "scene.json", "-o", cls.root / "bundle")

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=self.root))
        self.bundle = self.folder / "bundle"
        self.dump = self.folder / "dump"
        self.restore()

    def restore(self):
        shutil.rmtree(self.bundle, ignore_errors=True)
        shutil.copytree(self.root / "bundle", self.bundle)

    def edit(self, file, pointer, value):
        """Sets a value in one of the bundle's files. `...` removes the key."""
        document = load(self.bundle / file)
        *parents, last = (int(key) if key.isdigit() else key for key in pointer.split("/"))
        parent = document
        for key in parents:
            parent = parent[key]
        if value is ...:
            del parent[last]
        else:
            parent[last] = value
        (self.bundle / file).write_text(json.dumps(document))

    def buffer(self, name, kind, *numbers):
        (self.bundle / name).write_bytes(struct.pack(f"<{len(numbers)}{kind}", *numbers))
        return name

    def succeeds(self, *arguments):
        result = backend(self.bundle, *arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def refuses(self, message, *arguments, **variables):
        result = backend(self.bundle, "-o", self.dump, *arguments, **variables)
        self.assertEqual((result.returncode, result.stdout), (2, ""), result.stderr)
        self.assertRegex(result.stderr, f"(?m)^error: .*{message}")

    def test_the_doll_is_clean_under_validation(self):
        self.bundle = self.folder / "doll"
        assay("export", SCENES / "doll.json", "-o", self.bundle, "--size", "96x54", "--frame", 0)
        self.succeeds("-o", self.dump, "--validate", "--targets", "gbuffer.albedo,final.*")

    def test_the_manifest_is_like_a_sets(self):
        self.succeeds("-o", self.dump, "--validate")
        assay("render", self.bundle, "-o", self.folder / "set")
        dumped, golden = load(self.dump / "manifest.json"), load(self.folder / "set/manifest.json")
        keys = {"version", "size", "frames", "history", "api", "device", "profile"}
        self.assertEqual((set(dumped), dumped["api"]), (keys, "vulkan"))
        self.assertEqual((dumped["version"], dumped["profile"]), (1, "lavapipe"))
        self.assertEqual(dumped["size"], golden["size"])
        self.assertEqual(dumped["device"]["limits"]["subpixel_bits"], 8)
        self.assertEqual(set(contents(self.dump)), set(contents(self.folder / "set")) | HISTORY)
        for manifest in dumped, golden:
            for name, target in manifest["frames"][0]["targets"].items():
                if name not in ("gbuffer.stencil", "gbuffer.id"):
                    del target["hash"]
        self.assertEqual(dumped["frames"], golden["frames"])

    def test_the_history_is_the_frame_before(self):
        self.bundle = self.folder / "moving"
        assay("export", SCENES / "sensor.json", "-o", self.bundle, "--size", "32x32", "--frame", 2)
        targets = "--targets", "sensor.state,taa.color"
        self.succeeds("-o", self.folder / "all", "--frame", "0-2", *targets)
        self.succeeds("-o", self.dump, *targets)
        whole, dumped = load(self.folder / "all/manifest.json"), load(self.dump / "manifest.json")
        self.assertNotIn("history", whole)
        self.assertEqual({entry["file"] for entry in dumped["history"].values()}, HISTORY)
        for name, entry in dumped["history"].items():
            first, before, last = (frame["targets"][name] for frame in whole["frames"])
            self.assertEqual(entry, before | {"file": entry["file"]})
            self.assertNotIn(entry["hash"], (first["hash"], last["hash"]))
            expected = (self.folder / "all" / before["file"]).read_bytes()
            self.assertEqual((self.dump / entry["file"]).read_bytes(), expected)

    def test_the_history_follows_the_targets(self):
        for targets, files in [
            ("gbuffer.aux", {"sensor.state.exr"}),
            ("taa.color", {"taa.color.exr"}),
            ("sensor.samples,final.color", set()),
        ]:
            self.succeeds("-o", self.dump, "--targets", targets)
            self.assertEqual(set(contents(self.dump / "history")), files)
        self.assertFalse((self.dump / "history").exists())

        (self.dump / "history").symlink_to(self.bundle)
        self.refuses("history: is in the way")
        (self.dump / "history").unlink()
        (self.dump / "history").mkdir()
        (self.dump / "history/taa.color.exr").write_text("mine")
        self.refuses("history/taa.color.exr: is no part of an earlier dump")

    def test_bench_times_every_stage(self):
        for clock, used in ("auto", "wall"), ("timestamps", "timestamps"):
            arguments = "--bench", "--repeats", 2, "--clock", clock, "--json", "--validate"
            report = json.loads(self.succeeds(*arguments))
            self.assertEqual((set(report["stages"]), report["clock"]), (STAGES, used))
            self.assertGreater(report["frame_ms"], report["stages"]["gbuffer"]["ms"])
            self.assertGreater(report["stages"]["gbuffer"]["ms"], 0)
            self.assertIn("llvmpipe", report["device"]["name"])

    def test_dumping_again_replaces_only_the_earlier_dump(self):
        self.succeeds("-o", self.dump, "--frame", "0-1", "--targets", "final.color,gbuffer.aux")
        (self.dump / "0001/taa.color.exr").write_text("mine")
        before = contents(self.dump)
        self.refuses("taa.color.exr: is no part of an earlier dump")
        self.edit("frames/0001.json", "time", "soon")
        self.refuses("0001.json: /time", "--frame", "0-1", "--targets", "edge.color")
        self.assertEqual(contents(self.dump), before)

        self.restore()
        self.succeeds("-o", self.dump, "--targets", "final.color")
        kept = {"manifest.json", "0001/final.color.png", "0001/taa.color.exr"}
        self.assertEqual(set(contents(self.dump)), kept)
        self.assertFalse((self.dump / "0000").exists())

    def test_other_folders_are_refused(self):
        assay("render", self.bundle, "-o", self.dump, "--targets", "final.color")
        before = contents(self.dump)
        self.refuses("holds a golden set")
        self.assertEqual(contents(self.dump), before)

        listed = {"targets": {"final.color": {"file": "../mine.png"}}}
        (self.dump / "manifest.json").write_text(json.dumps({"device": {}, "frames": [listed]}))
        self.refuses("is not a file of a dump")
        self.dump = self.bundle
        self.refuses("holds a bundle")

    def test_frames_with_nothing_to_draw(self):
        empty = self.buffer("empty.bin", "I")
        for stream in "positions", "normals", "indices":
            self.edit(FRAME, f"meshes/0/{stream}", empty)
        for key in "draws", "meshes", "materials":
            self.edit("frames/0001.json", key, [])
        self.succeeds("-o", self.dump, "--validate", "--frame", "0-1", "--targets", "gbuffer.id")

    def test_damaged_json_is_named(self):
        (self.folder / "outside.bin").write_bytes(bytes(36))
        for file, pointer, value, message in [
            ("bundle.json", "version", 2, "/version: is 2"),
            ("bundle.json", "size", [0, 16], "/size: "),
            ("bundle.json", "chosen_frames", [0, 5], "/chosen_frames/1: 5 is out of the range"),
            (FRAME, "camera", ..., 'the key "camera" is missing'),
            (FRAME, "sun/color", "red", "/sun/color: must be an array"),
            (FRAME, "materials/0/type", "velvet", "/materials/0/type: "),
            (FRAME, "draws/0/mesh", 7, "/draws/0/mesh: 7 is out of range"),
            (FRAME, "draws/0/state/color_column", 70, "/draws/0/state/color_column: 70 is out"),
            (FRAME, "draws/0/pose/morph_weights", [1], "/draws/0/pose/morph_weights: has 1"),
            (FRAME, "meshes/0/normals", "../outside.bin", "/meshes/0/normals: .* leaves"),
        ]:
            with self.subTest(pointer):
                self.restore()
                self.edit(file, pointer, value)
                self.refuses(f"{file}: {message}")
        (self.bundle / FRAME).write_text('{"time": ')
        self.refuses("0000.json: not valid JSON")
        (self.bundle / "bundle.json").unlink()
        self.refuses("bundle.json: cannot read")
        self.assertFalse(self.dump.exists())

    def test_damaged_buffers_are_named(self):
        for stream, numbers, message in [
            ("indices", [0, 1, 3], "the index 3 is out of range"),
            ("indices", [0, 1], "has 8 bytes, which is not a whole number of triangles"),
            ("positions", [0] * 8, "has 32 bytes, which is not a whole number of positions"),
            ("normals", [0] * 6, "has 24 bytes, but 3 vertices need 36"),
        ]:
            with self.subTest(message):
                self.restore()
                self.edit(FRAME, f"meshes/0/{stream}", self.buffer("bad.bin", "I", *numbers))
                self.refuses(f"bad.bin: {message}")
        (self.bundle / "bad.bin").unlink()
        self.refuses("bad.bin: cannot read")
        (self.bundle / "bad.bin").symlink_to(self.root / "triangle.obj")
        self.refuses("leaves the bundle's folder")

    def test_a_joint_out_of_range_is_named(self):
        influence = {
            "joints": self.buffer("joints.bin", "I", *[1, 0, 0, 0] * 3),
            "weights": self.buffer("weights.bin", "f", *[1, 0, 0, 0] * 3),
        }
        self.edit(FRAME, "meshes/0/influences", [influence])
        self.edit(FRAME, "draws/0/pose/joints", self.buffer("pose.bin", "f", *IDENTITY))
        self.refuses("pose.bin: has 1 joints, so the mesh's joint 1 is out of range")

    def test_a_damaged_dds_is_named(self):
        (self.bundle / "cut.dds").write_bytes(b"DDS ")
        self.edit("bundle.json", "history/taa_color", "cut.dds")
        self.refuses("cut.dds: is cut short")

    def test_bad_options(self):
        self.refuses("has the frames 0 to 1", "--frame", 2)
        self.refuses("takes N or A-B", "--frame", "1-0")
        self.refuses('did you mean "final.color"', "--targets", "final.colour")
        self.refuses('no Vulkan device matches "abacus"', "--device", "abacus")
        self.refuses("holds no .spv files", "--shaders", self.folder)
        (self.folder / "face.frag.spv").write_text("#version 450")
        self.refuses("face.frag.spv: is not SPIR-V", "--shaders", self.folder)

    def test_a_missing_driver_or_layer(self):
        self.refuses("no Vulkan driver", VK_ICD_FILENAMES=str(self.folder / "none.json"))
        self.refuses("VK_LAYER_KHRONOS_validation", "--validate", VK_LAYER_PATH=str(self.folder))

    @unittest.skipUnless("ASSAY_HIDE_FORMAT_LAYER" in os.environ, "the layer is not built")
    def test_a_missing_format_is_named(self):
        layer = {
            "name": "VK_LAYER_ASSAY_hide_format",
            "type": "GLOBAL",
            "library_path": os.environ["ASSAY_HIDE_FORMAT_LAYER"],
            "api_version": "1.3.0",
            "implementation_version": "1",
            "description": "Hides D32_SFLOAT_S8_UINT",
            "functions": {
                "vkGetInstanceProcAddr": "layer_instance_function",
                "vkGetDeviceProcAddr": "layer_device_function",
            },
        }
        manifest = {"file_format_version": "1.0.0", "layer": layer}
        (self.folder / "layer.json").write_text(json.dumps(manifest))
        self.refuses(
            "llvmpipe.* the format D32_SFLOAT_S8_UINT",
            VK_LAYER_PATH=str(self.folder),
            VK_INSTANCE_LAYERS=layer["name"],
        )


if __name__ == "__main__":
    if not LAVAPIPE:
        print("lavapipe is not installed")
        sys.exit(77)
    unittest.main()
