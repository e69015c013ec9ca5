"""OpenStreetMap's nodes, ways and relations, whichever format they came in."""

from dataclasses import dataclass, field
from itertools import groupby, zip_longest

from racing_core.setup import SetupError
from racing_core.tables.importing.outline import Point

MAX_OBJECTS = 500_000  # the Export button gives at most 50,000 nodes


@dataclass
class OsmWay:
    """A line, as the ids of its nodes, or as their places if Overpass wrote those in."""

    tags: dict[str, str]
    nodes: list[str]
    places: list[Point | None]


@dataclass(frozen=True)
class Member:
    """A way's part in a relation. Overpass's `out geom` gives the way's places here."""

    way: str
    role: str
    places: list[Point | None]


@dataclass(frozen=True)
class OsmRelation:
    """A group of ways, such as one layout of a circuit."""

    tags: dict[str, str]
    members: list[Member]


@dataclass
class OsmMap:
    """Overpass may list an object twice, once with its tags and once bare, and both are kept."""

    box: tuple[Point, Point] | None = None
    """The south-west and north-east corners of what was exported."""
    nodes: dict[str, Point] = field(default_factory=dict)
    ways: dict[str, OsmWay] = field(default_factory=dict)
    relations: dict[str, OsmRelation] = field(default_factory=dict)

    def add_node(self, key: str, place: Point | None) -> None:
        if place:
            self.nodes[key] = place
        self._check_size()

    def add_way(self, key: str, way: OsmWay) -> None:
        if known := self.ways.get(key):
            places = way.places if any(way.places) else known.places
            way = OsmWay(way.tags or known.tags, way.nodes or known.nodes, places)
        self.ways[key] = way
        self._check_size()

    def add_relation(self, key: str, relation: OsmRelation) -> None:
        for member in relation.members:
            if any(member.places):
                self.add_way(member.way, OsmWay({}, [], member.places))
        known = self.relations.get(key, relation)
        self.relations[key] = OsmRelation(
            relation.tags or known.tags, relation.members or known.members
        )
        self._check_size()

    def places_of(self, way: OsmWay) -> list[Point | None]:
        """None for each node that the file lacks."""
        pairs = zip_longest(way.places, way.nodes)
        return [place or self.nodes.get(node) for place, node in pairs]

    def pieces_of(self, way: OsmWay) -> list[list[Point]]:
        """The way, broken wherever the file lacks a node."""
        runs = ([at for at in run if at] for _, run in groupby(self.places_of(way), key=bool))
        return [run for run in runs if len(run) > 1]

    def is_outside(self, place: Point) -> bool:
        if not self.box:
            return False
        (west, south), (east, north) = self.box
        return not (west <= place[0] <= east and south <= place[1] <= north)

    def _check_size(self) -> None:
        if len(self.nodes) + len(self.ways) + len(self.relations) > MAX_OBJECTS:
            raise SetupError(
                f"has over {MAX_OBJECTS:,} nodes, ways and relations; export only the circuit"
            )
