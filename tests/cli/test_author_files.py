"""Text and assembler source at the Spectrum's LOAD and SAVE, and advice on what a program lacks."""

import os
import shutil
import subprocess
import unittest.mock
import wave

from harness import TYPEIN, CommandTest
from test_terminal import TerminalTest

SINCLAIR = ("--dialect", "sinclair")
SEVEN_AS_HEX = ":04800000010700C9AB\n:00000001FF\n"


def returns(value):
    return f" org 32768\n ld bc,{value}\n ret\n"


class AuthorTest(CommandTest):
    def prompt(self, *commands, options=()):
        return self.typein(*SINCLAIR, *options, keys="".join(command + "\n" for command in commands))

    def read(self, name):
        return (self.folder / name).read_text()

    def dated(self, name, content, year):
        os.utime(self.write(name, content), (0, (year - 1970) * 365 * 86400))


class TextAtThePrompt(AuthorTest):
    def test_load_replaces_the_program_and_merge_adds_to_it(self):
        self.write("a.bas", "10 PRINT 1\n20 PRINT 2\n")
        self.write("a longer name.bas", "20 print 22\r\n30 print 3\r\n")
        self.prompt("5 PRINT 0", 'LOAD "a.bas"', 'MERGE "a longer name.bas"', "40 print 4", 'SAVE "the whole.bas"')
        self.assertEqual(self.read("the whole.bas"), "10 PRINT 1\n20 print 22\n30 print 3\n40 PRINT 4\n")

    def test_a_text_is_read_as_on_the_command_line(self):
        self.write("a.bas", 'Auto 20\n10 PRINT "no"\n20 PRINT "a long";\n" line"\n# A comment\n30 PRINT 1/0\n')
        done = self.prompt('LOAD "a.bas"')
        self.assertIn("a.bas\na long line\n6 Number too big, 30:1", done.stdout)
        self.assertIn("a.bas:6: ", done.stderr)

    def test_what_is_saved_loads_back_to_the_same_bytes(self):
        lines = ['10 PRINT "\\a\\::£\\{i2}x\\\\": REM {INK 2} ', "20 LET total=1.50e1: GO TO 10"]
        done = self.prompt(*lines, "LET x=1", 'SAVE "a.bas" LINE 20', 'VERIFY "a.bas"', "10", 'VERIFY "a.bas"')
        self.assertEqual(done.stdout.count("R Tape loading error"), 1)
        self.assertTrue(done.stdout.rstrip().endswith("R Tape loading error, 0:1"))
        self.assertTrue(self.read("a.bas").startswith("Auto 20\n10 PRINT"))

    def test_an_edit_keeps_the_comments_and_the_lines_that_the_machine_refuses(self):
        self.write("a.bas", "# Title\n10 PRINT 1\n# Second\n20 PRNT 2\n# Gone\n30 PRINT 3\n# End\n")
        self.prompt('LOAD "a.bas"', "5 CLS", "30", 'SAVE "a.bas"', options=("--dir", "."))
        self.assertEqual(self.read("a.bas"), "# Title\n5 CLS\n10 PRINT 1\n# Second\n20 PRNT 2\n# Gone\n# End\n")

    def test_comments_follow_their_lines_through_renumbering_and_a_second_save(self):
        self.write("a.bas", "# Title\n1 print 1\n# Loop\n2 GO TO 2\n# Last\n3 GO TO 1\n")
        self.prompt('LOAD "a.bas"', ".renumber 100", ".renumber", 'SAVE "a.bas"', "15 CLS", 'SAVE "a.bas"', options=("--dir", "."))
        self.assertEqual(self.read("a.bas"), "# Title\n10 print 1\n15 CLS\n# Loop\n20 GO TO 20\n# Last\n30 GO TO 10\n")

    def test_a_pipe_needs_permission_to_replace_a_text(self):
        self.write("a.bas", "10 PRINT 1\n")
        self.assertIn("--dir", self.prompt("10 PRINT 2", 'SAVE "a.bas"').stderr)
        self.assertEqual(self.read("a.bas"), "10 PRINT 1\n")

    def test_load_reads_the_file_as_it_is_now(self):
        done = self.prompt("10 PRINT 111", 'SAVE "a.bas"', 'LOAD "a.bas"', "10 PRINT 222", 'SAVE "a.bas"', "NEW",
                           'LOAD "a.bas"', "RUN")  # fmt: skip
        self.assertIn("RUN\n222\n", done.stdout)

    def test_a_text_that_does_not_load_leaves_the_program(self):
        self.write("high.bas", "10 PRINT 2\n10000 PRINT 3\n")
        self.write("prose.bas", "No program here.\n")
        done = self.prompt("10 PRINT 111", 'LOAD "high.bas"', 'LOAD "prose.bas"', "RUN")
        self.assertIn("high.bas:2: line numbers end at 9999", done.stderr)
        self.assertIn("prose.bas: ", done.stderr)
        self.assertIn("RUN\n111\n", done.stdout)

    def test_a_program_that_saves_itself_keeps_its_variables_on_a_tape(self):
        self.write("p.bas", '10 LET score=42: SAVE "game.bas" LINE 20: STOP\n20 PRINT score\n')
        self.typein(*SINCLAIR, "p.bas", keys="\n")
        self.assertFalse((self.folder / "game.bas").exists())
        self.assertIn("\n42\n", self.prompt('LOAD "game.bas"').stdout)


