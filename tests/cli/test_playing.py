"""Held keys, joysticks, and a terminal that is slow, shared or taken away, on a pseudo-terminal."""

import array
import fcntl
import os
import re
import signal
import subprocess
import termios
import time
import tty

from harness import TYPEIN, CommandTest
from test_terminal import FULL_SCREEN, ORDINARY_SCREEN, Terminal, TerminalTest

GRAPHICS_QUERY = "\x1b_G"
FUNCTIONAL = {"up": "1A", "down": "1B", "right": "1C", "left": "1D", "shift": "57441u", "right-shift": "57447u"}
# Each prints a value whenever that changes.
WATCHERS = {
    "sinclair": "10 LET o=-9\n20 LET v={}: IF v<>o THEN PRINT \"<\";v;\">\": LET o=v\n30 GO TO 20\n",
    "other": '10 O=-9\n20 V={}:IF V<>O THEN PRINT "<";V;">":O=V\n30 GOTO 20\n',
}


class Kitty(Terminal):
    """Has the kitty keyboard protocol, with a stack of flags for each screen."""

    supported = 31

    def __init__(self, *arguments) -> None:
        super().__init__(*arguments)
        self.stacks = {"l": [], "h": []}
        self.stack = self.stacks["l"]
        self.last_reports = ""

    def obey(self, sequence: str) -> str:
        if sequence.startswith("?1049"):
            self.stack = self.stacks[sequence[-1]]
        elif sequence.startswith(">"):
            self.stack.append(int(sequence[1:-1]) & self.supported)
        elif sequence == "<u":
            del self.stack[-1:]
            return self.last_reports
        elif sequence == "?u":
            return f"\x1b[?{self.stack[-1] if self.stack else 0}u"
        return super().obey(sequence)

    def keys(self, changes: str) -> None:
        """Such as "+a -left", for keys that go down and up."""
        self.wait_until(lambda: self.stack and self.output.count("\x1b[?u") > 1)
        for change in changes.split():
            event, name = 1 if change[0] == "+" else 3, change[1:].replace("space", " ")
            code = FUNCTIONAL.get(name) or f"{ord(name)}u"
            text = f";{ord(name)}" if event == 1 and len(name) == 1 else ""
            self.type(f"\x1b[{code[:-1]};1:{event}{text}{code[-1]}")

    def finish(self) -> int:
        status = super().finish()
        assert self.stacks == {"l": [], "h": []}, "the keyboard's flags were not popped"
        return status


def unread(terminal: Terminal) -> int:
    """How many bytes the shell would find."""
    tty.setcbreak(terminal.slave, termios.TCSANOW)
    count = array.array("i", [0])
    fcntl.ioctl(terminal.slave, termios.FIONREAD, count)
    return count[0]


class PlayingTest(TerminalTest):
    def play(self, dialect: str, program: str, *arguments: str, kind: type = Kitty, answer: str = "\x1b[?62c"):
        self.write("p.bas", program)
        terminal = kind(["--dialect", dialect, "p.bas", *arguments], self.folder, answer, {})
        self.addCleanup(terminal.close)
        return terminal

    def watch(self, dialect: str, expression: str, *arguments: str, kind: type = Kitty):
        return self.play(dialect, WATCHERS.get(dialect, WATCHERS["other"]).format(expression), *arguments, kind=kind)

    def values(self, terminal: Terminal) -> list[int]:
        return [int(value) for value in re.findall(r"< ?(-?\d+) ?>", terminal.output)]

    def reach(self, terminal: Terminal, value: int) -> None:
        terminal.wait_until(lambda: self.values(terminal)[-1:] == [value])

    def follow(self, terminal: Kitty, rest: int, *steps: tuple[str, int]) -> None:
        self.reach(terminal, rest)
        for changes, value in steps:
            terminal.keys(changes)
            self.reach(terminal, value)


