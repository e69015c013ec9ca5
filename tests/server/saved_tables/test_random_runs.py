"""Two people save, list, copy and delete at random, while requests and answers are lost.

A plain model says what the server must then show. Each person has two browsers, which know only
what the answers that reached them said, and a request may arrive again much later.
"""

import random
from collections import Counter
from dataclasses import dataclass, field
from functools import partial

from tests.server.saved_tables.people import Person, table_id
from tests.server.web.site import running_site

SEEDS, STEPS = range(3), 50
TITLES = "ABC"  # so few that tables often have the same content


@dataclass
class Table:
    """What the server should hold."""

    author: str
    credits: str | None
    names: dict[str, str] = field(default_factory=dict)  # of each title's version
    newest: str = ""
    listed: bool = False
    deleted: bool = False


@dataclass
class Draft:
    """What one browser knows."""

    table: str
    base: str | None = None


class Run:
    def __init__(self, site, seed):
        self.random = random.Random(seed)
        self.people = [Person(site, f"{name}{seed}") for name in ("Ada", "Bo")]
        self.browsers = [(person, []) for person in self.people for _ in range(2)]
        self.tables, self.copies, self.links = {}, {}, {}
        self.sent, self.seen = [], Counter()

    async def step(self):
        person, drafts = self.random.choice(self.browsers)
        act = self.random.choices(
            ["save", "open", "list", "unlist", "delete", "repeat"], [6, 3, 4, 1, 1, 2]
        )[0]
        if act == "repeat" and self.sent:
            await self.random.choice(self.sent)()
        elif act in ("list", "unlist", "delete") and self.tables:
            link = self.random.choice([*self.tables, *self.links])
            await self.send(partial(self.change, person, act, link))
        else:
            if act == "open" or not drafts:
                drafts.append(self.new_draft())
            draft = drafts[-1] if act == "open" else self.random.choice(drafts)
            title = self.random.choice(TITLES)
            if saved := await self.send(partial(self.save, person, draft.table, draft.base, title)):
                draft.table, draft.base = saved["table"]["id"], saved["version"]["name"]

    def new_draft(self):
        """A blank one, or one from any link, under a new id or under the link's own."""
        new_id = table_id(self.random.getrandbits(96))
        if not self.links or self.random.random() < 0.15:
            return Draft(new_id)
        link = self.random.choice(list(self.links))
        return Draft(self.random.choice([new_id, self.links[link], self.links[link]]), link)

    async def send(self, request):
        """Returns the answer if it arrives."""
        self.sent.append(request)
        fate = self.random.choices(["request lost", "answer lost", "answered"], [1, 1, 3])[0]
        self.seen[fate] += 1
        answer = None if fate == "request lost" else await request()
        return answer if fate == "answered" else None

    async def save(self, person, asked, base, title):
        saved = await person.save(asked, title, base)
        actual, name = saved["table"]["id"], saved["version"]["name"]
        if asked in self.tables and self.tables[asked].author != person.name:
            assert actual == self.copies.setdefault((person.name, asked), actual) != asked
            base = base or self.tables[asked].newest
            self.seen["copy"] += 1
        else:
            assert actual == asked
        table = self.tables.setdefault(actual, Table(person.name, self.credit(person, base)))
        assert table.author == person.name
        if title not in table.names and table.newest not in ("", base):
            assert saved["overtaken"]["name"] == table.newest
            self.seen["overtaken"] += 1
        if title not in table.names or base == table.newest:
            self.seen["listing moved"] += table.listed and table.newest != name
            table.newest = name
        table.deleted = False
        assert table.names.setdefault(title, name) == name
        assert self.links.setdefault(name, actual) == actual
        return saved

    def credit(self, person, base):
        original = base and self.tables[self.links[base]]
        return original and (
            original.credits if original.author == person.name else original.author
        )

    async def change(self, person, act, link):
        table = self.tables[self.links.get(link, link)]
        route = "saved-tables" if act == "delete" else "listed-tables"
        status = await person.status("PUT" if act == "list" else "DELETE", f"{route}/{link}")
        allowed = table.author == person.name and not (act == "list" and table.deleted)
        assert status == (204 if allowed else 403)
        self.seen[act if allowed else "refused"] += 1
        if allowed:
            table.listed, table.deleted = act == "list", table.deleted or act == "delete"

    async def check(self):
        person = self.random.choice(self.people)
        names = [each.name for each in self.people]
        listed = [each for each in await person.get("listed-tables") if each["author"] in names]
        assert sorted((each["id"], each["name"], each["author"]) for each in listed) == sorted(
            (key, table.newest, table.author) for key, table in self.tables.items() if table.listed
        )
        own = await person.get("saved-tables")
        assert {each["id"]: (each["credit"] or {}).get("author") for each in own} == {
            key: table.credits
            for key, table in self.tables.items()
            if table.author == person.name and not table.deleted
        }

    async def open_every_link(self):
        person = self.people[0]
        for key, table in self.tables.items():
            assert (await person.get(f"saved-tables/{key}"))["version"]["name"] == table.newest
            for title, name in table.names.items():
                assert (await person.get(f"saved-tables/{name}"))["table"]["name"] == table.newest
                assert (await person.get(f"tables/{name}/file"))["title"] == title


async def test_only_its_author_lists_a_table_as_one_version_and_every_link_opens():
    seen = Counter()
    async with running_site(address_limits=False) as site:
        for seed in SEEDS:
            run = Run(site, seed)
            for _ in range(STEPS):
                await run.step()
                await run.check()
            await run.open_every_link()
            seen += run.seen
    assert set(seen) == {
        *("request lost", "answer lost", "answered", "copy", "overtaken", "listing moved"),
        *("list", "unlist", "delete", "refused"),
    }
