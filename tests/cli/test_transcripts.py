"""Recording transcripts, and replaying them with `typein test`."""

import os
import pty
import re
import select
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

from harness import ROOT, TYPEIN, CommandTest

GUESS = """10 INPUT "Your guess";G
20 IF G<7 THEN PRINT "Higher":GOTO 10
30 IF G=7 THEN 60
40 PRINT "Lower"
50 GOTO 10
55 REM Right
60 PRINT "Yes!"
"""

GUESSED = """typein transcript 1
program: guess.bas
dialect: mbasic

Your guess?
> 3
Higher
Your guess?
> 7
Yes!
@end ok
"""

# Each round prints how many polls it took, which only an exact replay repeats.
REACTION = {
    "mbasic": """10 PRINT "READY":FOR N=1 TO 30000:IF INKEY$="" THEN NEXT
20 RANDOMIZE N
30 FOR R=1 TO 2:PRINT "ROUND";R;RND
40 FOR N=1 TO 30000:K$=INKEY$:IF K$="" THEN NEXT
50 PRINT K$;N:NEXT R
60 FOR N=1 TO 50:K$=INKEY$:NEXT:PRINT "TOO SLOW"
70 INPUT "NAME";N$:PRINT "BYE ";N$
80 N=N+1:K$=INKEY$:GOTO 80
""",
    "sinclair": """10 PRINT "READY": PAUSE 0
20 RANDOMIZE
30 FOR r=1 TO 2: PRINT "ROUND ";r;" ";RND
35 IF INKEY$<>"" THEN GO TO 35
40 FOR n=1 TO 30000: LET k$=INKEY$: IF k$="" THEN NEXT n
50 PRINT k$;" ";n: NEXT r
60 PAUSE 10: PRINT "TOO SLOW"
70 INPUT "NAME";n$: PRINT "BYE ";n$
80 LET n=n+1: LET k$=INKEY$: GO TO 80
""",
}

IMPATIENT = """10 FOR n=1 TO 2000
20 LET k$=INKEY$: IF k$<>"" THEN GO TO 50
30 NEXT n
40 PRINT "time passes": GO TO 10
50 PRINT "got ";k$
"""


class TranscriptTest(CommandTest):
    def transcript(self, dialogue: str, program: str | None = None, header: str = "") -> Path:
        if program is not None:
            self.write("p.bas", program)
            header += "program: p.bas\n"
        path: Path = self.write("t.transcript", f"typein transcript 1\n{header}\n{dialogue}")
        return path

    def filled_in(self, steps: str, program: str | None = None, header: str = "") -> str:
        """The dialogue that --update makes of some steps, which must then pass."""
        path = self.transcript(steps, program, header)
        self.typein("test", "--update", path)
        self.typein("test", path)
        return path.read_text().split("\n\n", 1)[1]

    def recorded(self, *arguments: object, keys: str | Path = "", status: int = 0) -> str:
        """A recording through a pipe, which must pass."""
        self.typein("--record", "t.transcript", *arguments, keys=keys, status=status)
        self.assertEqual(self.typein("test", "t.transcript").stdout, "1 passed, 0 failed\n")
        text: str = (self.folder / "t.transcript").read_text()
        return text

    def played(self, arguments: list[str], moves: list[tuple[str, str]]) -> str:
        """A recording at a terminal, where each move waits for some text and then types."""
        child, terminal = pty.fork()
        if child == 0:
            os.chdir(self.folder)
            environment = {"TERM": "xterm", "XDG_STATE_HOME": str(self.folder)}
            os.execve(TYPEIN, [TYPEIN, "--timeout", "60", "--record", "t.transcript", *arguments], environment)
        self.addCleanup(os.close, terminal)
        shown = b""
        for text, keys in moves:
            while text.encode() not in shown:
                shown += os.read(terminal, 4096)
            shown = shown.split(text.encode(), 1)[1]
            time.sleep(0.2)
            os.write(terminal, keys.encode())
        while os.waitpid(child, os.WNOHANG)[0] == 0:
            if select.select([terminal], [], [], 0.05)[0]:
                try:
                    os.read(terminal, 4096)
                except OSError:
                    time.sleep(0.01)
        self.typein("test", "t.transcript")
        recording: str = (self.folder / "t.transcript").read_text()
        return recording


