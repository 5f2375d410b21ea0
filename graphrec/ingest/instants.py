"""The times by which readers tell the newer of two versions."""

from datetime import UTC, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def milliseconds(iso: object) -> int | None:
    """An ISO 8601 time since 1970, or None for anything else."""
    try:
        time = datetime.fromisoformat(str(iso))
    except ValueError:
        return None
    return (time.replace(tzinfo=time.tzinfo or UTC) - _EPOCH) // timedelta(milliseconds=1)
