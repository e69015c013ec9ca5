import gc
from types import SimpleNamespace

import pytest

from turbo_server.full_collector import MOST_GROWTH, MOST_SECONDS, QUIET_SECONDS, FullCollector


@pytest.fixture
def node(monkeypatch):
    """A real full collection of the test run's heap would take seconds, so they are counted."""
    node = SimpleNamespace(racing=True, now=0.0, heap=1000, collections=[])
    monkeypatch.setattr(gc, "collect", lambda: node.collections.append(node.now))
    node.collector = FullCollector(lambda: node.racing, lambda: node.now, lambda: node.heap)
    return node


def pass_time(node, seconds):
    for _ in range(round(seconds / 60)):
        node.now += 60
        node.collector.collect_if_due()


def test_a_collection_waits_until_no_race_is_on(node):
    pass_time(node, 3600)
    assert not node.collections
    node.racing = False
    pass_time(node, 60 + QUIET_SECONDS)
    assert node.collections == [3660, 3660 + QUIET_SECONDS]


def test_a_node_that_always_races_collects_once_a_day(node):
    pass_time(node, 2 * MOST_SECONDS)
    assert node.collections == [MOST_SECONDS, 2 * MOST_SECONDS]


def test_a_swollen_heap_is_collected_once_even_if_all_of_it_is_in_use(node):
    node.heap *= MOST_GROWTH
    pass_time(node, 60)
    node.heap += 1
    pass_time(node, 600)
    assert node.collections == [120]


async def test_python_is_left_only_the_young_generations(node):
    before = gc.get_threshold()
    try:
        node.collector.start()
        young, middle, full = gc.get_threshold()
    finally:
        gc.set_threshold(*before)
    assert (young, middle) == before[:2]
    assert full > 10**9
