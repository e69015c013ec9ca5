"""A load test's outcome as one HTML page, which has no script and fetches nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from html import escape
from itertools import accumulate

from turbo_client.load.measurement import Figures
from turbo_client.load.verdict import measures, plots
from turbo_client.load.verdict.baseline import FEWEST_BAD_SECONDS, FLOORS
from turbo_client.load.verdict.checks import HIGHER_IS_BETTER, Check
from turbo_client.load.verdict.measures import MEASURES, Measure, count_rooms
from turbo_client.load.verdict.outcome import Outcome
from turbo_client.load.verdict.saved_run import Software

_PLOTTED = (
    *(measures.CPU, measures.TICK_LATENESS, measures.MEMORY),
    *(measures.DELIVERED, measures.GAP_P99, measures.STALE),
    *(measures.INPUT_P50, measures.INPUT_P99, measures.DRIVERS),
    *(measures.ROOMS, measures.RACES_SAVED, measures.ERRORS),
    *(measures.GENERATOR_CPU, measures.GENERATOR_LATENESS),
)
_RUNNING_TOTALS = (measures.RACES_SAVED, measures.ERRORS)
_HEADLINES = {"passed": "Passed", "missed": "Missed", "error": "The run could not be made"}
_RESULTS = {"passed": "Passed", "missed": "Missed", "error": "Not judged"}

_STYLE = """
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2130; --quiet: #5d6678;
  --line: #e0e3ea; --run: #2453d4; --earlier: #a9b0bf;
  --passed: #15753d; --missed: #c4271c; --error: #96590a }
@media (prefers-color-scheme: dark) { :root { --page: #12151c; --card: #1c212b; --ink: #e8ebf2;
  --quiet: #9ba4b6; --line: #313847; --run: #7ba2ff; --earlier: #667085;
  --passed: #58cf88; --missed: #ff8278; --error: #f0b354 } }
* { box-sizing: border-box }
body { font: 16px/1.45 system-ui, sans-serif; background: var(--page); color: var(--ink);
  margin: 0 auto; max-width: 72rem; padding: 1.5rem 1rem 3rem; font-variant-numeric: tabular-nums }
h1 { margin: .1rem 0 .4rem; font-size: 1.9rem; line-height: 1.2; color: var(--tone) }
h2 { margin: 2rem 0 .6rem; font-size: 1.15rem } p { margin: .4rem 0; overflow-wrap: anywhere }
.passed { --tone: var(--passed) } .missed { --tone: var(--missed) } .error { --tone: var(--error) }
header, figure, .card { background: var(--card); border: 1px solid var(--line); border-radius: 8px }
header { padding: 1rem 1.25rem; border-left: 6px solid var(--tone) }
header ul { margin: .4rem 0; padding-left: 1.2rem; overflow-wrap: anywhere }
.quiet, thead th { color: var(--quiet); font-size: .875rem; font-weight: 400 }
table { width: 100%; border-collapse: collapse; font-size: .94rem }
th, td { padding: .45rem .8rem; text-align: right } th { font-weight: 400 }
tr > :first-child, .words td, .words th { text-align: left } .words td { overflow-wrap: anywhere }
tbody tr { border-top: 1px solid var(--line) } td b { color: var(--tone); font-weight: 600 }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr));
  gap: .75rem }
figure { margin: 0; padding: .75rem 1rem .6rem .6rem; border-color: var(--tone, var(--line));
  break-inside: avoid; display: flex; flex-direction: column }
