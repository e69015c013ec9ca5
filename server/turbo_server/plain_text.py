"""Keeps users' text from acting on a terminal or a spreadsheet, or forging a line of a log."""

import re

# Control characters, line separators, text-direction overrides, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# A spreadsheet may split cells at any of these separators, and drop spaces and quotes after one.
# The signs are those that OWASP lists for CSV injection, with their full-width and small forms.
_FORMULA_START = re.compile(
    r"""(?:^|(?<=[,;|\t\r\n]))
    (?=[\t\r\n]|[\s"']*[-=+@\uff0d\uff1d\uff0b\uff20\ufe63\ufe66\ufe62\ufe6b])""",
    re.VERBOSE,
)


def escaped(text: str, keep_lines: bool = False) -> str:
    """With each unsafe character written as its escape, such as \\x1b."""
    if keep_lines:
        return "\n".join(map(escaped, text.split("\n")))
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def spreadsheet_cell(value: object) -> object:
    """A spreadsheet would run text that begins like a formula, unless an apostrophe comes first."""
    if isinstance(value, str):
        return _FORMULA_START.sub("'", value)
    return round(value, 3) if isinstance(value, float) else value
