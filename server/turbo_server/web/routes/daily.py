"""The routes of generated tables: today's, a past day's, and a fresh surprise."""

from contextlib import suppress
from datetime import date, timedelta
from math import ceil
from typing import Annotated

from fastapi import APIRouter, Header, Path, Request, Response

from turbo_protocol import Refusal
from turbo_protocol.api import TableSummary
from turbo_protocol.generated_tables import (
    DAILY_PREFIX,
    Daily,
    Day,
    DayBest,
    daily_name,
    day_of,
    start_of,
)
from turbo_protocol.refusal_wording import untranslated
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.results.medal_grids import MedalGrids
from turbo_server.rooms.people.tokens import hashed, player_of_device
from turbo_server.settings import Settings
from turbo_server.store import daily_drives, rankings
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.error import StoreError
from turbo_server.tables.catalogue import PreparedTable
from turbo_server.tables.uploaded_tables import UploadedTables
from turbo_server.web.limits.addresses import address_of

_Device = Annotated[str, Header(max_length=200)]
_Date = Annotated[str, Path(alias="date", max_length=10, description="YYYY-MM-DD, in UTC.")]


def daily_routes(
    settings: Settings,
    rules: OperatorRules,
    store: AsyncStore,
    tables: UploadedTables,
    medals: MedalGrids,
) -> APIRouter:
    router = APIRouter(prefix="/api")
    generated = tables.generated

    async def best_on(table: PreparedTable, player: str) -> DayBest | None:
        if not await store.read(rankings.own_laps, player, [table.summary.name]):
            return None  # without the job that rates the route
        won = (await medals.grid([table], player)).routes[0]
        return None if won.time is None else DayBest(time=won.time, medal=won.medal)

    async def with_own_laps(shown: Day, day: date, table: PreparedTable, player: str) -> Day:
        driven = await store.read(daily_drives.has_driven, player, day)
        own = {"best": await best_on(table, player), "driven_on_the_day": driven}
        return shown.model_copy(update=own)

    @router.get("/daily")
    async def show_today(response: Response, x_device: _Device = "") -> Daily:
        """It is generated when the first person asks, which takes a few seconds."""
        response.headers["cache-control"] = "no-store"
        today, player = generated.today(), player_of_device(x_device)
        table = await tables.fetch(daily_name(today))
        shown, streak = _day(today, table), 0 if settings.recording else None
        if x_device and settings.recording:
            streak = None
            with suppress(StoreError):  # the table can be raced all the same
                streak = await store.read(daily_drives.streak, player, today)
                shown = await with_own_laps(shown, today, table, player)
        midnight = start_of(today + timedelta(days=1))
        return Daily(
            **dict(shown),
            streak=streak,
            seconds_left=max(ceil(midnight - generated.wall_clock()), 0),
            first_date=generated.first_day().isoformat(),
        )

    @router.get("/daily/{date}")
    async def show_day(text: _Date, x_device: _Device = "") -> Day:
        """Today, or an earlier day."""
        if (day := day_of(DAILY_PREFIX + text)) is None:
            raise Refusal(
                "no_table", untranslated(f"the date is {text!r}; it must be a day, as YYYY-MM-DD")
            )
        table = await tables.fetch(daily_name(day))
        shown = _day(day, table)
        if x_device:
            return await with_own_laps(shown, day, table, player_of_device(x_device))
        return shown

    @router.post("/surprises")
    async def make_surprise(request: Request, x_device: _Device = "") -> TableSummary:
        """Generates a table from a seed chosen by chance. Any room can then race it by its name."""
        rules.require_not_banned(hashed(x_device), address_of(request))
        return (await generated.new_surprise()).summary

    return router


def _day(day: date, table: PreparedTable) -> Day:
    """As it is for someone who has not driven it."""
    summary = table.summary
    return Day(
        date=day.isoformat(),
        table=summary.name,
        title=summary.title,
        blurb=summary.blurb,
        best=None,
        driven_on_the_day=False,
    )
