"""Files on disk, in archives and under compression."""

import bz2
import gzip
import io
import logging
import lzma
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from compression import zstd
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from charset_normalizer import from_bytes

from graphrec.errors import InputError
from graphrec.ingest import limits
from graphrec.ingest.contract import File

DAMAGE = (
    *(EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error, zstd.ZstdError),
    *(tarfile.TarError, zipfile.BadZipFile, UnicodeError),
)
"""What a cut or damaged file raises."""
UNDECODED = re.compile("[\udc80-\udcff]")
WRONG_ENCODING = "holds bytes that are not text in the file's encoding. If that is not UTF-8, name it with --encoding"

_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d(?:1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
    rb"\x28\xb5\x2f\xfd": zstd.open,
}
_NARROW = ["utf_8", "utf_16", "cp1252"]
_WIDE = ["utf_32", "utf_16", "utf_16_le", "utf_16_be"]
"""In order of preference. Short UTF-8 text often looks no less likely as cp1252."""
_NOT_WESTERN = rb"[\x80-\xff]{5}|\xc3[\x80-\xbf]|\xe2\x80"
"""Words of another script, or UTF-8 around a bad byte. Either would decode as cp1252, into nonsense."""


@dataclass
class Allowance:
    """How many more bytes may be unpacked from one file on disk."""

    path: str
    left: int

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise InputError(
                f"{self.path} unpacks to more than 200 times its size and more than 256 MB, which is the limit. "
                "If it is genuine, unpack it and import the result."
            )


class _Unpacking(io.RawIOBase):
    def __init__(self, file: File, unpack: Callable[[IO[bytes]], IO[bytes]], allowance: Allowance) -> None:
        self._packed = file.open()
        self._stream, self._allowance = unpack(self._packed), allowance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        self._allowance.spend(len(data))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._packed.close()
        super().close()


def on_disk(path: Path) -> File:
    return File(str(path), path.name.lower(), lambda: path.open("rb"))


def head(file: File, size: int = 512) -> bytes:
    with file.open() as stream:
        return stream.read(size)


def decompressed(file: File, allowance: Allowance) -> File | None:
    """What is inside, if the file is compressed. Its first bytes tell, whatever it is called."""
    start = head(file)
    for signature, unpack in _COMPRESSIONS.items():
        if re.match(signature, start):
            name = re.sub(r"\.(?:gz|gzip|bz2|xz|zst|zstd)$", "", file.name)
            return _counted(replace(file, name=name), unpack, allowance)
    return None


@contextmanager
def members(file: File, allowance: Allowance) -> Iterator[dict[str, File] | None]:
    """The files in a zip or tar archive, by their path in it. Nothing is unpacked to a name that the archive chose."""
    start = head(file)
    with ExitStack() as stack:
        openers: dict[str, Callable[[], Any]]
        if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            packed = stack.enter_context(zipfile.ZipFile(stack.enter_context(seekable(file))))
            if any(entry.flag_bits & 1 for entry in packed.infolist()):
                raise InputError(f"{file.path} is protected by a password. Unpack it and import the folder.")
            openers = {entry.filename: partial(packed.open, entry) for entry in packed.infolist() if not entry.is_dir()}
        elif start[257:262] == b"ustar" and b"\0" in start[:257]:
            tar = stack.enter_context(tarfile.open(fileobj=stack.enter_context(seekable(file)), mode="r:"))
            openers = {entry.name: partial(tar.extractfile, entry) for entry in tar if entry.isfile()}
        else:
            yield None
            return
        paths = {PurePosixPath(name.replace("\\", "/")): opener for name, opener in openers.items()}
        yield {
            str(path): _counted(File(f"{file.path}/{path}", path.name.lower(), opener), lambda same: same, allowance)
            for path, opener in paths.items()
        }


def _counted(file: File, unpack: Callable[[IO[bytes]], IO[bytes]], allowance: Allowance) -> File:
    return replace(file, open=lambda: io.BufferedReader(_Unpacking(file, unpack, allowance), 1 << 16))


@contextmanager
def seekable(file: File) -> Iterator[IO[bytes]]:
    with file.open() as stream:
        if stream.seekable():
            yield stream
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(stream, copy)
            copy.seek(0)
            yield copy


def open_text(file: File, encoding: str | None) -> IO[str]:
    """Bytes that do not decode stay in the text, where UNDECODED finds them, so only their records are rejected."""
    if encoding is None:
        with file.open() as stream:
            sample = stream.read(1 << 20)
            sample += stream.readline(1 << 20) if b"\0" not in sample else b""
        likely = _WIDE if sample.count(0) > len(sample) // 50 else _NARROW
        matches = from_bytes(sample, cp_isolation=likely, threshold=1e9, preemptive_behaviour=False)
        encoding = min((match.encoding for match in matches), key=likely.index, default="utf_8")
        if encoding == "cp1252" and re.search(_NOT_WESTERN, sample):
            raise InputError(f"{file.path} is not clean UTF-8. Name its encoding, as in --encoding cp1251 or utf-8.")
        if encoding == "cp1252":
            message = "%s is not UTF-8, so it is read as cp1252. If that is wrong, import it again with --encoding."
            logging.getLogger("graphrec").warning(message, file.path)
    return io.TextIOWrapper(file.open(), encoding, errors="surrogateescape", newline=None)


def allowance_for(path: Path) -> Allowance:
    return Allowance(str(path), limits.unpacked_bytes(path.stat().st_size))