class ReportedKeys(PlayingTest):
    def test_several_keys_reach_each_machine_and_a_recording_replays(self) -> None:
        stick = "STICK(0)*1000+STICK(1)-STRIG(1)"
        for dialect, expression, rest, *steps in (
            ("sinclair", "IN 57342", 191, ("+o", 189), ("+p", 188), ("-o", 190), ("-p", 191)),
            ("sinclair", "IN 65278", 191, ("+shift", 190), ("+z", 188), ("-shift -z", 191)),
            ("sinclair", "CODE INKEY$", 0, ("+o", 111), ("+p", 0), ("-o", 112), ("-p", 0)),
            ("sinclair", "PEEK 23560+0*IN 254", 13, ("+o", 111), ("+p", 112)),
            ("sinclair", "IN 31", 0, ("+up", 8), ("+right +space", 25), ("-up", 17), ("-right -space", 0)),
            ("sinclair", "IN 65278+2*IN 32766", 573, ("+up", 572), ("+space", 571), ("-up -space", 573)),
            ("cbm", "PEEK(56320)", 127, ("+up +left", 122), ("+space", 106), ("-up -left -space", 127)),
            ("cbm", "PEEK(197)", 64, ("+a", 10), ("+q", 62), ("-q", 10), ("-a", 64)),
            ("cbm", "PEEK(653)", 0, ("+shift", 1), ("-shift", 0)),
            ("trs80", "PEEK(14400)", 0, ("+up +space", 136), ("-up", 128), ("-space", 0)),
            ("trs80", "PEEK(14464)", 0, ("+shift", 1), ("-shift", 0)),
            ("gwbasic", "INP(96)", 0, ("+a", 30), ("+left", 75), ("-a", 158), ("-left", 203)),
            ("gwbasic", "PEEK(1047) AND 3", 0, ("+shift", 2), ("+right-shift", 3), ("-shift", 1)),
            ("gwbasic", stick, 62062, ("+left +down", 3121), ("+space", 3122), ("-left -down -space", 62062)),
        ):
            with self.subTest(dialect=dialect, expression=expression):
                program = WATCHERS.get(dialect, WATCHERS["other"]).format(expression)
                program = "5 DEF SEG=0\n" * (dialect == "gwbasic") + program
                terminal = self.play(dialect, program, "--record", "p.transcript")
                self.follow(terminal, rest, *steps)
                terminal.type("\x1b[99;5u")
                self.assertEqual(terminal.finish(), 130)
                self.typein("test", "p.transcript")

    def test_a_key_stays_down_without_repeats_until_the_focus_is_lost(self) -> None:
        program = '10 IF INKEY$="" THEN GO TO 10\n20 FOR i=1 TO 100: IF INKEY$="" THEN STOP\n30 NEXT i: PRINT "held"\n'
        terminal = self.play("sinclair", program + '40 IF INKEY$<>"" THEN GO TO 40\n')
        terminal.keys("+a")
        terminal.expect("held")
        terminal.type("\x1b[O")
        terminal.expect("0 OK")

    def test_a_tap_between_two_looks_is_not_lost(self) -> None:
        for dialect, expression, rest, down in (("sinclair", "IN 31", 0, 16), ("cbm", "PEEK(197)", 64, 60)):
            terminal = self.watch(dialect, expression)
            terminal.keys("")
            terminal.type("\x1b[32;1:1;32u\x1b[32;1:3u")
            terminal.wait_until(lambda: self.values(terminal) == [rest, down, rest])

    def test_reports_type_what_the_keys_would_have(self) -> None:
        program = '10 A=INP(96):PRINT "go"\n20 A$=INKEY$:IF A$>"" THEN PRINT "<";LEN(A$)*1000+ASC(RIGHT$(A$,1));">"\n'
        terminal = self.play("gwbasic", program + "30 GOTO 20\n")
        terminal.keys("")
        reports = {"97:65;2;65u": 1065, "97;65u": 1065, "13u": 1013, "27u": 1027, "97;5u": 1001, "120;3u": 2045}
        reports |= {"1;5D": 2115, "57400;129;49u": 1049, "57419u": 2072, "0;;233u": 1130, "6~": 2081}
        terminal.type("\x1b[97;9u\x1b[57358u\x1b[55296u\x1b[99999999999u" + "".join("\x1b[" + each for each in reports))
        terminal.wait_until(lambda: len(self.values(terminal)) == len(reports))
        self.assertEqual(self.values(terminal), list(reports.values()))

    def test_the_button_is_remembered_and_trapped(self) -> None:
        program = '10 IF STRIG(0)=0 THEN 10\n20 PRINT "<";STRIG(0);">":ON STRIG(0) GOSUB 40:STRIG(0) ON\n'
        terminal = self.play("gwbasic", program + '30 GOTO 30\n40 PRINT "<";LEN(INKEY$)+7;">":END\n')
        terminal.keys("+space")
        self.reach(terminal, 0)
        terminal.keys("-space +space")
        self.assertEqual(terminal.finish(), 0)
        self.assertEqual(self.values(terminal), [0, 7])

    def test_the_flags_follow_the_screen_and_are_off_for_input(self) -> None:
        program = '10 IF INKEY$="" THEN GO TO 10\n20 PRINT AT 0,0;"*"\n30 IF INKEY$<>"b" THEN GO TO 30\n'
        terminal = self.play("sinclair", program + '40 INPUT "?";a$\n50 IF INKEY$<>"c" THEN GO TO 50\n')
        terminal.keys("+a -a")
        terminal.expect("*")
        self.assertEqual(terminal.stacks, {"l": [], "h": [31]})
        terminal.keys("+b")
        terminal.wait_until(lambda: not terminal.stack)
        terminal.type("\x1b[98;1:3ux\r")
        terminal.keys("+c")
        self.assertEqual(terminal.finish(), 0)

    def test_the_flags_are_off_for_a_question(self) -> None:
        self.write("KEPT.TXT", "kept")
        terminal = self.play("gwbasic", '10 IF INP(96)<>30 THEN 10\n20 KILL "KEPT.TXT"\n')
        terminal.keys("+a")
        terminal.expect("[y/N]")
        self.assertEqual(terminal.stack, [])
        terminal.type("\x1b[97;1:3uy\r")
        self.assertEqual(terminal.finish(), 0)
        self.assertFalse((self.folder / "KEPT.TXT").exists())

    def test_a_program_that_only_reads_text_is_left_alone(self) -> None:
        terminal = self.play("mbasic", '10 PRINT "go"\n20 IF INKEY$="" THEN 20\n')
        terminal.expect("go")
        terminal.type("a")
        terminal.finish()
        self.assertNotIn("\x1b[?u", terminal.output)

    def test_ctrl_c_and_ctrl_z_reach_endless_machine_code(self) -> None:
        # DI: JR -2
        program = '10 IF INKEY$="" THEN GO TO 10\n20 POKE 4e4,243: POKE 40001,24: POKE 40002,254: PRINT AT 0,0;"*"\n'
        terminal = self.play("sinclair", program + "30 RANDOMIZE USR 4e4\n")
        terminal.keys("+a -a")
        terminal.expect("*")
        terminal.type("\x1b[122;5u")
        terminal.expect(ORDINARY_SCREEN)
        terminal.expect(FULL_SCREEN)
        terminal.type("\x1b[1089::99;5u")  # On a Russian layout.
        self.assertEqual(terminal.finish(), 130)

    def test_a_signal_pops_the_flags_and_late_reports_are_read(self) -> None:
        terminal = self.watch("sinclair", "IN 31")
        self.follow(terminal, 0, ("+space", 16))
        terminal.last_reports = "\x1b[32;1:3u"
        terminal.process.terminate()
        self.assertEqual(terminal.finish(), -signal.SIGTERM)
        self.assertEqual(unread(terminal), 0)

    def test_a_terminal_that_reports_no_releases_is_not_trusted(self) -> None:
        terminal = self.watch("sinclair", "IN 31")
        terminal.supported = 1
        terminal.expect("\x1b[<u")
        terminal.type("\x1b[A")
        terminal.wait_until(lambda: self.values(terminal) == [0, 8, 0])


