"""Finding the students in what course systems, folders and zip files deliver."""

import io
import re
import uuid
import warnings
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from submission_edits import PYTHON, edited, marked, viewed
from support import assert_refused, cli, posix_only

import pyoska
from pyoska.classroom.check import check
from pyoska.classroom.find import archives
from pyoska.classroom.find.programs import find_programs
from pyoska.classroom.find.sources import Names
from pyoska.classroom.run.process import Limits
from pyoska.classroom.run.workspace import UNCONFINED
from pyoska.errors import InputError

WHOLE = edited("ordinary.py")
PLAYER = "def oskaplayer(board, side, depth): return board\n"
MOVEGEN = "def movegen(board, side): return []\n"
MAIN = "import helper\ndef oskaplayer(*asked): return helper.oskaplayer(*asked)\n"


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


# Each way in which the same files may arrive, as the one entry "it" or "it.zip".
FORMS = {
    "unzipped": lambda files: inside("it", files),
    "zipped": lambda files: {"it.zip": zipped(files)},
    "wrapped": lambda files: inside("it/submissions", files),
    "wrapped and zipped": lambda files: {"it.zip": zipped(inside("submissions", files))},
    "zipped twice": lambda files: {"it.zip": zipped({"submissions/all.zip": zipped(files)})},
}


def read(folder, files, form="unzipped", **options):
    [path] = write(folder, FORMS[form](files)).iterdir()
    programs, [reading] = find_programs([path], Names(), **options)
    return programs, reading


