"""What an uploaded file costs: as it grows, and to the races that are running meanwhile.

Run with: python -m bench.uploads
"""

import asyncio
import json
import math
import tracemalloc
from collections.abc import Callable
from functools import reduce
from io import BytesIO
from itertools import count
from operator import xor
from time import perf_counter, process_time
from zipfile import ZIP_DEFLATED, ZipFile

import httpx

from bench.pinned_server import turbo_server
from bench.serving import METRICS_TOKEN
from turbo_client.load.server_metrics import read_metrics
from turbo_server.process_tuning import run_fast
from turbo_server.tables import table_jobs

USUAL_POINTS = 500
ROOMS = 10
SECONDS = 15


def ring(points: int, radius: float) -> list[list[float]]:
    angles = [math.tau * n / points for n in range(points)]
    radii = [radius * (1 + 0.1 * math.sin(5 * angle)) for angle in angles]
    return [[r * math.cos(a), r * math.sin(a)] for r, a in zip(radii, angles, strict=True)]


def table(points: int, title: str = "") -> bytes:
    """A table file. At 5,000 points it has the most points and parts that are allowed."""
    radius = 6.5 * points
    beside = ring(points // 5, radius + 400)
    obstacles = [{"name": "nut", "shape": "circle", "x": x, "y": y, "r": 30} for x, y in beside]
    form = {"title": title, "centre": ring(points, radius), "course": {"obstacles": obstacles}}
    return json.dumps(form).encode()


def csv(points: int) -> bytes:
    return "\n".join(f"{x},{y}" for x, y in ring(points, 800)).encode()


def geojson(points: int) -> bytes:
    return json.dumps({"type": "Polygon", "coordinates": [ring(points, 0.008)]}).encode()


def gpx(points: int) -> bytes:
    """A log, with a lap for every 100 points."""
    laps = ring(100, 0.008) * (points // 100)
    fixes = "".join(f'<trkpt lat="{50 + y}" lon="{x}"/>' for x, y in laps)
    return f"<gpx><trk><trkseg>{fixes}</trkseg></trk></gpx>".encode()


def kml(points: int) -> bytes:
    line = " ".join(f"{x},{y}" for x, y in ring(points, 0.008))
    mark = f"<Placemark><LineString><coordinates>{line}</coordinates></LineString></Placemark>"
    return f'<kml xmlns="http://www.opengis.net/kml/2.2">{mark}</kml>'.encode()


def ways(points: int) -> bytes:
    """A map, with a way for every ten points."""
    loop = [*ring(points, 0.008), ring(points, 0.008)[0]]
    lines = [{"type": "LineString", "coordinates": loop[n : n + 11]} for n in range(0, points, 10)]
    features = [{"properties": {"highway": "raceway"}, "geometry": line} for line in lines]
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def kmz(points: int) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr("doc.kml", kml(points))
    return packed.getvalue()


def _split_ways(points: int) -> list[list[int]]:
    """The nodes of a ring's ways, with a way for every ten points."""
    loop = [*range(points), 0]
    return [loop[n : n + 11] for n in range(0, points, 10)]


def osm(points: int) -> bytes:
    places = enumerate(ring(points, 0.008))
    parts = [f'<node id="{n}" lat="{50 + y}" lon="{x}"/>' for n, (x, y) in places]
    for n, nodes in enumerate(_split_ways(points)):
        refs = "".join(f'<nd ref="{node}"/>' for node in nodes)
        parts.append(f'<way id="{n}">{refs}<tag k="highway" v="raceway"/></way>')
    return f"<osm>{''.join(parts)}</osm>".encode()


def overpass(points: int) -> bytes:
    places = [{"lat": 50 + y, "lon": x} for x, y in ring(points, 0.008)]
    way = {"type": "way", "tags": {"highway": "raceway"}}
    elements = [
        way | {"id": n, "nodes": nodes, "geometry": [places[node] for node in nodes]}
        for n, nodes in enumerate(_split_ways(points))
    ]
    return json.dumps({"elements": elements}).encode()


def _logged_minutes(points: int) -> list[tuple[float, float]]:
    """Minutes of latitude past 50 degrees north and of longitude east, in laps of 100 points."""
    return [(30 + 60 * y, 30 + 60 * x) for x, y in ring(100, 0.008) * (points // 100)]


def nmea(points: int) -> bytes:
    lines = []
    for n, (north, east) in enumerate(_logged_minutes(points)):
        clock = f"{n // 3600:02}{n // 60 % 60:02}{n % 60:02}"
        body = f"GPRMC,{clock},A,50{north:.5f},N,000{east:.5f},E,70.0,0.0,010126,,"
        lines.append(f"${body}*{reduce(xor, body.encode()):02X}")
    return "\r\n".join(lines).encode()


def vbo(points: int) -> bytes:
    rows = [f"009 {3000 + north:+.5f} {-east:+.5f}" for north, east in _logged_minutes(points)]
    head = ["[header]", "satellites", "latitude", "longitude", "[column names]", "sats lat long"]
    return "\r\n".join([*head, "[data]", *rows]).encode()


def convert(data: bytes) -> str:
    return table_jobs.import_circuit(data, "Ring", None, False)


def time_and_memory(
    read: Callable[[bytes], object], data: bytes, other_data: bytes
) -> tuple[float, float]:
    """Seconds and peak bytes. Tracing slows a run, so memory is measured on a second file."""
    began = process_time()
    read(data)
    seconds = process_time() - began
    tracemalloc.start()
    read(other_data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def report_growth() -> None:
    readers: list[tuple[Callable[[int], bytes], Callable[[bytes], object]]] = [
        (table, table_jobs.validate_upload),
        *(
            (make, convert)
            for make in (csv, geojson, ways, osm, overpass, kml, kmz, gpx, nmea, vbo)
        ),
    ]
    for make, read in readers:
        read(make(USUAL_POINTS // 2))  # so that imports are not counted
        sizes = (USUAL_POINTS, 10 * USUAL_POINTS)
        usual, large = (time_and_memory(read, make(size), make(size - 1)) for size in sizes)
        print(
            f"{make.__name__} at ten times the points: {large[0] / usual[0]:.1f} times the time "
            f"({large[0]:.2f} s), {large[1] / usual[1]:.1f} times the memory "
            f"({large[1] / 1e6:.0f} MB)",
            flush=True,
        )


async def keep_uploading(http: httpx.AsyncClient, until: float) -> int:
    """Returns how many it sent. Each is new, and a room is opened so that the server loads it."""
    for done in count():
        if perf_counter() > until:
            break
        data = await asyncio.to_thread(table, 10 * USUAL_POINTS, str(done))
        name = (await http.post("api/uploads", content=data)).raise_for_status().json()["name"]
        (await http.post("api/rooms", json={"table": name})).raise_for_status()
    return done


async def report_effect_on_races() -> None:
    async with (
        turbo_server() as server,
        httpx.AsyncClient(base_url=server.url, timeout=60) as http,
    ):
        for seconds in (0, SECONDS):
            (figures, _), uploads = await asyncio.gather(
                server.measure(ROOMS, SECONDS), keep_uploading(http, perf_counter() + seconds)
            )
            metrics = await read_metrics(http, server.url, METRICS_TOKEN)
            assert metrics, "the server's metrics did not come"
            dropped = metrics.values["tabletop_dropped_ticks_total"]
            print(
                f"{uploads} uploads: {figures.snapshots_per_second:.1f} snapshots a second, "
                f"99% of gaps within {figures.gap_p99_ms} ms, {dropped:.0f} ticks dropped"
            )


if __name__ == "__main__":
    report_growth()
    run_fast(report_effect_on_races())
