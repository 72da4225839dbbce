"""--watch. Every wait is for output. That a file starts no run shows in which file the next run is for."""

import os
import select
import shutil
import signal
import subprocess
import unittest

from harness import TYPEIN, CommandTest
from test_terminal import FULL_SCREEN, PATIENCE, Terminal

WAITING = "typein: waiting for a save; Ctrl-C leaves\n"


class Watch:
    """The command on pipes, with its messages among its output."""

    def __init__(self, arguments, folder):
        self.process = subprocess.Popen(
            [TYPEIN, "--watch", *arguments],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, cwd=folder, bufsize=0,
        )
        self.unseen = ""

    def expect(self, text=WAITING):
        """Gives what has come since the last call, up to and including the text."""
        while text not in self.unseen:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], f"still waiting after {self.unseen!r}"
            more = self.process.stdout.read(65536)
            assert more, f"it has ended after {self.unseen!r}"
            self.unseen += more.decode()
        before, _, self.unseen = self.unseen.partition(text)
        return before + text

    def close(self):
        with self.process:
            self.process.terminate()


def rerun(name, output):
    return f"typein: {name} has changed; running again\n{output}{WAITING}"


class OnPipes(CommandTest):
    def watch(self, program, *arguments):
        self.write("p.bas", program)
        watch = Watch(["p.bas", *arguments], self.folder)
        self.addCleanup(watch.close)
        return watch

    def test_each_way_to_save_starts_one_run(self):
        path = self.folder / "p.bas"

        def by_rename(text):
            self.write("p.tmp", text).replace(path)

        def after_backup(text):
            path.rename(self.folder / "p.bas~")
            path.write_text(text)

        def after_emptying(text):
            path.write_text("")
            path.write_text(text)

        watch = self.watch('10 PRINT "FIRST"\n')
        self.assertEqual(watch.expect(), "FIRST\n" + WAITING)
        for number, save in enumerate((path.write_text, by_rename, after_backup, after_emptying)):
            save(f'10 PRINT "V{number}"\n')
            self.assertEqual(watch.expect(), rerun("p.bas", f"V{number}\n"))

    def test_overlays_and_code_are_watched_through_links(self):
        (self.folder / "real").mkdir()
        self.write("real/o.bas", "20 REM\n")
        (self.folder / "o.bas").symlink_to("real/o.bas")
        self.write("c.bin", b"\1")
        watch = self.watch("10 PRINT PEEK(50000)\n", "--dialect", "mbasic", "--merge", "o.bas", "--load", "c.bin@50000")
        watch.expect()
        self.write("c.bin", b"\2")
        self.assertEqual(watch.expect(), rerun("c.bin", " 2 \n"))
        self.write("real/o.bas", '10 PRINT "O"\n')
        self.assertEqual(watch.expect(), rerun("o.bas", "O\n"))

    @unittest.skipUnless(shutil.which("pasmo"), "needs pasmo")
    def test_what_an_assembler_source_includes_is_watched(self):
        self.write("c.asm", ' org 50000\n include "value.inc" ; the answer\n')
        self.write("value.inc", " nonsense here\n")
        watch = self.watch("10 PRINT PEEK(50000)\n", "--dialect", "mbasic", "--load", "c.asm")
        self.assertIn("pasmo says", watch.expect())
        self.write("value.inc", " defb 42\n")
        self.assertEqual(watch.expect(), rerun("value.inc", " 42 \n"))

    def test_a_chained_program_is_watched_and_data_is_not(self):
        self.write("NEXT.BAS", '10 PRINT "ONE"\n')
        self.write("SCORES", "12,34\n")
        watch = self.watch('10 OPEN "I",1,"SCORES":INPUT#1,A:CLOSE\n20 CHAIN "NEXT"\n', "--dialect", "mbasic")
        watch.expect()
        self.write("SCORES", "56,78\n")
        self.write("NEXT.BAS", '10 PRINT "TWO"\n')
        self.assertEqual(watch.expect(), rerun("NEXT.BAS", "TWO\n"))
        self.write("SCORES", "90,12\n")
        self.write("p.bas", "10 END\n")
        self.assertEqual(watch.expect(), rerun("p.bas", ""))

    def test_code_that_the_program_loads_is_watched(self):
        def build(value):
            self.write("x.bin", bytes([value]))
            self.typein("convert", "x.bin@50000", "x.tap", "--force")

        build(1)
        watch = self.watch('10 LOAD "x" CODE\n20 PRINT "byte ";PEEK 50000\n', "--dialect", "sinclair")
        self.assertIn("byte 1", watch.expect())
        build(2)
        self.assertRegex(watch.expect(), r"(?s)^typein: x.tap has changed.*byte 2")

    def test_what_the_run_writes_starts_no_other(self):
        self.write("a.bas", "5 REM\n")
        program = '10 OPEN "O",1,"a.bas":PRINT#1,"5 REM":CLOSE\n20 SAVE "p.bas",A\n30 OPEN "O",1,"a.bas":PRINT#1,"6 REM"\n'
        self.write("z.bas", "1 REM\n")
        watch = self.watch(program, "--dialect", "mbasic", "--merge", "a.bas", "--merge", "z.bas", "--dir", ".")
        self.assertEqual(watch.expect(), WAITING)
        for name in ("z.bas", "a.bas"):
            self.write(name, "2 REM\n")
            self.assertEqual(watch.expect(), rerun(name, ""))

    def test_a_save_stops_a_run_wherever_it_is(self):
        self.write("loop.bin", b"\xf3\x18\xfe")
        for endless in ("INPUT A", "GOTO 20", "DEF USR=&HC350:A=USR(0)"):
            with self.subTest(endless):
                watch = self.watch(f'10 PRINT "IN"\n20 {endless}\n', "--dialect", "mbasic", "--load", "loop.bin@50000")
                watch.expect("IN\n")
                self.write("p.bas", '10 PRINT "OUT"\n')
                self.assertTrue(watch.expect().endswith(rerun("p.bas", "OUT\n")))

    def test_it_outlasts_files_that_are_missing_or_bad(self):
        watch = self.watch('10 PRINT "GOOD"\n', "--merge", "o.bas")
        self.assertIn("cannot read o.bas", watch.expect())
        self.write("o.bas", "20 RETURN\n")
        self.assertIn("RETURN without GOSUB", watch.expect())
        self.write("o.bas", "20 END\n")
        self.assertEqual(watch.expect(), rerun("o.bas", "GOOD\n"))

    def test_each_run_gets_all_the_input(self):
        watch = self.watch("10 INPUT A:PRINT A*2\n")
        watch.process.stdin.write(b"21\n")
        self.assertIn(" 42 ", watch.expect())
        self.write("p.bas", "10 INPUT A:INPUT B:PRINT A*B:INPUT C\n")
        watch.expect("? 21\n")
        watch.process.stdin.write(b"3\n")
        watch.process.stdin.close()
        self.assertIn(" 63 ", watch.expect())
        self.write("p.bas", "10 INPUT A:INPUT B:PRINT A+B\n")
        self.assertIn(" 24 ", watch.expect())

    def test_a_signal_ends_it_and_its_run(self):
        for ending in (signal.SIGINT, signal.SIGTERM):
            for rest in ("END", "GOTO 20"):
                with self.subTest(ending=ending, rest=rest):
                    watch = self.watch(f'10 PRINT "IN"\n20 {rest}\n')
                    watch.expect("IN\n")
                    watch.process.send_signal(ending)
                    watch.process.communicate(timeout=PATIENCE)
                    self.assertEqual(watch.process.returncode, -ending)

    def test_it_ends_when_nobody_reads(self):
        watch = self.watch('10 PRINT "IN"\n')
        watch.expect()
        watch.process.stdout.close()
        self.assertEqual(watch.process.wait(PATIENCE), 0)

    def test_it_needs_a_file_that_can_be_read_again(self):
        self.assertIn("requires FILE", self.typein("--watch", status=2).stderr)
        os.mkfifo(self.folder / "pipe")
        self.assertIn("cannot read pipe again", self.typein("--watch", "pipe", status=2).stderr)


