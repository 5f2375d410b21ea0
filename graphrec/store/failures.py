"""The driver's errors as one line with a next step."""

from collections.abc import Iterator
from contextlib import contextmanager

from neo4j.exceptions import ConfigurationError, DriverError, Neo4jError, UnsupportedServerProduct

from graphrec.errors import DatabaseError, InputError

TOO_OLD = "is too old. graphrec needs Neo4j 5.26 or later: upgrade it, or unset NEO4J_URI to use the local server."

_REFUSALS = {
    ("Unauthorized", "AuthenticationRateLimit", "TokenExpired"): (
        "refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD."
    ),
    ("CredentialsExpired",): "wants a new password for this user. Set one in Neo4j Browser, then in NEO4J_PASSWORD.",
    ("DatabaseNotFound",): "has no database of that name. Correct NEO4J_DATABASE, or unset it to use the default.",
    ("NotALeader", "ReadOnly"): "takes no writes. Use a neo4j:// URI for a cluster, and a database that is writable.",
    ("Forbidden",): "denies this user a right that the command needs. Grant it, or use another user. {message}",
    ("OutOfMemory", "MemoryLimit"): (
        "ran out of memory. Give it a larger heap (GRAPHREC_HEAP for the local server) and run the command again."
    ),
    ("TransactionLogError", "TransactionCommitFailed", "No space left", "critical error"): (
        "cannot write. Its disk is probably full: free some space, restart it and run the command again."
    ),
    ("DatabaseUnavailable", "Terminated"): "is not taking work now. Run the command again when it is. {message}",
}
"""What to say, by words in an error's code or text. The first match counts."""


@contextmanager
def explained(address: str) -> Iterator[None]:
    try:
        yield
    except Neo4jError as error:
        raise DatabaseError(f"Neo4j at {address} {_refusal(error)}") from error
    except (ConfigurationError, UnsupportedServerProduct) as error:  # its protocol lacks what a session asks for
        raise DatabaseError(f"Neo4j at {address} {TOO_OLD}") from error
    except DriverError as error:
        raise DatabaseError(f"Cannot reach Neo4j at {address}. {_way_in(error)}") from error
    except (UnicodeEncodeError, OverflowError) as error:
        raise InputError(f"Neo4j cannot take a value that was given: {error}. Correct it.") from error


def _refusal(error: Neo4jError) -> str:
    message = " ".join(str(error.message).split())[:400]
    # A client error's text can quote the user's data, so only its code is trusted.
    evidence = error.code if ".ClientError." in error.code else f"{error.code} {message}"
    advice = (text for signs, text in _REFUSALS.items() if any(sign in evidence for sign in signs))
    return next(advice, "reports: {message}").format(message=message)


def _way_in(error: DriverError) -> str:
    causes = f"{error} {error.__cause__}"
    if "looks like HTTP" in causes:
        return "That is its HTTP port. Put its Bolt port, usually 7687, in NEO4J_URI."
    if "SSL" in causes or "encrypted" in causes:
        return "The encrypted connection failed. Use bolt:// without TLS, or bolt+ssc:// for a self-signed certificate."
    return "Start it or correct NEO4J_URI, then run the command again."
