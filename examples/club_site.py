"""A club's own site with the game mounted in it. Only members may race, and anyone may watch.

Run with: uvicorn examples.club_site:app
"""

from collections import Counter

from fastapi import FastAPI

from turbo_protocol.history import PastRace
from turbo_server import Hooks, JoinAttempt, Settings, create_app

MEMBERS = {"Ada", "Grace"}
wins: Counter[str] = Counter()


async def members_only(attempt: JoinAttempt) -> bool | str:
    """A real site would look for its own session's cookie, in `attempt.headers`."""
    return attempt.role == "spectator" or attempt.name in MEMBERS or "only members may race"


async def count_win(race: PastRace) -> None:
    wins[race.standings[0].name] += 1


game = create_app(Settings(), Hooks(allow_join=members_only, on_result=count_win))
app = FastAPI(lifespan=game.lifespan)
app.mount("/race", game)


@app.get("/wins")
async def show_wins() -> dict[str, int]:
    return wins
