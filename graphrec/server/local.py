"""Starting and stopping the Neo4j that lives in one folder."""

import json
import logging
import os
import re
import secrets
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from filelock import FileLock
from platformdirs import user_data_path

from graphrec.errors import DatabaseError
from graphrec.results.server import ServerStatus
from graphrec.server import settings
from graphrec.server.jars import RELEASE, fetch_jars

USERNAME = "neo4j"
_PATIENCE = 600
"""Seconds to wait for a start or a stop. Recovery and the last checkpoint of a large store take minutes."""
_EXIT_PATIENCE = 10
log = logging.getLogger(__name__)


def graphrec_home() -> Path:
    home = os.environ.get("GRAPHREC_HOME") or user_data_path("graphrec", appauthor=False)
    return Path(home).expanduser().resolve()


@dataclass(frozen=True)
class LocalServer:
    """A server that outlives the process that started it. Several processes may start or stop it at once."""

    folder: Path = field(default_factory=lambda: graphrec_home() / "server")
    usual_ports: tuple[int, int] | None = (7687, 7474)
    """Bolt and HTTP. Where they are taken the server gets those of its last run, or any."""
    release: str = RELEASE
    heap: str | None = field(default_factory=lambda: settings.memory("GRAPHREC_HEAP"))
    page_cache: str | None = field(default_factory=lambda: settings.memory("GRAPHREC_PAGECACHE"))
    java_options: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "folder", self.folder.resolve())  # the server's process is recognised by it

    @classmethod
    def for_demo(cls) -> LocalServer:
        return cls(graphrec_home() / "demo", usual_ports=(7688, 7475), heap="768m", page_cache="128m")

    @property
    def password_file(self) -> Path:
        return self.folder / "password"

    @property
    def auth(self) -> tuple[str, str]:
        if not self.password_file.exists():
            raise DatabaseError("The local server has no password yet. `graphrec db start` gives it one.")
        return USERNAME, self.password_file.read_text(encoding="utf-8").strip()

    def status(self) -> ServerStatus:
        if not (process := self.process()):
            return ServerStatus(running=False, folder=str(self.folder))
        state = self._state()
        return ServerStatus(
            running=True,
            folder=str(self.folder),
            uri=f"bolt://{settings.HOST}:{state['bolt']}",
            username=USERNAME,
            browser=f"http://{settings.HOST}:{state['http']}/browser/",
            password_file=str(self.password_file),
            version=self._running_release(process),
            pid=process.pid,
        )

    def process(self) -> psutil.Process | None:
        """The server's process. After a reboot the recorded id may be another program's."""
        with suppress(KeyError, psutil.Error):
            process = psutil.Process(self._state()["pid"])
            if f"--home-dir={self.folder}" in process.cmdline():
                return process
        return None

    def start(self, bolt_port: int | None = None, http_port: int | None = None) -> ServerStatus:
        """Start the server unless it runs, and wait until it takes queries. Ports that are given are insisted on."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self.folder / "start.lock"):
            if not (self.process() and self._came_up()):
                self._launch(bolt_port, http_port)
            state = self._state()
            if bolt_port not in (None, state["bolt"]) or http_port not in (None, state["http"]):
                raise DatabaseError("The local server already runs on other ports. Run `graphrec db stop` first.")
            return self.status()

    def stop(self) -> bool:
        """Stop the server and wait until it has saved its data. Says whether it was running."""
        if not self.folder.exists():
            return False
        with FileLock(self.folder / "start.lock"):
            if not (process := self.process()):
                return False
            with suppress(psutil.NoSuchProcess):
                process.terminate()
            deadline = time.monotonic() + _PATIENCE
            while self.process():
                if time.monotonic() > deadline:
                    raise DatabaseError(f"Neo4j (process {process.pid}) is still stopping. See {self._log}.")
                time.sleep(0.05)
            self._await_exit()
            return True

    def _running_release(self, process: psutil.Process) -> str:
        """A server keeps running when graphrec is upgraded. The folder of its jars names its release."""
        with suppress(psutil.Error, ValueError):
            words = process.cmdline()
            return Path(words[words.index("-cp") + 1].partition(os.pathsep)[0]).parent.name
        return self.release

    def _await_exit(self) -> None:
        """An ending process loses its command line before its ports and locks, and a container may never reap it."""
        deadline = time.monotonic() + _EXIT_PATIENCE
        with suppress(KeyError, psutil.Error):
            process = psutil.Process(self._state()["pid"])
            while time.monotonic() < deadline and (
                process.num_threads() > 1 if process.status() == psutil.STATUS_ZOMBIE else not process.cmdline()
            ):
                time.sleep(0.02)

    @property
    def _log(self) -> Path:
        return self.folder / "console.log"

    def _state(self) -> dict[str, int]:
        with suppress(FileNotFoundError, ValueError):
            return dict(json.loads((self.folder / "state.json").read_bytes()))
        return {}

    def _launch(self, bolt_port: int | None, http_port: int | None) -> None:
        self._await_exit()
        java = [settings.java(), *self.java_options]
        java += [
            "-cp",
            os.pathsep.join(str(jars / "*") for jars in (fetch_jars(self.release), self.folder / "plugins")),
        ]
        arguments = settings.java_arguments(self.release, self.heap)
        arguments += [f"--home-dir={self.folder}", f"--config-dir={self.folder / 'conf'}", "--console-mode"]
        last = self._state()
        usual = self.usual_ports or (0, 0)
        for wishes in zip(usual, (last.get("bolt"), last.get("http")), strict=True), ((), ()):
            bolt, http = settings.free_ports(
                *(
                    [given] if given else [*filter(None, ports), 0]
                    for given, ports in zip((bolt_port, http_port), wishes, strict=True)
                )
            )
            settings.write_configuration(self.folder / "conf", self.release, bolt, http, self.page_cache)
            log.info("Starting Neo4j %s in %s", self.release, self.folder)
            self._set_password(java)
            self._spawn([*java, *arguments], bolt, http)
            if self._came_up():
                return
            if "already in use" not in self._output():  # else another program took a port while Java started
                break
        raise self._failure()

    def _set_password(self, java: list[str]) -> None:
        """Give a new server a random password. It travels in a file, where `ps` does not show it."""
        if self.password_file.exists():
            return
        if (self.folder / "data" / "databases" / "system").exists():
            raise DatabaseError(f"{self.password_file} is gone. Write the local server's password into it again.")
        password = secrets.token_hex(16)
        draft = self.folder / "password.new"
        draft.touch(mode=0o600)
        draft.write_text(f"org.neo4j.cli.AdminTool dbms set-initial-password {password}", encoding="ascii")
        with self._log.open("wb") as output:
            done = subprocess.run(
                [*java, "-XX:TieredStopAtLevel=1", f"@{draft}"],
                env=os.environ | {"NEO4J_HOME": str(self.folder), "NEO4J_CONF": str(self.folder / "conf")},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        if done.returncode:
            raise self._failure()
        draft.write_text(f"{password}\n", encoding="ascii")
        draft.replace(self.password_file)

    def _spawn(self, command: list[str], bolt: int, http: int) -> None:
        with self._log.open("wb") as output, (self.folder / "state.json").open("w", encoding="ascii") as state:
            process = subprocess.Popen(
                command, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
            )
            try:
                json.dump({"pid": process.pid, "bolt": bolt, "http": http}, state)
                state.flush()
            except BaseException:  # nothing could find or stop a server that is not on record
                process.kill()
                raise
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.5)  # Java's launcher may replace itself, and for that moment has no command line

    def _came_up(self) -> bool:
        deadline = time.monotonic() + _PATIENCE
        while self.process():
            if re.search(r"INFO +Started\.", self._output()):
                return True
            if time.monotonic() > deadline:
                raise DatabaseError(f"Neo4j is still starting. Try again later, or see {self._log}.")
            time.sleep(0.1)
        return False

    def _output(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def _failure(self) -> DatabaseError:
        lines = [line.strip() for line in self._output().splitlines() if line.strip()]
        causes = [line.removeprefix("Caused by: ") for line in lines if line.startswith("Caused by: ")][::-1]
        causes += [line for line in lines if re.search("error|exception|invalid|unrecognized", line, re.IGNORECASE)]
        cause = next(iter(causes + lines), "it gave no reason, which a full disk can cause")[:300].rstrip(".")
        return DatabaseError(f"Neo4j did not start: {cause}. See {self._log}, put that right and try again.")
