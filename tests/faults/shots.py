"""The few small bundles that all cases share. Only the last frame of each is checked."""

import json
from dataclasses import dataclass


@dataclass(frozen=True)
class Shot:
    scene: str
    size: str = "192x192"
    frame: int = 0
    overrides: tuple[str, ...] = ()


def aimed(x, y, z, fov_y):
    """From near by, and a little to the side."""
    camera = {"position": [x + 0.08, y, z + 0.2], "target": [x, y, z], "fov_y": fov_y}
    return f"/camera={json.dumps(camera)}"


SHOTS = {
    "body": Shot("body"),
    "chimes": Shot("wind-chimes", "320x180", 3),
    "clouds": Shot("weather-faults", "128x64", 3),
    "cloth": Shot("cloth", "256x256"),
    # The scene's own detail is so faint that leaving out its z moves no normal by a code.
    "cloth_detail": Shot(
        "cloth", "256x256", overrides=("/materials/cloth/groups/0/detail_strength=0.8",)
    ),
    "cut": Shot("shots", "128x72", 4),
    "dither": Shot("dither", "128x128", overrides=("/objects/1/material/fade=0.6",)),
    "doll": Shot("doll", "256x144", 1),
    "edge": Shot("edge", "64x64", overrides=("/objects/0/material/temporal=responsive",)),
    "effects": Shot("effects", "128x128", overrides=("/objects/0/material/flags=5",)),
    "eye": Shot("eye"),
    "face": Shot("face", frame=1, overrides=('/taa={"jitter": true, "history_weight": 0.8}',)),
    "final": Shot("final", "128x128"),
    "hair": Shot("hair"),
    "human_eye": Shot("digital-human", "128x96", overrides=(aimed(0.031, 0.014, 0.07, 8),)),
    "lighting": Shot("lighting"),
    "motion": Shot("motion", frame=1),
    "mouth": Shot(
        "digital-human",
        "128x96",
        overrides=(aimed(0, -0.06, 0.07, 10), "/objects/0/captures/0/start=1"),
    ),
    "rain": Shot(
        "effects", "128x128", 1, ('/weather={"timeline": [{"state": "rain"}]}', "/frames=2")
    ),
    "rain_sheet": Shot(
        "final", "128x128", 1, ('/weather={"timeline": [{"state": "rain_sheet"}]}', "/frames=2")
    ),
    "scenery": Shot("scenery"),
    # By this frame the balls have reached the edge of the carpet and of the shade.
    "sensor": Shot("sensor", "128x128", 4),
    # One colour probe is inside the ball, and the control is too low for the shade to saturate.
    "sensor_start": Shot(
        "sensor",
        overrides=(
            "/objects/3/sensor/color_probes=[[0, 0, 0], [-0.8, -0.5, 0], [0.8, -0.5, 0]]",
            "/objects/3/sensor/control=0.5",
        ),
    ),
    "shadow": Shot("shadow"),
    "socks": Shot("socks"),
    "taa": Shot("taa", "64x64", 2, ("/objects/0/material/temporal=responsive",)),
    "two_map": Shot("two-map-toon", "240x134"),
}
