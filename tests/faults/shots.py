"""The few small bundles that all cases share. Only the last frame of each is checked."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shot:
    scene: str
    size: str = "192x192"
    frame: int = 0
    overrides: tuple[str, ...] = ()


SHOTS = {
    "body": Shot("body"),
    "cloth": Shot("cloth", "256x256"),
    # The scene's own detail is so faint that leaving out its z moves no normal by a code.
    "cloth_detail": Shot(
        "cloth", "256x256", overrides=("/materials/cloth/groups/0/detail_strength=0.8",)
    ),
    "dither": Shot("dither", "128x128", overrides=("/objects/1/material/fade=0.6",)),
    "doll": Shot("doll", "256x144", 1),
    "edge": Shot("edge", "64x64", overrides=("/objects/0/material/temporal=responsive",)),
    "effects": Shot("effects", "128x128", overrides=("/objects/0/material/flags=5",)),
    "eye": Shot("eye"),
    "face": Shot("face", frame=1, overrides=('/taa={"jitter": true, "history_weight": 0.8}',)),
    "final": Shot("final", "128x128"),
    "hair": Shot("hair"),
    "lighting": Shot("lighting"),
    "motion": Shot("motion", frame=1),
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
}
