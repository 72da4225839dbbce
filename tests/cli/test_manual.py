"""The manual: every example in it runs and prints what is shown, and every link leads somewhere.

A page's examples run in order, in a folder that starts with the files that they name:

- those in tests/manual/, and over them those in tests/manual/PAGE/, such as check/ for docs/check.md;
- for a page under programs/, those beside it;
- any in MADE or PUBLISHED.

So a new example needs at most a new file there. If it reads the keyboard, and the page does not show the keys, see KEYS.
"""

import os
import pty
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from examples import Kind, examples_in
from harness import ROOT, TYPEIN, CommandTest, trimmed

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("programs/**/*.md"))]
FIXTURES = ROOT / "tests/manual"
INPUT_RAN_OUT = 3

# Files and folders that are made when an example names them, and how.
MADE = {
    "programs": 'cp -r "$ROOT/programs" .',
    "tests": 'ln -s "$ROOT/tests"',
    "a.bas": "cp game.bas a.bas",
    "startrek.bas": "cp game.bas startrek.bas",
    "code.lst": "cp double.lst code.lst",
    "magazine.txt": "cp double.lst magazine.txt",
    "routine.asm": "cp code.asm routine.asm",
    "keys.txt": "echo > keys.txt",
    "moves.txt": "echo > moves.txt",
    "game.tap": "typein convert --dialect sinclair game.bas game.tap",
    "game-blocks.tap": "typein convert code.asm game-blocks.tap",
    "game.z80": 'cp "$ROOT/tests/cases/files/zx-snapshot-listed/p.z80" game.z80',
    "game.cas": "typein convert --dialect trs80 game.bas game.cas",
    "game.p": 'cp "$ROOT/tests/formats/zx81/rem-code.p" game.p',
    "b.prg": "typein convert --dialect cbm game.bas b.prg",
    "games.d64": "typein convert --dialect cbm game.bas errata.bas post.txt games.d64",
    "games.zip": "for n in chess draughts; do cp game.bas $n.bas; typein convert --dialect sinclair $n.bas $n.tap; done;"
    "python3 -m zipfile -c games.zip chess.tap draughts.tap",
}
# Those that are not ours to ship, and where they are under ../shared/listings.
PUBLISHED = {
    "panks.txt": ["panks/article.txt"],
    "shell.bas": ["panks/shell.bas"],
    "venturespeak.txt": ["venturespeak/keyboard.lst", "venturespeak/parser.lst"],
}
# What the reader types, for a command that matches.
KEYS = {
    "mapedit.bas": "NAME The hall\nSAVE HOUSE\nQUIT\n",
    " lsp": "".join(
        f"Content-Length: {len(message)}\r\n\r\n{message}"
        for message in (
            '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}',
            '{"jsonrpc":"2.0","id":2,"method":"shutdown"}',
            '{"jsonrpc":"2.0","method":"exit"}',
        )
    ),
}
# What runs a page's listings, if not typein alone.
LISTING_COMMANDS = {
    "docs/c64.md": "typein --dialect cbm",
    "docs/gwbasic.md": "typein --dialect gwbasic",
    "programs/kit/README.md": "typein advent.bas --merge",
}
# What is typed before a dot command: three programs are dropped, and game.bas is loaded. code.asm is in memory too.
BEFORE_DOT_COMMANDS = "".join(f"10 PRINT {number}\nNEW\n" for number in range(3)) + 'LOAD "game.bas"\n'
KEPT = "is kept; |unsaved edits"
# Commands of which a page shows only the first lines of output.
SHOWN_IN_PART = ("typein games.zip",)

RUN = r"(typein|scripts/run|tests/generator/write.py|\$EDITOR|cat|printf|sed)( |$)"
# Any other line of a block of commands fails, unless it starts with one of these.
NOT_RUN = {
    r"sudo |cpack |cmake ": "installs or builds; test_install.py does that in a scratch folder",
    r"scripts/(test|lint)|\.ci/run": "runs these tests, or the linters",
    r"scripts/zexall ": "needs the exerciser, which is not ours to ship",
    r"ref-mbasic |tests/(reference/against|generator/compare.py|conformance/run) |typein .* --rom ": "needs a ROM",
    r"scripts/web|python3 -m http.server ": "builds, or serves for ever; the tests in web/tests/ use the result",
}
if not (ROOT / "build-web/player.html").exists():
    NOT_RUN[r"typein convert .*\.html"] = "needs scripts/web"
# The starts of blocks that hold no command: a synopsis, three of typein's messages, and orders in an adventure.
QUOTED = (r"typein test \[OPTIONS\]", "at 60968 ", "game.bas: note: ", "typein: p.bas: ", "GET THE TIN ")


def starts_with_any(text, patterns):
    return any(re.match(pattern, text) for pattern in patterns)


