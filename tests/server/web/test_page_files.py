"""How the page's own files are served."""

import mimetypes
import re

from tests.server.web.site import running_site


async def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert mimetypes.guess_type("page.js")[0] == "text/plain"
    async with running_site() as site:
        script = re.search(r"assets/[^\"]+\.js", (await site.http.get("/")).text)[0]
        assert (await site.http.get(script)).headers["content-type"].startswith("text/javascript")


async def test_scripts_and_styles_are_compressed_for_whoever_accepts_it():
    async with running_site() as site:
        script, styles = re.findall(r"assets/[^\"]+\.(?:js|css)", (await site.http.get("/")).text)
        for path in script, styles:
            plain = await site.http.get(path, headers={"accept-encoding": "identity"})
            packed = await site.http.get(path, headers={"accept-encoding": "gzip, br"})
            assert packed.content == plain.content
            assert packed.headers["content-type"] == plain.headers["content-type"]
            assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2
            assert packed.headers["vary"] == plain.headers["vary"] == "Accept-Encoding"
        assert (await site.http.get("assets/gone.js")).status_code == 404