MOODLE = "Student {0}_410{0}_assignsubmission_{1}".format
BLACKBOARD = "Project_01_{}_attempt_2026-10-0{}-09-00-00{}".format
BRIGHTSPACE = "100{0}-77 - Student {0} - {1}, 2026 {2}".format
NAMESAKES = "li_a.py li_b.py wu_a.py s_2001.py s_2002.py 2026_c.py 2026_d.py".split()
NAMESAKES += [f"{name}_oska_2026-10-01-09-00-00.py" for name in "ef"]
# A layout, its files, and for each student the end of the path that must be marked.
CLASSES = {
    "moodle": (
        "moodle",
        {
            MOODLE(1, "file/oska.py"): PLAYER,
            MOODLE(1, "onlinetext/onlinetext.html"): "",
            MOODLE(2, "file_/main.py"): MAIN,
            MOODLE(2, "file_/helper.py"): PLAYER,
            MOODLE(3, "onlinetext/onlinetext.html"): "",
        },
        {"Student 1": "oska.py", "Student 2": "main.py", "Student 3": "onlinetext"},
    ),
    "moodle without folders": (
        "moodle",
        {
            MOODLE(1, "file_oska.py"): PLAYER,
            MOODLE(2, "file_main.py"): MAIN,
            MOODLE(2, "file_helper.py"): PLAYER,
        },
        {"Student 1": "file_oska.py", "Student 2": "file_main.py"},
    ),
    "blackboard": (
        "blackboard",
        {
            BLACKBOARD(5550101, 1, ".txt"): "",
            BLACKBOARD(5550101, 1, "_oska.py"): PLAYER,
            BLACKBOARD(5550101, 2, "_second.py"): PLAYER,
            BLACKBOARD("c", 1, "_main.py"): MAIN,
            BLACKBOARD("c", 1, "_helper.py"): PLAYER,
        },
        {"Project_01_5550101": "_second.py", "Project_01_c": "_main.py"},
    ),
    "moodle's default group": (
        "moodle",
        {
            "Team A_7_assignsubmission_file_oska.py": PLAYER,
            "Default group_assignsubmission_file_main.py": MAIN,
            "Default group_assignsubmission_file_helper.py": PLAYER,
        },
        {"Team A": "oska.py", "Default group": "main.py"},
    ),
    **{
        f"brightspace {form}": (
            "brightspace",
            {
                BRIGHTSPACE(1, "Sep 30", f"900 PM{joint}oska.py"): PLAYER,
                BRIGHTSPACE(1, "Oct 2", f"1215 PM{joint}oska.py"): PLAYER,
                BRIGHTSPACE(1, "Oct 2", f"100 PM{joint}z.py"): PLAYER,
                BRIGHTSPACE(2, "Oct 9", f"830 PM{joint}main.py"): MAIN,
                BRIGHTSPACE(2, "Oct 10", f"830 AM{joint}helper.py"): "",
                "index.html": "",
            },
            {"Student 1": "z.py", "Student 2": "main.py"},
        )
        for form, joint in [("files", " - "), ("folders", "/")]
    },
    "gradescope": (
        "gradescope",
        {
            "export/submission_9001/oska.py": PLAYER,
            "export/submission_9002/a.py": PLAYER,
            "export/submission_metadata.yml": "",
        },
        {"submission_9001": "oska.py", "submission_9002": "a.py"},
    ),
    "canvas": (
        "canvas",
        {
            "a_101_9001_hw4.py": PLAYER,
            "a_101_9002_hw4-1.py": PLAYER,
            "a_101_9003_hw4-2.py": PLAYER,
            "b_LATE_102_9004_main.py": MAIN,
            "b_LATE_102_9005_helper-1.py": PLAYER,
            "b_103_9006_hw4.zip": zipped({"hw4\\main.py": PLAYER, "__MACOSX/hw4/._main.py": "\0"}),
            "LATE_anon_x7Kq2_9007_player.py": PLAYER,
            "c_104_9008_essay.pdf": "",
            "d_105_text.html": "",
            "e_106_link.html": "",
            "by_hand.py": PLAYER,
            "a_101_9009_log_2026-10-01-09-00-00.txt": "",
        },
        {
            "a": "hw4-2.py",
            "b_102": "main.py",
            "b_103": "9006_hw4.zip/hw4/main.py",
            "anon_x7Kq2": "player.py",
            "c": "essay.pdf",
            "d": "text.html",
            "e": "link.html",
            "by_hand.py": "by_hand.py",
        },
    ),
    "one student from canvas": (
        "canvas",
        {"a_101_9002_hw4-1.py": PLAYER, "a_101_9003_hw4-2.py": PLAYER},
        {"a": "hw4-2.py"},
    ),
    "names that only look like canvas": (
        "plain",
        {f"ecs_170_2024_{name}.py": PLAYER for name in "abc"},
        {f"ecs_170_2024_{name}.py": f"{name}.py" for name in "abc"},
    ),
    "folders": (
        "plain",
        {"a/latest.py": PLAYER, "a/v1.py": PLAYER, "b/myOld/oska.py": PLAYER, "b/z.py": PLAYER},
        {"a": "latest.py", "b": "z.py"},
    ),
    "a student's folder that is a virtual environment": (
        "plain",
        {"a/x.py": PLAYER, "b/x.py": PLAYER, "denver/x.py": PLAYER}
        | {f"{name}/pyvenv.cfg": "" for name in ("b", "denver", "venv")}
        | {f"{name}/bin/oska.py": PLAYER for name in ("b", "denver", "venv")},
        {"a": "x.py", "b": "x.py", "denver": "x.py"},
    ),
    "numbers that the student chose": (
        "canvas",
        {"a_101_9001_part-1.pl": "oska(B, _, _, B).", "a_101_9002_part-2.pl": ":- ['part-1']."},
        {"a": "part-1.pl"},
    ),
    "a name that is only another module's alias": (
        "plain",
        {
            "a.py": f"import numpy as np\n{MOVEGEN}",
            "np.py": f'"""\nfrom b\n"""\n{MOVEGEN}',
            "b.py": MOVEGEN,
        },
        {name: name for name in ("a.py", "b.py", "np.py")},
    ),
    "a classmate named like one of Python's modules": (
        "plain",
        {"a.py": f"import copy\n{PLAYER}", "copy.py": PLAYER},
        {name: name for name in ("a.py", "copy.py")},
    ),
    "students who share a part of their names": (
        "plain",
        dict.fromkeys(NAMESAKES, PLAYER),
        {name: name for name in NAMESAKES},
    ),
    "blackboard in two languages": (
        "blackboard",
        {
            "P 1_a_attempt_2026-10-01-09-00-00_oska.py": PLAYER,
            "P 1_b_c_poging_2026-10-03-09-00-00_main.py": MAIN,
            "P 1_b_c_poging_2026-10-03-09-00-00_helper.py": PLAYER,
            "P 1_b_c_poging_2026-10-02-09-00-00_oska.py": PLAYER,
        },
        {"P 1_a": "oska.py", "P 1_b_c": "main.py"},
    ),
    "brightspace with other dates": (
        "brightspace",
        {
            "1001-77 - A - 30 September, 2026 900 PM - a.py": PLAYER,
            "1001-77 - A - 2 October, 2026 205 PM - b.py": PLAYER,
            "1003-77 - C - 2026年10月30日 900 - a.py": PLAYER,
            "1003-77 - C - 2026年11月2日 900 - b.py": PLAYER,
            "1002-77 - B - 1 déc. 2026 1400 - a.py": PLAYER,
            "1002-77 - B - 12 déc. 2026 0900 - b.py": PLAYER,
        },
        dict.fromkeys("ABC", "b.py"),
    ),
    "a canvas quiz": (
        "canvas",
        {
            "s_a101_question_555_9001_main.py": MAIN,
            "s_a101_question_556_9002_helper.py": PLAYER,
            "s_b102_question_555_9003_oska.py": PLAYER,
        },
        {"s_a": "main.py", "s_b": "oska.py"},
    ),
    "students with nothing to run": (
        "plain",
        {"a.py": PLAYER, "b.py": PLAYER + "(", "c.java": "", "d/essay.pdf": "", "e.py": ""},
        {name: name for name in ("a.py", "b.py", "c.java", "d", "e.py")},
    ),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("layout", "files", "rows"), CLASSES.values(), ids=CLASSES)
