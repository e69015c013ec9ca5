"""Each detector finds a fault that is planted in a sound page."""

from tests.browser.long.screens.inspector import Inspector

LONG = "ĺóñĝ" * 12
NARROW = "width: 40px; white-space: nowrap"
SHORTENED = f"{NARROW}; overflow: hidden; text-overflow: ellipsis"
SOUND = f"""
    <p style="{SHORTENED}">Ada 1234567</p> <kbd>Space</kbd> <p hidden>Unseen</p>
    <div style="height: 4em; overflow: auto" tabindex="0"><p style="margin: 900px 0">ƒář</p></div>
"""
FAULTS = {
    'English in p: "Plain"': "<p>Plain</p>",
    'English in button: "Label"': '<button aria-label="Label">×</button>',  # noqa: RUF001
    'English in select: "Option"': '<select title="é"><option>é<option>Option</select>',
    'English in a canvas: "Painted"': "<canvas></canvas>",
    "clipped by p": f'<p style="{SHORTENED}">{LONG}</p>',
    "off the screen": '<p style="position: fixed; top: 400px">ĺóŵ</p>',
    "spills out of its button": f'<button style="{NARROW}">{LONG}</button>',
    "too wide for input": f'<input style="{NARROW}" placeholder="{LONG}">',
    "the page scrolls sideways": '<hr style="width: 400px">',
    "axe button-name": "<button></button>",
}
PAGE = """<!doctype html><html lang="en"><title>Tabletop Turbo</title><body>%s<script>
    onstorage = () => document.documentElement.lang = JSON.parse(localStorage["tabletop.language"]);
    setInterval(() => document.querySelector("canvas")?.getContext("2d").fillText("Painted", 0, 9));
</script>"""


async def test_a_sound_page_passes_and_each_fault_is_found(visit, url, monkeypatch):
    for variable in ("TOUR_LANGUAGES", "TOUR_PICTURES"):
        monkeypatch.delenv(variable, raising=False)
    page = await visit("about:blank")

    async def report_on(body):
        served = {"body": PAGE % body, "content_type": "text/html; charset=utf-8"}
        await page.route(url, lambda route: route.fulfill(**served), times=1)
        await page.goto(url)
        inspect = Inspector("detectors")
        await inspect(page, "planted")
        return inspect.report()

    assert await report_on(SOUND) == ""
    report = await report_on("".join(FAULTS.values()))
    assert [fault for fault in FAULTS if fault not in report] == []
