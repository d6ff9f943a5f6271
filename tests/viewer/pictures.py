"""Reads the viewer's screenshots."""
import struct
import zlib


def predict(kind, left, above, corner):
    if kind < 4:
        return (0, left, above, (left + above) // 2)[kind]
    return min((left, above, corner), key=lambda value: abs(left + above - corner - value))


class Picture:
    """An 8-bit RGB PNG."""

    def __init__(self, path):
        data = path.read_bytes()
        assert data.startswith(b"\x89PNG") and data[24:26] == b"\x08\x02"
        self.size = struct.unpack(">II", data[16:24])
        start = data.index(b"IDAT")
        packed = zlib.decompressobj().decompress(data[start + 4 :])
        stride = self.size[0] * 3
        self.rows, above = [], bytes(stride)
        for offset in range(0, len(packed), stride + 1):
            row = bytearray(packed[offset + 1 : offset + 1 + stride])
            for i in range(stride):
                left, corner = (row[i - 3], above[i - 3]) if i >= 3 else (0, 0)
                row[i] = (row[i] + predict(packed[offset], left, above[i], corner)) % 256
            self.rows.append(row)
            above = row

    def mean(self, top, bottom):
        """The mean colour between two heights, from 0 at the top to 1."""
        band = b"".join(self.rows[int(top * self.size[1]) : int(bottom * self.size[1])])
        return [sum(band[channel::3]) * 3 / len(band) for channel in range(3)]