class GuessedKeys(PlayingTest):
    def test_a_game_has_the_key_until_auto_repeat_is_due(self) -> None:
        # Each counts the passes of its loop with the key down. A tap of 120 ms would last for far fewer.
        games = (("sinclair", "IN 31", 20), ("cbm", "PEEK(197)<>64", 15), ("gwbasic", "STRIG(1)", 25))
        for dialect, down, passes in games:
            with self.subTest(dialect):
                let, jump = ("LET ", "GO TO") if dialect == "sinclair" else ("", "GOTO")
                program = (
                    f"10 {let}n=0: {let}t=0\n20 {let}t=t+1: IF t=20 THEN PRINT \"READY\"\n"
                    f"30 IF {down} THEN {let}n=n+1: {jump} 20\n40 IF n=0 THEN {jump} 20\n50 PRINT \"<\";n;\">\"\n"
                )
                terminal = self.play(dialect, program.upper(), "--record", "p.transcript", kind=Terminal)
                terminal.expect("READY")
                terminal.type(" ")
                self.assertEqual(terminal.finish(), 0)
                self.assertGreater(self.values(terminal)[0], passes)
                self.typein("test", "p.transcript")

    def test_a_player_who_taps_gets_single_steps_and_one_who_holds_does_not(self) -> None:
        # A grid game: five passes a second. It prints the steps that each press made.
        program = (
            '10 LET n=0: LET t=0\n20 BEEP .17,0: LET t=t+1: IF t=3 THEN PRINT "go"\n'
            '30 IF INKEY$<>"" THEN LET n=n+1: LET t=-2\n'
            '40 IF n AND t=0 THEN PRINT "<";n;">": LET n=0\n50 GO TO 20\n'
        )
        terminal = self.play("sinclair", program, kind=Terminal)

        def steps(key: str, repeats: int = 0) -> int:
            terminal.expect("go")
            terminal.type(key)
            for repeat in range(repeats):
                time.sleep(0.03 if repeat else 0.6)
                terminal.type(key)
            terminal.expect(">")
            return self.values(terminal)[-1]

        self.assertGreater(steps("o"), 1)
        self.assertEqual([steps("o"), steps("q")], [1, 1])
        steps("o", repeats=10)
        self.assertGreater(steps("o"), 1)

    def test_auto_repeat_does_not_pile_up_behind_a_slow_games_joystick(self) -> None:
        self.write("p.bas", "10 FOR I=1 TO 20:N=N-(STICK(0)>62):FOR J=1 TO 300:NEXT J,I:PRINT N<6;N>0\n")
        steps = "@keys +right" + " right" * 30 + " 0.5s -right\n"
        header = "typein transcript 1\nprogram: p.bas\ndialect: gwbasic\nkeyboard: live\nheld-keys: yes\n\n"
        self.write("p.transcript", header + steps)
        self.typein("test", "--update", "p.transcript")
        self.assertIn("-1 -1", (self.folder / "p.transcript").read_text())

    def test_another_key_ends_the_hold(self) -> None:
        terminal = self.watch("sinclair", "IN 31", kind=Terminal)
        self.reach(terminal, 0)
        terminal.type("\x1b[C")
        terminal.wait_until(lambda: 1 in self.values(terminal))
        terminal.type("\x1b[D")
        terminal.wait_until(lambda: self.values(terminal)[-2:] == [2, 0])
        self.assertNotIn(3, self.values(terminal))

    def test_a_tap_is_read_once_and_a_double_letter_twice(self) -> None:
        start = '5 PRINT "go"\n10 LET a$=INKEY$: IF a$="" THEN GO TO 10\n'
        start += '20 PRINT "<";CODE a$;">": IF a$="." THEN STOP\n'
        for guard in ("30 BEEP .15,0", "30 FOR i=1 TO 40: NEXT i", '30 IF INKEY$<>"" THEN GO TO 30'):
            with self.subTest(guard):
                terminal = self.play("sinclair", f"{start}{guard}\n40 GO TO 10\n", kind=Terminal)
                terminal.expect("go")
                for key, pause in (("a", 0.9), ("l", 0.3), ("l", 0.3), (".", 0)):
                    terminal.type(key)
                    terminal.expect(">")
                    time.sleep(pause)
                terminal.finish()
                self.assertEqual(bytes(self.values(terminal)), b"all.")

    def test_a_slow_title_does_not_pass_its_key_to_the_menu(self) -> None:
        program = (
            '10 FOR n=1 TO 1e4: BEEP .15,0: IF n=4 THEN PRINT "title"\n20 IF INKEY$="" THEN NEXT n\n'
            '30 BEEP .2,0: PRINT "<";CODE INKEY$;">"\n'
        )
        terminal = self.play("sinclair", program, kind=Terminal)
        terminal.expect("title")
        terminal.type("a")
        terminal.finish()
        self.assertEqual(self.values(terminal), [0])

    def test_unread_keys_do_not_reach_the_shell(self) -> None:
        terminal = self.play("mbasic", '10 PRINT "go": FOR I=1 TO 500\n20 NEXT\n', kind=Terminal)
        terminal.expect("go")
        terminal.type("pppp\r")
        terminal.finish()
        self.assertEqual(unread(terminal), 0)

    def test_the_shell_keeps_what_was_typed_ahead_of_a_calculation(self) -> None:
        terminal = self.play("mbasic", '10 PRINT "go"\n20 A=A+1: GOTO 20\n', kind=Terminal)
        terminal.expect("go")
        terminal.type("ls")
        terminal.wait_until(lambda: unread(terminal) == 2)
        termios.tcsetattr(terminal.slave, termios.TCSANOW, terminal.modes)
        terminal.process.terminate()
        terminal.finish()
        self.assertEqual(unread(terminal), 2)


