"""The machine's own Firefox and WebKit, which Playwright cannot drive, behind one small class."""

import asyncio
import json
import os
import shutil
import signal
import subprocess
from contextlib import asynccontextmanager, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.utils import free_port
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.remote_connection import RemoteConnection
from tenacity import AsyncRetrying, stop_after_delay, wait_fixed
from websockets.asyncio.client import connect

MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
WEBDRIVER_KEYS = {
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
}
MIDDLE_OF_CONTROL = """(() => {
    const control = [...document.querySelectorAll("button, label")].find((each) =>
        [each.textContent.trim(), each.getAttribute("aria-label")].includes(NAME));
    control?.scrollIntoView({block: "center"});
    const box = control?.getBoundingClientRect();
    return box && {x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2)};
})()"""


def patiently(action):
    """Calls it until it stops raising, for at most 30 s."""
    return AsyncRetrying(stop=stop_after_delay(30), wait=wait_fixed(0.2), reraise=True)(action)


class WebDriverPage:
    """A page that gets real key presses and clicks. It serves as `page` for `driving.Keyboard`."""

    def __init__(self, evaluate_to_text, perform_actions):
        self._evaluate_to_text, self._perform_actions = evaluate_to_text, perform_actions
        self.keyboard = self

    async def evaluate(self, expression):
        return json.loads(await self._evaluate_to_text(f"JSON.stringify(({expression}) ?? null)"))

    async def wait_for(self, expression):
        async def truthy_value():
            value = await self.evaluate(expression)
            assert value, expression
            return value

        return await patiently(truthy_value)

    async def click(self, name):
        middle = await self.wait_for(MIDDLE_OF_CONTROL.replace("NAME", json.dumps(name)))
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        await self._act("pointer", {"type": "pointerMove", **middle}, *press)

    async def down(self, key):
        await self._act("key", {"type": "keyDown", "value": WEBDRIVER_KEYS[key]})

    async def up(self, key):
        await self._act("key", {"type": "keyUp", "value": WEBDRIVER_KEYS[key]})

    async def _act(self, device, *actions):
        await self._perform_actions([{"type": device, "id": device, "actions": list(actions)}])


@contextmanager
def process_group(*command):
    """Runs a command, and afterwards ends it and all that it started."""
    if not shutil.which(command[0]):
        pytest.skip(f"no {command[0]}: see .ci/run for its Debian package")
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        process = subprocess.Popen(command, env=os.environ | {"HOME": home}, start_new_session=True)
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(20)


@asynccontextmanager
async def firefox(url):
    """Over WebDriver BiDi, which Firefox speaks with no driver program."""
    port, ids = free_port(), count()
    size = ["--width", "800", "--height", "600"]
    with process_group("firefox-esr", "--headless", *size, f"--remote-debugging-port={port}"):

        async def open_socket():
            return await connect(f"ws://127.0.0.1:{port}/session", proxy=None)

        async with await patiently(open_socket) as socket:

            async def call(method, **params):
                await socket.send(json.dumps({"id": next(ids), "method": method, "params": params}))
                answer = json.loads(await socket.recv())
                assert answer["type"] == "success", answer
                return answer["result"]

            async def evaluate(expression):
                options = {"target": {"context": tab}, "awaitPromise": False}
                answer = await call("script.evaluate", expression=expression, **options)
                assert answer["type"] == "success", answer
                return answer["result"]["value"]

            await call("session.new", capabilities={})
            tab = (await call("browsingContext.create", type="tab"))["context"]
            await call("browsingContext.navigate", context=tab, url=url, wait="complete")
            yield WebDriverPage(
                evaluate, lambda actions: call("input.performActions", context=tab, actions=actions)
            )


@asynccontextmanager
async def webkit(url):
    """WebKitGTK's MiniBrowser, on a virtual screen."""
    if MINI_BROWSER is None:
        pytest.skip("no WebKit: install it (apt install webkit2gtk-driver xvfb xauth dbus)")
    options, port = WebKitGTKOptions(), free_port()
    options.binary_location = str(MINI_BROWSER)
    options.add_argument("--automation")
    with process_group("xvfb-run", "-a", "dbus-run-session", "WebKitWebDriver", f"--port={port}"):

        async def open_session():
            config = ClientConfig(f"http://127.0.0.1:{port}", timeout=60)
            connection = RemoteConnection(client_config=config)
            return await asyncio.to_thread(Remote, connection, options=options)

        driver = await patiently(open_session)
        try:
            await asyncio.to_thread(driver.get, url)
            yield WebDriverPage(
                lambda expression: asyncio.to_thread(driver.execute_script, f"return {expression}"),
                lambda actions: asyncio.to_thread(
                    driver.execute, Command.W3C_ACTIONS, {"actions": actions}
                ),
            )
        finally:
            await asyncio.to_thread(driver.quit)
