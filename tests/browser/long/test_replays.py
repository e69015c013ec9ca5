"""The replay viewer's links, keys and clips."""

import asyncio
import json
import re
import shutil
import subprocess
import time
from itertools import pairwise
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.async_api import expect

from tests.browser.chromium import KEEP_LAST_FRAME, LAN_NAME
from tests.browser.menus import PHONE, button
from turbo_server.results.replay_jobs import viewer_json

DUEL = Path(__file__).parents[2] / "release/74fbb79/library/duel.replay"
KEEP_COPIED = """addEventListener('copy', ({ target }) => {
    window.copied = target.value.slice(target.selectionStart, target.selectionEnd);
});"""
HIDDEN_SECONDS = 3
# A headless page is never hidden, so this does to it what hiding would.
HIDEABLE = """
    const request = requestAnimationFrame, waiting = [];
    let hidden = false;
    Object.defineProperty(document, "hidden", { get: () => hidden });
    window.requestAnimationFrame = (draw) =>
        request((ms) => (hidden ? waiting.push(draw) : draw(ms)));
    window.setHidden = (now) => {
        hidden = now;
        document.dispatchEvent(new Event("visibilitychange"));
        for (const draw of waiting.splice(0)) request(draw);
    };
"""


@pytest.fixture
def replay(stored_race):
    return stored_race["replay"]


def ffmpeg(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"no {program}: install it (apt install ffmpeg)")
    return subprocess.check_output([program, "-v", "error", *arguments], timeout=60)


def loudest_sample(video):
    """As a share of full scale."""
    samples = ffmpeg("ffmpeg", "-i", video, "-vn", "-f", "s16le", "-")
    return max(map(abs, memoryview(samples).cast("h"))) / 2**15


def changes_each_second(video):
    """How much the picture differs from a second before, in mean levels of grey."""
    data = ffmpeg(
        "ffmpeg", "-i", video, "-vf", "fps=1,scale=32:32", "-pix_fmt", "gray", "-f", "rawvideo", "-"
    )
    frames = [data[start : start + 1024] for start in range(0, len(data), 1024)]
    return [sum(abs(a - b) for a, b in zip(*pair, strict=True)) / 1024 for pair in pairwise(frames)]


async def test_a_muted_page_saves_a_clip_with_sound_through_a_hidden_tab_and_a_resize(
    visit, url, replay, tmp_path
):
    page = await visit(f"{url}?replay={replay}&tick=900&car=1", script=KEEP_LAST_FRAME + HIDEABLE)
    await button(page, "Mute").click()
    async with page.expect_download(timeout=90_000) as saving:
        began = time.monotonic()
        await button(page, "Save clip").click()
        await page.wait_for_function("() => document.querySelector('progress')?.value > 0.2")
        await page.set_viewport_size({"width": 420, "height": 600})
        await page.evaluate("setHidden(true)")
        await asyncio.sleep(HIDDEN_SECONDS)
        await page.evaluate("setHidden(false)")
    saved = await saving.value
    shown_seconds = time.monotonic() - began - HIDDEN_SECONDS
    assert re.fullmatch(r"tabletop-turbo-[a-z-]+-4s\.(mp4|webm)", saved.suggested_filename)
    await saved.save_as(video := tmp_path / saved.suggested_filename)

    probe = json.loads(ffmpeg("ffprobe", "-show_streams", "-show_format", "-of", "json", video))
    streams = {stream["codec_type"]: stream for stream in probe["streams"]}
    assert streams.keys() == {"video", "audio"}
    assert streams["video"]["width"] == 640
    assert 6 < float(probe["format"]["duration"]) < shown_seconds + 0.5
    assert loudest_sample(video) > 0.05
    assert sum(change > 1 for change in changes_each_second(video)) >= 4
    await page.wait_for_function("() => frame.tick === 900")
    await expect(button(page, "Play")).to_be_visible()


