"""Finds the plan for a code under which no room is open: a standing room's, or a heat's."""

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import say
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.results.result_store import ResultStore
from turbo_server.rooms.policies.plans import HeatPlan, StandingPlan
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.error import StoreError
from turbo_server.tables.generated_tables import GeneratedTables
from turbo_server.tournaments import tournament_store
from turbo_server.tournaments.tournament import tournament_of_heat


class RoomPlans:
    """A standing room's plan is in memory, and a heat's is in the store."""

    def __init__(
        self,
        rules: OperatorRules,
        results: ResultStore,
        store: AsyncStore,
        generated: GeneratedTables,
    ) -> None:
        self._rules = rules
        self._results = results
        self._store = store
        self._generated = generated

    async def find(self, code: str) -> StandingPlan | HeatPlan | None:
        if (tournament_id := tournament_of_heat(code)) is None:
            return self._rules.plans.get(code)
        if self._results.has_waiting_result(code):
            raise Refusal("busy", say("heat_storing"))
        try:
            tournament = await self._store.read(tournament_store.find, tournament_id)
            if plan := tournament.plan_of(code) if tournament else None:
                await self._generated.fetch_playlist([plan.options.table])
        except StoreError:
            raise Refusal("busy", say("no_heats")) from None
        return plan
