"""The patterns that text fields must match, and how a refusal puts each into words."""

from typing import Final

# No control characters, which a terminal would act on and PostgreSQL cannot always store.
PRINTABLE: Final = r"^[^\x00-\x1f\x7f]*$"
PRINTABLE_ASCII: Final = r"^[ -~]+$"
LETTERS_AND_DIGITS: Final = r"^[A-Za-z0-9]*$"
STANDING_CODE: Final = r"^[A-Za-z0-9]{2,12}$"
PLAYER_ID: Final = r"^[0-9a-f]{32}$"
SAVED_TABLE_ID: Final = r"^saved-[0-9a-f]{24}$"
WEB_ADDRESS: Final = r"^https?://\S+$"
SITE_ADDRESS: Final = r"^https?://[^\s?#]+$"
NODE_ADDRESS: Final = r"^http://[^\s/?#]+/?$"
GHOST: Final = r"^(medal|own|record|gold|silver|bronze|(lap|challenge):[A-Za-z0-9_-]{1,64})$"

IN_WORDS: Final = {
    PRINTABLE: "one line of text, with no control characters",
    PRINTABLE_ASCII: "plain ASCII letters, digits, spaces and punctuation",
    LETTERS_AND_DIGITS: "only letters from A to Z and digits",
    STANDING_CODE: "2 to 12 letters from A to Z or digits, with no spaces",
    PLAYER_ID: "a player id, which is 32 digits and letters from a to f, and not a name",
    SAVED_TABLE_ID: "saved- and then 24 digits and letters from a to f",
    WEB_ADDRESS: "an address that begins with http:// or https://, with no spaces",
    SITE_ADDRESS: "an address such as https://race.example.org, with no spaces, ? or #",
    NODE_ADDRESS: "an address such as http://10.0.0.5:8000, with no path",
    GHOST: "medal, own, record, gold, silver, bronze, lap:ID or challenge:ID",
}
