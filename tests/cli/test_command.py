"""The command line, the exit statuses, and MBASIC's files on the host."""

import signal
import subprocess

from harness import ROOT, TYPEIN, CommandTest

SAVED = ROOT / "tests/formats/mbasic"


class ExitStatus(CommandTest):
    def test_each_way_of_ending_has_its_own(self):
        for program, status in {"END": 0, "STOP": 0, "SYSTEM": 0, "GOTO 20": 1, "INPUT A": 3}.items():
            with self.subTest(program):
                self.typein("--dialect", "mbasic", self.write("a.bas", f"10 {program}\n"), status=status)

    def test_bad_usage_and_unreadable_files_are_2(self):
        self.assertIn("cannot read missing.bas", self.typein("missing.bas", status=2).stderr)
        self.assertIn("--dialect", self.typein("--dialect", "cobol", status=2).stderr)
        self.write("code.bin", b"\xc9")
        self.assertIn("code.bin@ADDRESS", self.typein("--load", "code.bin", status=2).stderr)

    def test_the_time_limit_stops_basic_and_machine_code(self):
        loops = {
            "mbasic": ("10 GOTO 10", "10 POKE -16384,24:POKE -16383,254:A=-16384:CALL A"),
            "sinclair": ("10 GO TO 10", "10 POKE 40000,24: POKE 40001,254: RANDOMIZE USR 40000"),
        }
        for dialect, programs in loops.items():
            for program in programs:
                with self.subTest(program):
                    self.typein("--dialect", dialect, "--timeout", "0.05", self.write("a.bas", program), status=4)


class Pipes(CommandTest):
    def start(self, program):
        command = [TYPEIN, "--dialect", "mbasic", self.write("a.bas", program)]
        return self.enterContext(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0))

    def test_another_program_can_play(self):
        game = self.start('10 INPUT "N";N:PRINT N*2\n')
        self.assertEqual(game.stdout.read(3), b"N? ")
        self.assertEqual(game.communicate(b"21\n")[0], b"21\n 42 \n")

    def test_an_interrupt_is_130(self):
        game = self.start("10 INPUT A\n20 GOTO 20\n")
        game.stdout.read(2)
        game.send_signal(signal.SIGINT)
        self.assertIn(b"Break in 10", game.stdout.read())
        self.assertEqual(game.wait(), 130)

    def test_a_closed_pipe_ends_the_run(self):
        game = self.start("10 PRINT 1:GOTO 10\n")
        game.stdout.close()
        self.assertEqual(game.wait(60), 0)


class Loading(CommandTest):
    def test_code_is_in_memory_before_the_program_starts(self):
        self.write("a.bas", "10 PRINT USR 40000\n")
        self.write("code.bin", b"\x01\x2a\x00\xc9")
        self.write("code.hex", ":049C4000012A00C92C\n:00000001FF\n")
        self.write("code.lst", "40000 012A00 LD BC,42\n40003 C9 RET\n")
        for code in ("code.bin@40000", "code.bin@0x9C40", "code.hex", "code.lst"):
            with self.subTest(code):
                self.assertEqual(self.typein("a.bas", "--load", code).stdout, "42\n0 OK, 10:1\n")

    def test_overlays_replace_add_and_delete_lines_in_order(self):
        self.write("a.bas", "10 PRINT 1\n20 PRINT 2\n")
        self.write("b.bas", "10 PRINT 3\n30 PRINT 4\n")
        self.write("c.bas", "20\n30 PRINT 5\n")
        self.assertEqual(self.typein("a.bas", "--merge", "b.bas", "--merge", "c.bas").stdout, " 3 \n 5 \n")

    def test_an_error_in_a_file_that_basic_loaded_names_that_file(self):
        self.write("two.bas", "10 REM\n\n20 PRINT 1+\n")
        for statement in ('CHAIN "two"', 'RUN "two"', 'CHAIN MERGE "two",10'):
            with self.subTest(statement):
                self.write("one.bas", f"5 {statement}\n")
                self.assertIn("two.bas:3: ", self.typein("one.bas", status=1).stderr)

    def test_a_bad_data_item_is_marked(self):
        self.write("p.bas", "10 READ A,B\n20 DATA 1,2X,3\n")
        for dialect in ("mbasic", "cbm", "trs80"):
            with self.subTest(dialect):
                done = self.typein("p.bas", "--dialect", dialect, status=1)
                self.assertIn("  20 DATA 1,2X,3\n             ^", done.stderr)

    def test_a_row_that_basic_cannot_load_is_named(self):
        self.write("two.bas", "10 REM\nPRINT 1\n")
        self.write("one.bas", '5 CHAIN "two"\n')
        self.assertIn("two.bas:2: Direct statement in file\n  PRINT 1", self.typein("one.bas", status=1).stderr)

    def test_basic_loads_text_as_an_editor_or_convert_leaves_it(self):
        self.write("one.bas", '5 CHAIN "two"\n')
        for text in ("\ufeff10 PRINT 1;:PRINT 2\r\n20 PRINT 3\r\n", "10 PRINT 1;:\n\rPRINT 2\n20 PRINT 3\n"):
            with self.subTest(text):
                self.write("two.bas", text)
                self.assertEqual(self.typein("one.bas").stdout, " 1  2 \n 3 \n")

    def test_a_tape_file_of_the_wrong_kind_is_not_called_missing(self):
        self.write("a.bas", '10 SAVE "c" CODE 0,1\n')
        self.typein("--dialect", "sinclair", "a.bas")
        self.write("a.bas", '10 LOAD "c"\n')
        self.assertIn("c.tap has nothing of that kind", self.typein("--dialect", "sinclair", "a.bas", status=1).stderr)

    def test_the_seed_is_what_a_bare_randomize_takes(self):
        self.write("a.bas", "10 RANDOMIZE : PRINT PEEK 23670\n")
        self.assertEqual(self.typein("--dialect", "sinclair", "--seed", "77", "a.bas").stdout, "77\n0 OK, 10:2\n")


