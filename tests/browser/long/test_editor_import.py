"""The editor imports files that are not text, and files that are too large to send as they are."""

from playwright.async_api import expect

from tests.browser.menus import button
from tests.core.tables.test_importing_kml_gpx import KML, zipped
from tests.core.tables.test_importing_osm import TOWN, as_xml


async def test_a_kmz_and_an_export_of_over_8_mib_are_imported(visit, url):
    page = await visit(f"{url}?edit", width=1000, height=620)
    export = as_xml(TOWN, head=f"<note>{'A town. ' * 1_100_000}</note>").encode()
    assert len(export) > 8 * 2**20
    for name, data, title in (
        ("Ring.kmz", zipped({"doc.kml": KML}), "Ring"),
        ("map.osm", export, "Grand Prix"),
    ):
        await button(page, "New").click()
        await page.get_by_label("Import a table").set_input_files(
            {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        )
        await expect(page.get_by_label("Title", exact=True)).to_have_value(title, timeout=30_000)
