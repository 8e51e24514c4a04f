import json
import shutil
import struct
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FINISHED, ROOT, START, assert_refused, cli, cli_json, posix_only, run

import pyoska
from pyoska import bridge
from pyoska.bridge import Term
from pyoska.drawing import graph, trees
from pyoska.notation.homework import read_leaves

HOMEWORK = "[[3,12,8],[2,4,6],[14,5,2]]"


def searched(text, minimax=False, strict=True, sheet="none"):
    return trees.search_tree(
        Term("leaves", (read_leaves(text),)),
        {
            "algorithm": "minimax" if minimax else "alphabeta",
            "cutoff": "strict" if strict else "equal",
        },
        sheet,
    )


def test_grundy_from_7():
    found = cli_json("tree", "--grundy", "7")
    assert found["value"] == -1
    assert [child["move"] for child in found["tree"]["children"]] == ["(1,6)", "(2,5)", "(3,4)"]


def test_a_homework_tree_shows_its_cut_off():
    found = cli_json("tree", "--leaves", HOMEWORK)
    assert (found["value"], found["evaluated"], found["minimax_evaluated"]) == (3, 7, 9)
    second = found["tree"]["children"][1]
    assert (second["turn"], second["alpha"], second["beta"]) == ("min", 3, None)
    assert [child["pruned"] for child in second["children"]] == [False, True, True]
    assert "|-- #2: MIN <= 2  alpha 3  beta +inf -> 2\n" in cli("tree", "--leaves", HOMEWORK).stdout


@pytest.mark.parametrize(("cutoff", "evaluated"), [("strict", 4), ("equal", 3)])
def test_equality_prunes_only_when_asked(cutoff, evaluated):
    found = cli_json("tree", "--leaves", "-", "--cutoff", cutoff, input="[[3,5],[3,1]]")
    assert (found["value"], found["line"], found["evaluated"]) == (3, ["#1", "#1"], evaluated)


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_the_courses_query(algorithm):
    found, best = cli_json("tree", "--algorithm", algorithm), pyoska.search(START, "w")
    assert (found["value"], tuple(found["line"])) == (best.value, best.line)
    assert found["minimax_evaluated"] == 168
    assert (found["evaluated"] == 168) == (algorithm == "minimax")


def test_a_finished_game_is_one_leaf():
    assert cli_json("tree", FINISHED, "--side", "b")["value"] == -1_000_000


def plain_minimax(branches, best=max):
    if not isinstance(branches, list):
        return branches
    return best(plain_minimax(branch, min if best is max else max) for branch in branches)


@given(
    st.recursive(
        st.integers(-3, 3) | st.floats(-1e15, 1e15, allow_subnormal=False),
        lambda trees: st.lists(trees, min_size=1, max_size=4),
    ),
    st.booleans(),
)
def test_trees_of_any_shape(branches, strict):
    plain, pruned = searched(json.dumps(branches), True), searched(str(branches), False, strict)
    assert pruned.nodes[0].value == plain.nodes[0].value == plain_minimax(branches)
    assert pruned.line == plain.line
    key = searched(str(branches), False, strict, "answer").nodes
    assert [n.value for n in key if not n.skipped] == [n.value for n in pruned.nodes if n.turn]
    assert len({node.name for node in key}) == len(plain.nodes)
    assert pruned.evaluated <= pruned.minimax_evaluated == plain.evaluated


@given(st.text("[],0123456789.-+e ()N", max_size=12) | st.text(max_size=8))
def test_any_text_is_a_tree_or_one_line(text):
    try:
        assert searched(text).evaluated >= 1
    except pyoska.InputError as error:
        assert len(str(error).splitlines()) == 1


def test_signs_as_slides_print_them():
    assert searched("((+3, \u22122), (\u22125, +4)).").nodes[0].value == -2


def flat(node):
    return [node, *(below for child in node["children"] for below in flat(child))]


def test_a_seed_gives_the_same_tree_everywhere_and_the_key_fits_the_question():
    question = flat(cli_json("tree", "--random", "12345678", "--question")["tree"])
    answer = flat(cli_json("tree", "--random", "\ufeff12345678\r")["tree"])
    assert [node["name"] for node in question] == [node["name"] for node in answer]
    for nodes in (question, answer):
        leaves = [node["value"] for node in nodes if not node["children"]]
        assert leaves == [14, 3, 17, 2, 13, 1, 15, 18, 10, 20, 11, 16]
    assert [node["name"] for node in answer if node["pruned"]] == ["N", "H", "Q", "R"]
    for node in question:
        assert not (node["pruned"] or node["chosen"] or "alpha" in node)
        assert (node["value"] is None) == bool(node["children"])


