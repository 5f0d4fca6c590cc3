"""The ways a command stops with a message instead of a traceback."""


class KataError(Exception):
    """The work could not be done: a broken suite, a full disk. Never a student's zero."""

    exit_status = 1


class UsageError(KataError):
    """The call, or a file that it names, is wrong. The message says how to put it right."""

    exit_status = 2


class Refused(Exception):
    """A file is past a limit or cannot be read. The message goes on from its name."""


class CannotConfine(UsageError):
    """This system cannot keep other people's code from doing harm."""

    def __str__(self) -> str:
        return (
            f"Other people's code cannot be confined here, so nothing was graded: {self.args[0]}\n"
            "If you trust every file, --no-sandbox keeps only a separate process and the limits."
        )
