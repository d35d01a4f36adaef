"""The examples in the docs and the notebooks run, and say what they claim."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]
PAGES = sorted([ROOT / "README.md", ROOT / "data/README.md", *(ROOT / "docs").rglob("*.md")])


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.mark.skipif(os.name == "nt", reason="The examples are for a POSIX shell.")
@pages_with("console")
def test_commands(page, tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, _, expected = example.replace("\\\n", "").partition("\n")
        printed = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env=os.environ | {"PATH": path, "COLUMNS": "120"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ).stdout
        parts = (re.escape(" ".join(part.split())) for part in expected.split("..."))
        assert re.fullmatch(".*".join(parts), " ".join(printed.split())), (command, printed)


@pages_with("python")
def test_programs(page, tmp_path):
    program = "\n".join(blocks(page, "python"))
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")


@pages_with("pycon")
def test_sessions(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings], link


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_notebooks_run_and_plot(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert "vega" in str([cell.get("outputs") for cell in notebook.cells])
