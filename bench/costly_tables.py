"""Makes tables that try to be slow to race on while staying within the limits on uploads."""

from dataclasses import dataclass, fields, replace
from math import cos, pi, sin, tau
from random import Random
from typing import Any

# The values that each field of a `Recipe` can take.
_CHOICES: dict[str, list[Any]] = {
    "radius": [8, 17, 40, 60],
    "top_speed": [300, 560, 1500],
    "brake": [0.01, 900],
    "patience": [0.01, 0.2, 3],
    "road_radius": [450, 900, 3000, 12_000, 38_000],
    "half_width": [20, 60, 120, 400],
    "shoulder": [0, 50, 400],
    "branches": [0, 1, 8],
    "zones": [0, 24],
    "parts": [0, 12, 30, 60, 300, 1000],
    "kind": ["obstacles", "pits", "patches", "ramps"],
    "shape": ["ellipse", "rect"],
    "arrangement": ["tangents", "stacked", "spokes", "covering"],
    "thickness": [1, 10, 80, 400],
    "length_share": [0.1, 0.5, 2, 6],
    "offset": [-150, -68.5, -25.5, 0, 16.5, 25.5, 50, 68.5, 110, 190],
    "loose": [0, 8, 40],
    "loose_radius": [10, 40, 80],
    "loose_gap": [11, 45, 170],
}


@dataclass(frozen=True)
class Recipe:
    """A ring of road, its one class of car, and copies of one part arranged along the road."""

    radius: float = 60
    top_speed: float = 560
    brake: float = 900
    patience: float = 0.01
    road_radius: float = 900
    half_width: float = 60
    shoulder: float = 0
    branches: int = 0
    zones: int = 0
    parts: int = 60
    kind: str = "obstacles"
    shape: str = "ellipse"
    arrangement: str = "tangents"
    thickness: float = 10
    length_share: float = 2
    """A part's length, as a share of the ring's radius."""
    offset: float = 68.5
    """From the middle of the road to a part's near side."""
    loose: int = 0
    """Loose things in a line on the road, with a set piece for every five that drives into them."""
    loose_radius: float = 40
    loose_gap: float = 45

    @classmethod
    def random(cls, chance: Random) -> "Recipe":
        return cls(**{name: chance.choice(values) for name, values in _CHOICES.items()})

    def mutated(self, chance: Random) -> "Recipe":
        names = chance.sample([field.name for field in fields(self)], chance.randint(1, 3))
        return replace(self, **{name: chance.choice(_CHOICES[name]) for name in names})

    def table(self) -> dict[str, Any]:
        """As a table file."""
        ring, handling = self.road_radius, {"top_speed": self.top_speed, "brake": self.brake}
        car = {"id": "scout", "radius": self.radius, "engine": self.top_speed * 2, **handling}
        return {
            "title": "Costly",
            "tables": {"cars": [car]},
            "field": ["scout"],
            "patience": self.patience,
            "half_width": self.half_width,
            "shoulder": self.shoulder,
            "centre": [_on_ring(ring, tau * n / 48) for n in range(48)],
            "branches": [self._branch(n) for n in range(self.branches)],
            "zones": [{"start": 40 * n, "end": 40 * n + 20} for n in range(self.zones)],
            "course": {
                self.kind: [self._part(n) for n in range(self.parts)],
                "bodies": [self._loose_thing(n) for n in range(self.loose)],
                "set_pieces": [self._set_piece(n) for n in range(0, self.loose, 5)],
            },
        }

    def _loose_thing(self, number: int) -> dict[str, Any]:
        x, y = _on_ring(self.road_radius, (300 + number * self.loose_gap) / self.road_radius)
        return {"shape": "circle", "x": x, "y": y, "r": self.loose_radius, "roll": 50, "bounce": 1}

    def _set_piece(self, number: int) -> dict[str, Any]:
        target, share = self._loose_thing(number), 1 + (self.half_width + 150) / self.road_radius
        x, y = target["x"], target["y"]
        timing = {"period": 3, "seconds": 0.45}
        return {"shape": "circle", "x": x * share, "y": y * share, "r": 100, "to": [x, y], **timing}

    def _branch(self, number: int) -> dict[str, Any]:
        ring, bulge = self.road_radius, 0.01 * (number + 1)
        span = min(1500 / ring, 1.5)
        points = [
            _on_ring(ring * (1 + bulge * sin(pi * n / 6)), span * (n + 1) / 6) for n in range(7)
        ]
        return {"centre": points, "half_width": self.half_width, "skill": 0.5}

    def _part(self, number: int) -> dict[str, Any]:
        ring, around = self.road_radius, tau * (number + 0.5) / self.parts
        length, thickness = min(ring * self.length_share, 100_000), self.thickness
        away = ring + self.offset + thickness / 2 * (1 if self.offset >= 0 else -1)
        if self.arrangement == "stacked":
            around = 0.15
        elif self.arrangement == "covering":
            away, length, thickness = 0, 2 * (ring + self.offset), 2 * (ring + self.offset) - 1
        x, y = _on_ring(away, around)
        angle = around % pi + (0 if self.arrangement == "spokes" else pi / 2)
        return {"shape": self.shape, "x": x, "y": y, "w": length, "h": thickness, "angle": angle}


def _on_ring(radius: float, angle: float) -> list[float]:
    return [round(radius * cos(angle), 2), round(radius * sin(angle), 2)]
