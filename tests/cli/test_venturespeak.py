"""Our Venturespeak does what the published code does, and its generated files match their sources."""

import os
import random
import re
import string
import subprocess

from harness import ROOT, TYPEIN, CommandTest

PROGRAMS = ROOT / "programs/venturespeak"
PARSES = ROOT / "tests/programs/venturespeak/parses.tsv"
OUR_CODE = ["--load", str(PROGRAMS / "v-speak.hex")]

# Prints the results for each command, in the form of parses.tsv.
PRINT_PARSES = """\
10 LET m=USR 60000: LET m=USR 60400
20 LPRINT PEEK 61124;" ";PEEK 61125;" ";PEEK 61126;" ";PEEK 61127;" ";PEEK 61129;" ";
30 LPRINT PEEK 61131;" ";PEEK 61132;" ";PEEK 61123
40 IF PEEK 61123 THEN LET m=USR 60426: GO TO 20
50 LPRINT "end": GO TO 10
"""
# Prints all that the two routines hand to BASIC.
PRINT_EVERYTHING = """\
10 LET m=USR 60000: LPRINT PEEK 60315;" ";PEEK 60383: LET m=USR 60400
20 FOR i=61123 TO 61132: LPRINT PEEK i;" ";: NEXT i: LPRINT
30 IF PEEK 61123 THEN LET m=USR 60426: GO TO 20
40 LPRINT "end": GO TO 10
"""
INPUT_RAN_OUT = 3
GENERATED_COMMANDS = int(os.environ.get("TYPEIN_COMMANDS", 2000))


def random_command(chance, vocabulary):
    """Known words, near misses, noise and editing keys. It ends in a word, so it is never empty."""

    def letters(least, most):
        return "".join(chance.choices(string.ascii_uppercase, k=chance.randint(least, most)))

    def word():
        known = chance.choice(vocabulary)
        speech = chance.choice(vocabulary[:4])
        joining = chance.choice(["AND", "ANDREW", "AN", "A", "SAND", "THE", "TO", "12"])
        signs = "".join(chance.choices("!#$%&'()*+-/;<=>?@[]^_", k=2))
        kinds = [known, known + letters(1, 4), known[:-1] or known, speech, joining, letters(1, 5), signs]
        return chance.choices(kinds, [6, 3, 1, 2, 5, 2, 1])[0]

    def gap():
        unusual = ["", "  ", ",", ".", ", ", ",,", '"', ' "', ":", "\\{12}", "\\{7}", "\\{6}"]
        return " " if chance.random() < 0.7 else chance.choice(unusual)

    command = "".join(chance.choice(["", word(), word(), word()]) + gap() for _ in range(chance.randint(0, 14))) + word()
    return command.lower() if chance.random() < 0.05 else command


class MachineCodeTests:
    """What both our code and the published code must do."""

    def test_every_recorded_command_is_parsed_as_recorded(self):
        rows = [row.split("\t") for row in PARSES.read_text().splitlines()]
        program = self.write("parse.bas", PRINT_PARSES)
        self.typein(
            *["--dialect", "sinclair", *self.code(), "--load", PROGRAMS / "figure1.hex", "--printer", "paper", program],
            keys="".join(f"{command}\n" for _, command in rows),
            status=INPUT_RAN_OUT,
        )
        parses = (self.folder / "paper").read_text().split("\nend\n")[:-1]
        self.assertEqual(len(parses), 1026)
        for (expected, command), parse in zip(rows, parses):
            self.assertEqual(parse.replace("\n", " | "), expected, command)

    def test_the_recorded_runs_end_on_their_screens(self):
        folder = self.shared("listings/venturespeak")
        for program, run in [("keytest", "keytest"), ("keytest", "keyedit"), ("outline", "outline")]:
            with self.subTest(run):
                arguments = ["--dialect", "sinclair", *self.code(), folder / f"{program}.bas"]
                self.assert_recorded(self.screen(*arguments, keys=folder / f"{run}.in"), folder / f"{run}.out")

    def test_delete_crosses_from_the_second_row_to_the_first(self):
        keys = "a" * 33 + "\\{12}" * 4 + "b"
        screen = self.screen(*self.code(), PROGRAMS / "keytest.bas", keys=keys, status=INPUT_RAN_OUT)
        self.assertEqual(screen.split("\n")[22:], [">" + "A" * 29 + "B"])

    def test_the_time_limit_follows_its_pokes(self):
        header = "".join(f"load: {path}\n" for path in self.code()[1::2])
        # The program prints the time taken, in units of 256 frames, and whether a command was entered.
        for pokes, steps, printed in [
            ("REM", "@wait 27s", "2,0"),
            ("POKE 60032,4", "@wait 27s", "4,0"),
            ("POKE 60033,0: POKE 60034,0: POKE 60035,0", "@wait 27s\n> n", "5,1"),
            ("REM", "@keys n 27s enter", "5,1"),
        ]:
            with self.subTest(pokes=pokes, steps=steps):
                self.write("wait.bas", f'10 {pokes}\n20 LET m=USR 60000: LPRINT PEEK 23673;",";PEEK 60383\n')
                transcript = self.write(
                    "wait.transcript", f"typein transcript 1\nprogram: wait.bas\ndialect: sinclair\n{header}\n{steps}\n"
                )
                self.typein("test", "--update", transcript)
                self.assertIn(f"@printer {printed}\n", transcript.read_text())

    def test_the_adventure_can_be_won(self):
        steps = (PROGRAMS / "skerry-win.transcript").read_text().splitlines()
        keys = "".join(f"{step[2:]}\n" for step in steps if step.startswith(">"))
        self.assertIn("You scored 100 out of 100.", self.screen(*self.code(), PROGRAMS / "skerry.bas", keys=keys))


