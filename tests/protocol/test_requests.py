"""Encoding and decoding what a client sends."""

import msgpack
from hypothesis import given
from hypothesis import strategies as st

from racing_core import Drive
from tests.protocol.strategies import msgpack_values
from turbo_protocol import Refusal, encode_drive
from turbo_protocol.wire import decode_request

almost_requests = st.fixed_dictionaries(
    {"type": st.sampled_from(["join", "configure", "respawn"])},
    optional=dict.fromkeys(["version", "name", "role", "token", "laps", "seat"], msgpack_values),
)
almost_drives = st.lists(st.integers(-300, 300) | msgpack_values, min_size=6, max_size=6).map(
    [1].__add__
)


def test_a_drive_is_the_documented_array():
    packed = encode_drive(3, Drive(1, 0.5, -1, True), tick=700)
    assert msgpack.unpackb(packed) == [1, 700, 3, 255, 128, -127, 1]
    assert decode_request(packed) == (700, 3, 255, 128, -127, 1, 0)


@given(st.binary() | (msgpack_values | almost_requests | almost_drives).map(msgpack.packb))
def test_any_bytes_are_a_request_or_a_refusal_that_can_be_sent(data):
    try:
        outcome = repr(decode_request(data))[:99]
    except Refusal as refusal:
        outcome = refusal.message
    assert 1 < len(msgpack.packb(outcome)) < 800