class Faults(PlayingTest):
    def test_a_slow_answer_in_pieces_is_no_key_and_is_still_used(self) -> None:
        program = "10 PLOT 0,0: PAUSE 0: IF PEEK 23560<>120 THEN PRINT 1/0\n"
        terminal = self.play("sinclair", program, kind=Terminal, answer="")
        terminal.expect(FULL_SCREEN)
        for piece in ("\x1b", "[", "?1;2", ";4c"):
            terminal.type(piece)
            time.sleep(0.05)
        terminal.expect("\x1bP")
        terminal.type("x")
        self.assertEqual(terminal.finish(), 0)

    def test_an_answer_after_the_end_does_not_reach_the_shell(self) -> None:
        terminal = self.play("sinclair", "10 PLOT 0,0\n", kind=Terminal, answer="")
        terminal.expect("\x1b[?2004l")
        terminal.type("\x1b[?62;4c")
        terminal.finish()
        self.assertEqual(unread(terminal), 0)
        self.assertNotIn(GRAPHICS_QUERY, terminal.output)

    def test_a_multiplexer_is_not_sent_the_graphics_query(self) -> None:
        arguments = self.spectrum("10 PLOT 0,0\n")
        for answer, variables, asked in (
            ("\x1b[?62c", {}, True),
            ("\x1b[?62c", {"TERM": "tmux-256color"}, False),
            ("\x1b[?62c", {"TERM": "screen.xterm-256color"}, False),
            ("\x1b[?62c", {"STY": "1.pts"}, False),
            ("\x1b[?1;2c", {}, False),
        ):
            terminal = self.start(*arguments, answer=answer, **variables)
            terminal.finish()
            self.assertEqual(GRAPHICS_QUERY in terminal.output, asked, variables)

    def test_gnu_screen_gets_256_colours(self) -> None:
        terminal = self.start(*self.spectrum("10 PLOT 0,0\n"), TERM="screen", COLORTERM="truecolor")
        terminal.finish()
        self.assertIn("48;5;", terminal.output)
        self.assertNotIn("48;2;", terminal.output)

    def test_the_modes_and_the_screen_come_back_after_sigstop(self) -> None:
        terminal = self.play("sinclair", '10 PRINT AT 0,0;"*"\n20 IF INKEY$<>"a" THEN GO TO 20\n')
        terminal.expect("*")
        terminal.keys("")
        playing = termios.tcgetattr(terminal.slave)
        terminal.process.send_signal(signal.SIGSTOP)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        termios.tcsetattr(terminal.slave, termios.TCSANOW, terminal.modes)
        terminal.process.send_signal(signal.SIGCONT)
        for text in ("\x1b[?2004h", FULL_SCREEN, "*"):
            terminal.expect(text)
        self.assertEqual(termios.tcgetattr(terminal.slave), playing)
        terminal.keys("+a")
        self.assertEqual(terminal.finish(), 0)