class OurCode(MachineCodeTests, CommandTest):
    def code(self):
        return OUR_CODE


class PublishedCode(MachineCodeTests, CommandTest):
    def code(self):
        folder = self.shared("listings/venturespeak")
        return ["--load", folder / "keyboard.lst", "--load", folder / "parser.lst"]

    def test_ours_agrees_with_it_on_generated_commands(self):
        program = self.write("all.bas", PRINT_EVERYTHING)
        for words, tables in [("figure1.txt", "figure1.hex"), ("skerry.txt", "skerrywds.hex")]:
            vocabulary = re.findall(r"^(\S+) \d+$", (PROGRAMS / words).read_text(), re.MULTILINE)
            chance = random.Random(words)
            commands = [random_command(chance, vocabulary) for _ in range(GENERATED_COMMANDS // 2)]
            results = []
            for code in (self.code(), OUR_CODE):
                arguments = ["--dialect", "sinclair", *code, "--load", PROGRAMS / tables, "--printer", "paper"]
                self.typein(*arguments, program, keys="\n".join(commands) + "\n", status=INPUT_RAN_OUT)
                results.append((self.folder / "paper").read_text().split("\nend\n")[:-1])
            for command, published, ours in zip(commands, *results, strict=True):
                self.assertEqual(ours, published, command)


class Programs(CommandTest):
    def test_the_hex_files_are_what_pasmo_and_the_editor_make(self):
        subprocess.run([PROGRAMS / "build", "--typein", TYPEIN, "--into", self.folder], check=True)
        made = {path.name: path.read_text() for path in self.folder.glob("*.hex")}
        kept = {path.name: path.read_text() for path in PROGRAMS.glob("*.hex") if path.name != "skerrysav.hex"}
        self.assertEqual(made, kept)

    def test_the_checker_finds_nothing(self):
        for program in PROGRAMS.glob("*.bas"):
            with self.subTest(program.name):
                self.typein("check", program)

    def test_the_editor_holds_200_words_of_each_kind(self):
        keys = ""
        for option, initial in zip("123", "VOP"):
            words = [f"{initial}{number:02X}\n{number}\n" for number in range(1, 201)]
            keys += option + "".join(f"\n{word}" for word in words) + "Q"
        # After a save and a load, the last word of each list is still found.
        keys += "5all\n6all\n4Q8vc8 oc8 pc8\n"
        shown = self.typein(PROGRAMS / "editor.bas", keys=keys, status=INPUT_RAN_OUT).stdout
        self.assertEqual(shown.count("That fills the list."), 3)
        self.assertIn("61150 to 63554 inclusive", shown)
        self.assertIn("VB1 : 200\nVB2 : 0\nFK1 : 200\nOB1 : 200\n", shown)

    def test_the_loader_saves_the_bytes_that_were_typed(self):
        answers = [60000, 7, 1, 210, 4, 0, 0, 215, 0, 201, 201, "answer"]
        self.typein(PROGRAMS / "loader.bas", keys="".join(f"{answer}\n" for answer in answers))
        program = self.write("call.bas", '10 CLEAR 59999: LOAD "answer" CODE: CLS: PRINT USR 60000\n')
        self.assertEqual(self.screen("--dialect", "sinclair", program).split("\n")[0], "1234")
