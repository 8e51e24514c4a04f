"""What can go wrong. Every message is one line."""


class OskaError(Exception):
    """The base of every error that pyoska raises."""


class InputError(OskaError, ValueError):
    """A board, side, limit or other argument is not valid."""


class UnstatedSideError(InputError):
    """The words around a board do not state who is to move. `board` is the board that was read."""

    def __init__(self, board: str) -> None:
        super().__init__("the text does not state who is to move; give the side too")
        self.board = board


class GameOverError(OskaError, ValueError):
    """A move was asked for, but the game is over."""

    def __init__(self, message: str = "the game is over, so there is no move to make") -> None:
        super().__init__(message)


class NotSolvedError(OskaError):
    """The time or memory ran out before the answer was proved, or the rules have been edited."""


class PrologError(OskaError):
    """SWI-Prolog is missing, or could not do its work."""


def missing_package(name: str) -> str:
    advice = "use the .venv that `make run` sets up, or run `pip install .` in Oska's folder"
    return f"the Python package {name} is missing; {advice}"
