"""The dump: one machine's traces, for another to compare with its own. It is a zip archive.

    dump.json      the format, the physics version, the machine, and the scenarios' names
    NAME.json      a scenario's fields, its setup, and how many values each of its frames has
    NAME.frames    those frames, as `_pack` describes

A scenario is written and read by itself, so only one is ever in memory.
"""

import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Annotated, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import BaseModel, Field, ValidationError

from racing_core.pins.trace import VALUE, Kind, Trace
from racing_core.race.saving import PHYSICS

FORMAT = 1
MAX_FILE_BYTES = 128 * 1024 * 1024
MAX_FRAMES_BYTES = 64 * 1024 * 1024  # of one scenario, expanded; the largest has 19 MiB
MAX_JSON_BYTES = 2 * 1024 * 1024
_MANIFEST = "dump.json"
_ZIP_START = b"PK\x03\x04"
_REMEDY = "make one with `tabletop-turbo determinism --dump FILE`"

_Model = TypeVar("_Model", bound=BaseModel)


class DumpError(ValueError):
    """A dump that cannot be read or written. It names the file and the cause."""


class _Versioned(BaseModel):
    """What the manifest of every format has."""

    format: int


class _Manifest(_Versioned):
    """What a dump says of itself."""

    physics: int
    machine: dict[str, str]
    scenarios: list[str]


class _TraceHeader(BaseModel):
    """All of a trace but its values."""

    fields: dict[str, Kind]
    setup: dict[str, str]
    counts: list[Annotated[int, Field(ge=1)]] = Field(min_length=1)


