"""The drivers of a race: bots, stand-ins for people, and advisers."""

from racing_core.ai.driver import TICKS_PER_DECISION, Driver
from racing_core.ai.hazards import Hazards, hazards_of
from racing_core.ledger import Ledger
from racing_core.maths import Dice
from racing_core.race.racer import Racer
from racing_core.race.world import World


class Post:
    """One racer's driver, and whether it has the wheel."""

    def __init__(
        self, racer: Racer, hazards: Hazards | None, advise: float | None, dice: Dice
    ) -> None:
        entrant = racer.entrant
        skill: float = advise if racer.human and advise is not None else entrant.skill
        self.racer = racer
        self.driver = Driver(racer.track, hazards, racer.car, skill, entrant.spec.line, dice)
        self.advising = racer.human and advise is not None
        self.driving = not racer.human


class Crew:
    def __init__(self, world: World) -> None:
        dice = Dice(world.setup.seed)
        widest: float = max([spec.radius for spec in world.setup.cars])
        hazards: Hazards | None = hazards_of(world.terrain, widest) if world.terrain else None
        self._world = world
        self.posts = [Post(racer, hazards, world.setup.advise, dice) for racer in world.racers]

    def decide(self) -> None:
        """Drivers take turns, so that each step bears the same share of their thinking."""
        world = self._world
        row = world.tick % TICKS_PER_DECISION
        while row < len(self.posts):
            post = self.posts[row]
            row += TICKS_PER_DECISION
            if not (post.driving or post.advising):
                continue
            if world.countdown_ticks > 0 or not post.racer.grounded():
                post.driver.wait()
            else:
                post.driver.decide(post.racer.progress.distance, post.racer.progress.lateral)
            if post.driving:
                post.racer.controls.set_word(post.driver.controls.word)

    def enter(self, ledger: Ledger) -> None:
        for post in self.posts:
            page = ledger.page(f"driver {post.racer.row}")
            post.driving = page.flag("driving", post.driving)
            post.driver.enter(page)
