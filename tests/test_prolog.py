"""The plunit tests, a file at a time. A warning fails them, and so a choice point does too."""

import pytest
from support import ROOT, prolog


@pytest.mark.parametrize("file", sorted(ROOT.glob("tests/prolog/*.plt")), ids=lambda f: f.name)
def test_plunit(file):
    strictly = "--on-warning=status", "--on-error=status"
    done = prolog(*strictly, "-g", "run_tests", "-t", "halt", "-s", file, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr


def test_new_sizes_have_each_diagonal_once_while_another_thread_uses_the_rules():
    """A size's diagonals are stored only once, so each attempt needs a new process."""

    def explained(beside):
        goal = f"""
            assertz((terms(Size, All) :-
                oska_start(Size, Start),
                findall(Terms,
                        ( member(Side-Other, [w-b, b-w]),
                          Board = [_, [Other|_], [0|_]|_],
                          maplist(same_length, Start, Board),
                          term_variables(Board, Cells), maplist(=(Side), Cells),
                          oska_explain(Board, Side, Terms) ),
                        All))),
            thread_create(({beside}), _, [detached(true)]),
            numlist(3, 12, Sizes), maplist(terms, Sizes, Found), print(Found), nl, flush_output"""
        done = prolog("-g", " ".join(goal.split()), "-t", "halt", ROOT / "prolog/oska.pl")
        assert "exits" in done.stdout, done.stderr
        return done.stdout

    busy = "repeat, terms(3, _), fail"
    assert {explained(busy) for _ in range(8)} == {explained("true")}
