"""Made-up circuits, and the logs that a receiver would write of them. Points are in metres."""

import math
from functools import reduce
from operator import xor

HOME = (9.5, 46.5)
METRES_IN_A_DEGREE = 111_200


def curve(place, count=240):
    return [place(math.tau * n / count) for n in range(count)]


def kidney(count=240):
    return curve(
        lambda t: (
            600 * math.cos(t) + 75 * math.cos(2 * t),
            250 * math.sin(t) + 130 * math.sin(2 * t + 1),
        ),
        count,
    )


def degrees(points, home=HOME):
    east = METRES_IN_A_DEGREE * math.cos(math.radians(home[1]))
    return [(home[0] + x / east, home[1] + y / METRES_IN_A_DEGREE) for x, y in points]


def sentence(body):
    return f"${body}*{reduce(xor, body.encode()):02X}"


def _angle(value, digits, letters):
    whole, minutes = divmod(round(abs(value) * 60, 5), 60)
    return f"{whole:0{digits}.0f}{minutes:08.5f},{letters[value < 0]}"


def clock(second):
    return f"{second // 3600 % 24:02}{second // 60 % 60:02}{second % 60:02}"


SENTENCES = {
    "GGA": "GGA,{time}.00,{place},1,09,0.8,410.2,M,47.0,M,,",
    "RMC": "RMC,{time},A,{place},30.0,12.0,010126,,,A",
    "GLL": "GLL,{place},{time}.000,A,A",
    "GNS": "GNS,{time}.00,{place},AAN,09,0.8,410.2,47.0,,",
}


def nmea_bodies(points, kinds=("GPRMC",), home=HOME):
    return [
        kind[:2]
        + SENTENCES[kind[2:]].format(
            time=clock(86_300 + n), place=f"{_angle(y, 2, 'NS')},{_angle(x, 3, 'EW')}"
        )
        for n, (x, y) in enumerate(degrees(points, home))
        for kind in kinds
    ]


def nmea(points, kinds=("GPRMC",), home=HOME):
    return "".join(sentence(body) + "\r\n" for body in nmea_bodies(points, kinds, home)).encode()


VBOX_HEAD = (
    "File created on 01/01/2026 @ 10:00:00\r\n\r\n"
    "[header]\r\nsatellites\r\ntime\r\nlatitude\r\nlongitude\r\nvelocity kmh\r\nlat accel g\r\n\r\n"
    "[channel units]\r\n°C\r\n\r\n[laptiming]\r\nStart +1 +2 +3 +4 ¬ Start / Finish\r\n\r\n"
    "[column names]\r\nsats time lat long velocity latacc\r\n\r\n[data]\r\n"
)
VBOX_ROW = "137 {time}.00 {lat:+012.5f} {long:+012.5f} 060.000 +0.12 \r\n"


def vbo(points, head=VBOX_HEAD, row=VBOX_ROW, home=HOME):
    rows = (
        row.format(time=clock(n), lat=y * 60, long=-x * 60, north=y, east=x)
        for n, (x, y) in enumerate(degrees(points, home))
    )
    return (head + "".join(rows)).encode("latin-1")
