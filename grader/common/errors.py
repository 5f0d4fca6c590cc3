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
        return f"""Other people's code cannot be confined here: {self.args[0]}. You can:
  - use Docker. In the ML Kata checkout, run
        docker build -t mlkata .
    and then, in the folder that holds the submissions,
        docker run --rm --network none -v "${{PWD}}:/class" mlkata grade SUBMISSIONS
  - on Windows, run the grader inside WSL 2
  - if you trust every file, add --no-sandbox, which keeps a separate process and the time limit"""