class Errors(PlayingTest):
    MESSAGES = {
        "mbasic": "Type mismatch",
        "gwbasic": "Type mismatch",
        "cbm": "TYPE MISMATCH",
        "trs80": "TM E",
        "trs80-disk": "TYPE MISMATCH",
        "sinclair": "Variable not found",
    }

    def test_an_error_shows_once_with_its_place(self) -> None:
        for dialect, message in self.MESSAGES.items():
            line = "20 PRINT Q" if dialect == "sinclair" else '20 A=1+"B"'
            for first in ("REM", 'PRINT "{clr}"' if dialect == "cbm" else "PRINT" if dialect == "mbasic" else "CLS"):
                with self.subTest(dialect=dialect, first=first):
                    terminal = self.play(dialect, f"10 {first}\n{line}\n", kind=Terminal)
                    self.assertEqual(terminal.finish(), 1)
                    left = re.sub(r"\x1b\[[0-9;?]*.", "", terminal.output.rpartition(ORDINARY_SCREEN)[2])
                    self.assertEqual(left.upper().replace(" ", "").count(message.upper().replace(" ", "")), 1, left)
                    self.assertIn(f"p.bas:2: \n  {line}\n", left)

    def test_a_direct_command_has_only_the_machines_message(self) -> None:
        terminal = self.repl()
        terminal.type("NEXT\r\x04")
        terminal.finish()
        self.assertEqual(terminal.output.count("NEXT without FOR"), 1)
        self.assertNotIn("typein: ", terminal.output)

    def test_redirected_errors_keep_the_message(self) -> None:
        self.write("p.bas", "10 NEXT\n")
        master, slave = os.openpty()
        self.addCleanup(os.close, master)
        self.addCleanup(os.close, slave)
        done = subprocess.run([TYPEIN, "p.bas"], stdin=slave, stdout=slave, stderr=subprocess.PIPE, cwd=self.folder)
        self.assertIn(b"p.bas:1: NEXT without FOR", done.stderr)


class Transcripts(CommandTest):
    HEADER = "typein transcript 1\nprogram: p.bas\ndialect: {}\nkeyboard: live\n"

    def test_keys_go_down_and_up(self) -> None:
        self.write("p.bas", WATCHERS["sinclair"].format("IN 31"))
        steps = "\n@keys 0.5s +up 1s +space 1s -up -space\n@break 1s\n"
        path = self.write("p.transcript", self.HEADER.format("sinclair") + "held-keys: yes\n" + steps)
        self.typein("test", "--update", path)
        self.assertEqual(re.findall(r"<(\d+)>", path.read_text()), ["0", "8", "24", "0"])
        path.write_text(self.HEADER.format("sinclair") + steps)
        self.assertIn("held-keys: yes", self.typein("test", path, status=2).stderr)

    def test_an_older_recording_has_no_joystick(self) -> None:
        self.write("p.bas", "10 PRINT STICK(0)\n")
        self.typein("test", self.write("p.transcript", self.HEADER.format("gwbasic") + "\n 0\n"))