class TextAtATerminal(TerminalTest):
    def test_save_asks_before_it_replaces_another_programs_text(self):
        self.write("other.bas", "# mine\n10 STOP\n")
        terminal = self.start(*SINCLAIR)
        terminal.expect("> ")
        terminal.type("10 CLS\r")
        for answer, report, text in (("n", "R Tape", "# mine\n10 STOP\n"), ("y", "0 OK", "10 CLS\n")):
            terminal.type('SAVE "other.bas"\r')
            terminal.expect("not the file that this program came from")
            terminal.expect("[y/N]")
            terminal.type(answer + "\r")
            terminal.expect(report)
            self.assertEqual((self.folder / "other.bas").read_text(), text)
        terminal.type('SAVE "other.bas"\r')
        self.assertNotIn("[y/N]", terminal.expect("0 OK"))


class SourceAtLoad(AuthorTest):
    def setUp(self):
        super().setUp()
        self.write("p.bas", '10 CLEAR 29999: LOAD "x" CODE : PRINT USR 32768\n')

    def answer(self):
        return self.typein(*SINCLAIR, "p.bas").stdout.split("\n0 OK")[0].split()[-1]

    def test_the_newer_of_a_source_and_its_build_is_taken(self):
        self.dated("x.asm", returns(42), 2002)
        self.assertEqual(self.answer(), "42")
        self.dated("x.hex", SEVEN_AS_HEX, 2001)
        self.assertEqual(self.answer(), "42")
        self.dated("x.hex", SEVEN_AS_HEX, 2003)
        self.assertEqual(self.answer(), "7")

    def test_a_newer_included_file_outdates_the_build(self):
        self.dated("x.asm", ' include "body.asm" ; the rest\n', 2001)
        self.dated("x.hex", SEVEN_AS_HEX, 2002)
        self.dated("body.asm", returns(43), 2003)
        self.assertEqual(self.answer(), "43")

    def test_a_slip_in_the_source_is_not_hidden_by_an_old_build(self):
        self.dated("x.hex", SEVEN_AS_HEX, 2001)
        self.write("x.asm", returns("nowhere"))
        self.assertIn("x.asm: pasmo says", self.typein(*SINCLAIR, "p.bas", status=1).stderr)

    def test_the_build_serves_where_there_is_no_assembler(self):
        self.dated("x.hex", SEVEN_AS_HEX, 2001)
        self.write("x.asm", returns(42))
        with unittest.mock.patch.dict(os.environ, PATH=str(self.state)):
            done = self.typein(*SINCLAIR, "p.bas")
        self.assertIn("\n7\n", done.stdout)
        self.assertIn("x.hex: note: took this, though its source is newer", done.stderr)

    def test_a_second_load_reads_the_source_again(self):
        self.write("x.asm", returns(41))
        with subprocess.Popen([TYPEIN, *SINCLAIR], cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              text=True) as process:  # fmt: skip
            for value in ("41", "42", "42", "41"):
                self.write("x.asm", returns(value))
                process.stdin.write('LOAD "x" CODE : PRINT USR 32768\n')
                process.stdin.flush()
                self.assertEqual(next(row for row in process.stdout if row[0].isdigit() and " " not in row), value + "\n")
            process.stdin.close()

    def test_a_source_cannot_include_what_its_program_could_not_read(self):
        secret = self.state / "secret"
        secret.write_text("hidden")
        (self.folder / "link").symlink_to(secret)
        self.write("inner.asm", f" incbin {secret}\n")
        for row in (f'incbin "{secret}"', f"10INCBIN {os.path.relpath(secret, self.folder)}", "a: incbin link",
                    "include inner.asm"):  # fmt: skip
            self.write("x.asm", f"{returns(1)} {row}\n")
            self.assertIn("which is no file beside it", self.typein(*SINCLAIR, "p.bas", status=1).stderr, row)


