"""What must hold of any program, tried on generated ones."""

import sys

from harness import ROOT, CommandTest

sys.path.append(str(ROOT / "tests/generator"))
from grammar import DIALECTS, Grammar

SEEDS = range(12)
EXTENSIONS = {"mbasic": "bas", "sinclair": "tap", "cbm": "prg", "trs80": "bas", "gwbasic": "bas", "zx81": "p"}


def listings(dialect):
    grammar = Grammar(dialect)
    grammar.define("input = REM")
    if dialect == "mbasic":
        # Its LIST shows six digits of a constant, and does not show all doubles as they were typed.
        grammar.define("literal = {0..32767} | {1..99}.{1..9} | {1..9}.{1..9}E+{10..30} | {1..99}# | &H{1..7999}")
    if dialect == "gwbasic":
        # Its LIST may be one out in the seventh digit, as with 8.399999E+22, unless a constant is exact in binary.
        for rule in ("literal", "fraction", "positive", "extreme"):
            grammar.define(f"{rule} = {{1..32767}} | {{1..99}}.5 | {{1..9}}E+{{7..9}}")
    return [grammar.program(seed).listing for seed in SEEDS]


class Properties(CommandTest):
    def test_a_listed_program_loads_back_to_the_same_bytes(self):
        for dialect in DIALECTS:
            saved = f"saved.{EXTENSIONS[dialect]}"
            for listing in listings(dialect):
                with self.subTest(dialect=dialect, listing=listing):
                    self.write("a.txt", listing)
                    self.typein("convert", "--dialect", dialect, "--tokenised", "a.txt", saved)
                    first = (self.folder / saved).read_bytes()
                    self.write("a.txt", self.typein("list", "--dialect", dialect, "a.txt").stdout)
                    self.typein("convert", "--dialect", dialect, "--tokenised", "a.txt", saved)
                    self.assertEqual((self.folder / saved).read_bytes(), first)

    def converse(self, dialect, lines):
        """What is shown after the last `.stack`, which marks the place."""
        return self.typein("--dialect", dialect, keys=lines).stdout.rpartition(".stack\n")[2]

    def test_a_saved_program_lists_and_runs_as_it_did(self):
        look = '.stack\nLIST\nRUN\nPRINT FRE("")\n'
        # MBASIC keeps a byte of a tokenised file's padding, which FRE shows, so that case starts by loading one.
        for dialect, start, save, load in (
            ("mbasic", 'SAVE "E"\nLOAD "E"\n', 'SAVE "A"', 'LOAD "A"'),
            ("mbasic", "", 'SAVE "A",A', 'LOAD "A"'),
            ("cbm", "", 'SAVE "A",8', 'LOAD "A",8'),
            ("trs80", "", 'CSAVE "A"', 'CLOAD "A"'),
        ):
            for listing in listings(dialect):
                with self.subTest(save=save, listing=listing):
                    before = self.converse(dialect, f"{start}{listing}{save}\n{look}")
                    self.assertIn("8000 ", before)
                    self.assertEqual(self.converse(dialect, f"{load}\n{look}"), before)

    def test_a_saved_spectrum_has_the_same_program_and_variables(self):
        look = ".stack\n.vars\nLIST 2\nPRINT USR 23760\n"
        for listing in listings("sinclair"):
            with self.subTest(listing=listing):
                before = self.converse("sinclair", f'{listing}RUN\nSAVE "a"\n{look}')
                self.assertIn("8000 ", before)
                self.assertEqual(self.converse("sinclair", f'LOAD "a"\n{look}'), before)
