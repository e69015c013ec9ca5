"""Draws the shipped tables and some generated ones on one sheet, as the page draws them.

Run with: python -m bench.table_sheet sheet.png. It needs Chromium.
"""

import argparse
import asyncio
import subprocess
from pathlib import Path

from bench.browsing import chromium
from racing_core import Setup
from racing_core.tables import load_setup, shipped_tables
from racing_core.tables.generating import generate_table
from turbo_protocol.api_builders import draw_table

_PAINTER = Path(__file__).with_suffix(".js")
_ESBUILD = Path(__file__).parents[1] / "clients/web/node_modules/.bin/esbuild"
_STYLE = """
body {{ display: grid; grid-template-columns: repeat({columns}, {width}px); gap: 8px;
        background: #23232e; color: #fff; font: 16px sans-serif }}
canvas {{ display: block }}
"""


async def draw_sheet(tables: dict[str, Setup], script: str, options: argparse.Namespace) -> None:
    async with chromium() as browser:
        page = await browser.new_page(viewport={"width": 100, "height": 100})
        await page.add_style_tag(content=_STYLE.format(**vars(options)))
        await page.add_script_tag(content=script)
        for caption, setup in tables.items():
            drawing = draw_table(setup).model_dump(mode="json")
            await page.evaluate("(each) => addTable(...each)", [caption, drawing, options.width])
        await page.screenshot(path=options.output, full_page=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=24)
    parser.add_argument("--no-shipped", action="store_true")
    parser.add_argument("--columns", type=int, default=4)
    parser.add_argument("--width", type=int, default=640, help="of each table, in pixels")
    options = parser.parse_args()
    shipped = () if options.no_shipped else map(load_setup, shipped_tables())
    tables = {f"Shipped: {each.table.title}": each for each in shipped if each.table.course}
    for seed in range(options.first_seed, options.first_seed + options.count):
        setup = load_setup(generate_table(seed))
        tables[f"{seed}: {setup.table.title}"] = setup
    bundle = [str(_ESBUILD), str(_PAINTER), "--bundle", "--loader:.woff2=binary"]
    script = subprocess.check_output(bundle, text=True)
    asyncio.run(draw_sheet(tables, script, options))


if __name__ == "__main__":
    main()
