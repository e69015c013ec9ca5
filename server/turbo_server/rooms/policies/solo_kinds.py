"""Every kind of solo room, by the name that its plan and its checkpoint give."""

from typing import Any

from turbo_server.rooms.policies.bot_cup import CupPolicy
from turbo_server.rooms.policies.lesson import LessonPolicy
from turbo_server.rooms.policies.solo import SoloPolicy
from turbo_server.rooms.policies.trial import TrialPolicy

SOLO_POLICIES: dict[str, type[SoloPolicy[Any]]] = {
    TrialPolicy.kind: TrialPolicy,
    CupPolicy.kind: CupPolicy,
    LessonPolicy.kind: LessonPolicy,
}