def test_a_class_has_the_same_rows_however_it_is_packed(tmp_path, form, layout, files, rows):
    programs, reading = read(tmp_path, files, form)
    assert (reading.layout, sorted(p.name for p in programs)) == (layout, sorted(rows))
    for program in programs:
        assert program.path.is_relative_to(tmp_path)
        assert program.path.as_posix().endswith(rows[program.name])


def test_a_download_may_be_listed_file_by_file(tmp_path):
    _, files, rows = CLASSES["canvas"]
    programs, _ = find_programs(sorted(write(tmp_path, files).iterdir()), Names())
    assert sorted(program.name for program in programs) == sorted(rows)


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("moodle", ["4101", "4102", "4103"]),
        ("blackboard", ["5550101", "c"]),
        ("blackboard in two languages", ["a", "b_c"]),
        ("brightspace files", ["1001", "1002"]),
        ("a canvas quiz", ["101", "102"]),
        ("folders", ["", ""]),
    ],
)
def test_each_student_has_the_id_that_the_system_gave(tmp_path, name, ids):
    assert [program.id for program in read(tmp_path, CLASSES[name][1])[0]] == ids


@pytest.mark.parametrize(
    ("files", "rows"),
    [
        ({"hw_04_1001_a.py": PLAYER, "hw_04_1002_b.py": PLAYER}, {"canvas": 1, "plain": 2}),
        ({"hw_04_1001_a.py": PLAYER, "hw_04_1002_a.py": PLAYER}, {"canvas": 1, "plain": 2}),
        ({"a.py": PLAYER, "b.py": "import a", "c.py": "def f(): 0"}, {"plain": 3, "single": 1}),
        ({"a.py": PLAYER, "b.py": ""}, {"plain": 2, "single": 1}),
        ({"ann.py": PLAYER, "bob.py": "import ann", "cat.py": ""}, {"plain": 3, "single": 1}),
        ({"team_12_2024_oska.py": MAIN, "helper.py": PLAYER}, {"plain": 2, "single": 1}),
        ({"a.py": f"from b.c import *\n{PLAYER}", "b/c.py": MOVEGEN}, {"plain": 2, "single": 1}),
        ({"src/oska.py": PLAYER, "tests/a.py": ""}, {"plain": 2, "single": 1}),
        ({"a.pl": ":- [b].", "b.pl": "oska(B, _, _, B)."}, {"plain": 2, "single": 1}),
        ({f"{name}/oska.py": PLAYER for name in ("s/a", "s/b", "t/c", "t/d")}, {"plain": 2}),
        ({"key.py": PLAYER, "all/a/oska.py": PLAYER, "all/b/oska.py": PLAYER}, {"plain": 2}),
        ({"a.py": PLAYER, "all.zip": zipped(CLASSES["moodle"][1])}, {"plain": 2}),
        # These are named as by course systems that we do not know.
        *(
            ({first: "import tree\n" + PLAYER, second: MOVEGEN, "b.py": PLAYER}, {"plain": 3})
            for first, second in [
                ("10-7 - A - 1 déc. 2026 0900 - x.py", "10-7 - A - 2 janv. 2027 0900 - y.py"),
                ("hw_a_2026-10-01-09-00-00_x.py", "hw_c_2026-10-02-09-00-00_x.py"),
                ("a_1001_x.py", "a_1001_y.py"),
                ("a__brain.py", "a__tree.py"),
            ]
        ),
    ],
)
@pytest.mark.parametrize("form", ["zipped", "unzipped"])
def test_a_doubtful_layout_is_never_guessed(tmp_path, form, files, rows):
    with pytest.raises(InputError) as refusal:
        read(tmp_path, files, form)
    for layout, count in rows.items():
        assert f"--layout {layout}".replace("layout single", "single") in str(refusal.value)
        assert len(read(tmp_path, files, form, layout=layout)[0]) == count


