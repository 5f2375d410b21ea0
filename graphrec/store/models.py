"""Fitted models in Neo4j, as plain arrays."""

import io
from hashlib import sha256

import numpy as np

from graphrec.arrays import Model
from graphrec.store.database import Database, Transaction

_PART_BYTES = 4 << 20


def save_model(db: Database, name: str, version: int, model: Model) -> bool:
    """Store a model in place of the last of that name, unless they are equal. Says whether it wrote."""
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **model)
    data = buffer.getvalue()
    fingerprint = digest(model)
    if model_digest(db, name, version) == fingerprint:
        return False
    starts = range(0, len(data), _PART_BYTES)
    for part, start in enumerate(starts):
        db.change("models/write_part", name=name, digest=fingerprint, part=part, data=data[start : start + _PART_BYTES])
    db.change("models/publish", name=name, version=version, digest=fingerprint)
    return True


def model_digest(db: Database, name: str, version: int) -> str | None:
    """A cheap fingerprint of the stored model, for callers that keep a copy. None if there is no such model."""
    rows = db.rows("models/digest", name=name, version=version)
    return str(rows[0]["digest"]) if rows else None


def load_model(db: Database, name: str, version: int) -> Model | None:
    """The stored model, or None if there is none or other code wrote it."""

    def read(tx: Transaction) -> bytes:
        return b"".join(row["data"] for row in tx.rows("models/read", name=name, version=version))

    data = db.read(read)
    return dict(np.load(io.BytesIO(data), allow_pickle=False)) if data else None


def delete_model(db: Database, name: str) -> None:
    db.change("models/delete", name=name)


def digest(model: Model) -> str:
    total = sha256()
    for name, array in sorted(model.items()):
        total.update(f"{name} {array.dtype} {array.shape}".encode())
        total.update(np.ascontiguousarray(array).tobytes())
    return total.hexdigest()
