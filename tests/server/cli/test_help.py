"""`--help`, on a terminal of the usual width."""

import pytest

from tests.server.cli.running import run_in_process


@pytest.mark.parametrize("words", ["", "serve", "store", "store restore", "admin", "load"])
def test_nothing_is_cut_short_and_a_plain_flag_has_no_type(words, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    usage, _, rest = run_in_process(*words.split(), "--help").stdout.partition("\n")
    assert usage.startswith("Usage")
    assert [each for each in ("<bool>", "…", "...\n", "None") if each in rest] == []
