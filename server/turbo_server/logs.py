"""Logs, as lines for people or as JSON for machines. No token, password or name is logged."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

from turbo_server.plain_text import escaped

_FIELDS = ("worker", "room", "reason", "dropped_ticks")
# A logger's filter does not apply to its children, so each of httpcore's is named.
_HTTP_LOGGERS = (
    "httpx",
    *(f"httpcore.{name}" for name in ("connection", "http11", "http2", "proxy", "socks")),
)
_may_log_http = ContextVar("may_log_http", default=True)


class JsonLines(logging.Formatter):
    """Formats each record as one JSON object."""

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **{name: getattr(record, name) for name in _FIELDS if hasattr(record, name)},
        }
        if record.exc_info:
            entry["traceback"] = self.formatException(record.exc_info)
        return json.dumps(entry)


class TextLines(logging.Formatter):
    """Formats each record as one line, followed by its traceback if it has one."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        worker = f"worker {record.worker}: " if hasattr(record, "worker") else ""
        return escaped(f"{self.formatTime(record)} {worker}{record.message}")

    def format(self, record: logging.LogRecord) -> str:
        return escaped(super().format(record), keep_lines=True)


@contextmanager
def unlogged_requests() -> Iterator[None]:
    """Drops what httpx logs in this task, for a URL that is a secret.

    A program that embeds the server keeps the lines about its own requests.
    """
    for name in _HTTP_LOGGERS:
        logging.getLogger(name).addFilter(_is_loggable)
    token = _may_log_http.set(False)
    try:
        yield
    finally:
        _may_log_http.reset(token)


def _is_loggable(_: logging.LogRecord) -> bool:
    return _may_log_http.get()


def start_logging(level: str, as_json: bool, worker: int | None = None) -> None:
    def name_worker(record: logging.LogRecord) -> bool:
        record.worker = worker
        return True

    handler = logging.StreamHandler()
    if worker:
        handler.addFilter(name_worker)
    handler.setFormatter(JsonLines() if as_json else TextLines())
    logging.basicConfig(level=level.upper(), handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)
