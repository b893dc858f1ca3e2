"""Just enough PNG, EXR and DDS for assay's own files, as a GPU machine may have only Python."""

import struct
import zlib
from itertools import accumulate

from case import Broken

SENSOR_COLUMNS = 70


def paeth(left, up, corner):
    guess = left + up - corner
    return min((left, up, corner), key=lambda value: abs(guess - value))


PREDICTORS = (
    lambda left, up, corner: 0,
    lambda left, up, corner: left,
    lambda left, up, corner: up,
    lambda left, up, corner: (left + up) // 2,
    paeth,
)


def png_codes(data):
    width, height, *layout = struct.unpack_from(">2I5B", data, 16)
    if layout != [8, 6, 0, 0, 0]:
        raise Broken("final.color is not a plain RGBA8 PNG")
    packed, at = b"", 8
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        if kind == b"IDAT":
            packed += data[at + 8 : at + 8 + size]
        at += size + 12
    rows, stride = zlib.decompress(packed), 4 * width + 1
    # Each row starts with a pixel of zeros, which is what the filters see beyond the edge.
    codes, above = bytearray(), bytes(4 * width + 4)
    for start in range(0, height * stride, stride):
        predict, row = PREDICTORS[rows[start]], bytearray(4)
        for i, byte in enumerate(rows[start + 1 : start + stride]):
            row.append((byte + predict(row[i], above[i + 4], above[i])) & 255)
        codes += row[4:]
        above = row
    return codes


def largest_difference(png, other):
    return max(abs(a - b) for a, b in zip(png_codes(png), png_codes(other), strict=True))


def sensor_state_as_dds(exr):
    """The EXR has one row, so one chunk: raw, or ZIP if that is smaller."""
    at = 8
    while exr[at] != 0:
        at = exr.index(0, exr.index(0, at) + 1) + 1
        at += 4 + struct.unpack_from("<I", exr, at)[0]
    row = exr[struct.unpack_from("<Q", exr, at + 1)[0] + 8 :]
    if len(row) < 8 * SENSOR_COLUMNS:
        split = bytes(accumulate(zlib.decompress(row), lambda a, b: (a + b - 128) & 255))
        row = bytearray(len(split))
        row[0::2], row[1::2] = split[: len(split) // 2], split[len(split) // 2 :]
    halves = struct.unpack(f"<{4 * SENSOR_COLUMNS}H", row)
    # EXR stores its channels by name: A, B, G, R.
    texels = (struct.pack("<4H", *halves[x::SENSOR_COLUMNS][::-1]) for x in range(SENSOR_COLUMNS))
    header = struct.pack("<4s7I44x", b"DDS ", 124, 0x1007, 1, SENSOR_COLUMNS, 0, 0, 1)
    header += struct.pack("<2I4s20xI16x5I", 32, 4, b"DX10", 0x1000, 10, 3, 0, 1, 0)
    return header + b"".join(texels)
