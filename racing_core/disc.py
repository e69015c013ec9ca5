"""A circle that moves, and how two of them bounce apart."""

from math import sqrt


class Disc:
    """What cars and bodies have in common."""

    def __init__(self, radius: float, mass: float) -> None:
        self.x = 0.0
        self.y = 0.0
        self.vx = 0.0
        self.vy = 0.0
        self.radius = radius
        self.mass = mass


def touching(a: Disc, b: Disc) -> bool:
    x = b.x - a.x
    y = b.y - a.y
    reach = a.radius + b.radius
    return x * x + y * y < reach * reach


def bounce_apart(a: Disc, b: Disc, a_share: float, bounce: float) -> float:
    """Part them, with `a` giving that share of the way. Returns how fast they were closing."""
    x = b.x - a.x
    y = b.y - a.y
    apart = sqrt(x * x + y * y)
    normal_x = x / apart if apart > 0.0 else 1.0
    normal_y = y / apart if apart > 0.0 else 0.0
    overlap = a.radius + b.radius - apart
    closing = (a.vx - b.vx) * normal_x + (a.vy - b.vy) * normal_y
    speed_change = max(closing, 0.0) * (1.0 + bounce)
    _push(a, -normal_x * a_share, -normal_y * a_share, overlap, speed_change)
    _push(b, normal_x * (1.0 - a_share), normal_y * (1.0 - a_share), overlap, speed_change)
    return closing


def _push(disc: Disc, x: float, y: float, distance: float, speed: float) -> None:
    disc.x += x * distance
    disc.y += y * distance
    disc.vx += x * speed
    disc.vy += y * speed
