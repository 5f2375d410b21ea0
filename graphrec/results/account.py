"""An account as results name it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Account:
    id: str
    handle: str | None = None
    name: str | None = None

    def __str__(self) -> str:
        return f"@{self.handle}" if self.handle else self.id