class Recording(TranscriptTest):
    def test_reads_like_the_game(self) -> None:
        self.write("guess.bas", GUESS)
        self.assertEqual(self.recorded("guess.bas", keys="3\n7\n"), GUESSED)

    def test_holds_the_setup_with_paths_from_its_own_folder(self) -> None:
        self.write("p.bas", "10 RANDOMIZE: PRINT RND\n20 PRINT 0\n")
        self.write("fix.bas", "20 PRINT USR 40000\n")
        self.write("code.bin", b"\x01\x2a\x00\xc9")
        (self.folder / "tests").mkdir()
        setup = "p.bas --dialect sinclair --merge fix.bas --load code.bin@40000 --seed 9 -i".split()
        self.typein(*setup, "--record", "tests/t.transcript", keys="PRINT 5\n")
        header, dialogue = (self.folder / "tests/t.transcript").read_text().split("\n\n", 1)
        self.assertEqual(
            header,
            "typein transcript 1\nprogram: ../p.bas\nmerge: ../fix.bas\nload: ../code.bin@40000\n"
            "dialect: sinclair\nseed: 9\nrepl: yes",
        )
        self.assertIn("\n42\n", dialogue)
        subprocess.run([TYPEIN, "test", self.folder], cwd="/", check=True, capture_output=True)

    def test_holds_any_byte_of_output(self) -> None:
        program = '10 FOR I=0 TO 255:PRINT CHR$(I);"\\";CHR$(I):PRINT "\\";CHR$(I);"41":NEXT\n'
        self.write("p.bas", program)
        text = self.recorded("p.bas")
        for line in ("\\>\\\\>", "\\#\\\\#", "\\\\x41", "\\a41", "\\x07\\\\\\x07"):
            self.assertIn(line, text.split("\n"))

    def test_keeps_single_keys_and_how_the_run_ended(self) -> None:
        self.write("p.bas", '10 PRINT ASC(INPUT$(1)):GOTO 10\n')
        text = self.recorded("p.bas", keys="y \x01\n", status=3)
        self.assertIn("@keys y\n 121\n@keys space\n 32\n@keys ctrl-a\n 1\n>\n 13\n@end out-of-input\n", text)

    def test_keeps_the_repl_with_its_dot_commands_and_ctrl_c(self) -> None:
        keys = "10 A=5\n20 INPUT B\n.break 20\nRUN\n.vars\n.continue\n\x03PRINT A\n.dialect sinclair\nPRINT PI\n"
        text = self.recorded(keys=keys)
        for part in ("dialect: mbasic\n", "> .vars\n", "@keys ctrl-c\n", "> PRINT PI\n3.1415927\n"):
            self.assertIn(part, text)

    def test_a_run_that_timed_out_stops_at_the_same_place(self) -> None:
        self.write("p.bas", "10 N=N+1:FOR I=1 TO 30000:NEXT:PRINT N:GOTO 10\n")
        self.assertRegex(self.recorded("p.bas", "--timeout", 0.1, status=4), r"@timeout [\d.]+s\n@end timeout\n")

    def test_the_longest_run_that_can_be_kept(self) -> None:
        program = "10 FOR I=1 TO 32768:PRINT STRING$(63,65):NEXT\n"
        self.write("p.bas", program)
        kept = self.recorded("p.bas")
        self.write("p.bas", program + "20 PRINT\n")
        self.assertIn("2 MiB", self.typein("--record", "t.transcript", "p.bas", status=2).stderr)
        self.assertEqual((self.folder / "t.transcript").read_text(), kept)

    def test_a_file_that_cannot_be_written_is_refused_before_the_run(self) -> None:
        self.write("guess.bas", GUESS)
        for path in ("missing/t.transcript", ".", "guess.bas"):
            self.assertEqual(self.typein("--record", path, "guess.bas", status=2).stdout, "")
        self.assertEqual((self.folder / "guess.bas").read_text(), GUESS)

    def test_a_game_in_real_time_repeats_to_the_poll(self) -> None:
        moves = [("READY", " "), ("ROUND 1", "a"), ("ROUND 2", "b"), ("NAME", "Ada\r"), ("BYE Ada", "\x03")]
        for dialect, program in REACTION.items():
            with self.subTest(dialect):
                self.write("p.bas", program)
                text = self.played(["--dialect", dialect, "p.bas"], moves)
                self.assertIn("keyboard: live\n", text)
                self.assertRegex(text, r"(?s)@keys [\d.]+s (-a )?(\+b )?b\n.*> Ada\n.*@break [\d.]+s\n.*@end break")

    def test_ctrl_c_at_a_terminal_stops_a_loop_after_the_same_pass(self) -> None:
        self.write("p.bas", '10 PRINT "GO"\n20 N#=N#+1:GOTO 20\n')
        moves = [("GO", "\x03"), ("Ok", "PRINT N#\r"), ("Ok", "INPUT A\r"), ("?", "\x03"), ("Ok", "\x04")]
        self.assertRegex(self.played(["-i", "p.bas"], moves), r"(?s)> PRINT N#\n \d+\n.*@break\n")


