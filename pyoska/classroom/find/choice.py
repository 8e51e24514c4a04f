"""Which of a student's files is the program. The page with no installation runs this too."""

from pathlib import Path
from typing import NamedTuple

from pyoska.classroom.find import sources
from pyoska.classroom.find.sources import NEAR, Names

CHOICE = (
    "These students have several players or uploads. We avoid a path with the word old, draft, "
    "backup, copy or test. Then we prefer a file named main, oska or oskaplayer, one with a move "
    "generator, the nearest to the top folder, the newest upload, and the first in the alphabet."
)


class Choice(NamedTuple):
    main: Path
    shown: Path  # the file with the function that is marked
    language: str
    folder: Path  # the program runs here
    arguments: list[str]  # for the host of that language
    rivals: tuple[str, ...]  # other files with such a function, which are passed over


def choose(files: list[Path], root: Path, names: Names, shared: bool) -> Choice:
    """`shared` says that other students' files lie in the same folder."""
    nearest = {(r, f): names.closest(r, f) for r in ("play", "moves") for f in files}

    def merit(file: Path) -> tuple[object, ...]:
        """The rule that CHOICE states. An exact name goes before one that is only near."""
        stale = sources.is_stale(str(file.relative_to(root)))
        usual = file.stem.lower() in ("main", "oska", "oskaplayer")
        play, moves = (nearest[request, file][0] for request in ("play", "moves"))
        return play, not stale, usual, moves, -len(file.parts)

    main, *_ = files = sorted(files, key=merit, reverse=True)
    language = str(sources.language(main))
    kin = [file for file in files if sources.language(file) == language]
    used = {r: max(kin, key=lambda file: nearest[r, file][0]) for r in ("play", "moves")}
    role = "play" if nearest["play", main][0] else "moves"
    if nearest[role, used[role]][0]:
        shown, rivals = used[role], [file for file in files if nearest[role, file][0] >= NEAR]
    else:  # then rate and match use the first evaluator
        rivals = [file for file in kin if "evaluate" in sources.definitions(file)]
        shown = used["play"] = [*rivals, main][0]
    if language == "python":
        folder, arguments = main.parent, []
        for request, name in names.wanted(language).items():
            arguments += [str(used[request]), name, nearest[request, used[request]][1]]
        arguments.append("shared" if shared else "own")
    else:
        top = sources.loader(used["play"], kin)
        apart = nearest["moves", used["moves"]][0] and used["moves"] not in sources.loaded_by(top)
        loaded = top, sources.loader(used["moves"], kin) if apart else top
        folder, arguments = top.parent, [*names.wanted(language).values(), *map(str, loaded)]
    passed_over = tuple(
        "the player in " * (file == used["moves"]) + file.relative_to(root).as_posix()
        for file in rivals
        if file != shown
    )
    return Choice(main, shown, language, folder, arguments, passed_over)