async def test_a_clip_can_be_cancelled_and_a_browser_with_no_recorder_says_so(visit, url, replay):
    page = await visit(f"{url}?replay={replay}&tick=900", script=KEEP_LAST_FRAME)
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    await button(page, "Save clip").click()
    await page.wait_for_function("() => document.querySelector('progress')?.value > 0.1")
    await button(page, "Cancel").click()
    await page.wait_for_function("() => frame.tick === 900")

    await page.evaluate("delete window.MediaRecorder")
    await button(page, "Save clip").click()
    await expect(page.get_by_text("This browser cannot record video")).to_be_visible()
    assert not downloads


async def test_a_link_copied_over_plain_http_opens_on_its_tick_and_car(visit, url, replay):
    site = url.replace("127.0.0.1", LAN_NAME)
    page = await visit(f"{site}?replay={replay}&at=3.0", script=KEEP_LAST_FRAME + KEEP_COPIED)
    await page.wait_for_function("() => window.frame?.time > 2.2")
    await page.keyboard.press(".")  # which pauses, even if a slow machine has reached the end
    await expect(button(page, "Play")).to_be_visible()
    await button(page, "Copy link").click()
    await expect(page.get_by_text("Copied a link to")).to_be_visible()
    link = await page.evaluate("copied")
    query = parse_qs(urlsplit(link).query)
    assert query.keys() == {"replay", "tick", "car"}
    tick = int(query["tick"][0])
    await page.wait_for_function(f"() => Math.floor(frame.tick) === {tick}")
    screening = await (await page.request.get(f"{url}api/replays/{replay}/screening")).json()
    name = screening["race"]["racers"][int(query["car"][0])]["name"]
    await expect(page.locator(".caption")).to_contain_text(name)

    friend = await visit(link, script=KEEP_LAST_FRAME)
    await expect(friend.locator(".caption")).to_contain_text(name)
    await expect(friend.get_by_label("Follow")).to_have_value(query["car"][0])
    assert await friend.evaluate("frame.tick") == tick
    await button(friend, "Watch from here").click()
    await friend.wait_for_function(f"() => frame.tick > {tick}")


async def test_marks_and_keys_jump_between_moments_wherever_the_focus_is(visit, url):
    screening = viewer_json(DUEL.read_bytes())
    starts = sorted(moment["from_tick"] for moment in json.loads(screening)["moments"])
    page = await visit(script=KEEP_LAST_FRAME)
    await page.route("**/screening", lambda route: route.fulfill(body=screening))
    await page.goto(f"{url}?replay=duel&tick=0")
    await expect(page.locator(".moment-mark")).to_have_count(len(starts))
    await expect(page.get_by_role("button", name="takes the round").first).to_be_visible()
    first_mark = page.locator(".moment-mark").first

    async def press(key, lands_on):
        await page.keyboard.press(key)
        await page.wait_for_function(f"() => frame.tick === {lands_on}")

    await first_mark.click()
    await page.wait_for_function(f"() => frame.tick === {starts[0]}")
    for control in (button(page, "Play"), page.get_by_role("slider"), page.get_by_label("Speed")):
        await control.focus()
        await press("n", starts[1])
        await press("p", starts[0])
        await press("ArrowRight", starts[0] + 600)
        await press("ArrowLeft", starts[0])
        await page.keyboard.press("Space")
        await expect(button(page, "Pause")).to_be_visible()
        await page.keyboard.press("Space")
        await first_mark.click()
    await expect(page.get_by_label("Speed")).to_have_value("1")

    await button(page, "Highlights").click()
    await expect(page.locator(".reel-caption")).to_be_visible()


async def test_every_control_fits_a_phone(visit, url, replay):
    page = await visit(f"{url}?replay={replay}&tick=900", **PHONE)
    await expect(button(page, "Take it from here")).to_be_visible()
    for width, height in ((390, 844), (568, 320)):
        await page.set_viewport_size({"width": width, "height": height})
        for control in await page.get_by_label("Replay").locator("button, select, a").all():
            await expect(control).to_be_in_viewport(ratio=1)
        assert (await page.locator(".race-canvas").bounding_box())["height"] > 0.7 * height
