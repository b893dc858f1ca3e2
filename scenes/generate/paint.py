"""Painting with distance fields, and PNG files. Colours are sRGB, from 0 to 1."""

import struct
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from .maths import Array, floats, length, mix, ramp, unit, vectors


def srgb(code: str) -> Array:
    return floats(list(bytes.fromhex(code))) / 255


def linear(code: str) -> Array:
    """For vertex colours."""
    color = srgb(code)
    return np.where(color <= 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4)


def encode_srgb(color: Array) -> Array:
    return np.where(color <= 0.0031308, color * 12.92, 1.055 * color ** (1 / 2.4) - 0.055)


def texels(width: int, height: int) -> tuple[Array, Array]:
    """The u and v of each texel's centre."""
    u, v = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
    return u, v


def over(below: ArrayLike, color: str | Array, cover: ArrayLike) -> Array:
    return mix(below, srgb(color) if isinstance(color, str) else color, floats(cover)[..., None])


def gradient(stops: Sequence[tuple[float, str]], at: Array) -> Array:
    colors = np.array([srgb(code) for _, code in stops])
    return vectors(*(np.interp(at, [key for key, _ in stops], channel) for channel in colors.T))


def with_alpha(color: ArrayLike, alpha: ArrayLike) -> Array:
    return vectors(*np.moveaxis(floats(color), -1, 0), alpha)


def inside(distance: ArrayLike, blur: float) -> Array:
    """Covers the texels whose distance is negative."""
    return ramp(blur, -blur, distance)


def ellipse(x: ArrayLike, y: ArrayLike, radius_x: float, radius_y: float) -> Array:
    """Roughly the distance to an ellipse about the origin."""
    reach = np.hypot(floats(x) / radius_x, floats(y) / radius_y)
    return floats((reach - 1) * min(radius_x, radius_y))


def stroke(x: Array, y: Array, path: ArrayLike, radius: ArrayLike) -> Array:
    """The distance to a line through the points, with one radius or one for each point."""
    points = floats(path)
    radii = np.broadcast_to(floats(radius), len(points))
    here = vectors(x, y)
    nearest = np.full(x.shape, np.inf)
    for i, along in enumerate(np.diff(points, axis=0)):
        offset = here - points[i]
        t = np.clip(offset @ along / max(along @ along, 1e-20), 0, 1)
        gap = length(offset - t[..., None] * along) - mix(radii[i], radii[i + 1], t)
        nearest = np.minimum(nearest, gap)
    return nearest


def blurred(image: Array, radius: float) -> Array:
    """A Gaussian blur that wraps round. The radius is in texels."""
    v, u = np.meshgrid(*(np.fft.fftfreq(side, 1.0) for side in image.shape), indexing="ij")
    kernel = np.exp(-2 * (np.pi * radius) ** 2 * (u * u + v * v))
    return floats(np.fft.ifft2(np.fft.fft2(image) * kernel).real)


def noise(size: int, radius: float, seed: int) -> Array:
    """Tiles, and has a standard deviation of 1."""
    field = blurred(np.random.RandomState(seed).standard_normal((size, size)), radius)
    return floats((field - field.mean()) / field.std())


def normal_map(height: Array) -> Array:
    """From a height in texels, which wraps round. Green points to the top."""
    right = (np.roll(height, -1, axis=1) - np.roll(height, 1, axis=1)) / 2
    down = (np.roll(height, -1, axis=0) - np.roll(height, 1, axis=0)) / 2
    return unit(vectors(-right, down, 1)) * 0.5 + 0.5


def write_png(path: Path, image: Array) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        checksum = zlib.crc32(kind + data)
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)

    height, width, channels = image.shape
    rows = np.floor(np.clip(image, 0, 1) * 255 + 0.500001).astype(np.uint8).reshape(height, -1)
    # Filter 2 stores each row as its difference from the one above.
    differences = np.diff(rows, axis=0, prepend=np.zeros_like(rows[:1]))
    filtered = np.insert(differences, 0, 2, axis=1)
    header = struct.pack(">IIBBBBB", width, height, 8, {3: 2, 4: 6}[channels], 0, 0, 0)
    pixels = zlib.compress(filtered.tobytes(), 9)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)
