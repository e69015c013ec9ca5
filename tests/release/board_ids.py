"""The id of a board, without the bot laps that `GET /api/records/{table}` runs for its medals."""

from dataclasses import replace

from racing_core.replay.laps import board_of


def board_ids(setup, car):
    """For that car on the setup's route: with plain handling, and with the tyre model."""
    return [board_of(replace(setup, field=(car,), tyres=tyres), 0) for tyres in ((), ("road",))]
