"""Numbers written as bytes."""

import struct

from hypothesis import given
from hypothesis import strategies as st

from racing_core.encoding.buffer import Buffer

entries = st.tuples(st.integers(-128, 127), st.integers(-(2**31), 2**31 - 1), st.binary())


@given(st.lists(entries, max_size=90), st.integers(0, 500))
def test_a_buffer_holds_what_struct_would_write(entries, start):
    buffer, expected = Buffer(), b""
    for byte, long, more in entries:
        buffer.byte(byte)
        buffer.long(long)
        buffer.extend(more * 40)
        expected += struct.pack("<bi", byte, long) + more * 40
    assert (buffer.size, buffer.since(start)) == (len(expected), expected[start:])
