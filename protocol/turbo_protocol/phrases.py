"""The preset things that people can say in a room. There is no free text.

`make generate` copies them into the browser's `protocol.ts`.
"""

from typing import Literal

Phrase = Literal["hello", "good_luck", "nice", "sorry", "again", "wait", "cheer", "laugh", "gasp"]

PHRASES: dict[Phrase, str] = {
    "hello": "Hello!",
    "good_luck": "Good luck!",
    "nice": "Nice driving!",
    "sorry": "Sorry!",
    "again": "One more?",
    "wait": "Wait for me!",
    "cheer": "👏",
    "laugh": "😂",
    "gasp": "😱",
}