time, figcaption span { white-space: nowrap }
figcaption { margin: 0 0 .9rem .4rem; font-size: .94rem } figcaption div { font-size: .875rem }
figcaption b { color: var(--tone, var(--ink)); font-size: 1.1rem; margin-right: .3rem }
.key { display: flex; flex-wrap: wrap; gap: .2rem 1.2rem; margin-bottom: .7rem }
.key i { display: inline-block; width: 1.3rem; margin-right: .4rem; vertical-align: middle }
@media (max-width: 40rem) {
  thead { display: none } tbody tr:first-child { border: 0 }
  tbody tr { display: flex; flex-wrap: wrap; gap: .1rem 1rem; padding: .55rem .8rem }
  th, td { padding: 0; text-align: left } th { flex: 0 0 100%; font-weight: 600 }
  td:empty { display: none }
  td::before { content: attr(data-heading) " "; color: var(--quiet); font-size: .8rem }
}
"""


def html_report(outcome: Outcome) -> str:
    title = f"{_HEADLINES[outcome.status]}: load on {outcome.site}"
    sections = (_header, _plots, _checks, _setup, _figures)
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<style>{_STYLE}{plots.STYLE}</style>"
        f"{''.join(section(outcome) for section in sections)}</html>\n"
    )


def _header(outcome: Outcome) -> str:
    when = f"{outcome.started_at:%Y-%m-%d %H:%M} UTC"
    parts = [
        f'<p class="quiet">Load test of {escape(outcome.site)}, <time>{when}</time></p>',
        f"<h1>{_HEADLINES[outcome.status]}</h1>",
        f"<p>{escape(outcome.summary())}</p>",
    ]
    if first := outcome.first_to_give_way():
        parts.append(f"<p><b>What gave way first:</b> {escape(first)}</p>")
    if outcome.missed and outcome.status != "error":
        parts.append(f"<ul>{''.join(f'<li>{escape(each)}</li>' for each in outcome.missed)}</ul>")
    parts += [f'<p class="quiet">{escape(note)}</p>' for note in outcome.notes()]
    return f'<header class="{outcome.status}">{"".join(parts)}</header>'


def _checks(outcome: Outcome) -> str:
    html = ""
    if fixed := [each for each in outcome.checks if each.against == "threshold"]:
        at = f" at {count_rooms(outcome.capacity)}" * bool(
            outcome.scenario.ramp and outcome.capacity
        )
        rows = ([*_cells(each), _limit(each), _result(each)] for each in fixed)
        html += f"<h2>Thresholds{at}</h2>{_table(['Measure', 'This run', 'Limit', 'Result'], rows)}"
    compared = [each for each in outcome.checks if each.against == "baseline"]
    if compared and outcome.baseline:
        rows = (
            [*_cells(c), c.measure.show(c.baseline), _change(c), _limit(c), _result(c)]
            for c in compared
        )
        html += (
            '<h2>Against the baseline</h2><p class="quiet">A figure may be '
            f"{outcome.baseline.tolerance_percent:g}% worse, or worse by a small fixed amount if "
            f"that is more. A timing misses only if {FEWEST_BAD_SECONDS} of the run's seconds were "
            "past its limit too.</p>"
            f"{_table(['Measure', 'This run', 'Baseline', 'Change', 'Limit', 'Result'], rows)}"
        )
    return html


def _cells(check: Check) -> list[str]:
    return [check.measure.label, check.measure.show(check.value)]


def _limit(check: Check) -> str:
    sign = "&ge;" if check.measure in HIGHER_IS_BETTER else "&le;"
    return f"{sign}&nbsp;{check.measure.show(check.limit)}"


def _change(check: Check) -> str:
    if check.value is None or not check.baseline:
        return ""
    percent = round(100 * (check.value / check.baseline - 1))
    return f"{percent:+}%" if percent else "0%"


def _result(check: Check) -> str:
    return f'<b class="{check.status}">{_RESULTS[check.status]}</b>'


def _plots(outcome: Outcome) -> str:
    if not outcome.history:
        return ""
    gave_way = outcome.gave_way
    # A plot draws the limit of its first check. In a ramp, a baseline's limit is for one step only.
    kinds = ["threshold"] if outcome.scenario.ramp else ["baseline", "threshold"]
    checks = [*gave_way, *(c for kind in kinds for c in outcome.checks if c.against == kind)]
    order = dict.fromkeys([*(c.measure for c in gave_way if c.measure in _PLOTTED), *_PLOTTED])
    figures = (
        _plot(outcome, measure, next((c for c in checks if c.measure is measure), None))
        for measure in order
        if _is_worth_plotting(outcome, measure)
    )
    key = {"This run": "border-top: 3px solid var(--run)"}
    if outcome.baseline:
        key["Baseline"] = "border-top: 3px solid var(--earlier)"
    key["Limit"] = "border-top: 2px dashed var(--missed)"
    if gave_way:
        key["First second past it"] = "height: .9rem; background: var(--missed); opacity: .2"
    entries = "".join(f'<span><i style="{look}"></i>{name}</span>' for name, look in key.items())
    return (
        f'<h2>Second by second</h2><div class="key quiet">{entries}</div>'
        f'<div class="plots">{"".join(figures)}</div>'
    )


def _is_worth_plotting(outcome: Outcome, measure: Measure) -> bool:
    if measure is measures.ROOMS:
        return bool(outcome.scenario.ramp)
    known = [value for value in outcome.series(measure) if value is not None]
    return any(known) if measure in _RUNNING_TOTALS else bool(known)


def _plot(outcome: Outcome, measure: Measure, check: Check | None) -> str:
    run: plots.Series = outcome.series(measure)
    earlier: plots.Series = []
    step = outcome.steps[-1] if outcome.steps else None
    before = step and outcome.baseline and outcome.baseline.figures_at(step.figures.rooms)
    was = measure.read(before) if before else None
    if outcome.baseline and outcome.baseline.run.history:
        earlier = outcome.baseline.run.history.get(measure.key, [])
    elif was is not None and measure in FLOORS:  # the file has only the whole run's figure
        earlier = [was] * len(run)
    value = measure.read(step.figures) if step else None
    if measure in _RUNNING_TOTALS:
        run, earlier = (list(accumulate(n or 0 for n in each)) for each in (run, earlier))
        value, was = run[-1], earlier[-1] if earlier else None
    asides = [f"at {count_rooms(step.figures.rooms)}"] if step and outcome.scenario.ramp else []
    if measure is measures.ROOMS or measure in _RUNNING_TOTALS:
        asides = []
    if was is not None and earlier and measure is not measures.ROOMS:
        asides.append(f"baseline {measure.show(was)}")
    limit, first_second = (check.limit, check.first_second) if check else (None, None)
    plot = plots.Plot(measure, run, earlier, limit, first_second)
    tone = f' class="{check.status}"' if check and check.status != "passed" else ""
    figure = "" if value is None else f"<b>{measure.show(value)}</b>"
    return (
        f"<figure{tone}><figcaption>{measure.label}<div>{figure} "
        f'<span class="quiet">{", ".join(asides)}</span></div></figcaption>{plot.html()}</figure>'
    )


def _figures(outcome: Outcome) -> str:
    if (shown := outcome.shown_step) is None:
        return ""
    columns: dict[str, Figures] = {"This run": shown.figures}
    if outcome.baseline and (before := outcome.baseline.figures_at(shown.figures.rooms)):
        columns["Baseline"] = before
    rows = ([m.label, *(m.show(m.read(each)) for each in columns.values())] for m in MEASURES)
    return f"<h2>Every figure</h2>{_table(['Measure', *columns], rows)}"


def _setup(outcome: Outcome) -> str:
    flags = [
        f"--{'scenario' if key == 'name' else key.replace('_', '-')}"
        + f" {value}" * (value is not True)
        for key, value in asdict(outcome.scenario).items()
        if value or key == "seed"
    ]
    rows = [
        ["Load", " ".join(flags)],
        ["Tables", ", ".join(outcome.scenario.tables)],
        ["Server", _software(outcome.versions.server)],
        ["Generator", _software(outcome.versions.generator)],
    ]
    if baseline := outcome.baseline:
        rows.append(
            ["Baseline", ", ".join(filter(None, [str(baseline.file), baseline.run.started_at]))]
        )
        rows.append(["Baseline's server", _software(baseline.run.versions.server)])
    body = "".join(f"<tr><th>{name}</th><td>{escape(text)}</td></tr>" for name, text in rows)
    return f'<h2>What was run</h2><div class="card"><table class="words">{body}</table></div>'


def _software(software: Software) -> str:
    facts = [
        f"Tabletop Turbo {software.version}" if software.version else "Version unknown",
        {True: "compiled", False: "interpreted", None: None}[software.compiled],
        software.python and f"Python {software.python}",
        f"{software.processes} processes" if (software.processes or 1) > 1 else None,
    ]
    return ", ".join(filter(None, facts))


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are HTML. On a phone, each shows its own heading."""
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = ""
    for name, *cells in rows:
        labels = ("" if heading == "Result" else heading for heading in headings[1:])
        row = (f'<td data-heading="{h}">{cell}</td>' for h, cell in zip(labels, cells, strict=True))
        body += f'<tr><th scope="row">{name}</th>{"".join(row)}</tr>'
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="card">{table}</div>'
