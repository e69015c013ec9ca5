"""A few histories, and proof that the simulation notices each fault that it is there to find."""

from collections import Counter
from contextlib import nullcontext

import pytest
from pydantic import BaseModel

from tests.simulation.history import play
from turbo_protocol.outbound import Results
from turbo_server.cluster.waiting_results import WaitingResults
from turbo_server.results import result_store
from turbo_server.store import async_store, fencing_tokens
from turbo_server.store.error import StoreError
from turbo_server.supervisor import Supervisor


def test_every_result_is_stored_once_or_called_lost_and_no_loop_dies():
    seen = sum(map(play, range(16)), Counter())
    assert seen["stored"] > 50
    assert all(seen[kind] for kind in ("store", "directory", "jobs", "kill", "take-overs"))


def test_a_seed_gives_the_same_history_again():
    assert play(3) == play(3)


async def copy_nothing(*_):
    pass


FAULTS_PUT_BACK = {
    "results wait in memory only": (WaitingResults, "_copy", copy_nothing, "result was lost"),
    "loops are not supervised": (
        Supervisor,
        "turn",
        lambda *_: nullcontext(),
        "loop has died|still wait",
    ),
    "every store error is retried": (
        async_store,
        "_may_pass",
        lambda error: isinstance(error, StoreError),
        "still wait",
    ),
    "a replay is tried only twice": (result_store, "_MOST_BUILDS", 2, "without its replay"),
    "no result is called provisional": (
        Results,
        "model_copy",
        lambda self, update: BaseModel.model_copy(self, update=update | {"provisional": False}),
        "shown as final",
    ),
    "former owners may write": (fencing_tokens, "admits", lambda *_: True, "two owners"),
}


@pytest.mark.parametrize("fault", FAULTS_PUT_BACK)
def test_it_fails_when_a_fault_is_put_back(fault, monkeypatch):
    owner, name, faulty, complaint = FAULTS_PUT_BACK[fault]
    monkeypatch.setattr(owner, name, faulty)
    with pytest.raises(AssertionError, match=complaint):
        sum(map(play, range(200)), Counter())
