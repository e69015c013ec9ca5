import pytest
from playwright.async_api import expect

from bench.reverse_proxies import PROXIES
from bench.serving import free_port
from tests.browser.menus import accept_invite, button, create_room
from tests.proxies import get_when_up, with_tls_under_a_path
from tests.server.cli.running import serving


@pytest.mark.parametrize("proxy", PROXIES)
async def test_the_shipped_configuration_serves_the_game_with_tls_under_a_path(
    visit, tmp_path, proxy
):
    port = free_port()
    site = f"https://localhost:{port}"
    with (
        serving("--trusted-proxies", "127.0.0.1") as url,
        with_tls_under_a_path(proxy, tmp_path, port, url),
    ):
        assert (await get_when_up(f"{site}/turbo/metrics")).status_code == 403
        ada = await visit(f"{site}/turbo", ignore_https_errors=True)
        code = await create_room(ada, "Ada")
        link = await ada.get_by_label("Invite link").input_value()
        assert link == f"{site}/turbo/?room={code}"
        bo = await visit(link, ignore_https_errors=True)
        await accept_invite(bo, "Bo")
        await expect(ada.get_by_label("Drivers")).to_contain_text("Bo")
        await button(ada, "Start the race").click()
        await expect(bo.get_by_label("Standings")).to_contain_text("Ada")