class ByHand(TranscriptTest):
    def test_time_passes_with_nothing_typed(self) -> None:
        for keyboard in ("script", "live"):
            for dialect, wait in (("sinclair", "@wait 30s"), ("mbasic", "@wait 15s")):
                with self.subTest(keyboard=keyboard, dialect=dialect):
                    program = IMPATIENT if dialect == "sinclair" else IMPATIENT.replace("GO TO", "GOTO")
                    header = f"dialect: {dialect}\nkeyboard: {keyboard}\n"
                    self.assertNotIn("time passes", self.filled_in("@keys 0.5s q\n", program, header))
                    text = self.filled_in(f"{wait}\n@keys q\n", program, header)
                    self.assertRegex(text, rf"^{wait}\n(time passes\n)+@keys q\ngot q\n")

    def test_lines_answer_input_with_either_keyboard(self) -> None:
        for keyboard in ("script", "live"):
            for dialect in ("mbasic", "sinclair"):
                with self.subTest(keyboard=keyboard, dialect=dialect):
                    header = f"dialect: {dialect}\nkeyboard: {keyboard}\n"
                    text = self.filled_in("> 2\n> 3\n", '10 INPUT "a";a\n20 INPUT "b";b\n30 PRINT a*b\n', header)
                    self.assertRegex(text, r"^a\??\n> 2\nb\??\n> 3\n ?6\n")

    def test_a_live_program_that_polls_is_given_a_line_as_keys(self) -> None:
        program = '10 K$=INKEY$:IF K$<>CHR$(13) THEN L$=L$+K$:GOTO 10\n20 PRINT "[";L$;"]"\n'
        self.assertIn("[look]", self.filled_in("> look\n", program, "keyboard: live\n"))

    def test_special_keys_have_names(self) -> None:
        program = "10 FOR i=1 TO 3: PAUSE 0: PRINT PEEK 23560;\" \";: NEXT i\n"
        text = self.filled_in("@keys 1s left 1s backspace 1s enter\n", program, "keyboard: live\ndialect: sinclair\n")
        self.assertIn("8 12 13\n", text)

    def test_break_stops_a_loop_or_an_input(self) -> None:
        for keyboard in ("script", "live"):
            for dialect in ("mbasic", "sinclair"):
                for program, step in (("10 GOTO 10\n", "@break 2s\n"), ("10 INPUT a\n", "@break\n")):
                    with self.subTest(keyboard=keyboard, dialect=dialect, step=step):
                        text = self.filled_in(step, program, f"dialect: {dialect}\nkeyboard: {keyboard}\n")
                        self.assertTrue(text.endswith("@end break\n"), text)

    def test_live_input_runs_out(self) -> None:
        text = self.filled_in("", '10 IF INKEY$="" THEN 10\n', "keyboard: live\n")
        self.assertEqual(text, "@end out-of-input\n")

    def test_the_screen_is_checked_where_it_is_asked_for(self) -> None:
        program = '10 PRINT AT 2,3;"here": INPUT a: CLS\n'
        text = self.filled_in("@screen\n> 1\n", program, "dialect: sinclair\n")
        self.assertIn("@screen\n@|\n@|\n@|   here\n", text)
        self.assertEqual(text.count("@|"), 24)
        self.write("p.bas", program.replace("2,3", "2,4"))
        self.assertIn("-@|   here\n+@|    here\n", self.typein("test", ".", status=1).stdout)

    def test_the_screen_of_a_program_that_prints_lines_has_the_last_of_them(self) -> None:
        text = self.filled_in("@screen\n", "10 FOR I=1 TO 30:PRINT I:NEXT\n")
        self.assertIn("@screen\n" + "".join(f"@| {row}\n" for row in range(8, 31)) + "@|\n@end ok\n", text)

    def test_an_opening_comment_stays_at_the_top(self) -> None:
        self.assertEqual(self.filled_in("# Lucky.\n> 7\n", GUESS), "# Lucky.\nYour guess?\n> 7\nYes!\n@end ok\n")

    def test_the_printer_is_checked(self) -> None:
        self.assertEqual(self.filled_in("", '10 LPRINT "A":PRINT "B"\n'), "@printer A\nB\n@end ok\n")

    def test_an_editors_changes_do_not_matter(self) -> None:
        self.write("guess.bas", GUESS)
        self.write("t.transcript", "\ufeff" + GUESSED.replace("@end ok\n", "\n\n").replace("\n", "  \r\n"))
        self.typein("test", ".")


