"""A person's requests about saved tables, and small tables for them to save."""

from tests.core.driving import stadium

_ROAD = stadium(500, 200)


def table_id(number):
    return f"saved-{number:024x}"


def table_file(title):
    return {"title": title, "centre": _ROAD}


class Person:
    """Their name is also their device."""

    def __init__(self, site, name, address=None):
        self.name = name
        self._http = site.http
        self._headers = {"x-device": name} | ({"x-forwarded-for": address} if address else {})

    async def ask(self, method, path, **request):
        return await self._http.request(method, f"/api/{path}", headers=self._headers, **request)

    async def get(self, path):
        return (await self.ask("GET", path)).raise_for_status().json()

    async def status(self, method, path, **request):
        return (await self.ask(method, path, **request)).status_code

    async def save(self, table, title, base=None):
        query = {"author": self.name} | ({"base": base} if base else {})
        answer = await self.ask(
            "PUT", f"saved-tables/{table}", params=query, json=table_file(title)
        )
        return answer.json()
