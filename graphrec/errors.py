"""The errors that graphrec raises. Each message says what was wrong and what to do next."""


class GraphRecError(Exception):
    """The root of all graphrec's errors."""


class InputError(GraphRecError, ValueError):
    """A file, option or argument cannot be used."""


class UnknownUserError(InputError):
    """No single account has that id or handle."""


class DatabaseError(GraphRecError):
    """Neo4j cannot be started, reached or used."""


class BusyError(DatabaseError):
    """Another run holds the lock that this one needs."""


class NotReadyError(GraphRecError):
    """An earlier step, such as an import or a refresh, has not been run."""
