"""A league's results as one HTML page with no script, and the page that plays its replays."""

from collections.abc import Mapping
from html import escape

from turbo_server.league.entrants import Entrant
from turbo_server.league.standings import Results, Standing, Start, forfeit_text, replay_path

_MOST_PROBLEMS_SHOWN = 3

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<link rel="icon" href="data:,">
"""

WATCH_PAGE = f"""{_HEAD}<title>Replay · Tabletop Turbo</title>
<link rel="stylesheet" href="player/player.css">
<div id="app"></div>
<noscript>A replay needs JavaScript.</noscript>
<script src="player/player.js"></script>
"""

_STYLE = """
:root { color-scheme: dark; --page: #1d2140; --card: #292e58; --line: #3d4478; --ink: #f6f4ff;
  --quiet: #b4b9e0; --accent: #ffd23f; --bad: #ffa59d }
* { box-sizing: border-box }
body { font: 16px/1.4 system-ui, sans-serif; background: var(--page); color: var(--ink);
  margin: 0 auto; max-width: 66rem; padding: 1.5rem 1rem 3rem; font-variant-numeric: tabular-nums }
h1 { margin: 0; font-size: 2rem } h2 { margin: 2.2rem 0 .7rem } h3 { margin: 0; font-size: 1rem }
h1, h2, bdi, .note { overflow-wrap: anywhere } a { color: var(--accent) }
.quiet, thead th { color: var(--quiet); font-size: .875rem; font-weight: 400 }
.card { background: var(--card); border-radius: 12px; padding: .4rem .5rem; overflow-x: auto }
table { width: 100%; border-collapse: collapse }
th, td { padding: .45rem .5rem; text-align: right; vertical-align: baseline }
td { white-space: nowrap } tbody tr { border-top: 1px solid var(--line) }
tr > :first-child { width: 2rem } .name { text-align: left; width: 100% }
th.name { font-weight: 600 }
thead th { white-space: nowrap } thead th.name { font-weight: 400 }
.points { font-weight: 700; color: var(--accent) } .bad { color: var(--bad) }
tr.notes { border: 0 } .notes td { padding-top: 0; white-space: normal }
.note { font-size: .875rem; margin: 0 0 .15rem }
summary { cursor: pointer; padding: .3rem 0; margin: -.3rem 0 }
summary::marker { color: var(--quiet) }
.starts { display: flex; flex-wrap: wrap; gap: .3rem; margin: .3rem 0 .5rem; font-weight: 400 }
.starts a { min-width: 2.6rem; padding: .45rem .4rem; border-radius: 8px; background: var(--page);
  text-align: center; text-decoration: none; font-size: .875rem }
.races { display: grid; gap: .75rem;
  grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr)) }
.races header { display: flex; align-items: center; gap: .9rem; padding: .4rem .5rem .6rem }
.races h3 { flex: 1 } .races th.name { font-weight: 400 }
.races td, .races th { padding: .25rem .5rem }
.watch { background: var(--accent); color: var(--page); font-weight: 700; text-decoration: none;
  padding: .55rem 1rem; border-radius: 99px }
@media (max-width: 44rem) { .wide { display: none } }
"""


def league_page(title: str, results: Results, logs: Mapping[Entrant, str], can_watch: bool) -> str:
    """`logs` has the path of what each bot printed."""
    tables = "".join(f'<th class="wide">{_text(table)}</th>' for table in results.tables)
    lines = "\n".join(
        _standing_row(line, results, results.starts[entrant], logs.get(entrant), can_watch)
        for entrant, line in results.lines
    )
    rounds = "\n".join(_round(results, number, can_watch) for number in range(len(results.tables)))
    return f"""{_HEAD}<title>{escape(title)} · Tabletop Turbo league</title>
