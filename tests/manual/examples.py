"""Finds the manual's examples: each code block of its pages, and each file in `examples`."""

import re
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

ROOT = Path(__file__).parents[2]

NOT_RUN = {
    # By how a command starts:
    "make ": "it builds the checkout or runs these tests; CI starts with it",
    "uvx ": "it compiles for minutes; tests/install installs the same package",
    "docker ": "it needs a container engine; make test-containers runs these",
    "TABLETOP_DOMAIN=": "it needs a container engine and a public name",
    "kubectl ": "it needs Kubernetes; tests/install checks the manifests",
    "cloudflared ": "it opens a tunnel to the internet",
    "TABLETOP_NODES=": "tests/faults/test_cluster.py runs Caddy with that file, on loopback",
    ".venv/bin/pytest ": "it runs these tests",
    "TOUR_LANGUAGES=": "it runs the tour of the screens, which make test-browser does",
    "npm ": "it starts Vite's server, for work on the page",
    "pip install ": "it changes the environment; the extra dev has the same packages",
    "python examples/learn_a_lap.py ": "tests/client/test_gym.py runs it on a short table",
    # By a block's language:
    "text": "a diagram, or what a command prints when it fails",
    "caddyfile": "tests/proxies.py gives this block to Caddy",
    "yaml": "it is for Prometheus, or for a CI service",
    "overpassql": "it is a query for OpenStreetMap's servers",
    "ts": "a few lines out of a source file",
    "po": "a few lines out of a catalogue, which make lint checks",
    # By a file's path:
    "examples/club_site.py": "tests/server/community/test_embedding.py races on it",
    "examples/learn_a_lap.py": "tests/client/test_gym.py runs it on a short table",
    "examples/driver.mjs": "tests/faults/test_javascript_client.py races it",
}

_BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```", re.M | re.S)
_SLOW = re.compile(r"tabletop-turbo (admin|bot|load) |TABLETOP_REDIS_URL=redis")


@dataclass(frozen=True)
class Example:
    page: Path
    line: int
    kind: str
    """A block's language, or a file's path."""
    text: str

    def __str__(self):
        return f"{self.page.parent.name}/{self.page.name}:{self.line}"

    @property
    def is_slow(self):
        return bool(_SLOW.search(self.text))

    @property
    def commands(self):
        """Each with what it is shown to print, which is None in an `sh` block."""
        text = self.text.replace("\\\n", "")
        if self.kind == "console":
            return [each.partition("\n")[::2] for each in re.split(r"(?m)^\$ ", text)[1:]]
        lines = text.splitlines() if self.kind == "sh" else []
        return [(command, None) for line in lines if (command := re.sub(r"(^| +)#.*", "", line))]

    @property
    def commands_to_run(self):
        return [each for each in self.commands if not each[0].startswith(_COMMANDS_NOT_RUN)]

    @property
    def is_run(self):
        return bool(self.commands_to_run) if self.commands else self.kind not in NOT_RUN


_COMMANDS_NOT_RUN = tuple(start for start in NOT_RUN if start.endswith((" ", "=")))


def pages_in(root):
    return [root / "README.md", root / "protocol/README.md", *sorted(root.glob("docs/*.md"))]


def blocks_of(page):
    text = page.read_text("utf-8")
    return [
        Example(page, text.count("\n", 0, block.start()) + 1, block[2], dedent(block[3]))
        for block in _BLOCK.finditer(text)
    ]


def examples_in(root):
    files = [path for path in sorted(root.glob("examples/*")) if path.is_file()]
    return [
        *(block for page in pages_in(root) for block in blocks_of(page)),
        *(Example(path, 1, f"examples/{path.name}", path.read_text("utf-8")) for path in files),
    ]
