"""The examples in the README and the docs, run as a reader would run them."""

import doctest
import re
import shlex

import pytest
from support import ROOT, cli, prolog

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def examples(language, prompt):
    """Each page, what follows a prompt on it, and the output that it shows for that."""
    return [
        pytest.param(
            page,
            *example.split("\n", 1),
            id=f"{page.name}: {example[:40]}",
            marks=[pytest.mark.slow] * example.startswith(("rate", "match", "check")),
        )
        for page in PAGES
        for block in blocks(page, language)
        for example in re.split(rf"^{re.escape(prompt)}", block, flags=re.M)[1:]
    ]


def toplevel(page, query, folder):
    program = "".join(block for block in blocks(page, "prolog") if not block.startswith("?-"))
    (folder / "page.pl").write_text(program)
    typed = f"consult('{folder.as_posix()}/page.pl').\n{query}\n\n"  # Enter takes a first answer
    start = "prolog/oska.pl" if page.name == "README.md" else "docs/repl.pl"
    done = prolog(start, input=typed, cwd=ROOT)
    return (done.stdout + done.stderr).partition("true.\n")[2]


@pytest.mark.parametrize(("page", "query", "shown"), examples("prolog", "?- "))
def test_prolog(page, query, shown, tmp_path):
    answer = toplevel(page, query, tmp_path)
    assert "".join(answer.split()).rstrip(".") == "".join(shown.split()).rstrip(".")


@pytest.mark.parametrize(("page", "command", "shown"), examples("console", "$ pyoska "))
def test_commands(page, command, shown):
    done = cli(*shlex.split(command), cwd=ROOT)
    assert (done.stdout + done.stderr).split() == shown.split()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=str)
def test_python(page):
    text = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(test).failed == 0


def test_code_that_is_quoted_is_the_code_that_runs():
    files = [*ROOT.glob("docs/project/*.p?"), *ROOT.glob("prolog/oska/logic/*.pl")]
    sources = "".join(file.read_text("utf-8") for file in [*files, ROOT / "prolog/oska.pl"])
    pages = ROOT / "README.md", ROOT / "docs/project.md", ROOT / "docs/rules.md"
    quoted = [block for page in pages for block in blocks(page, "(?:pl|python)")]
    assert len(quoted) > 10
    [edit] = [part for block in quoted for part in block.split("\n\n") if part not in sources]
    assert "must jump" in edit


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_links_lead_somewhere():
    for page in *PAGES, ROOT / "CHANGELOG.md":
        for name, part in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
            target = page.parent / (name or page.name)
            assert target.exists(), (page.name, name)
            assert not part or part in anchors(target), (page.name, name, part)