class Testing(TranscriptTest):
    def test_a_changed_print_is_named_and_update_accepts_it(self) -> None:
        commented = GUESSED.replace("Higher", "# Too low.\nHigher").replace("> 7", "# Right.\n> 7") + "# Done.\n"
        path = self.write("t.transcript", commented.replace("\n", "\r\n"))
        self.write("guess.bas", GUESS.replace("Higher", "More"))
        report = self.typein("test", "t.transcript", status=1).stdout
        for part in (
            "t.transcript:8: the run differs",
            "t.transcript:6: the last input was: > 3\n",
            "guess.bas:2: line 20 printed the first difference",
            "\n-Higher\n+More\n",
            "\n0 passed, 1 failed\n",
        ):
            self.assertIn(part, report)
        self.typein("test", "--update", ".")
        self.assertEqual(path.read_bytes().decode(), commented.replace("Higher", "More").replace("\n", "\r\n"))
        self.typein("test", ".")

    def test_the_line_is_named_when_several_share_a_row(self) -> None:
        program = '10 PRINT "one";\n20 PRINT "two";\n30 PRINT "three"\n40 PRINT "four"\n'
        for dialect in ("mbasic", "sinclair"):
            self.filled_in("", program, f"dialect: {dialect}\n")
            self.write("p.bas", program.replace("two", "2"))
            self.assertIn("p.bas:2: line 20 printed", self.typein("test", ".", status=1).stdout)

    def test_input_that_is_never_read_fails_and_is_kept(self) -> None:
        path = self.transcript("> 7\n> more\n", GUESS)
        self.assertIn("t.transcript:5: the run ended before", self.typein("test", "--update", ".", status=1).stdout)
        self.assertIn("Yes!\n> more\n", path.read_text())

    def test_another_ending_fails(self) -> None:
        self.transcript("", "10 SYSTEM\n")
        self.assertIn("-@end ok\n+@end exit\n", self.typein("test", ".", status=1).stdout)

    def test_a_runaway_program_fails_and_is_not_updated(self) -> None:
        for program, limit, message in (
            ("10 GOTO 10\n", 0.1, "time limit"),
            ("10 PRINT STRING$(70,65):GOTO 10\n", 60, "2 MiB"),
        ):
            path = self.transcript("", program)
            before = path.read_text()
            self.assertIn(message, self.typein("test", "--update", "--timeout", limit, ".", status=1).stdout)
            self.assertEqual(path.read_text(), before)

    def test_programs_write_only_in_their_own_scratch_folder(self) -> None:
        self.write("scores", "12\n")
        steps = [
            'OPEN "I",1,"scores":INPUT#1,S:CLOSE:PRINT S',
            'KILL "scores"',
            'SAVE "new"',
            f'SAVE "{self.folder}/out"',
            'SAVE "../out"',
        ]
        text = self.filled_in("".join(f"> {step}\n" for step in steps), header="file: scores\n")
        self.assertIn("\n 12\n", text)
        self.assertEqual(text.count("Bad file name"), 2)
        self.assertEqual(sorted(os.listdir(self.folder)), ["scores", "t.transcript"])

    def test_finding_no_test_is_a_failure(self) -> None:
        self.assertEqual(self.typein("test", ".", status=1).stdout, "0 passed, 0 failed\n")
        self.assertIn("cannot read", self.typein("test", "missing", status=2).stderr)

    def test_a_malformed_transcript_is_refused_with_its_line(self) -> None:
        start = "typein transcript 1\n"
        for text, message in (
            ("", "1: a transcript starts with"),
            ("typein transcript 2\n", "1: this is version 2"),
            (start + "> 1\n", "2: expected `name: value`"),
            (start + "colour: red\n", "2: there is no setting"),
            (start + "seed: 65536\n", "2: expected a number"),
            (start + "seed: 1\nseed: 2\n", "3: seed: is given twice"),
            (start + "dialect: \x1b[2J\n", "2: no dialect is called \\x1B[2J"),
            (start + "\n@jump\n", "3: there is no step @jump"),
            (start + "\n@keys entr\n", "3: no key is called entr"),
            (start + "\n@wait 10\n", "3: expected a time"),
            (start + "\n\\x4\n", "3: \\x needs two"),
            (start + "\n@end ok\nmore\n", "4: only comments may follow"),
        ):
            with self.subTest(text):
                self.write("t.transcript", text)
                self.assertIn("t.transcript:" + message, self.typein("test", "t.transcript", status=2).stderr)

    def test_junit_holds_every_result_whatever_was_printed(self) -> None:
        self.write("guess.bas", GUESS)
        self.write("a&b.transcript", GUESSED)
        self.write("bad.transcript", "?")
        self.transcript("\x1b]0;\n", '10 PRINT "<&]]>";CHR$(27);CHR$(34)\n')
        done = self.typein("test", "--junit", "junit.xml", ".", status=2)
        self.assertNotIn("\x1b", done.stdout)
        self.assertTrue(done.stdout.endswith("1 passed, 2 failed\n"))
        suite = ElementTree.parse(self.folder / "junit.xml").getroot()
        self.assertEqual([[child.tag for child in case] for case in suite], [[], ["error"], ["failure"]])
        self.assertIn('+<&]]>\\x1B"', suite[2][0].text or "")

    def test_coverage_lists_the_lines_that_no_transcript_reached(self) -> None:
        self.write("guess.bas", GUESS)
        self.write("low.transcript", GUESSED)
        self.assertEqual(
            self.typein("test", "--coverage", "--lcov", "lcov.info", ".").stdout,
            "guess.bas:3: IF never false: 30 IF G=7 THEN 60\n"
            'guess.bas:4: not reached: 40 PRINT "Lower"\nguess.bas:5: not reached: 50 GOTO 10\n'
            "guess.bas: 4 of 6 lines reached (66%)\nguess.bas: 3 of 4 branches taken (75%)\n1 passed, 0 failed\n",
        )
        self.assertEqual(
            (self.folder / "lcov.info").read_text().split(),
            "SF:guess.bas BRDA:2,0,0,1 BRDA:2,0,1,1 BRDA:3,0,0,1 BRDA:3,0,1,0 BRF:4 BRH:3 "
            "DA:1,1 DA:2,1 DA:3,1 DA:4,0 DA:5,0 DA:7,1 LF:6 LH:4 end_of_record".split(),
        )
        self.write("high.transcript", GUESSED.replace("> 3\nHigher", "> 9\nLower"))
        self.assertIn("6 of 6 lines", self.typein("test", "--coverage", ".").stdout)

    def not_reached(self, dialogue: str, program: str, header: str = "") -> list[str]:
        self.filled_in(dialogue, program, header)
        return re.findall(r"not reached: (\d+)", self.typein("test", "--coverage", ".").stdout)

    def test_a_line_without_code_is_reached_only_if_the_run_passes_through_it(self) -> None:
        program = "10 N=N+1:IF N>{} THEN 30\n20 COMMON A\n30 IF N<3 THEN 10\n"
        self.assertEqual(self.not_reached("", program.format(0)), ["20"])
        self.assertEqual(self.not_reached("", program.format(1)), [])
        self.assertEqual(self.not_reached("", program.replace(">", "<").format(3)), [])

    def test_a_goto_that_becomes_part_of_the_if_above_it_is_counted(self) -> None:
        program = "10 IF {} THEN REM\n20 GOTO 40\n30 STOP\n40 END\n"
        for condition in ("A=0", "A=1"):
            self.assertEqual(self.not_reached("", program.format(condition)), ["30"])

    def test_a_line_that_has_been_replaced_is_not_reached_by_its_number(self) -> None:
        self.assertEqual(self.not_reached("> 20 PRINT 3\n> GOTO 20\n", "10 END\n20 PRINT 2\n30 END\n", "repl: yes\n"), ["20"])

    def test_coverage_does_not_move_the_machines_clock(self) -> None:
        program = '10 LET N=0\n20 REM\n30 LET N=N+1\n40 IF N<0 THEN GOTO 20\n50 {}:IF K$="" THEN GOTO 30\n'
        program += "60 PRINT N\n70 LET N=N+1:IF N<0 THEN GOTO 20\n80 LET M=N:GOTO 70\n"
        for dialect in ("mbasic", "sinclair", "cbm", "trs80"):
            with self.subTest(dialect):
                header = f"dialect: {dialect}\nkeyboard: live\nrepl: yes\n"
                text = program.format("GET K$" if dialect == "cbm" else "LET K$=INKEY$")
                self.assertEqual(self.not_reached("@keys 3s a\n@break 7s\n> PRINT N\n", text, header), [])

    def test_a_diff_has_a_hunk_for_each_group_of_changes(self) -> None:
        self.filled_in("", "10 FOR I=1 TO 30:PRINT I:NEXT\n")
        self.write("p.bas", '10 FOR I=1 TO 30:IF I<>5 AND I<>12 THEN PRINT I\n20 IF I=20 THEN PRINT "X"\n30 NEXT\n')
        hunks = self.typein("test", ".", status=1).stdout.split("(this run)\n")[1]
        self.assertEqual(
            " ".join(hunks.split()),
            "@@ -5,14 +5,12 @@ 2 3 4 - 5 6 7 8 9 10 11 - 12 13 14 15 @@ -21,6 +19,7 @@ 18 19 20 +X 21 22 23 0 passed, 1 failed",
        )


