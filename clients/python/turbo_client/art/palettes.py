"""The colours of each theme and prop. The page has the full art, in `clients/web/src/draw`."""

from typing import Literal, NamedTuple


class Palette(NamedTuple):
    """The look of one kind of table."""

    pattern: Literal["gingham", "planks", "tiles", "chequers", "dots", "plain"]
    surface: str
    side: str
    floor: str
    road: str
    kerbs: tuple[str, ...]
    """The colours that take turns along the road's edges."""


_PARTY = ("#ff5d73", "#ffd23f", "#3ec7f0", "#5fd68b", "#ff9f43")

PALETTES = {
    "breakfast": Palette(
        "gingham", "#fbf1e2", "#b9534d", "#4a3a44", "#f7e3c0", ("#e9a83c", "#c9792a")
    ),
    "desk": Palette("planks", "#9a6238", "#6b4022", "#333a55", "#fbf8ee", ("#ffd91f",)),
    "pool": Palette("plain", "#17804f", "#4a2413", "#3d2533", "#35986f", ("#cfeaff", "#a9d8ff")),
    "sandpit": Palette("dots", "#efd193", "#8a5a32", "#2f5a34", "#c99d5c", ("#fff1cc",)),
    "workshop": Palette(
        "planks", "#d3a566", "#8f6533", "#3e4350", "#826343", ("#f7c51e", "#26232b")
    ),
    "bathroom": Palette(
        "tiles", "#58b4c9", "#dfe9ee", "#37485c", "#c4e4ec", ("#fdfdfb", "#ef4d5e")
    ),
    "party": Palette("dots", "#7a5cc9", "#55399c", "#4a3a44", "#fde6ef", _PARTY),
    "games": Palette(
        "chequers", "#1f6f78", "#5a3420", "#40333a", "#fff0c4", ("#3a2416", "#e8c86a")
    ),
    "playmat": Palette(
        "chequers", "#57a85c", "#3a7040", "#4a3a44", "#565b6e", ("#e5484d", "#fff6e3")
    ),
}

_PROPS_BY_COLOR = {
    "#fdfaf3": "milk plate sugar roll die domino card cards suds paper mouse spoon",
    "#ff9426": "orange juice crab",
    "#f7c51e": "honey butter duck ruler",
    "#d9a05b": "toast tape block wedge sawdust sand wall cue rod shaft shaving handle",
    "#4b4fb0": "berry ink chalk",
    "#7cc4f0": "water puddle dust moat",
    "#6b4022": "coffee icing rail plank",
    "#2f3347": "oil keyboard calculator plug rails groove",
    "#c3cad6": "saw nut screw washer hammer blade clip tap pebble",
    "#116b41": "cushion",
    "#f58fb7": "cake eraser",
    "#e5484d": "beachball",
    "#17496e": "plughole",
}
PROP_COLORS = {name: color for color, names in _PROPS_BY_COLOR.items() for name in names.split()}
FILLINGS = {"mug": "#5a3420", "bowl": "#fdfaf3", "roll": "#8a5a32", "plate": "#ffd23f"}
"""What shows in the middle of a round prop."""
ROAD_SURFACES = {
    "kerb": "#e5484d",
    "wet": "#7cb4e0",
    "gravel": "#a39a8c",
    "sand": "#efd193",
    "wax": "#fff3b0",
}


def palette_of(theme: str) -> Palette:
    return PALETTES.get(theme, PALETTES["playmat"])