def test_each_seed_has_its_own_tree_with_a_cut_off():
    found = {str(bridge.ask("random_tree", str(seed))) for seed in range(120)}
    assert len(found) == 120
    for text in found:
        for first in "max", "min":
            game = Term("leaves", (read_leaves(text),))
            assert trees.search_tree(game, {"first": first}).evaluated < 12


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_a_sheet_keeps_its_seed_as_text(tmp_path):
    cli("tree", "--random", "<inf> & \\G", "--question", "--output", tmp_path / "q.svg")
    texts = [text.text for text in ElementTree.parse(tmp_path / "q.svg").iterfind(".//{*}text")]
    assert {"Tree for <inf> & \\G", "A", "V"} <= set(texts)


def test_a_dot_file(tmp_path):
    assert cli("tree", "--leaves", HOMEWORK, "--output", tmp_path / "t.dot").returncode == 0
    assert (tmp_path / "t.dot").read_text(encoding="utf-8").count("label=<pruned>") == 2


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
@pytest.mark.parametrize(("name", "mark"), [("t.pdf", b"%PDF"), ("t.png", b"PNG")])
def test_pictures(tmp_path, name, mark):
    assert cli("tree", "--grundy", "7", "--output", tmp_path / name).returncode == 0
    assert mark in (tmp_path / name).read_bytes()


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_the_courses_query_fits_a_slide_and_has_boards(tmp_path):
    assert cli("tree", "--output", tmp_path / "t.png").stderr == ""
    width, height = struct.unpack(">II", (tmp_path / "t.png").read_bytes()[16:24])
    assert height < width < 1600
    cli("tree", "--output", tmp_path / "t.dot")
    assert (tmp_path / "t.dot").read_text("utf-8").count("#27262b") == 7 * 4


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
@pytest.mark.slow
def test_a_shrunk_picture_is_warned_of(tmp_path):
    done = cli("tree", "--leaves", str([[[n]] for n in range(650)]), "--output", tmp_path / "t.png")
    assert done.returncode == 0
    assert "Graphviz warns" in done.stderr and "Scaling" in done.stderr


def test_dropped_and_extended_moves_are_marked_in_json():
    found = cli_json("tree", "ww-w/-w-/-b/---/bb-b", "--depth", "2", "--width", "3", "--captures")
    children = found["tree"]["children"]
    assert [child.get("dropped", False) for child in children] == [False] * 3 + [True] * 2
    assert '"extended": true' in json.dumps(children)
    assert found["proven"] is False


def test_missing_graphviz_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(pyoska.OskaError, match="needs Graphviz"):
        graph.check_format(tmp_path / "t.png")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--depth", "30"], "over 100,000 nodes; lower the depth"),
        (["--grundy", "1000000000000"], "smaller pile"),
        (["--depth", "7", "--output", "never.dot"], "over 2,000 nodes"),
        (["--output", "t.gif"], ".dot, .svg or .png"),
        (["--output", "no/such/folder/t.dot"], "No such file"),
        (["--grundy", "7", "--leaves", "[1]"], "choose one game"),
        (["--leaves", "[1]", "--depth", "2"], "takes no depth"),
        (["--leaves", "[1]", "--width", "2"], "takes no width"),
        (["--grundy", "7", "--captures"], "only Oska has captures"),
        (["--random", " "], "a seed has from 1"),
        (["--question", "--steps", "a.html"], "hides the answer"),
        (["--steps", "mine.py"], "must end in .html"),
        (["--grundy", "1,,6"], "piles like 7 or 1,6"),
        (["--grundy", "1,0"], "the pile must be"),
        (["--width", "0"], "width must be"),
        (["--leaves", "[[1,2],[]]"], "a leaf must be a number, not '[]'"),
        (["--leaves", "[1,2"], "goes wrong at its end"),
        (["--leaves", "[1,NaN]"], "a leaf must be a number, not 'NaN'"),
        (["--leaves", "[1,1e999]"], "a leaf must lie between"),
        pytest.param(
            ["--leaves", str([1] * 22_000)],
            "64 KiB",
            marks=posix_only("a Windows command holds 32 KiB"),
        ),
        (["--leaves", "[" * 5000], "more than 100 levels"),
    ],
)
def test_refusals(arguments, cause, tmp_path):
    assert_refused(cli("tree", *arguments, cwd=tmp_path), cause)


@posix_only("it is a loop for sh")
@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_the_manuals_loop_leaves_no_student_out(tmp_path):
    (tmp_path / "students.txt").write_text("\ufeff123\r\n\r\n7", encoding="utf-8")
    loop = (ROOT / "docs/search.md").read_text("utf-8").split("```sh\n")[1].partition("```")[0]
    run("sh", "-c", f'pyoska() {{ "$0" -m pyoska "$@"; }}\n{loop}', sys.executable, cwd=tmp_path)
    made = {file.relative_to(tmp_path).as_posix() for file in tmp_path.rglob("*.pdf")}
    assert made == {"sheets/123.pdf", "sheets/7.pdf", "keys/123.pdf", "keys/7.pdf"}
