"""What an import did."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rejected:
    file: str
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.reason}"


@dataclass(frozen=True)
class FileRead:
    path: str
    format: str
    rows: int
    rejected: int


@dataclass(frozen=True)
class TableChange:
    """`read` counts the table's distinct rows. Accounts that other tables only name count as added users too."""

    table: str
    read: int = 0
    added: int = 0
    changed: int = 0
    removed: int = 0


@dataclass(frozen=True)
class ImportReport:
    source: str
    dry_run: bool
    files: tuple[FileRead, ...]
    tables: tuple[TableChange, ...]
    rejected: int
    first_rejected: tuple[Rejected, ...]
    rejects_file: str | None
    refused: tuple[str, ...]
    """Why each file of a folder or archive that looks like data was not read."""
    notes: tuple[str, ...]

    @property
    def complete(self) -> bool:
        """Whether every record and file could be used."""
        return not self.rejected and not self.refused

    @property
    def changed(self) -> bool:
        return any(table.added or table.changed or table.removed for table in self.tables)

    def __getitem__(self, table: str) -> TableChange:
        return next((change for change in self.tables if change.table == table), TableChange(table))
