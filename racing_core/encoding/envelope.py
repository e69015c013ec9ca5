"""The wrapping that replays and ghosts share.

    four letters   u8 format   zlib(u32 header length, header as JSON, body)

Numbers are little-endian. zlib's checksum is what finds damage.
"""

import json
import struct
import zlib
from dataclasses import dataclass, fields
from typing import Any

# Twenty minutes of 32 drives that each change 60 times a second is 8 MiB, and 25 expanded.
MAX_FILE_BYTES = 24 * 1024 * 1024
MAX_EXPANDED_BYTES = 48 * 1024 * 1024
_MAX_HEADER_BYTES = 4 * 1024 * 1024
_COMPRESSION_LEVEL = 1  # zlib's default saves a tenth of the size, in over three times the time
_LENGTH = struct.Struct("<I")


class ReplayError(ValueError):
    """Bytes that are not a replay or a ghost that this version can play. It names the cause."""


class BrokenFileError(ReplayError):
    """A file that is cut short or fails its checksum, which no version could read."""


@dataclass(frozen=True)
class Envelope:
    """One kind of file: what errors call it, its first four bytes, and its format version."""

    noun: str
    magic: bytes
    format: int

    def seal(self, header: dict[str, Any], body: bytes) -> bytes:
        """Dataclasses in the header are written as objects."""
        text = json.dumps(header, separators=(",", ":"), default=_as_object).encode()
        contents = zlib.compress(_LENGTH.pack(len(text)) + text + body, _COMPRESSION_LEVEL)
        return self.magic + bytes([self.format]) + contents

    def open(self, data: bytes) -> tuple[dict[str, Any], bytes]:
        contents = self._decompress(self._after_prefix(data))
        try:
            end = _LENGTH.size + _LENGTH.unpack_from(contents)[0]
            header = json.loads(contents[_LENGTH.size : min(end, _MAX_HEADER_BYTES)])
        except (ValueError, RecursionError, struct.error) as error:
            raise self.damaged(f"its header cannot be read ({error})") from None
        if not isinstance(header, dict):
            raise self.damaged("its header is not an object")
        return header, contents[end:]

    def damaged(self, cause: object, kind: type[ReplayError] = ReplayError) -> ReplayError:
        missing = " is missing" if isinstance(cause, KeyError) else ""
        return kind(f"the {self.noun} is damaged: {cause}{missing}")

    def _after_prefix(self, data: bytes) -> bytes:
        start = len(self.magic) + 1
        if len(data) > MAX_FILE_BYTES:
            raise ReplayError(
                f"the {self.noun} is over {MAX_FILE_BYTES >> 20} MiB, the most allowed"
            )
        if not data or not self.magic.startswith(data[: len(self.magic)]):
            raise ReplayError(f"this is not a {self.noun}: it must begin {self.magic.decode()}")
        if len(data) >= start and data[start - 1] != self.format:
            raise ReplayError(
                f"the {self.noun} is in format {data[start - 1]}; this version reads {self.format}"
            )
        return data[start:]

    def _decompress(self, compressed: bytes) -> bytes:
        stream = zlib.decompressobj()
        try:
            contents = stream.decompress(compressed, MAX_EXPANDED_BYTES + 1)
        except zlib.error as error:
            raise self.damaged(f"it does not decompress ({error})", BrokenFileError) from None
        if len(contents) > MAX_EXPANDED_BYTES:
            raise ReplayError(
                f"the {self.noun} expands to over {MAX_EXPANDED_BYTES >> 20} MiB, the most allowed"
            )
        if not stream.eof:
            raise BrokenFileError(f"the {self.noun} is cut short")
        if stream.unused_data:
            raise self.damaged(f"{len(stream.unused_data)} bytes follow its end", BrokenFileError)
        return contents


def _as_object(value: Any) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(value)}
