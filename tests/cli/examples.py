"""Finds the examples in a page of the manual, and sorts them by what a reader would do with them."""

import re
import textwrap
from dataclasses import dataclass
from enum import Enum, auto

BLOCK = re.compile(
    r"^```(?P<language>.*)\n(?P<fenced>(?s:.*?))^```$|(?<=\n\n)(?P<indented>(?: {4}.*\n|\n(?= {4}))+)", re.MULTILINE
)
# A fenced block in one of these is not run. "text" is for output that a page quotes.
OTHER_LANGUAGES = ("cmake", "cpp", "elisp", "json", "lisp", "lua", "text", "toml")


class Kind(Enum):
    COMMANDS = auto()  # A shell command on each line. Any block that fits no other kind.
    SESSION = auto()  # Commands after "$ " and BASIC's input after "> ", with what they print.
    DOT_COMMANDS = auto()  # One on each line, perhaps with a remark after two blanks.
    LISTING = auto()
    TRANSCRIPT = auto()


STARTS = {r"[$>] ": Kind.SESSION, r"\.\w": Kind.DOT_COMMANDS, r"\d+ ": Kind.LISTING, "typein transcript ": Kind.TRANSCRIPT}


@dataclass(frozen=True)
class Example:
    line: int
    kind: Kind
    text: str
    saved_as: str | None = None  # From the words "Save this as `NAME`" in the paragraph above.


def examples_in(page: str) -> list[Example]:
    found = []
    for block in BLOCK.finditer(page):
        if block["language"] not in OTHER_LANGUAGES:
            text = block["fenced"] or textwrap.dedent(block["indented"])
            kind = next((kind for start, kind in STARTS.items() if re.match(start, text)), Kind.COMMANDS)
            above = page[: block.start()]
            name = re.search(r"Save this as `(.+?)`", above.rstrip().rpartition("\n\n")[2])
            found.append(Example(above.count("\n") + 1, kind, text, name[1] if name else None))
    for span in re.finditer(r"`((?:typein|scripts/run) [^`]+)`", page):
        if is_whole_command(span[1]):
            found.append(Example(page.count("\n", 0, span.start()) + 1, Kind.COMMANDS, span[1].replace("\n", " ")))
    return found


def is_whole_command(span: str) -> bool:
    """A command in a sentence may only be a name, as `typein check`, or a synopsis, as `typein list FILE`."""
    return bool(re.search(r"\w\.\w| programs\b|--help|--version", span)) and not re.search(r" \[?[A-Z]+\b(?!\.\w)", span)
