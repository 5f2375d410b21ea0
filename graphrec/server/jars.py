"""Neo4j's own jars, checked against the SHA-256 sums in releases/ and cached once per user."""

import logging
import os
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_cache_path
lazy from jgo.maven import MavenContext
lazy from requests import RequestException

from graphrec.errors import DatabaseError, InputError

RELEASE = "2026.10.2"
OLDEST_RELEASE = "5.26.30"
"""The oldest that graphrec supports. Tests and benchmarks start it."""
_RELEASES = Path(__file__).with_name("releases")
log = logging.getLogger(__name__)
logging.getLogger("jgo").addHandler(logging.NullHandler())  # its warnings quote the mirror's address, password and all


def fetch_jars(release: str) -> Path:
    """The folder with a release's jars. Those that are missing or damaged are downloaded first."""
    folder = Path(os.environ.get("GRAPHREC_JARS") or user_cache_path("graphrec", appauthor=False) / "jars") / release
    folder = folder.expanduser().absolute()
    sums = _sums(release)
    if not _missing(folder, sums):
        return folder
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "download.lock"), TemporaryDirectory(dir=folder) as aside:
        if missing := _missing(folder, sums):
            log.info("Downloading Neo4j %s (%d files) to %s. This happens once.", release, len(missing), folder)
        pool = ThreadPoolExecutor(8)
        try:
            list(pool.map(lambda jar: _download(jar, sums[jar], Path(aside), folder), missing))
        finally:
            pool.shutdown(cancel_futures=True)
    return folder


def _sums(release: str) -> dict[str, str]:
    """The sum of each jar, by its Maven coordinates group:artifact:version[:classifier]."""
    lists = {path.stem: path for path in _RELEASES.glob("*.txt")}
    if release not in lists:
        raise InputError(f"The Neo4j release must be one of {', '.join(sorted(lists))}, not {release!r}.")
    return dict(line.split() for line in lists[release].read_text(encoding="ascii").splitlines())


def _path(folder: Path, jar: str) -> Path:
    return folder / f"{jar.replace(':', '-')}.jar"


def _intact(path: Path, expected: str) -> bool:
    return path.is_file() and sha256(path.read_bytes()).hexdigest() == expected


def _missing(folder: Path, sums: dict[str, str]) -> list[str]:
    return [jar for jar, expected in sums.items() if not _intact(_path(folder, jar), expected)]


def _download(jar: str, expected: str, aside: Path, folder: Path) -> None:
    mirror = os.environ.get("GRAPHREC_MAVEN_MIRROR", "").rstrip("/")
    maven = MavenContext(repo_cache=aside, remote_repos={"mirror": mirror} if mirror else None, timeout=30)
    group, artifact, version, classifier, *_ = *jar.split(":"), ""
    try:
        path = maven.project(group, artifact).at_version(version).artifact(classifier=classifier).resolve()
    except (RuntimeError, RequestException) as error:  # their text may hold the mirror's password
        raise DatabaseError(
            f"Cannot download {jar} ({type(error).__name__}). Check the network or set GRAPHREC_MAVEN_MIRROR, "
            "then run the command again."
        ) from None
    if not _intact(path, expected):
        raise DatabaseError(
            f"The download of {jar} has the wrong SHA-256 sum and was discarded. Run the command again, "
            "or set GRAPHREC_MAVEN_MIRROR to another repository."
        )
    path.replace(_path(folder, jar))
