"""The walls round a sandpit or a pool table, which lie outside the top."""

from racing_core.maths import HALF_PI, PI
from racing_core.tables.generating.theme import Pattern, Theme

_PLANK = 110
_CUSHION = 190
_RAIL = 126
_POCKET_MOUTH = 170


def rim_of(theme: Theme, width: int, height: int) -> tuple[int, list[Pattern]]:
    """How thick it is, and its parts."""
    if theme.rim == "planks":
        return _PLANK, _sides({"name": "plank", "h": _PLANK}, width, height, _PLANK / 2, _PLANK)
    if theme.rim == "cushions":
        rail = {"in": "decals", "name": "rail", "h": _RAIL}
        rails = _sides(rail, width, height, _CUSHION - _RAIL / 2, _CUSHION)
        return _CUSHION, [*rails, *_cushions(width, height), *_pockets(width, height)]
    return 0, []


def _sides(part: Pattern, width: int, height: int, out: float, overhang: float) -> list[Pattern]:
    """The top, the bottom, the left and the right."""
    return [
        part | {"x": width / 2, "y": -out, "w": width + 2 * overhang},
        part | {"x": width / 2, "y": height + out, "w": width + 2 * overhang, "angle": PI},
        part | {"x": -out, "y": height / 2, "w": height, "angle": -HALF_PI},
        part | {"x": width + out, "y": height / 2, "w": height, "angle": HALF_PI},
    ]


def _cushions(width: int, height: int) -> list[Pattern]:
    cushion = {"name": "cushion", "h": _CUSHION, "bounce": 0.8}
    sides = _sides(cushion, width, height, _CUSHION / 2, 0)
    half = width / 2 - 300
    return [
        *(
            side | {"x": width / 2 + way * (130 + half / 2), "w": half}
            for side in sides[:2]
            for way in (-1, 1)
        ),
        *(side | {"w": height - 2 * _POCKET_MOUTH} for side in sides[2:]),
    ]


def _pockets(width: int, height: int) -> list[Pattern]:
    pocket = {"in": "pits", "name": "pocket"}
    return [
        *(pocket | {"x": x, "y": y, "r": 135} for x in (40, width - 40) for y in (40, height - 40)),
        *(pocket | {"x": width / 2, "y": y, "r": 120} for y in (-25, height + 25)),
    ]