class AtTerminal(CommandTest):
    def watch(self, program, *arguments):
        self.write("p.bas", program)
        terminal = Terminal(["--watch", "p.bas", *arguments], self.folder, "\x1b[?62c", {})
        self.addCleanup(terminal.close)
        return terminal

    def test_a_game_starts_again_and_ctrl_c_leaves(self):
        terminal = self.watch('10 PRINT AT 5,5;"a"\n20 GO TO 20\n', "--dialect", "sinclair")
        terminal.expect(FULL_SCREEN)
        self.write("p.bas", '10 PRINT AT 5,5;"b"\n20 GO TO 20\n')
        terminal.expect("running again")
        terminal.expect(FULL_SCREEN)
        terminal.type("\x03")
        self.assertEqual(terminal.finish(), -signal.SIGINT)

    def test_ctrl_c_leaves_between_runs(self):
        terminal = self.watch("10 END\n")
        terminal.expect(WAITING)
        terminal.type("\x03")
        self.assertEqual(terminal.finish(), -signal.SIGINT)

    def test_a_prompt_keeps_ctrl_c_and_to_leave_it_ends_the_watch(self):
        terminal = self.watch('10 REM\n20 PRINT "LOOPING"\n30 GOTO 30\n', "--break", "20")
        terminal.expect("Breakpoint 1 at line 20")
        terminal.type(".c\r")
        terminal.expect("LOOPING\n")
        terminal.type("\x03")
        terminal.expect("Break in 30")
        self.write("p.bas", "20 REM NEW\n")
        terminal.expect("20 REM NEW")
        terminal.type(".quit\r")
        self.assertEqual(terminal.finish(), 0)