STUDENT = st.sampled_from("abc")
ORIGINAL = st.sampled_from(["oska.py", "oska-1.py", "helper.py", "x.pl", "x.pdf", "x.hs", ".x.py"])
NUMBER = st.integers(1, 3)
ENTRY = st.one_of(
    ORIGINAL,
    st.builds("{}/{}".format, STUDENT, ORIGINAL),
    st.builds("{}_10{}_900{}_{}".format, STUDENT, NUMBER, NUMBER, ORIGINAL),
    st.builds("{}_101_text.html".format, STUDENT),
    st.builds(MOODLE, NUMBER, st.builds("file{}{}".format, st.sampled_from("/_"), ORIGINAL)),
    st.builds(BLACKBOARD, STUDENT, NUMBER, ORIGINAL.map("_{}".format)),
    st.builds("submission_{}/{}".format, NUMBER, ORIGINAL),
)
CONTENT = st.sampled_from([PLAYER, MOVEGEN, MAIN, "import oska", ""])


@settings(max_examples=80)
@given(st.dictionaries(ENTRY, CONTENT, min_size=1, max_size=6))
def test_every_file_is_in_exactly_one_row_or_is_skipped(tmp_path_factory, files):
    counts = set()
    for form in "unzipped", "wrapped and zipped":
        folder = tmp_path_factory.mktemp("class")
        try:
            programs, reading = read(folder, files, form)
        except InputError as error:
            assert re.search("--layout|there is no submission", str(error))
            continue
        owned = [entry for s in reading.submissions for _, entry in s.entries]
        replaced = [entry for s in reading.submissions for entry in s.replaced]
        places = [archives.origin(entry) for entry in owned + replaced + reading.skipped]
        top = folder / ("it" if form == "unzipped" else "it.zip/submissions")
        for name in files:
            assert sum((top / name).is_relative_to(place) for place in places) == 1
        assert len({program.name for program in programs}) == len(reading.submissions)
        counts.add(len(programs))
    assert len(counts) <= 1


