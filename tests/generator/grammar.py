"""Makes a BASIC program, and answers for its INPUTs, from a dialect's grammar and a seed.

A .grammar file has these lines. One that starts with a blank goes on with the rule above.

    include NAME                Reads NAME.grammar.
    rule = one | 3* another     Choices, with weights. The first must not recur: it ends a recursion.
    rule += a third

In a choice:

    {rule}      Anything that the rule gives.
    {rule!}     The same text throughout this choice, and not one that a choice round it has taken so.
    {3..9}      A whole number.
    {@name}     A line number of this choice's own. At the start of a line, it numbers that line.
    {}          Nothing.
    ¶           A new line. One that starts with digits keeps them as its number.
"""

from __future__ import annotations

import itertools
import random
import re
from dataclasses import dataclass
from pathlib import Path

DIALECTS = ("mbasic", "sinclair", "cbm", "trs80", "gwbasic", "zx81")
DEEPEST = 2  # How often a rule may be inside itself before it gives its first choice.
LONG_PHRASE = 70
LONGEST_LINE = 200

FIELD = re.compile(r"\{(-?\d+\.\.-?\d+|@?[a-z_]+!?|)\}")
LABEL = re.compile(r"«\d+»")


@dataclass(frozen=True)
class Program:
    listing: str
    answers: str


class Grammar:
    def __init__(self, name: str) -> None:
        self.rules: dict[str, list[str]] = {}
        self.read(name)

    def read(self, name: str) -> None:
        text = Path(__file__).with_name(f"{name}.grammar").read_text()
        for line in re.sub(r"\n +", " ", text).splitlines():
            if line.startswith("include "):
                self.read(line.split()[1])
            elif line and not line.startswith("#"):
                self.define(line)

    def define(self, line: str) -> None:
        name, operator, choices = line.split(maxsplit=2)
        if operator == "=":
            self.rules[name] = []
        for choice in choices.split(" | "):
            weighted = re.fullmatch(r"(\d+)\* (.*)", choice)
            self.rules[name] += [weighted[2]] * int(weighted[1]) if weighted else [choice]

    def program(self, seed: int) -> Program:
        writer = Writer(self.rules, seed)
        while True:
            lines = numbered(writer.expand("{program}"))
            if max(map(len, lines)) <= LONGEST_LINE:
                return Program(joined(lines), joined([writer.expand("{answer}") for _ in range(30)]))


class Writer:
    def __init__(self, rules: dict[str, list[str]], seed: int) -> None:
        self.rules = rules
        self.random = random.Random(seed)
        self.labels = itertools.count()

    def expand(self, choice: str, within: tuple[str, ...] = (), taken: frozenset[str] = frozenset()) -> str:
        own: dict[str, str] = {}
        for field in FIELD.findall(choice):
            if field.startswith("@"):
                own[field] = f"«{next(self.labels)}»"
            elif field.endswith("!") and field not in own:
                fresh = [each for each in self.rules[field[:-1]] if each not in taken]
                own[field] = self.expand(self.random.choice(fresh), within, taken)
        taken = taken.union(own.values())

        def fill(match: re.Match[str]) -> str:
            field = match[1]
            if field in own or not field:
                return own.get(field, "")
            if ".." in field:
                return str(self.random.randint(*map(int, field.split(".."))))
            return self.derive(field, within, taken)

        return FIELD.sub(fill, choice)

    def derive(self, rule: str, within: tuple[str, ...], taken: frozenset[str]) -> str:
        choices = self.rules[rule][:1] if within.count(rule) >= DEEPEST else self.rules[rule]
        for _ in range(3):
            text = self.expand(self.random.choice(choices), (*within, rule), taken)
            if len(text) <= LONG_PHRASE or "¶" in text:
                break
        return text


def numbered(text: str) -> list[str]:
    lines = []
    labels: dict[str, str] = {}
    number = 0
    for line in re.split(" ?¶ ?", text):
        start = re.match(rf"({LABEL.pattern}|\d+) ", line)
        number = int(start[1]) if start and start[1].isdigit() else number + 10
        if start:
            labels[start[1]] = str(number)
        if line:
            lines.append(f"{number} {line[start.end() if start else 0:]}")
    return [LABEL.sub(lambda label: labels[label[0]], line) for line in lines]


def joined(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
