"""The race as a Gymnasium environment, which importing this registers. See docs/gym.md."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'turbo_client.gym needs the extra "gym": pip install "tabletop-turbo[gym]", '
        'or pip install ".[gym]" in a checkout',
        name=error.name,
    ) from error

from turbo_client.gym.environment import TabletopTurboEnv
from turbo_client.gym.policy_bot import Policy, policy_bot

gymnasium.register("TabletopTurbo-v0", "turbo_client.gym:TabletopTurboEnv")

__all__ = ["Policy", "TabletopTurboEnv", "policy_bot"]
