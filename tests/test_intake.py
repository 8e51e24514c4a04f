"""Finding the students in what Canvas, Gradescope and zip files deliver."""

import io
import zipfile

import pytest
from submission_edits import ONLY_MOVEGEN, PYTHON, edited, marked

from pyoska.submissions.find import intake
from pyoska.submissions.find.programs import Names, find_programs

WHOLE = edited("ordinary.py")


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


DOWNLOAD = {
    "a_101_9001_oskaplayer.py": "from helper import movegen, oskaplayer\n",
    "a_101_9002_helper-1.py": WHOLE,
    "b_LATE_102_9003_oskaplayer.py": "def oskaplayer(): 'replaced by the next'\n",
    "b_LATE_102_9004_oskaplayer-1.py": WHOLE,
    "b_103_9005_hw4.zip": zipped({"hw4\\main.py": WHOLE, "__MACOSX/hw4/._main.py": "\0"}),
    "LATE_anon_x7Kq2_9006_player.py": WHOLE,
    "c_104_9007_essay.pdf": "no program",
}


@pytest.mark.parametrize("form", ["folder", "zip", "files"])
def test_a_canvas_download_has_a_row_for_each_student(tmp_path, form):
    write(tmp_path, {"all.zip": zipped(DOWNLOAD)} if form == "zip" else DOWNLOAD)
    programs, skipped = find_programs(
        [tmp_path] if form == "folder" else sorted(tmp_path.iterdir()), Names()
    )
    found = {
        p.name: str((p.origin or p.path).relative_to(tmp_path)).removeprefix("all.zip/")
        for p in programs
    }
    assert not skipped
    assert found == {
        "a": "a_101_9002_helper-1.py",
        "b_102": "b_LATE_102_9004_oskaplayer-1.py",
        "b_103": "b_103_9005_hw4.zip/hw4/main.py",
        "anon_x7Kq2": "LATE_anon_x7Kq2_9006_player.py",
        "c": "c_104_9007_essay.pdf",
    }


def test_canvas_files_run_under_their_own_names(tmp_path):
    main = "import helper\ndef oskaplayer(*asked): return helper.think(*asked)\n"
    helper = edited("ordinary.py", ("def oskaplayer", "def think"))
    write(tmp_path, {"a_101_9001_main-2.py": main, "a_101_9002_helper-1.py": helper})
    report = marked(tmp_path)
    assert (report.name, report.score) == ("a", 11)
    assert report.files == {"player": "main.py", "movegen": "helper.py"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (zipped({"a.py": WHOLE})[:-30], "damaged"),
        (zipped({"a.py": WHOLE, "../../../escaped.py": ""}), "outside"),
        (zipped({"/escaped.py": ""}), "outside"),
        (zipped({"a.py": "", "a.py/b.py": ""}), "exists"),
        (zipped({"a.py": " " * 1_000_001}), "over 1 MB"),
        (zipped({f"{n}.py": "" for n in range(11)}), "over 10 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_file_costs_only_its_student(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(intake, "MOST_MEGABYTES", 1)
    monkeypatch.setattr(intake, "MOST_FILES", 10)
    report = marked(write(tmp_path, {"hw.zip": content}))
    assert (report.score, report.faults[0].kind) == (0, "no-functions")
    assert cause in report.faults[0].detail


def test_a_zip_file_in_a_students_folder(tmp_path):
    report = marked(write(tmp_path, {"hw.zip": zipped({"a.py": WHOLE}), "a.txt": ""}), single=True)
    assert (report.score, report.path) == (11, str(tmp_path / "hw.zip" / "a.py"))


def test_a_fault_names_the_file_that_has_it(tmp_path):
    earlier = edited("ordinary.py", *PYTHON["twice"][1:])
    later = edited("ordinary.py", ("def movegen", "def _unused"))
    report = marked(write(tmp_path, {"hw3.py": earlier, "hw4/oskaplayer.py": later}), single=True)
    assert [(fault.kind, fault.file) for fault in report.faults] == [("duplicate-move", "hw3.py")]
    assert report.files == {"player": "hw4/oskaplayer.py", "movegen": "hw3.py"}
    assert "not checked: the player in hw3.py" in [remark.detail for remark in report.remarks]


def test_helpers_and_other_files_are_skipped_and_nobody_is_overlooked(tmp_path):
    files = {"a.py": "import rules", "rules.py": edited("ordinary.py", ONLY_MOVEGEN), "b.java": ""}
    write(tmp_path, files | {"notes.txt": "", "c/essay.pdf": ""})
    programs, skipped = find_programs([tmp_path], Names())
    assert [(p.name, p.language) for p in programs] == [
        ("a.py", "python"),
        ("b.java", "none"),
        ("c", "none"),
    ]
    assert [path.name for path in skipped] == ["notes.txt", "rules.py"]
