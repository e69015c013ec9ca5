"""Reads a link's preview card, as a chat program does."""

from unittest.mock import patch

from lxml import html

from turbo_server.web.cards import page_tags


def tags_in(page):
    """The Open Graph and Twitter tags of an answer, by name."""
    tags = html.fromstring(page.raise_for_status().text).iterfind("head/meta")
    named = {tag.get("property") or tag.get("name") or "": tag.get("content") for tag in tags}
    return {name: text for name, text in named.items() if ":" in name}


def patiently():
    """So that a slow machine does not make the page give up on a card's words."""
    return patch.object(page_tags, "MOST_WAIT_SECONDS", 60)


async def card_of(site, query):
    """Its title and its picture."""
    with patiently():
        tags = tags_in(await site.http.get(f"/?{query}"))
    picture = (await site.http.get(tags["og:image"])).raise_for_status()
    assert picture.headers["content-type"] == "image/png"
    return tags["og:title"], picture.content


async def has_no_card(site, query):
    with patiently():
        page, picture = [await site.http.get(f"{path}?{query}") for path in ("/", "/api/card.png")]
    return (tags_in(page), picture.status_code) == ({}, 404)
