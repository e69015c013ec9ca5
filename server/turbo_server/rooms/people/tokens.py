"""Tokens and player ids. Tokens, devices and passwords are stored only as hashes."""

import hashlib
import secrets


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:32]


def player_id(device: str, guest: str = "") -> str:
    """The id for records, from a hashed device. `guest` names a second player at that device."""
    return hashed(f"{device}\n{guest}")


def player_of_device(device: str) -> str:
    """The id of whoever is first at a device, from the device as it was sent."""
    return player_id(hashed(device))