<style>{_STYLE}</style>
<main>
<h1>{_text(title)}</h1>
<p class="quiet">A Tabletop Turbo league: {_count(len(results.lines), "bot")},
{_count(len(results.races), "race")}. On each table, every bot starts once from each place on the
grid. A forfeit scores nothing. Open a bot's name for its races.
Also as <a href="standings.csv" download>CSV</a> and <a href="standings.json">JSON</a>.</p>
<div class="card"><table aria-label="Standings">
<thead><tr><th>Place</th><th class="name">Bot</th>{tables}<th>Wins</th>
<th class="wide">Forfeits</th><th>Points</th></tr></thead>
<tbody>
{lines}
</tbody></table></div>
{rounds}
</main>
"""


def _standing_row(
    line: Standing, results: Results, starts: list[Start], log: str | None, can_watch: bool
) -> str:
    name = _text(line.name)
    if starts:
        races = "".join(
            f'<div class="quiet">{_text(table)}</div><div class="starts">'
            + "".join(_start_link(each, can_watch) for each in starts if each.heat.round == number)
            + "</div>"
            for number, table in enumerate(results.tables)
        )
        name = f"<details><summary>{name}</summary>{races}</details>"
    lead = f"Forfeited {line.forfeits} of {line.races}" if starts else "Did not start"
    notes = [
        f'<p class="note bad">{f"{lead}. " if number == 0 else ""}{_text(problem)}</p>'
        for number, problem in enumerate(line.problems[:_MOST_PROBLEMS_SHOWN])
    ]
    if line.same_as:
        others = ", ".join(map(_text, line.same_as))
        notes.append(f'<p class="note quiet">The same code as {others}</p>')
    if log:
        notes.append(f'<p class="note"><a href="{log}">Its output</a></p>')
    by_table = "".join(f'<td class="wide">{points}</td>' for points in line.table_points)
    below = f'<td></td><td class="name" colspan="{4 + len(results.tables)}">{"".join(notes)}</td>'
    return (
        f'<tr><td>{line.place}</td><th class="name" scope="row">{name}</th>'
        f'{by_table}<td>{line.wins}</td><td class="wide">{line.forfeits}</td>'
        f'<td class="points">{line.points}</td></tr>'
    ) + (f'<tr class="notes">{below}</tr>' if notes else "")


def _start_link(start: Start, can_watch: bool) -> str:
    number = start.heat.number
    link = f"watch.html?race={number}&amp;car={start.row}" if can_watch else f"#race-{number}"
    style, label = (' class="bad"', "Forfeit") if start.forfeit else ("", _ordinal(start.place))
    return f'<a href="{link}"{style} title="Race {number}">{label}</a>'


def _round(results: Results, number: int, can_watch: bool) -> str:
    races = [_race(starts, can_watch) for starts in results.races if starts[0].heat.round == number]
    heading = f"<h2>{_text(results.tables[number])}</h2>"
    return f'{heading}\n<div class="races">\n{"".join(races)}</div>' if races else ""


def _race(starts: list[Start], can_watch: bool) -> str:
    heat = starts[0].heat
    watch = (
        f'<a class="watch" href="watch.html?race={heat.number}" '
        f'aria-label="Watch race {heat.number}">Watch</a>'
    )
    rows = "".join(
        f'<tr><td>{start.place}</td><th class="name" scope="row">{_text(start.entrant.name)}</th>'
        f'{_time_cell(start)}<td class="points">{start.points}</td></tr>'
        for start in sorted(starts, key=lambda start: start.place)
    )
    return (
        f'<section class="card" id="race-{heat.number}"><header><h3>Race {heat.number}</h3>'
        f'<a class="quiet" href="{replay_path(heat)}" download>Replay file</a>'
        f"{watch if can_watch else ''}</header><table>{rows}</table></section>\n"
    )


def _time_cell(start: Start) -> str:
    if cause := forfeit_text(start):
        return f'<td class="bad" title="{escape(cause)}">Forfeit</td>'
    if start.finish_time is None:
        return '<td class="quiet">Unfinished</td>'
    return f"<td>{start.finish_time:.2f} s</td>"


def _text(text: str) -> str:
    return f"<bdi>{escape(text)}</bdi>"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _ordinal(place: int) -> str:
    suffix = "th" if 11 <= place <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"