def test_canvas_files_run_under_their_own_names(tmp_path):
    main = "import helper\ndef oskaplayer(*asked): return helper.think(*asked)\n"
    helper = edited("ordinary.py", ("def oskaplayer", "def think"))
    write(
        tmp_path,
        {"a_101_9001_main-2.py": main, f"a_101_9002_helper-{uuid.UUID(int=2**127)}.py": helper},
    )
    report = marked(tmp_path)
    assert (report.name, report.score) == ("a", 11)
    assert report.files == {"player": "main.py", "movegen": "helper.py"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (zipped({"a.py": WHOLE})[:-30], "damaged"),
        (zipped({"a.py": " " * 1_000_001}), "over 1 MB"),
        (zipped({f"{n}.py": "" for n in range(11)}), "over 10 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_file_costs_only_its_student(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(archives, "MOST_MEGABYTES", 1)
    monkeypatch.setattr(archives, "MOST_FILES", 10)
    [good, bad], _ = read(tmp_path, {"a.py": WHOLE, "hw.zip": content}, layout="plain")
    report = viewed(check(bad, Limits()))
    assert (good.language, report.score, report.faults[0].kind) == ("python", 0, "no-functions")
    assert cause in report.faults[0].detail


@pytest.mark.parametrize(
    "names",
    [["c:a.py"], ["é" * 200 + ".py"], ["a.py", "a.py"], ["../../a.py"], ["a.py", "a.py/b.py"]],
    ids=["colon", "long", "twice", "outside", "file and folder"],
)
@pytest.mark.parametrize("start", ["{}_1_assignsubmission_file/", "{0}_1{1}_9001_"])
def test_a_name_that_no_file_can_have_touches_nobody_else(tmp_path, start, names):
    if start.endswith("_") and "/" in names[-1]:
        start = "{}/"  # Canvas has no folders
    files = [start.format("a", 1) + "a.py", *(start.format("b", 2) + name for name in names)]
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for name in [*files, start.format("c", 3) + "a.py"]:
            archive.writestr(name, PLAYER)
    programs, _ = find_programs([tmp_path / "all.zip"], Names())
    assert [(p.name, (p.folder / p.file).read_text()) for p in programs] == [
        (n, PLAYER) for n in "abc"
    ]
    assert f"{files[-1]} became" in archives.renamed[-1]


def test_a_last_attempt_with_no_program_is_passed_over_and_named(tmp_path):
    files = {BLACKBOARD("a", 1, "_old.py"): PLAYER, BLACKBOARD("a", 2, "_hw.py"): PLAYER}
    files[BLACKBOARD("a", 3, "_report.zip")] = zipped({"a.pdf": ""})
    [program], _ = read(tmp_path, files | {BLACKBOARD("a", n, ".txt"): "" for n in (1, 2, 3)})
    assert program.file == "hw.py"
    assert "the last attempt" in program.rivals[-1]


@pytest.mark.parametrize("joint", [" - ", "/"])
def test_uploads_to_brightspace_add_up_around_the_last_player(tmp_path, joint):
    report = zipped({"a.pdf": ""})
    attempts = [
        {"oska.py": PLAYER, "helper.py": "1", "weights.txt": "1"},
        {"helper.py": "import rules", "rules.py": "2"},
        {"z.py": MAIN},
        {"movegen.py": MOVEGEN},
        {"report.zip": report},
    ]
    files = {
        BRIGHTSPACE(1, f"May {day}", f"900 AM{joint}{name}"): text
        for day, attempt in enumerate(attempts, 1)
        for name, text in attempt.items()
    }
    [program], _ = read(tmp_path, files)
    copied = sorted(file.name for file in program.root.iterdir())
    assert copied == "helper.py movegen.py report.zip rules.py weights.txt z.py".split()
    assert (program.file, (program.root / "helper.py").read_text()) == ("z.py", "import rules")


def test_folders_whose_names_become_alike_stay_apart(tmp_path):
    programs, _ = read(tmp_path, {"a?/x.py": PLAYER, "a*/x.py": PLAYER}, "zipped", layout="plain")
    assert len(programs) == 2


def test_a_class_may_be_larger_than_one_students_zip_file(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MOST_FILES", 2)
    assert len(read(tmp_path, {f"{name}.py": PLAYER for name in "abc"}, "zipped")[0]) == 3


def test_a_file_that_was_added_since_the_last_check_is_found(tmp_path):
    find_programs([write(tmp_path, {"a.py": f"open('w' + '.txt')\n{PLAYER}"}) / "a.py"], Names())
    [program], _ = find_programs([write(tmp_path, {"w.txt": ""}) / "a.py"], Names())
    assert (program.root / "w.txt").exists()


def test_a_plain_class_is_listed_once_and_not_for_each_student(tmp_path, monkeypatch):
    write(tmp_path, {f"s{n}.py": PLAYER for n in range(30)})
    listed, usual = [], Path.iterdir
    monkeypatch.setattr(Path, "iterdir", lambda path: listed.append(path) or usual(path))
    assert len(find_programs([tmp_path], Names())[0]) == 30
    assert len(listed) < 5


def test_a_zip_file_in_a_students_folder(tmp_path):
    report = marked(write(tmp_path, {"hw.zip": zipped({"a.py": WHOLE}), "a.txt": ""}), single=True)
    assert (report.score, report.path) == (11, str(tmp_path / "hw.zip" / "a.py"))


def test_a_fault_names_the_file_that_has_it(tmp_path):
    earlier = edited("ordinary.py", *PYTHON["twice"][2:])
    later = edited("ordinary.py", ("def movegen", "def _unused"))
    report = marked(write(tmp_path, {"hw3.py": earlier, "hw4/oskaplayer.py": later}), single=True)
    assert [(fault.kind, fault.file) for fault in report.faults] == [("duplicate-move", "hw3.py")]
    assert report.files == {"player": "hw4/oskaplayer.py", "movegen": "hw3.py"}
    assert "not checked: the player in hw3.py" in [remark.detail for remark in report.remarks]


@pytest.mark.parametrize(
    ("file", "text", "request_", "name"),
    [
        ("a.py", "def movegen_piece(board, row, col): 0", "moves", None),
        ("a.py", "movegen_cache = {}", "moves", None),
        ("a.py", "def move_gen(b: dict[str, int],  # a, b\n s, n=(1, 2)): 0", "moves", "move_gen"),
        ("a.py", "def oska_player(b): 0\ndef oskaPlay(*asked): 0", "play", "oskaPlay"),
        ("a.pl", "oska_other(w, b).", "play", None),
        ("a.pl", "é(1).\n% :- x\noska(B, _, D, B) :- D #> 0.\nb(2).", "play", "oska"),
        ("a.py", "print 'old'\ndef oskaplayer(b, s, d):\n  0", "play", "oskaplayer"),
        ("a.pl", "oska_x(w, b).\noska_team([A, B|C], f(S, T), D, M) :- g(1).", "play", "oska_team"),
    ],
)
def test_a_near_name_must_take_the_right_arguments(tmp_path, file, text, request_, name):
    nearness, found = Names().closest(request_, write(tmp_path, {file: text}) / file)
    assert (found if nearness else None) == name


@pytest.mark.parametrize(
    ("files", "used", "passed_over"),
    [
        ({"a.py": PLAYER, "b.zip": zipped({"c.py": PLAYER})}, "a.py", ("b.zip/c.py",)),
        ({"a.py": PLAYER, "b.zip": zipped({"c.txt": ""}), "d.py": MOVEGEN}, "a.py", ()),
        ({"main.py": "", "a_test.py": MOVEGEN, "b.py": MOVEGEN}, "b.py", ("a_test.py",)),
        (dict.fromkeys(["a copy.py", "b.py"], "def evaluate(b, s): 0"), "b.py", ("a copy.py",)),
    ],
)
def test_whatever_is_passed_over_is_named(tmp_path, files, used, passed_over):
    [program], _ = read(tmp_path, files, layout="single")
    assert (program.path.name, program.rivals) == (used, passed_over)


def test_a_file_runs_in_a_copy_with_what_it_uses(tmp_path):
    main = "open(f'weights_{4}.txt'), open('data/a.txt'), open('../above.txt')\n"
    main += "open('log.txt', 'w'), open(__file__ + '.log', 'w'), open('data/a.txt', 'w')\n"
    files = {"team_12_2024_oska.py": main + MAIN, "helper.py": WHOLE, "unrelated.py": ""}
    files = inside("mine", files | {"weights_4.txt": "", "data/a.txt": "kept"}) | {"above.txt": ""}
    before = sorted(write(tmp_path, files).rglob("*"))
    assert marked(tmp_path / "mine" / "team_12_2024_oska.py").score == 11
    assert sorted(tmp_path.rglob("*")) == before
    assert (tmp_path / "mine" / "data" / "a.txt").read_text() == "kept"


@posix_only("on Windows, making a link needs special rights")
def test_a_path_through_a_link_is_marked_as_the_real_one(tmp_path):
    text = edited("student.pl") + ":- initialization(main).\nmain :- halt.\n"
    write(tmp_path, {"real/sub/a.pl": text})
    (tmp_path / "link").symlink_to("real")
    (tmp_path / "real" / "sub" / "loop").symlink_to("..")
    assert marked(tmp_path / "link" / "sub" / "a.pl").score == 10
    [program], _ = find_programs([tmp_path / "link" / "sub"], Names(), layout="single")
    assert [path.name for path in program.root.rglob("*")] == ["a.pl"]


def test_every_command_reads_a_class_alike_and_shows_each_choice(tmp_path):
    broken = PLAYER + "("
    files = {"a_101_9001_hw.py": broken, "a_101_9002_hw-1.py": broken, "b_102_text.html": ""}
    write(tmp_path, {"all.zip": zipped(files | {"notes.txt": ""})})
    checked = cli("check", "all.zip", "--feedback", "letters", "--csv", "a.csv", cwd=tmp_path)
    rows = (tmp_path / "a.csv").read_text().splitlines()
    assert [row.rpartition(",")[2] for row in rows] == ['"id"', '"101"', '"102"']
    matched = cli("match", "all.zip", "--games", "2", cwd=tmp_path)
    told = checked.stderr.removeprefix(UNCONFINED + "\n")
    assert told.startswith("Read all.zip as a download from Canvas: 2 students.\nSkipped")
    assert matched.stderr.startswith(checked.stderr)
    choice = f"a: used {Path('all.zip/a_101_9002_hw-1.py')}; passed over a_101_9001_hw.py"
    assert choice in checked.stdout
    assert choice in matched.stderr
    assert "FAULT" not in checked.stdout
    assert "FAULT" in (tmp_path / "letters" / "a_101.txt").read_text()
    alone = cli("match", "all.zip", "--single", "--games", "2", cwd=tmp_path)
    assert "2  all.zip" in alone.stdout
    refused = cli("rate", "all.zip", "--layout", "moodle", cwd=tmp_path)
    assert_refused(refused, "is not a download from Moodle")


@pytest.mark.parametrize(
    "names",
    [
        "hw_04_1001_ann.py hw_04_1002_bob.py HW_04_1003_cy.py",
        "a_101_9001_a.py b_102_9002_a.py late/c_103_9003_a.py late/d_104_9004_a.py",
        "section/ann/oska.py section/bob/oska.py late/cy/oska.py",
    ],
)
def test_students_who_could_be_merged_stop_the_command(tmp_path, names):
    write(tmp_path, dict.fromkeys(names.split(), PLAYER))
    with pytest.raises(InputError, match="--layout"):
        find_programs([tmp_path], Names())


def test_a_folder_that_is_named_as_one_player_is_one_program(tmp_path):
    write(tmp_path, {"oska.py": edited("ordinary.py"), "main.py": "import oska"})
    assert pyoska.match(tmp_path, "random", games=2, depth=1).forfeits == (0, 0)
