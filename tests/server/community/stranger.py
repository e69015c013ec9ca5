"""A simulated stranger, who tries every route and message with every id that they come across."""

import json
import re
import zlib
from contextlib import suppress
from itertools import product

from websockets.exceptions import ConnectionClosed

from tests.server.web.cards import patiently
from turbo_protocol.inbound import REQUESTS

# The keys of an answer whose values may fill each parameter of a path.
FILLED_FROM = {
    "code": ("code", "your_room"),
    "name": ("replay", "name"),
    "table": ("name",),
    "tournament_id": ("tournament",),
    "replay": ("replay",),
}
LINKS = ("room={code}", "tournament={tournament_id}", "replay={replay}", "replay={replay}&tick=500")
MESSAGE_KEYS = {"seat": 0, "member": 0, "ban": 0, "id": 0, "name": "Stranger", "table": "oval"}
REPLAY_MAGIC = b"TTRP"


class Stranger:
    """`seen` has all that the server has told them, and `answered` the routes that said yes."""

    def __init__(self, site, **known):
        self.seen, self.answered = [], set()
        self._site, self._tried = site, set()
        self._found = {key: set(values) for key, values in known.items()}

    async def look_everywhere(self):
        paths = (await self._site.http.get("/openapi.json")).json()["paths"]
        routes = [(method, path) for path in paths for method in paths[path]]
        routes += [("get", path) for path in ("/", "/admin", "/docs", "/api/route/{code}")]
        routes += [("get", f"{path}?{link}") for path in ("/", "/api/card.png") for link in LINKS]
        tried = -1
        while tried < len(self._tried):
            tried = len(self._tried)
            for method, path in routes:
                await self._try_route(method, path)
            for code in self._found["code"] - self._tried:
                self._tried.add(code)
                await self._try_room(code)
        return "\n".join(self.seen)

    async def _try_route(self, method, path):
        names = re.findall(r"{(\w+)}", path)
        is_operators = path.startswith("/api/admin")
        choices = [["0"] if is_operators else self._values_for(name) for name in names]
        for values in product(*choices):
            url = path.format(**dict(zip(names, values, strict=True)))
            if (method, url) not in self._tried:
                self._tried.add((method, url))
                with patiently():
                    answer = await self._site.http.request(method, url, headers={"x-device": "who"})
                self._read(answer.content)
                self.seen.append(repr(answer.headers))
                if answer.is_success:
                    self.answered.add(path)

    def _values_for(self, parameter):
        found = (self._found.get(key, ()) for key in FILLED_FROM.get(parameter, ()))
        return sorted(set().union(*found)) or ["0"]

    async def _try_room(self, code):
        for role in ("spectator", "driver"):
            client = await self._site.connect({"socket": f"ws/{code}"})
            messages = [{"type": "join", "version": 1, "name": "Stranger", "role": role}]
            messages += [{"type": kind} | MESSAGE_KEYS for kind in REQUESTS if kind != "leave"]
            with suppress(ConnectionClosed):
                for message in [*messages, {"type": "settle"}]:
                    await client.send(message)
                while "'settle'" not in (await client.expect("error"))["message"]:
                    pass
                await client.send({"type": "leave"})
            self._read(json.dumps(client.notices).encode())

    def _read(self, content):
        if content.startswith(REPLAY_MAGIC):
            content = zlib.decompress(content[len(REPLAY_MAGIC) + 1 :])
        self.seen.append(content.decode(errors="replace"))
        with suppress(ValueError):
            json.loads(content, object_hook=self._note_ids)

    def _note_ids(self, values):
        is_refusal, is_part = values.get("type") == "error", "shape" in values
        for key, value in {} if is_refusal or is_part else values.items():
            if isinstance(value, str) and re.fullmatch(r"[\w-]+", value):
                self._found.setdefault(key, set()).add(value)
        return values
