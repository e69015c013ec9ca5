"""The committed output of `make generate`."""

import runpy
from pathlib import Path


def test_the_generated_files_are_up_to_date(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "protocol")
    generate = runpy.run_path(str(Path(__file__).parents[2] / "protocol/generate.py"))
    for path, text in generate["generated"]().items():
        assert path.read_text() == text, "run `make generate`"
