"""The real binary on a pseudo-terminal. Every wait is for output, so a loaded machine is only slower."""

import array
import base64
import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios
import time
import wave
import zlib
from collections.abc import Callable
from pathlib import Path

from harness import TYPEIN, CommandTest

PATIENCE = 60
SINCLAIR = ("--dialect", "sinclair")
FULL_SCREEN, ORDINARY_SCREEN = "\x1b[?1049h", "\x1b[?1049l"
CONTROL = re.compile(rb"\x1b\[(c|[?<>]\d*u|\?1049[hl])")
PIECE = re.compile(r"\x1b\[([0-9;?]*)([@-~])|\x1b[P_].*?\x1b\\|\x1b.|(.)", re.DOTALL)


class Terminal:
    """Runs typein as a shell would, and plays the terminal."""

    def __init__(self, arguments: list[str], folder: Path, answer: str, variables: dict[str, str]) -> None:
        self.master, self.slave = os.openpty()
        self.resize(80, 24)
        self.modes = termios.tcgetattr(self.slave)
        self.answer = answer
        self.received = b""
        self.seen = 0
        environment = {"TERM": "xterm", "HOME": str(folder), "XDG_STATE_HOME": str(folder / "state")}
        self.process = subprocess.Popen(
            [TYPEIN, *arguments],
            stdin=self.slave, stdout=self.slave, stderr=self.slave, cwd=folder, env=environment | variables,
            start_new_session=True, preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    @property
    def output(self) -> str:
        return self.received.decode(errors="replace").replace("\r\n", "\n")

    def resize(self, columns: int, rows: int) -> None:
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def type(self, keys: str) -> None:
        rest = keys.encode()
        while rest:
            self.read(0)
            rest = rest[os.write(self.master, rest[:256]) :]

    def read(self, patience: float) -> bool:
        if not select.select([self.master], [], [], patience)[0]:
            return False
        before = len(self.received)
        self.received += os.read(self.master, 65536)
        for found in CONTROL.finditer(self.received, max(0, before - 16)):
            if found.end() > before:
                os.write(self.master, self.obey(found[1].decode()).encode())
        return True

    def obey(self, sequence: str) -> str:
        """Gives the answer to a control sequence."""
        return self.answer if sequence == "c" else ""

    def wait_until(self, done: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not done():
            assert time.monotonic() < deadline, f"still waiting after {self.output[-1500:]!r}"
            self.read(0.01)

    def expect(self, text: str) -> str:
        """Gives what has come since the last call, up to and including the text."""
        self.wait_until(lambda: text in self.output[self.seen :])
        start, self.seen = self.seen, self.output.index(text, self.seen) + len(text)
        return self.output[start : self.seen]

    def cells(self) -> dict[tuple[int, int], tuple[str, str]]:
        """The character and the background at each row and column of the full screen."""
        cells = {}
        row, column, paper = 0, 0, ""
        for parameters, command, character in PIECE.findall(self.output.rpartition("\x1b[2J")[2]):
            if command == "H":
                row, column = (int(number) - 1 for number in parameters.split(";"))
            elif command == "m" and parameters.startswith("48;"):
                paper = parameters[3:]
            elif character:
                cells[row, column] = character, paper
                column += 1
        return cells

    def expect_at(self, row: int, column: int, text: str) -> None:
        def shown() -> bool:
            cells = self.cells()
            return all(cells.get((row, column + i), "?")[0] == each for i, each in enumerate(text))

        self.wait_until(shown)

    def finish(self) -> int:
        self.wait_until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        assert termios.tcgetattr(self.slave) == self.modes, "the terminal's modes were not restored"
        assert self.output.count(FULL_SCREEN) == self.output.count(ORDINARY_SCREEN)
        return self.process.returncode


class TerminalTest(CommandTest):
    def start(self, *arguments: str, answer: str = "\x1b[?62c", **variables: str) -> Terminal:
        terminal = Terminal(list(arguments), self.folder, answer, variables)
        self.addCleanup(terminal.close)
        return terminal

    def repl(self, *arguments: str, **variables: str) -> Terminal:
        terminal = self.start(*arguments, **variables)
        terminal.expect("Ctrl-D leaves")
        return terminal

    def spectrum(self, program: str) -> tuple[str, ...]:
        self.write("p.bas", program)
        return (*SINCLAIR, "p.bas")


class Prompt(TerminalTest):
    def test_lines_are_edited_and_history_is_kept_and_searched(self) -> None:
        terminal = self.repl()
        terminal.type("RINT 6*\x01P\x057\rPRINT 1\r\x04")
        terminal.expect(" 42 ")
        self.assertEqual(terminal.finish(), 0)
        self.assertEqual((self.folder / "state/typein/history").read_text(), "PRINT 6*7\nPRINT 1\n")
        terminal = self.repl()
        terminal.type("\x126*\x05+1\r")
        terminal.expect(" 43 ")

    def test_answers_are_edited_and_stay_out_of_the_history(self) -> None:
        terminal = self.repl()
        terminal.type('INPUT A$: PRINT A$+"!"\rac\x1b[Db\r\x04')
        terminal.expect("abc!")
        terminal.finish()
        self.assertNotIn("abc", (self.folder / "state/typein/history").read_text())

    def test_tab_completes_keywords_variables_files_and_lines(self) -> None:
        self.write("adventure.bas", "10 PRINT 3*37\n")
        terminal = self.repl()
        terminal.type("TOTALS=21\rPRI\t 2*TOTA\t\r")
        terminal.expect(" 42 ")
        terminal.type('LOAD "adv\t\r10\t')
        terminal.expect("PRINT 3*37")
        terminal.type("+1\rRUN\r")
        terminal.expect(" 112 ")

    def test_edit_and_auto_start_the_line(self) -> None:
        terminal = self.repl()
        terminal.type("AUTO\rPRINT 5\r")
        terminal.expect("20 ")
        terminal.type("\x03")
        terminal.expect("Ok")
        terminal.type("EDIT 10\r*11\rRUN\r")
        terminal.expect(" 55 ")

    def test_a_whole_listing_can_be_pasted(self) -> None:
        listing = "".join(f"{n}\tLET t={'t+1' if n > 1 else '1000'}\r\n" for n in range(1, 501))
        for dialect in ("mbasic", "sinclair"):
            for paste in (listing, f"\x1b[200~{listing}\x1b[201~"):
                terminal = self.repl("--dialect", dialect)
                terminal.type(paste + "RUN\rPRINT t\r")
                terminal.expect("1499")

    def test_commands_typed_ahead_of_a_beep_are_not_lost(self) -> None:
        terminal = self.repl(*SINCLAIR)
        terminal.type("BEEP .1,0\rPRINT 6*7\r")
        terminal.expect("42")

    def test_list_is_coloured_unless_no_color_is_set(self) -> None:
        for no_color, listed in (("", '\x1b[1;34mPRINT\x1b[m \x1b[32m"IF"\x1b[m'), ("1", '10 PRINT "IF"')):
            terminal = self.repl(NO_COLOR=no_color)
            terminal.type('10 print "IF"\rlist\r')
            terminal.expect(listed)

    def test_ctrl_c_breaks_basic_and_machine_code_and_cont_goes_on(self) -> None:
        # Each loop, the second of which is LD A,(50010): OR A: JR Z,-6: RET, waits for a POKE.
        code = "".join(f"POKE {50000 + i},{byte}: " for i, byte in enumerate(b"\x3a\x5a\xc3\xb7\x28\xfa\xc9"))
        for dialect, loop, go_on in (
            ("mbasic", "IF PEEK(50010)=0 THEN 20", "CONT"),
            ("mbasic", "A=50000: CALL A", "CONT"),
            ("sinclair", "IF PEEK 50010=0 THEN GO TO 20", "CONTINUE"),
            ("sinclair", "RANDOMIZE USR 50000", "CONTINUE"),
        ):
            with self.subTest(loop):
                terminal = self.repl("--dialect", dialect)
                terminal.type(f"10 {code}PRINT 6*7\r20 {loop}\r30 PRINT 9*11\rRUN\r")
                terminal.expect("42")
                terminal.type("\x03")
                terminal.expect("Break" if dialect == "mbasic" else "BREAK")
                terminal.type(f"POKE 50010,1\r{go_on}\r")
                terminal.expect("99")

    def test_ctrl_d_warns_once_of_unsaved_edits(self) -> None:
        terminal = self.repl()
        terminal.type("10 END\r\x04")
        terminal.expect("unsaved")
        terminal.type("\x04")
        self.assertEqual(terminal.finish(), 0)

    def test_only_colour_and_cursor_sequences_reach_the_terminal(self) -> None:
        self.write(
            "p.bas",
            '10 E$=CHR$(27): PRINT "<";E$;"[31m";E$;"[3Ca";E$;"]0;title";CHR$(7);"b";\n'
            '20 PRINT E$;"P$q";E$;"\\c";E$;"[6n";E$;"Z";CHR$(5);CHR$(194);CHR$(155);"d>"\n',
        )
        terminal = self.start("p.bas")
        terminal.expect("<")
        self.assertEqual(terminal.expect(">"), "\x1b[31m\x1b[3Cabc\ufffdd>")


class Screen(TerminalTest):
    def test_mere_lines_scroll_without_a_question(self) -> None:
        terminal = self.start(*self.spectrum("10 FOR i=1 TO 50: PRINT i: NEXT i\n"))
        self.assertEqual(terminal.finish(), 0)
        self.assertIn("49\n50\n0 OK", terminal.output)
        self.assertNotIn(FULL_SCREEN, terminal.output)

    def test_colours_blocks_and_pixels_are_drawn_and_the_last_screen_stays(self) -> None:
        program = '10 BORDER 1: PRINT AT 2,3; PAPER 2; BRIGHT 1;"Hi";CHR$ 131: PLOT 0,175: PAUSE 0\n'
        terminal = self.start(*self.spectrum(program), COLORTERM="truecolor")
        terminal.expect_at(2, 14, "H i ▀▀")
        terminal.expect_at(0, 8, "⠁")
        self.assertEqual(terminal.cells()[2, 14][1], "2;255;0;0")
        self.assertEqual(terminal.cells()[0, 0][1], "2;0;0;215")
        terminal.type(" ")
        self.assertEqual(terminal.finish(), 0)
        left = re.sub(r"\x1b\[[0-9;?]*.", "", terminal.output.rpartition(ORDINARY_SCREEN)[2])
        self.assertIn("H i ▀▀", left)
        self.assertEqual(left.count("\n"), 23)

    def test_text_takes_one_column_a_letter_at_every_width(self) -> None:
        terminal = self.start(*self.spectrum('10 PRINT AT 2,5;"upper_case";CHR$ 131; INK 7;"hidden": PAUSE 0\n'))
        for columns, rows in ((80, 24), (40, 24), (64, 24), (132, 50), (260, 96)):
            terminal.resize(columns, rows)
            terminal.expect_at((rows - 24) // 2 + 2, (columns - 32) // 2 + 5, "upper_case▀      ")

    def test_cells_stay_wide_while_a_graphic_blinks_but_not_for_a_new_page(self) -> None:
        program = '10 PRINT "score": PLOT 0,0: PAUSE 0: PLOT OVER 1;0,0: PRINT "1": PAUSE 0: CLS : PRINT "Game over": PAUSE 0\n'
        terminal = self.start(*self.spectrum(program))
        terminal.expect_at(21, 8, "⡀")
        terminal.type("a")
        terminal.expect_at(1, 8, "1")
        terminal.expect_at(0, 8, "s c o r e")
        terminal.type("b")
        terminal.expect_at(0, 24, "Game over")

    def test_flashing_redraws_only_its_cell(self) -> None:
        terminal = self.start(*self.spectrum('10 PRINT "steady"; FLASH 1;"*": PAUSE 0\n'))
        terminal.expect_at(0, 24, "steady*")
        first = terminal.cells()[0, 30][1]
        terminal.wait_until(lambda: terminal.cells()[0, 30][1] != first)
        self.assertEqual(terminal.output.rpartition("\x1b[2J")[2].count("y"), 1)

    def test_a_resize_redraws_with_larger_cells(self) -> None:
        terminal = self.start(*self.spectrum("10 PLOT 0,175: DRAW 7,0: PAUSE 0\n"))
        terminal.expect_at(0, 8, "⠉⠉ ")
        terminal.resize(132, 50)
        terminal.expect_at(1, 2, "⠉⠉⠉⠉ ")

    def test_input_and_scroll_are_on_the_bottom_line(self) -> None:
        program = '10 INPUT "Who?";a$: PRINT AT 0,0;a$: INPUT "Next?";a$\n20 PRINT: GO TO 20\n'
        terminal = self.start(*self.spectrum("5 BORDER 2\n" + program))
        terminal.expect_at(23, 24, "Who?")
        terminal.type("ac\x1b[Db")
        terminal.expect_at(23, 28, '"abLc"')
        terminal.type("\r")
        terminal.expect_at(0, 24, "abc")
        terminal.type("\r")
        terminal.expect_at(23, 24, "scroll?")
        terminal.type("n")
        self.assertEqual(terminal.finish(), 130)

    def test_ctrl_d_in_input_comes_back_to_an_ordinary_prompt(self) -> None:
        terminal = self.repl(*SINCLAIR)
        terminal.type('BORDER 2: INPUT "Who?";a$\r')
        terminal.expect_at(23, 24, "Who?")
        terminal.type("\x04PRINT 6*7\r")
        terminal.expect("PRINT 6*7\n42")

    def test_a_game_is_recorded_and_replays_without_a_terminal(self) -> None:
        program = '10 PRINT AT 0,0;"*": PAUSE 0: PRINT PEEK 23560: INPUT a: PRINT 2*a\n'
        terminal = self.start(*self.spectrum(program), "--record", "game.transcript")
        terminal.expect_at(0, 24, "*")
        terminal.type("a")
        terminal.expect_at(1, 24, "97")
        terminal.type("21\r")
        self.assertEqual(terminal.finish(), 0)
        self.assertIn("42", (self.folder / "game.transcript").read_text())
        self.typein("test", "game.transcript")

    def test_pixels_go_as_sixel_or_kitty_images_where_they_are_offered(self) -> None:
        arguments = self.spectrum("10 PLOT INK 2;0,175\n")
        terminal = self.start(*arguments, "--graphics", "sixel")
        terminal.finish()
        self.assertIn('"1;1;512;384', terminal.output)
        self.assertIn("#2BB!510?$", terminal.output)

        terminal = self.start(*arguments, answer="\x1b_Gi=31;OK\x1b\\\x1b[?62;4c")
        terminal.finish()
        chunks = re.findall(r"m=[01];(.*?)\x1b", terminal.output.rpartition("a=T")[2])
        pixels = zlib.decompress(base64.b64decode("".join(chunks)))
        self.assertEqual((len(pixels), pixels[:9].hex()), (512 * 384 * 3, "d70000d70000d7d7d7"))

    def test_the_editing_keys_reach_last_k(self) -> None:
        terminal = self.start(*self.spectrum('10 PRINT "go"\n20 PAUSE 0: PRINT PEEK 23560;",";: GO TO 20\n'))
        terminal.expect("go")
        terminal.type("\x7f\x15\x1b[Aa\r")
        terminal.expect("12,7,6,97,13,")

    def test_the_terminal_is_restored_however_the_run_ends(self) -> None:
        for how, status in (("x", 1), ("\x03", 130), (None, -signal.SIGTERM)):
            terminal = self.start(*self.spectrum('10 PRINT AT 0,0;"*": PAUSE 0: PRINT 1/0\n'))
            terminal.expect_at(0, 24, "*")
            terminal.type(how) if how else terminal.process.terminate()
            self.assertEqual(terminal.finish(), status)

    def test_ctrl_z_gives_the_screen_back_and_takes_it_again(self) -> None:
        # With no shell above it the process is not stopped, and so goes on at once.
        terminal = self.start(*self.spectrum('10 PRINT AT 0,0;"*": PAUSE 0\n'))
        terminal.expect("*")
        terminal.type("\x1a")
        for text in (ORDINARY_SCREEN, FULL_SCREEN, "*"):
            terminal.expect(text)
        terminal.type(" ")
        self.assertEqual(terminal.finish(), 0)


class CharacterScreens(TerminalTest):
    def commodore(self, program: str) -> Terminal:
        return self.start("--dialect", "cbm", str(self.write("p.bas", program)))

    def test_a_petcat_listing_shows_letters_and_hears_them(self) -> None:
        terminal = self.commodore('10 INPUT "{clr}go S";a$:if a$="y" then print "ok"\n20 goto 20\n')
        terminal.expect_at(0, 20, "GO ♥?")
        terminal.type("y")
        terminal.expect_at(0, 26, "Y")
        terminal.type("\r")
        terminal.expect_at(1, 20, "OK")

    def test_a_key_stays_down_for_several_peeks_and_reaches_get_too(self) -> None:
        terminal = self.commodore(
            '10 PRINT "{clr}GO"\n20 IF PEEK(197)=64 THEN 20\n30 K=PEEK(197):GET A$:PRINT A$;K\n'
            "40 J=PEEK(56320):IF J=127 THEN 40\n50 PRINT J:GOTO 40\n"
        )
        terminal.expect_at(0, 20, "GO")
        terminal.type("a")
        terminal.expect_at(1, 20, "A 10")
        terminal.type("\x1b[D")
        terminal.expect_at(2, 20, " 123")

    def test_the_trs80s_keyboard_rows_agree_with_inkey(self) -> None:
        self.write("p.bas", '10 PRINT@0,"GO"\n20 IF INKEY$="" THEN 20\n30 PRINT PEEK(14400);PEEK(14337)\n40 GOTO 40\n')
        terminal = self.start("p.bas")
        terminal.expect_at(4, 8, "GO")
        terminal.type("\x1b[C")
        terminal.expect_at(5, 8, " 64  0")

    def test_the_prompt_types_capitals_and_goes_back_to_lines(self) -> None:
        for dialect, clear in (("cbm", 'print "{clr}"'), ("trs80", "cls")):
            terminal = self.start("--dialect", dialect)
            terminal.expect("Ctrl-D leaves.")
            terminal.type(clear + "\r")
            terminal.expect("READY")
            terminal.type('print asc("a")\r')
            self.assertNotIn("\x1b[48;", terminal.expect(" 65 ").rpartition("asc")[2])
            self.assertNotIn("\x1b[48;", terminal.expect("READY"))

    def test_an_animation_keeps_the_originals_pace(self) -> None:
        for dialect, frame in (("cbm", "POKE 1024+I,81:POKE 1023+I,32"), ("trs80", "SET(I,9):RESET(I-1,9)")):
            self.write("p.bas", f"10 FOR N=1 TO 20:FOR I=1 TO 39:{frame}:NEXT I,N\n")
            self.assertEqual(self.start("--dialect", dialect, "p.bas", "--timeout", "0.3").finish(), 4)


class PaceAndSound(TerminalTest):
    def test_a_set_up_runs_flat_out(self) -> None:
        # The original would take two hours.
        terminal = self.start(*self.spectrum("10 FOR i=1 TO 1e6: LET a=i: NEXT i\n"))
        self.assertEqual(terminal.finish(), 0)

    def test_pauses_and_delay_loops_outlast_a_time_limit_except_at_full_speed(self) -> None:
        for dialect, line in (
            ("sinclair", "PAUSE 400"),
            ("sinclair", "FOR i=1 TO 2000: NEXT i"),
            ("mbasic", "FOR I=1 TO 20000\n20 NEXT"),
        ):
            self.write("p.bas", f"10 {line}\n")
            arguments = ("--dialect", dialect, "p.bas")
            self.assertEqual(self.start(*arguments, "--timeout", "0.2").finish(), 4)
            self.typein(*arguments, "--speed", "original", "--timeout", "0.2", status=4)
            self.assertEqual(self.start(*arguments, "--speed", "max").finish(), 0)

    def test_a_bad_speed_is_refused(self) -> None:
        for speed in ("0", "fast", "nan"):
            self.assertIn("original, max or a factor", self.typein("--speed", speed, status=2).stderr)

    def test_wav_holds_the_note_and_the_clicks(self) -> None:
        for line, cycles in (("BEEP 1,9", 440), ("FOR i=1 TO 20: OUT 254,23: OUT 254,7: NEXT i", 20)):
            self.typein(*self.spectrum(f"10 {line}\n"), "--wav", "out.wav")
            with wave.open(str(self.folder / "out.wav")) as sound:
                self.assertEqual((sound.getframerate(), sound.getnchannels()), (44100, 1))
                samples = array.array("h", sound.readframes(sound.getnframes()))
            rises = sum(before <= 3000 < after for before, after in zip([0, *samples], samples))
            self.assertAlmostEqual(rises, cycles, delta=1)
