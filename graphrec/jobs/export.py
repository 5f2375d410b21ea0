"""Writing stored results to a file."""

from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from graphrec.errors import InputError, NotReadyError
from graphrec.explore.writers import ACCOUNT_COLUMNS, write_csv, write_graphml
from graphrec.results.explore import Export, export_kinds
from graphrec.store.database import Database
from graphrec.store.exports import account_ids, read_table

_ENDINGS = ".csv", ".parquet", ".graphml"


def export(db: Database, kind: str, path: Path) -> Export:
    """The file appears whole or not at all, so a failed run leaves the last export as it was."""
    ending = path.suffix.lower()
    if kind not in export_kinds():
        raise InputError(f"The kind must be one of {', '.join(export_kinds())}, not {kind!r}.")
    if ending not in _ENDINGS:
        raise InputError(f"The file's ending chooses the format: {', '.join(_ENDINGS)}. Rename {path.name!r}.")
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"The export cannot be written to {path}. Name a file in a folder that exists.")
    table = read_table(db, f"export/{kind}", account_ids(db))
    if table.is_empty():
        raise NotReadyError(
            f"No {kind} are stored, so nothing was written. Compute them first, as `graphrec refresh` does."
        )
    with TemporaryDirectory(prefix=".graphrec-", dir=path.parent) as folder:
        draft = Path(folder) / path.name
        with draft.open("wb") as file:
            if ending == ".csv":
                write_csv(table, file)
            elif ending == ".parquet":
                table.write_parquet(file)
            else:
                write_graphml(table, _accounts(db, table), file)
        draft.replace(path)
    return Export(kind, str(path), table.height)


def _accounts(db: Database, table: pl.DataFrame) -> pl.DataFrame:
    ids = [table[end] for end in table.columns[:2] if end in ACCOUNT_COLUMNS]
    wanted = pl.concat([pl.Series(dtype=pl.String), *ids]).unique()
    return read_table(db, "communities/accounts", wanted).drop("discoverable")
