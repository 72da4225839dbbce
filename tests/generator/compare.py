#!/usr/bin/env python3
"""Run generated programs through typein and the real machine, and compare.

Needs ref-DIALECT on PATH and TYPEIN_ROMS set. A seed always gives the same program. One that the real machine
refuses or does not finish is skipped, and the next seed takes its place.
"""

from __future__ import annotations

import argparse
import difflib
import hashlib
import itertools
import os
import re
import shelve
import subprocess
import sys
import tempfile
from collections.abc import MutableMapping
from dataclasses import dataclass, replace
from pathlib import Path

from grammar import DIALECTS, Grammar, Program, joined

# Far more than a program needs, unless it never ends.
CYCLES = {"mbasic": "20000000", "sinclair": "80000000", "cbm": "10000000", "trs80": "20000000", "zx81": "300000000"}
BY_SCREEN = ("sinclair", "zx81")
SECONDS = "3"
# A Spectrum program that brings its own font can be compared pixel by pixel.
OWN_FONT = "POKE 23607,"


@dataclass(frozen=True)
class Comparer:
    binary: Path
    dialect: str
    recorded: MutableMapping[str, list[str] | None]

    def shown(self, command: list[str], program: Program) -> tuple[list[str], subprocess.CompletedProcess[bytes]]:
        """The transcript or, for Sinclair's machines, the last screen."""
        screen = "screen.scr" if OWN_FONT in program.listing else "screen.txt"
        if self.dialect in BY_SCREEN:
            command = [*command, "--seed", "1", "--screenshot", screen]
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "program.bas").write_text(program.listing)
            keys = program.answers.encode()
            done = subprocess.run([*command, "program.bas"], input=keys, capture_output=True, cwd=folder, timeout=60)
            data = Path(folder, screen).read_bytes() if Path(folder, screen).exists() else done.stdout
        if screen.endswith(".scr"):
            return [f"{16384 + at} {data[at : at + 32].hex()}" for at in range(0, len(data), 32)], done
        text = data.decode("utf-8", "backslashreplace")
        return "\n".join(row.rstrip(" ") for row in text.split("\n")).rstrip("\n").split("\n"), done

    def on_real_machine(self, program: Program) -> list[str] | None:
        budget = ["--budget", CYCLES[self.dialect]] if self.dialect in BY_SCREEN else []
        rows, done = self.shown([f"ref-{self.dialect}", *budget], program)
        return rows if done.returncode == 0 and (not budget or b"report" in done.stderr) else None

    def difference(self, program: Program) -> list[str] | None:
        """Empty if there is none, and None if the real machine has no answer."""
        key = hashlib.sha1(repr((self.dialect, program)).encode()).hexdigest()
        if key not in self.recorded:
            self.recorded[key] = self.on_real_machine(program)
        want = self.recorded[key]
        if want is None:
            return None
        got, done = self.shown([str(self.binary), "--dialect", self.dialect, "--timeout", SECONDS], program)
        if done.returncode not in (0, 1):
            got.append(f"exit status {done.returncode}")
        return list(difflib.unified_diff(want, got, "real machine", "typein", lineterm="", n=0))

    def shrunk(self, program: Program) -> Program:
        """Without the lines that make no difference."""
        for line in reversed(program.listing.splitlines()):
            shorter = replace(program, listing=joined([each for each in program.listing.splitlines() if each != line]))
            is_target = re.search(rf"\b{line.split()[0]}\b", shorter.listing)
            if not is_target and self.difference(shorter):
                program = shorter
        return program


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("dialect", choices=DIALECTS)
    parser.add_argument("--count", type=int, default=10_000, help="of programs to compare")
    parser.add_argument("--seed", type=int, default=0, help="of the first")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="shrink each program that differs, and write it here")
    parser.add_argument("--cache", metavar="FILE", help="keeps the real machine's results for the next run")
    args = parser.parse_args()

    # DOSBox counts no cycles, so it is limited by time.
    cycles = CYCLES.get(args.dialect, "")
    os.environ.update(REF_TSTATES=cycles, REF_CYCLES=cycles, REF_SECONDS="10")
    grammar = Grammar(args.dialect)
    recorded = shelve.open(args.cache) if args.cache else shelve.Shelf({})
    comparer = Comparer(args.binary.resolve(), args.dialect, recorded)
    passed = failed = skipped = 0
    for seed in itertools.count(args.seed):
        if passed + failed == args.count or skipped > args.count:
            break
        program = grammar.program(seed)
        difference = comparer.difference(program)
        if difference is None:
            skipped += 1
        elif not difference:
            passed += 1
        else:
            failed += 1
            if args.keep:
                program = comparer.shrunk(program)
                difference = comparer.difference(program) or difference
                (args.keep / f"{args.dialect}-{seed}.bas").write_text(program.listing)
                (args.keep / f"{args.dialect}-{seed}.in").write_text(program.answers)
            print(f"FAIL seed {seed}", *difference[2:10], sep="\n    ", flush=True)
    print(f"{args.dialect}: {passed} passed, {failed} failed, {skipped} skipped")
    return 0 if passed == args.count else 1


if __name__ == "__main__":
    sys.exit(main())
