import random

import pytest
from click.testing import CliRunner
from support import START, cli

import pyoska
from pyoska import reference
from pyoska.cli.crosscheck import crosscheck
from pyoska.crosscheck import scattered, seeded_positions


@pytest.mark.parametrize(
    ("sizes", "count", "depth"), [([3, 4, 5, 6], 24, 3), ([4], 6, 6), ([7, 10], 8, 1)]
)
def test_prolog_and_the_reference_agree(sizes, count, depth):
    assert pyoska.crosscheck(seeded_positions(sizes, count, seed=3), depth=depth) is None


def test_they_agree_on_the_largest_board():
    rng = random.Random(4)
    positions = [(scattered(rng, 26, 26), side) for side in "wb"]
    assert pyoska.crosscheck(positions, depth=1) is None


def test_a_reference_without_jumps_is_noticed_on_a_smallest_board(monkeypatch):
    whole = reference._piece_moves
    monkeypatch.setattr(reference, "_piece_moves", lambda *a: [m for m in whole(*a) if len(m) == 2])
    found = pyoska.crosscheck(seeded_positions([5, 3], 40, seed=0))
    assert len(found.board) == len("www/--/bbb")
    assert (found.board.count("w"), found.board.count("b"), found.depth) == (1, 1, 1)


def test_a_wrong_weight_is_noticed_and_drawn(monkeypatch):
    monkeypatch.setitem(reference.WEIGHTS, "mobility", (0, 0))
    done = CliRunner().invoke(crosscheck, [START], standalone_mode=False)
    assert done.return_value == 1
    assert "White to move" in done.output
    assert "They differ on the evaluation" in done.output


def test_a_position_without_its_side_is_refused():
    with pytest.raises(pyoska.InputError, match="pair"):
        pyoska.crosscheck([START])


def test_the_command_on_one_board():
    done = cli("crosscheck", "-www/w--/--/---/bbbb", "--side", "b")
    assert (done.returncode, done.stderr) == (0, "")
    assert "agree on 1 position" in done.stdout
