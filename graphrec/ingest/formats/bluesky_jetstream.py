"""Bluesky's Jetstream: one event a line, bare or wrapped in `payload`."""

from collections.abc import Iterator

from graphrec.ingest.contract import Context, Record, Row
from graphrec.ingest.instants import milliseconds
from graphrec.ingest.platforms import bluesky

NAME = "Bluesky Jetstream"


def recognises(record: Record) -> bool:
    event = _event(record)
    return ("did" in event and "time_us" in event) or str(event.get("$type")).startswith("network.bsky.jetstream.")


def read(record: Record, context: Context) -> Iterator[Row]:
    event = _event(record)
    kind = event.get("kind") or event["$type"].rpartition("#")[2]
    seen = int(event["time_us"]) // 1000 if "time_us" in event else milliseconds(event.get("time"))
    if kind == "commit":
        commit = event.get("commit") or event
        uri = f"at://{event['did']}/{commit['collection']}/{commit['rkey']}"
        if commit["operation"] != "delete":
            yield from bluesky.rows(uri, commit["record"], seen)
        elif table := bluesky.TABLES.get(commit["collection"]):
            yield "deletions", {"id": uri, "kind": table}
    elif kind == "identity" and (handle := (event.get("identity") or {}).get("handle")):
        yield bluesky.profile({"did": event["did"], "handle": handle}, seen)
    elif kind == "account" and event["account"].get("status") == "deleted":
        yield "deletions", {"id": event["did"], "kind": "users"}
    elif kind == "account":
        # Deactivation and suspension can be undone, so the account stays and is only not suggested.
        yield "users", {"id": event["did"], "discoverable": event["account"]["active"], "revision": seen}


def _event(record: Record) -> Record:
    payload = record.get("payload")
    return payload if isinstance(payload, dict) else record