def without_prompts(text):
    """A pipe gets no prompt from most dialects, and a bare > from the others."""
    return trimmed(re.sub(r"^> ?", "", text, flags=re.MULTILINE))


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Examples(CommandTest):
    def start_page(self, page):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for source in (FIXTURES, FIXTURES / page.stem, *([page.parent] if page.parent.parent.name == "programs" else [])):
            for file in filter(Path.is_file, source.glob("*")):
                shutil.copy(file, self.folder)
        # The real scripts/run would build first.
        tools = self.folder / "scripts"
        tools.mkdir()
        (tools / "typein").symlink_to(TYPEIN)
        self.write("scripts/run", '#!/bin/sh\n[ $# = 0 ] && set skyscrapers\nexec typein "$@"\n').chmod(0o755)
        self.environment = os.environ | {
            "PATH": f"{tools}:{os.environ['PATH']}",
            "ROOT": str(ROOT),
            "EDITOR": "true",
            "PYTHONDONTWRITEBYTECODE": "1",
        }

    def provide_for(self, command):
        for name in (word.partition("/")[0] for word in command.split()):
            if (self.folder / name).exists():
                continue
            if name in MADE:
                self.succeed(MADE[name], provide=False)
            elif name in PUBLISHED:
                self.write(name, b"".join(self.shared(f"listings/{part}").read_bytes() for part in PUBLISHED[name]))

    def shell(self, command, keys="", provide=True):
        if provide:
            self.provide_for(command)
        return subprocess.run(
            command, shell=True, input=keys, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
            errors="backslashreplace", cwd=self.folder, env=self.environment, timeout=120,
        )

    def succeed(self, command, provide=True):
        keys = next((keys for part, keys in KEYS.items() if part in command), "")
        done = self.shell(command, keys, provide)
        self.assertIn(done.returncode, (0, INPUT_RAN_OUT), f"{command}\n{done.stdout}")

    def watch(self, command):
        """It never ends by itself, so it is stopped once game.bas has run."""
        self.provide_for(command)
        with subprocess.Popen(
            f"exec timeout 120 {command}", shell=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, cwd=self.folder, env=self.environment,
        ) as process:
            has_run = any(b"HELLO" in line for line in process.stdout)
            process.terminate()
        self.assertTrue(has_run, command)

    def run_commands(self, text):
        if starts_with_any(text, QUOTED):
            return
        for command in filter(None, text.splitlines()):
            if not starts_with_any(command, NOT_RUN):
                self.assertRegex(command, f"^{RUN}", "add it to RUN or NOT_RUN, or fence quoted output as text")
                run = self.watch if " --watch" in command else self.succeed
                run(command)

    def run_session(self, text):
        steps = re.split(r"^\$ ", text if text.startswith("$") else f"$ typein\n{text}", flags=re.MULTILINE)[1:]
        for step in steps:
            command, _, shown = step.partition("\n")
            self.assertRegex(command, f"^{RUN}", "add it to RUN")
            typed = re.findall(r"^(?:> |[\w ]*\? )(.*\n)", shown, re.MULTILINE)
            printed, shown = without_prompts(self.shell(command, "".join(typed)).stdout), without_prompts(shown)
            self.assertEqual(printed[: len(shown)] if command in SHOWN_IN_PART else printed, shown, command)

    def run_dot_commands(self, text):
        """At a terminal, since only there are programs kept. A refusal is what goes to standard error."""
        for command in re.sub(r"  +.*", "", text).splitlines():
            keyboard, terminal = pty.openpty()
            with open(keyboard, "wb", buffering=0) as keys, open(terminal, "wb") as device:
                keys.write(f"{BEFORE_DOT_COMMANDS}{command}\n.quit\n.quit\n".encode())
                done = subprocess.run(
                    [TYPEIN, "--dialect", "mbasic", "--load", "code.asm"], stdin=device, stdout=device,
                    stderr=subprocess.PIPE, text=True, cwd=self.folder, env=self.environment | {"TERM": "dumb"},
                    timeout=120,
                )
            self.assertEqual([line for line in done.stderr.splitlines() if not re.search(KEPT, line)], [], command)

    def run_example(self, page, example):
        if example.saved_as:
            self.write(example.saved_as, example.text)
        elif example.kind is Kind.COMMANDS:
            self.run_commands(example.text)
        elif example.kind is Kind.SESSION:
            self.run_session(example.text)
        elif example.kind is Kind.DOT_COMMANDS:
            self.run_dot_commands(example.text)
        elif example.kind is Kind.LISTING:
            self.write("listing.bas", example.text)
            self.succeed(f"{LISTING_COMMANDS.get(page, 'typein')} listing.bas")
        else:
            self.write("shown.transcript", example.text)
            self.succeed("typein test shown.transcript")

    def test_every_example_runs_and_prints_what_is_shown(self):
        for page in PAGES:
            self.start_page(page)
            name = str(page.relative_to(ROOT))
            for example in examples_in(page.read_text()):
                with self.subTest(f"{name}:{example.line}"):
                    self.run_example(name, example)

    def test_every_exception_is_still_needed(self):
        texts = [example.text for page in PAGES for example in examples_in(page.read_text())]
        for pattern in (*NOT_RUN, *QUOTED):
            self.assertRegex("\n".join(texts), f"(?m)^({pattern})")


class Links(CommandTest):
    def test_every_link_leads_to_a_file_and_a_heading(self):
        for page in (*PAGES, ROOT / "CHANGELOG.md"):
            for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
                with self.subTest(page=str(page.relative_to(ROOT)), link=f"{name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))
