"""Every message between a Tabletop Turbo server and its clients. See protocol/README.md."""

from turbo_protocol.refusal import Refusal
from turbo_protocol.snapshot import Snapshot, decode_snapshot
from turbo_protocol.wire import VERSION, encode_drive

__all__ = ["VERSION", "Refusal", "Snapshot", "decode_snapshot", "encode_drive"]
