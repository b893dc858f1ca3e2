"""Hands over one frame from the middle of a run, as an engine would: write_bundle.py DIR

It follows docs/bundle-format.md, and shares no code with assay. A card has just moved a quarter of
a metre to the right, half a metre in front of a wall of four colours. The sun is to its right.
"""

import json
import struct
import sys
from pathlib import Path

SIDE = 32
FOLDER = Path(sys.argv[1])
RGBA8_SRGB, RGBA16F = 29, 10


def save(name, data):
    (FOLDER / name).write_bytes(data)
    return name


def pack(kind, rows):
    return b"".join(struct.pack(f"<{len(row)}{kind}", *row) for row in rows)


def dds(name, width, height, dxgi, texels):
    header = struct.pack("<4s7I44x", b"DDS ", 124, 0x1007, height, width, 0, 0, 1)
    header += struct.pack("<2I4s20xI16x", 32, 4, b"DX10", 0x1000)
    return save(name, header + struct.pack("<5I", dxgi, 3, 0, 1, 0) + texels)


def square(name, x, z, reach):
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    points = [(x + u * reach, v * reach, z) for u, v in corners]
    uvs = [((u + 1) / 2, (1 - v) / 2, 0, 0) for u, v in corners]
    return {
        "positions": save(f"{name}.bin", pack("f", points)),
        "normals": save("normals.bin", pack("f", [(0, 0, 1)] * 4)),
        "uvs": save("uvs.bin", pack("f", uvs)),
        "indices": save("indices.bin", pack("I", [(0, 1, 2), (0, 2, 3)])),
    }


FOLDER.mkdir(parents=True)
colors = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)]
wall = {"file": dds("wall.dds", 2, 2, RGBA8_SRGB, pack("B", colors)), "filter": "nearest"}
sun_view = {
    "world_to_clip": [[0.5, 0, -0.5, 0], [0, -0.5, 0, 0], [0, 0, -0.25, 0.5], [0, 0, 0, 1]],
    "normal_offset": 0.01,
}
frame = {
    "camera": {
        "position": [0, 0, 2],
        "right": [1, 0, 0],
        "up": [0, 1, 0],
        "back": [0, 0, 1],
        "orthographic": True,
        "world_to_still_clip": [[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -0.25, 0.5], [0, 0, 0, 1]],
    },
    "sun": {"direction": [1, 0, 1]},
    "shadows": {
        "cascades": [sun_view | {"centre": [0, 0, 0], "radius": r} for r in (0, 0, 3, 0)],
        "character": sun_view,
    },
    # Column 0 looks at the red of the wall, and column 10 stands in the card's shadow.
    "probes": [[{"point": [-0.75, 0.75, 0], "control": 1}]]
    + [[]] * 9
    + [[{"point": [-0.25, 0, 0.01], "control": 1000}]],
    "history_weight": 0.75,
    "materials": [{"type": "scenery", "color_texture": wall}, {"type": "body"}],
    "meshes": [
        square("wall", 0, 0, 1),
        square("card", 0.25, 0.5, 0.25),
        square("old", 0, 0.5, 0.25),
    ],
    "draws": [
        {"mesh": 0, "material": 0},
        {"mesh": 1, "previous_mesh": 2, "material": 1, "object_name": "card", "sensor_slot": 0},
    ],
}
state = [(0, 0, 1, 0)] * 10 + [(0, 0.5, 0, 0)] * 60
index = {
    "version": 1,
    "size": [SIDE, SIDE],
    "first_frame": 500,
    "frames": [save("frame.json", json.dumps(frame).encode())],
    "history": {
        "sensor_state": dds("state.dds", 70, 1, RGBA16F, pack("e", state)),
        "taa_color": dds("past.dds", SIDE, SIDE, RGBA16F, pack("e", [(0.5, 0.25, 0, 1)] * SIDE**2)),
    },
}
save("bundle.json", json.dumps(index).encode())
