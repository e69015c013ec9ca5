"""Every setting of the server. Each but `rooms` is a flag of `serve` and a TABLETOP_ variable."""

import ipaddress
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import AnyHttpUrl, Field, TypeAdapter, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from turbo_protocol import patterns
from turbo_protocol.admin import MAX_STANDING_ROOMS, StandingRoom


class Settings(BaseSettings):
    """A field's description is its flag's help. One with `repr=False` is a secret."""

    model_config = SettingsConfigDict(
        env_prefix="TABLETOP_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    host: str = Field(
        default="127.0.0.1", description="The address to listen on; 0.0.0.0 lets friends in."
    )
    port: int = Field(default=8000, ge=0, le=65535, description="The port; 0 picks a free one.")
    workers: int = Field(
        default=1,
        ge=1,
        le=256,
        description="How many processes hold rooms, or `auto` for one on each core.",
    )
    public_url: str | None = Field(
        default=None,
        pattern=patterns.SITE_ADDRESS,
        description="The address that invite links and preview cards should have.",
    )
    data_dir: Path = Field(
        default=user_data_path("tabletop-turbo"), description="The folder for the server's data."
    )
    recording: bool = Field(default=True, description="Keep replays and records.")
    max_replay_megabytes: int = Field(
        default=1000, ge=1, description="All replays together. Past this, some are deleted."
    )
    tables: Path | None = Field(
        default=None, description="A folder of table files to offer as well."
    )
    uploads: bool = Field(
        default=True, description="Let visitors use the editor, save tables and play replay files."
    )
    max_upload_megabytes: int = Field(
        default=200, ge=1, description="All uploaded tables together."
    )
    max_table_memory_megabytes: int = Field(
        default=256, ge=16, description="The memory of the uploaded and generated tables in use."
    )
    checkpoints: bool = Field(
        default=True, description="Save rooms each second, to outlive a restart."
    )
    migration_copy: bool = Field(
        default=True, description="Keep a copy of the store before migrating it, to roll back to."
    )
    database_url: str | None = Field(
        default=None,
        repr=False,
        description="PostgreSQL, in place of the store in the data folder.",
    )
    redis_url: str | None = Field(
        default=None,
        repr=False,
        description="Redis or Valkey, which makes this one node of a cluster.",
    )
    node_url: str | None = Field(
        default=None,
        pattern=patterns.NODE_ADDRESS,
        description="Where the proxy reaches this node, if not at the address it listens on.",
    )
    lease_seconds: float = Field(
        default=3, ge=1, le=600, description="How long a silent node keeps its rooms."
    )
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        default="info", description="The least serious thing to log."
    )
    log_format: Literal["text", "json"] = Field(
        default="text", description="Lines for people, or JSON."
    )
    metrics_token: str | None = Field(
        default=None,
        repr=False,
        description="The bearer token for /metrics. With none, /metrics is off.",
    )
    admin_token: str | None = Field(
        default=None,
        repr=False,
        pattern=patterns.PRINTABLE_ASCII,
        description="The bearer token for the operator's console. With none, the console is off.",
    )
    rooms: list[StandingRoom] = Field(default=[], max_length=MAX_STANDING_ROOMS)
    history_days: int = Field(
        default=365, ge=1, description="How long a race stays in the history."
    )
    webhook_url: str | None = Field(
        default=None,
        repr=False,
        pattern=patterns.WEB_ADDRESS,
        description="Where each race's result is posted.",
    )
    webhook_format: Literal["json", "discord", "slack"] = Field(
        default="json", description="The whole result, or a message for a chat channel."
    )
    webhook_secret: str | None = Field(
        default=None,
        repr=False,
        description="The key that signs each post. With none, one is made.",
    )
    trusted_proxies: str = Field(
        default="",
        description="Addresses or networks whose X-Forwarded-For is believed, as loopback's is, "
        "with commas between. `none` believes nobody.",
    )
    allowed_origins: str = Field(
        default="",
        description="Other sites whose pages may connect, with commas between.",
    )
    outlet: Literal["direct", "asgi"] = Field(
        default="direct",
        description="Write straight to each socket, or through plain ASGI (slower).",
    )

    max_rooms: int = Field(
        default=500, ge=1, description="Rooms at once. The default is for each worker."
    )
    lateness_limit: bool = Field(default=True, description="Refuse new rooms while ticks run late.")
    max_spectators: int = Field(default=500, ge=0, description="Spectators in one room.")
    max_message_bytes: int = Field(
        default=4096, ge=512, description="The size of one socket message."
    )
    max_body_bytes: int = Field(default=4096, ge=512, description="The size of one request body.")
    messages_per_second: int = Field(
        default=60, ge=1, description="Messages a second, for each seat."
    )
    join_seconds: float = Field(
        default=10, gt=0, description="How long a join or a request may take."
    )

    address_limits: bool = Field(default=True, description="Apply the limits on each address.")
    connections_per_address: int = Field(
        default=200, ge=1, description="Sockets open from one address."
    )
    guesses_per_minute: int = Field(
        default=60, ge=1, description="Wrong codes from one device, and passwords for one room."
    )
    uploads_per_minute: int = Field(default=30, ge=1, description="Tables saved from one address.")
    checks_per_minute: int = Field(
        default=180,
        ge=1,
        description="Checks, imports, test drives, replay files and new cards for one address.",
    )
    rooms_per_minute: int = Field(default=30, ge=1, description="New rooms from one address.")
    rooms_per_address: int = Field(default=40, ge=1, description="Open rooms from one address.")

    @property
    def core_share(self) -> float:
        """How much of a core each worker has. Visitors' shares of its time shrink with that."""
        return min(_usable_cores() / self.workers, 1.0) if self.workers > 1 else 1.0

    @field_validator("workers", mode="before")
    @classmethod
    def _count_cores(cls, workers: object) -> object:
        if workers == "auto":
            return _usable_cores()
        if isinstance(workers, str) and not workers.strip().isdecimal():
            raise ValueError("it must be a whole number above 0, or auto")
        return workers

    @field_validator("webhook_url")
    @classmethod
    def _check_webhook_url(cls, url: str | None) -> str | None:
        try:
            TypeAdapter(AnyHttpUrl | None).validate_python(url)
        except ValidationError as error:
            raise ValueError(error.errors()[0]["msg"]) from None
        return url

    @field_validator("trusted_proxies")
    @classmethod
    def _check_trusted_proxies(cls, proxies: str) -> str:
        """A mistyped proxy would never match, and all of its visitors would count as one."""
        if (proxies := proxies.strip()) not in ("none", "*"):
            for each in proxies.replace(",", " ").split():
                ipaddress.ip_network(each, strict=False)
        return proxies


def _usable_cores() -> int:
    from loky import cpu_count  # unlike Python's own, it heeds a container's quota

    return int(cpu_count())


def is_secret(name: str) -> bool:
    """Whether that setting's value must be left out of messages."""
    return name in Settings.model_fields and not Settings.model_fields[name].repr
