"""What a report of a difference calls a car or a body."""

from racing_core.race.world import World


def car_labels(world: World) -> list[str]:
    """By grid row."""
    return [f"car {racer.row} ({racer.entrant.spec.id})" for racer in world.racers]


def body_labels(world: World) -> list[str]:
    """In the order of the race's bodies."""
    bodies = world.bodies.all if world.bodies else []
    return [f"body {n} ({body.part.name or 'unnamed'})" for n, body in enumerate(bodies)]
