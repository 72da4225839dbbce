"""The files that typein writes never replace its inputs, or a person's programs and transcripts."""

import os
import subprocess

from guarded import PATIENCE, GuardTest

HELLO = '10 PRINT "HI":LPRINT "PAPER"\n'
RUN_OPTIONS = ("--record", "--printer", "--wav", "--screenshot")


class OutputTest(GuardTest):
    def setUp(self):
        super().setUp()
        self.write("game.bas", HELLO)
        self.write("a.transcript", "typein transcript 1\nprogram: game.bas\n\nHI\n@printer PAPER\n")

    def contents(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def assert_refused(self, *arguments, saying):
        before = self.contents()
        self.assertIn(saying, self.typein(*arguments, status=2).stderr)
        self.assertEqual(self.contents(), before)


class Inputs(OutputTest):
    def test_no_output_may_be_an_input_by_any_path_or_link(self):
        self.write("code.bin", b"\xc9")
        self.write("errata", "20\n")
        os.link(self.folder / "game.bas", self.folder / "hard.txt")
        (self.folder / "soft.txt").symlink_to("errata")
        run = ("--dialect", "trs80", "game.bas", "--merge", "errata", "--load", "code.bin@32000")
        for option in RUN_OPTIONS:
            for output in ("./game.bas", "hard.txt", "soft.txt", self.folder / "code.bin"):
                with self.subTest(option=option, output=output):
                    self.assert_refused(*run, option, output, saying="also one of the files that are read")

    def test_nor_may_it_be_standard_input(self):
        keys = self.write("keys", "7\n")
        with keys.open("rb") as file:
            self.assertEqual(self.spawn("game.bas", "--printer", "keys", stdin=file).wait(PATIENCE), 2)
        self.assertEqual(keys.read_text(), "7\n")

    def test_nor_a_file_that_the_program_uses_as_it_runs(self):
        self.write("words.dat", "lamp\n")
        for statement in ('OPEN "I",1,"WORDS.DAT"', 'OPEN "R",1,"WORDS.DAT":GET 1', 'KILL "WORDS.DAT"'):
            arguments = self.listing("mbasic", f"10 ON ERROR GOTO 20:LPRINT 1:{statement}\n20 END")
            for option in RUN_OPTIONS[:3]:
                with self.subTest(statement=statement, option=option):
                    self.assert_refused(*arguments, option, "words.dat", saying=option)

    def test_nor_another_output(self):
        self.assert_refused("game.bas", "--printer", "out", "--wav", "./out", saying="cannot both write")
        self.typein("game.bas", "--printer", os.devnull, "--wav", os.devnull)

    def test_a_report_may_not_be_a_file_that_a_test_reads(self):
        self.write("words.dat", "lamp\n")
        self.write("beside.dat", "key\n")
        self.write("reader.bas", '10 OPEN "I",1,"BESIDE.DAT"\n')
        self.write("b.transcript", "typein transcript 1\nprogram: reader.bas\nfile: words.dat\n")
        for option in ("--junit", "--lcov"):
            for output in ("b.transcript", "reader.bas", "words.dat", "beside.dat"):
                with self.subTest(option=option, output=output):
                    self.assert_refused("test", "b.transcript", option, output, saying=f"{option} would replace")

    def test_a_conversion_may_not_replace_its_input_even_by_force(self):
        self.typein("convert", "game.bas", "game.tap")
        for arguments in (("game.bas", "game.bas"), ("game.tap", "game.bas", "game.tap"), ("game.tap", "--merge", "game.bas", "game.bas")):
            self.assert_refused("convert", "--force", *arguments, saying="also one of the files that are read")


class Work(OutputTest):
    def setUp(self):
        super().setUp()
        self.write("other.bas", "typed so badly that nothing parses\n")
        self.write("article.txt", "Caf\xe9 owners will like this.\n\n100 LET a=1: PRINT AT 0,0;a\n".encode("latin-1"))
        self.write("notepad.txt", HELLO.encode("utf-16"))
        self.write("labels.zxb", '@top:\nPRINT "HI"\n')
        self.write("quoted.txt", '> 10 PRINT "HI"\n')
        self.write("post.txt", '[code]10 PRINT "HI"[/code]\n')
        self.write("code.asm", " ret\n")
        self.write("code.lst", "40000 3E01 LD A,1\n40002 3C INC A\n40003 C9 RET\n")
        self.write("recording", "typein transcript 1\n")
        self.typein("convert", "game.bas", "game.tap")
        self.typein("convert", "game.bas", "--tokenised", "TOKENS")

    def test_a_program_is_not_replaced_by_an_output_of_another_kind(self):
        for name in ("other.bas", "article.txt", "notepad.txt", "labels.zxb", "quoted.txt", "post.txt", "code.asm", "code.lst", "game.tap", "TOKENS"):
            for command in (*RUN_OPTIONS, "test a.transcript --junit", "test a.transcript --lcov"):
                with self.subTest(name=name, command=command):
                    self.assert_refused(*command.split(), name, saying=f"{name}, which is a program")

    def test_a_transcript_is_replaced_only_by_a_recording(self):
        for command in ("--printer", "--wav", "--screenshot", "test a.transcript --junit", "convert game.bas --force --tokenised"):
            with self.subTest(command):
                self.assert_refused(*command.split(), "recording", saying="which is a transcript")
        self.typein("game.bas", "--record", "recording")
        self.typein("test", "recording")

    def test_any_other_file_is_replaced(self):
        paper = self.write("paper.txt", "10 green bottles\n 1  2  3\n")
        self.typein("game.bas", "--printer", "paper.txt")
        self.assertEqual(paper.read_text().strip(), "PAPER")

    def test_a_listing_on_paper_is_replaced_by_the_same_option_until_it_is_edited(self):
        for run in range(2):
            self.typein("--printer", "paper.bas", keys=f"10 PRINT {run}\nLLIST\n")
        self.assertEqual((self.folder / "paper.bas").read_text().strip(), "10 PRINT 1")
        self.assert_refused("--wav", "paper.bas", saying="which is a program")
        self.write("paper.bas", "10 PRINT 2\n")
        self.assert_refused("--printer", "paper.bas", saying="which is a program")

    def test_convert_replaces_a_text_listing_only_by_force(self):
        for arguments in (("other.bas",), ("article.txt",), ("--tokenised", "other.bas")):
            with self.subTest(arguments):
                self.assert_refused("convert", "game.bas", *arguments, saying="--force")
        self.typein("convert", "--force", "game.bas", "other.bas")
        self.assertEqual((self.folder / "other.bas").read_text(), HELLO)

    def test_it_replaces_a_saved_program_with_another_but_not_with_text(self):
        self.write("code.bin", b"\xc9")
        for run in range(2):
            for arguments in ("game.bas game.tap", "game.bas --tokenised saved.bas", "code.bin@32768 code.hex"):
                self.typein("convert", *arguments.split())
        self.assert_refused("convert", "game.bas", "saved.bas", saying="--force")
        for name in ("a.prg", "b.prg", "b.prg"):
            self.typein("convert", "game.bas", name)
        self.assert_refused("convert", "a.prg", "b.prg", saying="--force")


class FailedStart(OutputTest):
    def test_nothing_is_written_until_every_input_has_loaded(self):
        self.write("refused.bas", "10000 PRINT\n")
        outputs = ("--printer", "paper", "--wav", "sound", "--record", "a.transcript", "--screenshot", "new.txt")
        for name in ("paper", "sound"):
            self.write(name, "old")
        before = self.contents()
        for inputs, status in {"missing.bas": 2, "game.bas --merge missing": 2, "game.bas --load missing": 2, "refused.bas": 1}.items():
            with self.subTest(inputs):
                self.typein("--dialect", "sinclair", *inputs.split(), *outputs, status=status)
                self.assertEqual(self.contents(), before)

    def test_or_if_one_of_the_outputs_cannot_be(self):
        self.write("paper", "old")
        for option in ("--wav", "--record"):
            self.assert_refused("game.bas", "--printer", "paper", option, "missing/file", saying="cannot write missing/file")


class Streams(OutputTest):
    def test_an_output_that_leads_to_standard_output_is_added_to_it(self):
        log = self.write("log", "10 REM EARLIER\n")
        with log.open("ab") as file:
            process = self.spawn("game.bas", "--printer", "/dev/stdout", stdin=subprocess.DEVNULL, stdout=file)
        self.assertEqual(process.wait(PATIENCE), 0)
        self.assertCountEqual(log.read_text().splitlines(), ["10 REM EARLIER", "HI", "PAPER"])
