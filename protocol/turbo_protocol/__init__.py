"""Every message between a Tabletop Turbo server and its clients. See protocol/README.md."""

# ruff: noqa: E402
from racing_core.compiled import choose_modules

choose_modules(__file__)

from turbo_protocol.refusal import Refusal
from turbo_protocol.snapshot import Snapshot, decode_snapshot
from turbo_protocol.wire import VERSION, encode_drive

__all__ = ["VERSION", "Refusal", "Snapshot", "decode_snapshot", "encode_drive"]
