"""Tabletop Turbo without a browser: a client, and bots that race online or with no server.

See docs/bots.md.
"""

from turbo_client.client import Client, Invite
from turbo_client.headless import race_headless
from turbo_client.online import race_online
from turbo_client.sight import Bot, Sight, UseItem

__all__ = ["Bot", "Client", "Invite", "Sight", "UseItem", "race_headless", "race_online"]
