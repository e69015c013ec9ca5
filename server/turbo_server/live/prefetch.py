"""Where there is a compiler, prefetch.c takes this file's place. Python has no way to do it."""


def prefetch(objects: tuple[object, ...]) -> None:
    """Have the CPU fetch these objects into its cache all at once, and not each as it is met."""