class DumpWriter:
    """Adds traces to a dump. Get one from `writing_dump`."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self.scenarios: list[str] = []

    def add(self, name: str, trace: Trace) -> None:
        counts = [len(frame) // 8 for frame in trace.frames]
        header = _TraceHeader(fields=trace.fields, setup=trace.setup, counts=counts)
        self._archive.writestr(f"{name}.json", header.model_dump_json())
        self._archive.writestr(f"{name}.frames", _pack(trace.frames))
        self.scenarios.append(name)


@contextmanager
def writing_dump(file: Path, machine: Mapping[str, str]) -> Iterator[DumpWriter]:
    """The file is replaced only once the dump is whole. Its folder is made if need be."""
    unfinished = Path(f"{file}.{os.getpid()}.partial")
    try:
        if file.exists() and not file.is_file():
            raise DumpError(f"cannot write {file}: it is not a file")
        file.parent.mkdir(parents=True, exist_ok=True)
        with ZipFile(unfinished, "w", ZIP_DEFLATED) as archive:
            writer = DumpWriter(archive)
            yield writer
            manifest = _Manifest(
                format=FORMAT, physics=PHYSICS, machine=dict(machine), scenarios=writer.scenarios
            )
            archive.writestr(_MANIFEST, manifest.model_dump_json())
        unfinished.replace(file)
    except OSError as error:
        raise DumpError(f"cannot write {file}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            unfinished.unlink()


class DumpReader:
    """Reads a dump that anyone may have written. Get one from `reading_dump`."""

    def __init__(self, file: Path, archive: ZipFile) -> None:
        self.file = file
        self._archive = archive
        if _MANIFEST not in archive.namelist():
            raise DumpError(f"{file} is an archive, but not a dump; if it holds one, unpack it")
        if (found := self._read_json(_MANIFEST, _Versioned).format) != FORMAT:
            raise DumpError(f"{file} is a dump in format {found}; this version reads {FORMAT}")
        manifest = self._read_json(_MANIFEST, _Manifest)
        if manifest.physics != PHYSICS:
            raise DumpError(
                f"{file} is from physics {manifest.physics} and this is {PHYSICS}, so their races "
                "are not meant to agree; install the same release on both machines"
            )
        self.machine = manifest.machine
        self.scenarios = manifest.scenarios

    def trace(self, name: str) -> Trace:
        header = self._read_json(f"{name}.json", _TraceHeader)
        packed = self._read(f"{name}.frames", MAX_FRAMES_BYTES)
        if len(packed) != len(header.counts) * max(header.counts) * VALUE.size:
            raise self._damaged(f"{name}.frames is not of the size that {name}.json gives")
        return Trace(header.fields, header.setup, frames=_unpack(packed, header.counts))

    def _read_json(self, member: str, model: type[_Model]) -> _Model:
        try:
            return model.model_validate_json(self._read(member, MAX_JSON_BYTES))
        except ValidationError as error:
            finding = error.errors()[0]
            place = ".".join(map(str, (member, *finding["loc"])))
            raise self._damaged(f"{place}: {finding['msg']}") from None

    def _read(self, member: str, most_bytes: int) -> bytes:
        """Whole, so that its checksum is checked, and damage is never taken for a difference."""
        if member not in self._archive.namelist():
            raise self._damaged(f"it has no {member}")
        entry = self._archive.getinfo(member)
        if entry.file_size > most_bytes:
            raise self._damaged(
                f"{member} expands to over {most_bytes >> 20} MiB, the most allowed"
            )
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others expand with no limit
            raise self._damaged(f"{member} is not compressed with deflate")
        try:
            with self._archive.open(entry) as stream:
                return stream.read(entry.file_size + 1)
        except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
            raise self._damaged(f"{member} cannot be read ({error})") from None

    def _damaged(self, cause: str) -> DumpError:
        return DumpError(f"{self.file} is damaged: {cause}")


@contextmanager
def reading_dump(file: Path) -> Iterator[DumpReader]:
    """Raises DumpError unless it is a dump of this format and this physics version."""
    with _open_archive(file) as archive:
        yield DumpReader(file, archive)


def _open_archive(file: Path) -> ZipFile:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise DumpError(f"{file} is over {MAX_FILE_BYTES >> 20} MiB, the most for a dump")
        if not file.is_file():
            raise DumpError(f"{file} is not a file")
        with file.open("rb") as stream:
            if stream.read(len(_ZIP_START)) != _ZIP_START:
                raise DumpError(f"{file} is not a dump; {_REMEDY}")
        return ZipFile(file)
    except OSError as error:
        raise DumpError(f"cannot read {file}: {error.strerror}") from None
    except (BadZipFile, NotImplementedError, UnicodeDecodeError):
        raise DumpError(f"{file} is cut short or damaged; copy it again, as binary") from None


def _pack(frames: list[bytes]) -> bytes:
    """Arranges frames so that they compress to about half of what they would.

    Each is taken as one little-endian integer as wide as the widest, and replaced by its second
    difference, which is small for whatever moves smoothly. Then 0x80 is added to every byte, so
    that a negative difference does not borrow from the next value. Last, the bytes are written by
    column: every frame's first, then every frame's second.
    """
    width = max(map(len, frames))
    bias, mask = _bias_and_mask(width)
    numbers = [int.from_bytes(frame, "little") for frame in frames]
    for _ in range(2):
        numbers = [after - before for before, after in pairwise([0, *numbers])]
    rows = b"".join(((number + bias) & mask).to_bytes(width, "little") for number in numbers)
    return b"".join(rows[column::width] for column in range(width))


def _unpack(packed: bytes, counts: list[int]) -> list[bytes]:
    ticks, width = len(counts), max(counts) * VALUE.size
    bias, mask = _bias_and_mask(width)
    differences = (int.from_bytes(packed[tick::ticks], "little") - bias for tick in range(ticks))
    return [
        (number & mask).to_bytes(width, "little")[: count * VALUE.size]
        for number, count in zip(accumulate(accumulate(differences)), counts, strict=True)
    ]


def _bias_and_mask(width: int) -> tuple[int, int]:
    return int.from_bytes(b"\x80" * width, "little"), (1 << 8 * width) - 1
