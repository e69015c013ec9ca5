"""The drivers' vote for the next table."""

from collections.abc import Container, Sequence
from random import Random

from turbo_protocol import Refusal
from turbo_protocol.outbound import BallotChoice

CHOICES = 3


class Ballot:
    """Each member has one vote, and may change it. Only those who still have a seat count."""

    def __init__(self, tables: Sequence[str] = ()) -> None:
        self.tables = list(tables)
        self.votes: dict[int, str] = {}  # by member id

    def cast(self, member_id: int, table: str, drivers: Container[int]) -> None:
        if not self.tables:
            raise Refusal("wrong_moment", "no vote is open")
        if member_id not in drivers:
            raise Refusal("forbidden", "only those with a seat can vote")
        if table not in self.tables:
            raise Refusal("no_table", f"the vote is between {', '.join(self.tables)}")
        counted = {voter: vote for voter, vote in self.votes.items() if voter in drivers}
        self.votes = counted | {member_id: table}

    def info(self, drivers: Container[int]) -> list[BallotChoice]:
        counted = [(voter, vote) for voter, vote in self.votes.items() if voter in drivers]
        return [
            BallotChoice(table=table, voters=[voter for voter, vote in counted if vote == table])
            for table in self.tables
        ]

    def winner(self, drivers: Container[int], chance: Random) -> str | None:
        """A tie is drawn by lot. None if nobody has voted."""
        choices = [choice for choice in self.info(drivers) if choice.voters]
        chance.shuffle(choices)
        return max(choices, key=lambda choice: len(choice.voters)).table if choices else None
