"""The state of the local server."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ServerStatus:
    """Where a local server is. All but `folder` is None while it is stopped."""

    running: bool
    folder: str
    uri: str | None = None
    username: str | None = None
    browser: str | None = None
    password_file: str | None = None
    version: str | None = None
    pid: int | None = None
