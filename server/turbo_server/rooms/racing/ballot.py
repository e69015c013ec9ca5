"""The drivers' vote for the next table."""

from collections.abc import Container, Sequence

from turbo_protocol import Refusal
from turbo_protocol.inbound import Vote
from turbo_protocol.outbound import BallotChoice
from turbo_protocol.refusal_wording import say, untranslated
from turbo_server.tables.playlists import table_and_route

CHOICES = 3


class Ballot:
    """Each member has one vote, and may change it. Only those who still have a seat count."""

    def __init__(self, entries: Sequence[str] = ()) -> None:
        self.entries = list(entries)  # as in a playlist
        self.votes: dict[int, str] = {}  # by member id

    def cast(self, member_id: int, vote: Vote, drivers: Container[int]) -> None:
        if not self.entries:
            raise Refusal("wrong_moment", say("no_vote"))
        if member_id not in drivers:
            raise Refusal("forbidden", say("vote_needs_seat"))
        for entry in self.entries:
            table, route = table_and_route(entry)
            if table == vote.table and vote.route in (None, route):
                counted = {voter: each for voter, each in self.votes.items() if voter in drivers}
                self.votes = counted | {member_id: entry}
                return
        raise Refusal("no_table", untranslated(f"the vote is between {', '.join(self.entries)}"))

    def info(self, drivers: Container[int]) -> list[BallotChoice]:
        return [
            BallotChoice(table=table, route=route, voters=self._voters(entry, drivers))
            for entry in self.entries
            for table, route in [table_and_route(entry)]
        ]

    def leaders(self, drivers: Container[int]) -> list[str]:
        """The entries with the most votes. There are none if nobody has voted."""
        votes = {entry: len(self._voters(entry, drivers)) for entry in self.entries}
        return [entry for entry, count in votes.items() if 0 < count == max(votes.values())]

    def _voters(self, entry: str, drivers: Container[int]) -> list[int]:
        return [voter for voter, vote in self.votes.items() if vote == entry and voter in drivers]
