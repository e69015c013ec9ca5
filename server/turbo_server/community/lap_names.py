"""The name that someone may put on laps which they have already driven."""

from turbo_server.community.hook_runner import HookRunner
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.rooms.people.names import clean_name


def name_for_laps(typed: str, rules: OperatorRules, hooks: HookRunner) -> str:
    """Empty if they keep the names that they were driven under. Raises Refusal if it is blocked.

    An embedder's `allow_join` decides who may have a name, and it is asked only in a room.
    """
    if not typed.strip() or hooks.hooks.allow_join is not None:
        return ""
    name = clean_name(typed)
    rules.require_allowed_name(name)
    return name
