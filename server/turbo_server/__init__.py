"""The Tabletop Turbo server. See docs/embedding.md for these names."""

from importlib import import_module
from typing import TYPE_CHECKING

from racing_core.compiled import choose_modules

choose_modules(__file__)

if TYPE_CHECKING:
    from turbo_server.hooks import Hooks, JoinAttempt
    from turbo_server.settings import Settings
    from turbo_server.web.embedding import create_app

__all__ = ["Hooks", "JoinAttempt", "Settings", "create_app"]

_MODULES = {
    "Hooks": "hooks",
    "JoinAttempt": "hooks",
    "Settings": "settings",
    "create_app": "web.embedding",
}


def __getattr__(name: str) -> object:
    """Loaded on first use, so that job processes and most commands start without the web stack."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