class Advice(AuthorTest):
    def obey(self, advice, **options):
        """Runs the command that a message ends with."""
        command = advice.rstrip().rpartition("\n  typein ")[2].partition("\n")[0]
        return subprocess.run(f"'{TYPEIN}' {command}", shell=True, cwd=self.folder, capture_output=True, text=True, **options)

    def test_a_call_of_code_that_was_never_loaded_stops_in_every_dialect_with_a_z80(self):
        for dialect, call in {
            "sinclair": "RANDOMIZE USR 40000",
            "mbasic": "A=40000:CALL A",
            "trs80": "POKE 16526,64:POKE 16527,156:PRINT USR(0)",
            "trs80-disk": "DEFUSR=&H9C40:PRINT USR(0)",
        }.items():
            self.write("p.bas", f"10 {call}\n")
            errors = self.typein("--dialect", dialect, "p.bas", status=1).stderr
            self.assertIn("p.bas:1: the program calls address 40000 (9C40h), where no code has been loaded", errors)
            self.assertTrue(errors.endswith(f"\n  typein p.bas --dialect {dialect} --load FILE\n"), errors)

    def test_a_call_may_slide_into_the_programs_own_code(self):
        self.write("p.bas", "10 CLEAR 39999: POKE 41000,201: PRINT USR 40000\n")
        self.assertIn("40000\n", self.typein(*SINCLAIR, "p.bas").stdout)

    def test_the_command_names_the_file_that_has_the_code_and_works(self):
        self.write("it's; here.bas", "10 PRINT USR 32768\n")
        self.write("another.asm", " org 50000\n ret\n")
        self.write("notes.txt", "Nothing.\n")
        self.write("the code.hex", SEVEN_AS_HEX)
        advice = self.typein(*SINCLAIR, "it's; here.bas", status=1).stderr
        self.assertTrue(self.obey(advice).stdout.startswith("7\n"), advice)

    def test_venturespeak_is_told_of_its_listing(self):
        for name in ("keytest.bas", "keyboard.lst", "parser.lst"):
            shutil.copy(self.shared("listings/venturespeak/" + name), self.folder)
        self.assertIn("\n  typein keytest.bas --load keyboard.lst\n", self.typein("keytest.bas", status=1).stderr)

    def test_the_panks_page_is_told_of_its_errata(self):
        for name in ("article.txt", "shell.bas"):
            shutil.copy(self.shared("listings/panks/" + name), self.folder)
            mended = self.obey(self.typein(name, status=3).stderr, input="GO EAST\n")
            self.assertIn("staircase", mended.stdout)
            self.assertNotIn("errata", mended.stderr)


class SoundToAPipe(AuthorTest):
    def test_wav_goes_to_a_fifo(self):
        self.write("p.bas", "10 BEEP 1,0\n")
        os.mkfifo(self.folder / "sound.wav")
        with subprocess.Popen([TYPEIN, *SINCLAIR, "p.bas", "--wav", "sound.wav"], cwd=self.folder,
                              stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as process:  # fmt: skip
            with open(self.folder / "sound.wav", "rb") as stream, wave.open(stream) as sound:
                seconds = len(sound.readframes(10 * 44100)) / 2 / 44100
        self.assertEqual(process.returncode, 0)
        self.assertAlmostEqual(seconds, 1, delta=0.1)