class Programs(TranscriptTest):
    def test_transcripts_reach_every_line_of_skyscrapers(self) -> None:
        report = self.typein("test", "--coverage", ROOT / "programs/skyscrapers").stdout
        self.assertNotIn("not reached", report)
        self.assertEqual(len(re.findall(r"\.bas: .* lines reached", report)), 3)

    def test_the_panks_walkthrough_is_measured(self) -> None:
        panks = self.shared("listings/panks")
        setup = [panks / "shell.bas", "--dialect", "mbasic", "--merge", ROOT / "programs/panks/errata.bas"]
        self.recorded(*setup, keys=panks / "walkthrough.in", status=3)
        self.assertRegex(self.typein("test", "--coverage", ".").stdout, r"shell.bas: [1-9]\d+ of \d+ lines reached")

    def test_the_published_keyboard_routine_gives_up_after_ten_seconds(self) -> None:
        listings = self.shared("listings/venturespeak")
        for keyboard in ("script", "live"):
            header = f"program: {listings}/keytest.bas\nload: {listings}/keyboard.lst\nkeyboard: {keyboard}\n"
            for wait, times in (("7s", 0), ("11s", 1)):
                with self.subTest(keyboard=keyboard, wait=wait):
                    text = self.filled_in(f"@wait {wait}\n> quit\n", header=header)
                    self.assertEqual(text.count("(time passes)"), times)
                    self.assertIn("QUIT [4]", text)