class MbasicFiles(CommandTest):
    def test_saved_programs_run(self):
        for program in sorted(SAVED.glob("*-*.bas")):
            with self.subTest(program.name):
                recorded = SAVED / (program.name.split("-")[0] + ".out")
                self.assert_recorded(self.typein("--dialect", "mbasic", program).stdout, recorded)

    def test_they_list_unless_they_are_protected(self):
        for program in sorted(SAVED.glob("*-*.bas")):
            with self.subTest(program.name):
                self.write("P.BAS", program.read_bytes())
                shown = self.typein(keys='LOAD "P"\nLIST\n').stdout.removeprefix('LOAD "P"\nOk\nLIST\n').removesuffix("Ok\n")
                if "protected" in program.name:
                    self.assertEqual(shown, "Illegal function call\n")
                else:
                    self.assert_recorded(shown, SAVED / (program.name.split("-")[0] + ".lst"))

    def test_saving_gives_the_bytes_of_the_original(self):
        for name in ("constants", "continued", "keywords", "primes"):
            self.write("P.BAS", (SAVED / f"{name}-tokenised.bas").read_bytes())
            self.typein(keys='LOAD "P"\nSAVE "tokenise"\nSAVE "ascii",A\nSAVE "protecte",P\n')
            for kind in ("tokenised", "ascii", "protected"):
                with self.subTest(f"{name}-{kind}"):
                    saved = (self.folder / f"{kind[:8]}.BAS").read_bytes()
                    original = (SAVED / f"{name}-{kind}.bas").read_bytes()
                    content = saved.rstrip(b"\x1a") + b"\x1a"
                    self.assertEqual((len(saved), content), (len(original), original[: len(content)]))

    def test_names_match_in_any_case_and_without_their_drive(self):
        (self.folder / "disk").mkdir()
        self.write("disk/Scores.dat", "Ann,12\nBob,7\n")
        self.write("a.bas", '10 OPEN "I",1,"B:SCORES.DAT":INPUT #1,A$,A,B$,B:PRINT A$;A;B$;B;EOF(1)\n')
        self.assertEqual(self.typein("--dir", "disk", "a.bas").stdout, "Ann 12 Bob 7 -1 \n")

    def test_no_name_leads_out_of_the_folder(self):
        (self.folder / "disk").mkdir()
        secret = self.write("secret", "10 PRINT 1\n")
        (self.folder / "disk/link").symlink_to(secret)
        for command in ('LOAD "../secret"', f'KILL "{secret}"', 'OPEN "I",1,"link"', 'OPEN "O",1,"link"', 'SAVE "../x"'):
            with self.subTest(command):
                self.assertRegex(self.typein("--dir", "disk", keys=command + "\n").stdout, "Bad file name|File not found")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["disk", "secret"])
        self.assertEqual(secret.read_text(), "10 PRINT 1\n")

    def test_an_open_file_is_written_however_the_run_ends(self):
        self.write("a.bas", '10 OPEN "O",1,"LOG":PRINT #1,"kept":INPUT A\n')
        self.typein("a.bas", status=3)
        self.assertTrue((self.folder / "LOG").read_bytes().startswith(b"kept\r\n\x1a"))

    def test_the_printer_goes_to_its_file(self):
        self.write("a.bas", '10 LPRINT "A",1:LLIST\n')
        self.assertIn("--printer", self.typein("--dialect", "mbasic", "a.bas").stderr)
        self.typein("--dialect", "mbasic", "a.bas", "--printer", "paper")
        self.assertEqual((self.folder / "paper").read_text(), 'A              1 \n10 LPRINT "A",1:LLIST\n')
