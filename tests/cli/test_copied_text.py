"""Listings that were copied from a PDF or an article, and files that are no text at all."""

import random

from harness import CommandTest

TOP = "10 PRINT 1\n20 PRINT 2\n30 PRINT 3\n"
PROSE = "This month we have a short program for you.\nType it in with care, and save it before you run it.\nThen enjoy it.\n\n"


class PageNumbers(CommandTest):
    def printed(self, text, *options):
        self.write("p.bas", text)
        return "".join(self.typein("p.bas", "--dialect", "mbasic", *options).stdout.split())

    def test_one_that_is_set_off_deletes_nothing(self):
        for foot in ("\n20\n", "20\n\n", "20\n\f", "\f20\n", "20\f\n", "20\f", "20\n\f\n", "\n   - 20 -\n", "Page 20\n\n", "\n20 YOUR COMPUTER, 1984\n\f"):
            for newline in ("\n", "\r\n"):
                with self.subTest(foot=foot, newline=newline):
                    self.assertEqual(self.printed((TOP + foot + "40 PRINT 4\n").replace("\n", newline)), "1234")
        for foot in ("\n20", "20\n\f"):
            self.assertEqual(self.printed(TOP + foot), "123")

    def test_any_other_deletes_its_line(self):
        self.assertEqual(self.printed(TOP + "20\n40 PRINT 4\n"), "134")
        self.assertEqual(self.printed(TOP + "20\n\n\n"), "13")

    def test_so_does_any_in_an_overlay(self):
        self.write("errata.bas", "10 PRINT 5\n\n20\n\n")
        self.assertEqual(self.printed(TOP, "--merge", "errata.bas"), "53")

    def test_a_line_may_be_wrapped_round_one(self):
        self.assertEqual(self.printed(TOP + "40 PRINT 4:\n\n20\n\fPRINT 5\n"), "12345")

    def test_a_wrapped_jump_keeps_its_target(self):
        self.assertEqual(self.printed("10 IF 1 THEN\n40\n\n30 PRINT 3\n40 PRINT 4\n"), "4")

    def test_a_number_that_ends_a_wrapped_line_is_kept(self):
        self.assertEqual(self.printed("10 READ A,B:PRINT A+B\n\n20 DATA 1,\n10\n\n30 PRINT 2*\n20\n\n40 END\n"), "1140")


class MistypedLines(CommandTest):
    def test_the_run_stops_there(self):
        for listing in (
            "10 S=0\n30 S=S+(2\n50 PRINT S\n",
            "10 S=0\n\n30 S=S+(2\n\n50 PRINT S\n",
            "10 S=0\n30 let s be more than that\n50 PRINT S\n",
            "10 S=0\n30 LTE S=S+2\n50 PRINT S\n",
            "10 S=(0\n30 S=S+2\n50 PRINT S\n",
            "10 S=0\n3O S=S+2\n50 PRINT S\n",
            f"10 S=0\n\n{PROSE}30 GOSB 100\n\n{PROSE}50 PRINT S\n",
            f"10 S=0\n\n{PROSE}30 S=S+(2\n\n{PROSE}50 PRINT S\n",
        ):
            with self.subTest(listing):
                self.write("p.txt", PROSE + listing + "\n" + PROSE)
                done = self.typein("p.txt", status=1)
                self.assertIn("kept what seems to be a mistyped line", done.stderr)
                self.assertNotRegex(done.stdout, r"(?m)^ \d $")

    def test_headings_and_superseded_versions_do_not(self):
        for article in (
            "20 Questions\n\n10 S=7\n30 PRINT S\n",
            "10 S=7\n30 PRINT S\n\n1984 ZX COMPUTING\n",
            f"10 S=7\n30 PRINT S\n\n{PROSE}1 year $24.00\n5 STARS = good\n",
            f"10 S=(7\n30 PRINT S\n\n{PROSE}10 S=7\n",
            f"10 S=7\n30 PRINT S\n\n{PROSE}40 CD0116 CALL $1601\n",
        ):
            with self.subTest(article):
                self.write("p.txt", PROSE + article + "\n" + PROSE)
                self.assertEqual(self.typein("p.txt").stdout, " 7 \n")


class Bytes(CommandTest):
    def test_controls_keep_their_codes_in_every_code_page(self):
        self.write("p.bas", b'10 PRINT ASC("\x7f")\r\n\x1a20 PRINT "STALE"\r\n')
        for encoding in ("cp437", "cp850", "cp866", "windows-1252"):
            with self.subTest(encoding):
                self.assertEqual(self.typein("p.bas", "--encoding", encoding).stdout, " 127 \n")

    def test_basic_without_line_numbers_is_named(self):
        self.write("p.bas", "CLS\nFOR i=1 TO 3\n  PRINT i\nNEXT i\nPRINT\nGOTO 100\n100 END\n")
        self.assertIn("BASIC without line numbers", self.typein("p.bas", status=2).stderr)

    def test_assembler_source_is_named(self):
        self.write("p.z80", "; Not a snapshot\n org 30000\n ld bc,42\n ret\n")
        self.assertIn("it is assembler source", self.typein("p.z80", status=2).stderr)

    def test_a_file_that_is_no_text_is_named_with_no_word_of_encodings(self):
        noise = random.Random(1).randbytes(2000).replace(b"\x1a", b"\1")
        for what, content in (
            ("a GIF image", b"GIF89a" + noise),
            ("a WAV recording", b"RIFF\0\0\0\0WAVEfmt " + noise),
            ("a RAR archive", b"Rar!\x1a\7\0" + noise),
            ("an xz archive", b"\xfd7zXZ\0" + noise),
            ("a Linux executable", b"\x7fELF" + noise),
            ("not text", b"\x81" + noise),
        ):
            with self.subTest(what):
                self.write("p.bas", content)
                message = self.typein("p.bas", status=2).stderr
                self.assertIn(f"p.bas is {what}", message)
                self.assertNotIn("encoding", message)
