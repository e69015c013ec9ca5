"""The jobs that job processes do on the table files that visitors send."""

import hashlib
import json
import pickle
from contextlib import suppress
from dataclasses import asdict
from functools import partial

from racing_core import Setup, SetupError
from racing_core.race.venue import venue_of
from racing_core.setup import MAIN_ROUTE, Course
from racing_core.tables import Report, load_setup
from racing_core.tables.checks import check
from racing_core.tables.checks.report import errors_in
from racing_core.tables.file_format import VERSION, Form, tidy, unwrap
from racing_core.tables.route_inheritance import (
    CENTRE_BOUND_KEYS,
    ROUTE_KEYS,
    inherit_routes,
    route_index,
)
from racing_core.tables.text_files import MAX_FILE_BYTES, as_text, parse_json
from turbo_protocol.api import CircuitChoice, ImportedTable, ProblemInfo, TableCheck, TableDrawing
from turbo_protocol.api_builders import draw_table
from turbo_server.tables.catalogue import PreparedTable

MOST_PARTS = 1000
MOST_IN_ONE_PLACE = 60
MOST_ROAD = 16_000  # samples, over all routes and branches: about 250,000 units of a usual road
MOST_CARS = 32
UNTITLED = "Untitled"

_MEMORY_PER_PICKLED_BYTE = 3


def _parse(data: bytes) -> Form:
    try:
        return {"version": VERSION} | unwrap(tidy(parse_json(as_text(data))))
    except SetupError as error:
        raise SetupError(f"the table {error}".replace("table line", "table, line")) from None


def load_within_limits(form: Form) -> Setup:
    """The limits keep a race on it from costing the tick much more than a shipped table's."""
    setup = load_setup(form)
    course = setup.table.course or Course()
    parts = sum(len(value) for key, value in vars(course).items() if key not in ("table", "fall"))
    for count, most, what in (
        (parts, MOST_PARTS, "course parts"),
        (len(setup.cars), MOST_CARS, "cars"),
    ):
        if count > most:
            raise SetupError(f"the table has {count} {what}; this server takes {most}")
    road = 0
    for route in setup.all_routes:
        try:
            venue = venue_of(setup.on(route))
        except SetupError as error:
            where = "" if route.name == MAIN_ROUTE else f"routes.{route.name}: "
            raise SetupError(f"{where}{error}") from None
        road += sum(len(way.track.samples) for way in venue.roads.ways)
        if road > MOST_ROAD:
            raise SetupError("the table has more road than this server takes; shorten or widen it")
        count, x, y = venue.layout.most_crowded() if venue.layout else (0, 0.0, 0.0)
        if count > MOST_IN_ONE_PLACE:
            raise SetupError(
                f"{count} parts are crowded near ({x:.0f}, {y:.0f}); "
                f"this server takes {MOST_IN_ONE_PLACE} in one place"
            )
    return setup


def _report(form: Form) -> Report:
    try:
        return check(load_within_limits(form))
    except SetupError as error:
        return Report(None, errors_in(error), [])


def check_table(data: bytes, route: str = MAIN_ROUTE) -> str:
    """A `TableCheck`, as JSON."""
    form = _parse(data)
    report = _report(form)
    facts = next((each for each in report.routes if each.name == route), None)
    return TableCheck(
        ok=report.ok,
        problems=[ProblemInfo(**asdict(problem)) for problem in report.problems],
        drawing=_draw_what_loads(form, route),
        bot_lap=facts.bot_lap if facts else None,
        cars=facts.cars if facts else None,
    ).model_dump_json()


def _draw_what_loads(form: Form, route: str) -> TableDrawing | None:
    """The route whole if it can be. Otherwise by itself, and then with less and less on it."""
    with suppress(SetupError):
        return draw_table(load_within_limits(form | {"route": route}))
    with suppress(SetupError):
        main = {key: form[key] for key in ROUTE_KEYS if key in form}
        routes = inherit_routes(main, form.get("routes") or {})
        road = routes[route_index(routes, route)]
        for left_out in (("timelines", "grid"), (*CENTRE_BOUND_KEYS, "grid")):
            with suppress(SetupError):
                kept = {key: road[key] for key in ROUTE_KEYS if key in road and key not in left_out}
                return draw_table(load_within_limits(kept))
    return None


def validate_upload(data: bytes) -> tuple[str, str, bytes]:
    """Its content's hash, its title, and its canonical JSON. Raises SetupError."""
    form = _parse(data)
    report = _report(form)
    if not report.ok or report.setup is None:
        raise SetupError(next(p.message for p in report.problems if p.severity == "error"))
    write = partial(json.dumps, separators=(",", ":"))
    escaped = write(form, sort_keys=True)
    # Names are hashes of the escaped form, but that can be several times the size of the file.
    digest = hashlib.sha256(escaped.encode()).hexdigest()[:24]
    stored = json.loads(escaped)
    if form.get("routes"):  # menus list them in their author's order
        stored["routes"] = {name: stored["routes"][name] for name in form["routes"]}
    canonical = write(stored, ensure_ascii=False).encode(errors="backslashreplace")
    title = "".join(char for char in report.setup.table.title if char.isprintable())
    return digest, title.strip() or UNTITLED, canonical


def prepare(name: str, data: bytes) -> PreparedTable:
    form = json.loads(data)
    setup = load_setup(form, title=(form.get("title") or "").strip() or UNTITLED)
    return prepare_setup(name, setup)


def prepare_setup(name: str, setup: Setup) -> PreparedTable:
    table = PreparedTable.of(name, setup).prepare_all()
    table.memory_bytes = _MEMORY_PER_PICKLED_BYTE * len(pickle.dumps(table))
    return table


def open_in_editor(data: bytes, name: str, circuit: str | None, faithful: bool) -> str:
    """An `ImportedTable`, as JSON. A table file keeps its errors, for its author to mend there."""
    with suppress(SetupError, ValueError):  # the importer says what is wrong with such a file
        form = _parse(data) if len(data) <= MAX_FILE_BYTES else {}
        if "centre" in form and "type" not in form:  # GeoJSON has a type, and may have a centre
            table = ImportedTable(table=form, source_length=None, notes=[])
            return json.dumps(table.model_dump(), allow_nan=False)
    return import_circuit(data, name, circuit, faithful)


def import_circuit(data: bytes, name: str, circuit: str | None, faithful: bool) -> str:
    """An `ImportedTable`, as JSON."""
    from racing_core.tables.importing import SeveralCircuits, import_table  # slow to load

    try:
        imported = import_table(data, name, circuit, faithful)
        answer = ImportedTable(**vars(imported))
    except SeveralCircuits as several:
        answer = ImportedTable(
            table=None,
            source_length=None,
            notes=[several.doubt] if several.doubt else [],
            choices=[CircuitChoice(**vars(choice)) for choice in several.choices],
        )
    except SetupError as error:
        raise SetupError(f"{name}: {error}") from None
    return answer.model_dump_json()
