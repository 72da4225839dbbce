"""Loading a listing however it comes, and the commands list, extract, convert and check."""

import os
import re
from functools import reduce
from pathlib import Path
from unittest import mock

from harness import ROOT, CommandTest, trimmed

FORMATS = ROOT / "tests/formats"
ERRATA = ROOT / "programs/panks/errata.bas"
PROSE = "This is the part of the post where the author explains what comes next, at some length."


def block(flag: int, data: bytes) -> bytes:
    body = bytes([flag]) + data
    return (len(body) + 1).to_bytes(2, "little") + body + bytes([reduce(int.__xor__, body)])


def tape(*lines: bytes) -> bytes:
    """A program called p, with lines 10, 20 and so on."""
    program = b"".join(
        (10 * n).to_bytes(2, "big") + (len(line) + 1).to_bytes(2, "little") + line + b"\r"
        for n, line in enumerate(lines, 1)
    )
    size = len(program).to_bytes(2, "little")
    return block(0, b"\0p         " + size + b"\0\x80" + size) + block(255, program)


def hidden(value: int) -> bytes:
    return b"\x0e\0\0" + value.to_bytes(2, "little") + b"\0"


class ListingTest(CommandTest):
    def listed(self, text: str, *options: str) -> str:
        return str(self.typein("list", self.write("p.bas", text), *options).stdout)

    def sinclair(self, text: str) -> str:
        return self.listed(text, "--dialect", "sinclair")


class Loading(ListingTest):
    def test_one_listing_saved_in_many_ways_gives_one_result(self) -> None:
        for path in sorted(FORMATS.glob("text/*/*.bas")):
            dialect = path.parent.name
            encoding = ["--encoding", "windows-1252"] if path.stem == "windows-1252" else []
            for options in (encoding, [*encoding, "--dialect", dialect]):
                with self.subTest(path=path, options=options):
                    shown = self.screen(path, *options) if dialect == "sinclair" else self.typein(path, *options).stdout
                    self.assert_recorded(shown, path.parent / "expected.out")

    def test_an_encoding_is_never_guessed(self) -> None:
        done = self.typein(FORMATS / "text/sinclair/windows-1252.bas", status=2)
        self.assertRegex(done.stderr, r"bas:4: .*--encoding windows-1252")

    def test_a_forums_markup_is_dropped_with_a_note(self) -> None:
        program = '10 PRINT "[code]"\n20 REM [/code]x\n'
        for text in (
            f"[code]\n{program}[/code]\n",
            f"[CODE=basic]{program.rstrip()}[/CODE]\n",
            f"```basic\n{program}```\n",
            "".join(f"> > {row}\n" for row in program.splitlines()),
        ):
            with self.subTest(text=text):
                done = self.typein("list", self.write("p.bas", text))
                self.assertEqual(done.stdout, program)
                self.assertIn("dropped a forum's markup", done.stderr)

    def test_what_lies_outside_the_markup_is_no_part_of_the_listing(self) -> None:
        program = "10 A=5\n20 PRINT A\n"
        for text in (
            f"```\n{program}```\nEnjoy\n",
            f"```{program.rstrip()}```",
            f"Mine\n[code]\n{program}[/code]\n\nCheers\nBob\n",
            f"Here it is: [code]{program.rstrip()}[/code] Tell me what you think.\n",
            f"[quote][code]{program.rstrip()}[/code][/quote]\nType [code]RUN[/code] to start\n",
            f"[code]{program}[/code]\n48K is plenty for this.\n",
            "[code]\n10 A=4\n20 PRINT A\n[/code]\nOops\n10 A=5\n",
            f"> 10 A=4\n> 30 STOP\n\nNo, like this:\n[code]{program.rstrip()}[/code]\n",
            "12 March 2020, Bob wrote:\n> 10 A=5\n> 20 PRINT A\n\nThanks\n",
            "> 10 A=5\n> 20 PRINT A\n> > 10 A=4\n",
            "> ```\n> 10 A=5\n> 20 PRINT A\n> ```\n> Enjoy\n",
        ):
            for command in ("list", "extract"):
                with self.subTest(text=text, command=command):
                    self.assertEqual(self.typein(command, self.write("p.bas", text)).stdout, program)

    def test_a_wrapped_line_keeps_what_only_looks_like_markup_or_a_number(self) -> None:
        for first, second in (
            ('10 PRINT "YOU MUST TYPE', '[CODE] AND PRESS RETURN"'),
            ('10 PRINT "YOU MUST TYPE', '[codeword]"'),
            ('10 PRINT "A', '```B"'),
            ("10 REM SET UP THE", "IO DATA AREA"),
        ):
            with self.subTest(second):
                self.assertEqual(self.listed(f"{first}\n{second}\n20 END\n"), f"{first} {second}\n20 END\n")
        self.assertEqual(self.listed("> 10 IF 2\n> >1 THEN END\n"), "10 IF 2 >1 THEN END\n")

    def test_a_quoted_old_version_does_not_replace_the_posts_own(self) -> None:
        done = self.typein("extract", self.write("p.txt", "10 PRINT 2\n\nYou wrote this before:\n\n> 10 PRINT 1\n"))
        self.assertEqual(done.stdout, "10 PRINT 2\n")

    def test_text_after_a_ctrl_z_gets_a_note_and_padding_does_not(self) -> None:
        for text in (b"20 PRINT\r\n", b"20 ?2\r\n", b"\xe5 20 PRINT\r\n"):
            self.assertIn("after the Ctrl-Z", self.typein(self.write("p.bas", b"10 END\r\n\x1a" + text)).stderr)
        for padding in ("\x1a\0\0", "STALE" * 23 + "TEXT"):
            self.assertEqual(self.typein(self.write("p.bas", "10 END\r\n\x1a" + padding)).stderr, "")

    def test_a_misread_line_number_is_neither_a_title_nor_part_of_a_remark(self) -> None:
        for text, row in (("l0 PRINT 1\n20 END\n", 1), ("l0 ?1\n20 END\n", 1), ("10 REM A\nl5 PRINT 1\n20 END\n", 2)):
            with self.subTest(text=text):
                self.assertIn(f"p.bas:{row}:1: ", self.typein("check", self.write("p.bas", text), status=1).stdout)

    def test_a_tokenised_file_that_stops_short_gets_a_note(self) -> None:
        whole = b"\xff\x01\x01\x0a\0\x91 \x12\0\x01\x01\x14\0\x91 \x13\0\0\0"
        self.assertEqual(self.typein(self.write("p.bas", whole)).stderr, "")
        for length in (9, 11, 15):
            with self.subTest(length=length):
                done = self.typein(self.write("p.bas", whole[:length]))
                self.assertTrue(done.stdout.startswith(" 1 \n"))
                self.assertIn("p.bas: note: the file stops before the end of its program", done.stderr)

    def test_a_clean_listing_gets_no_note(self) -> None:
        for dialect in ("mbasic", "sinclair"):
            self.assertEqual(self.typein(FORMATS / "text" / dialect / "clean.bas").stderr, "")

    def test_one_note_tells_of_every_change(self) -> None:
        self.write("p.bas", "3D MAZE\n\n10 A=1\n10 A=\n2\n20 PRINT “a”;A\n")
        done = self.typein("p.bas")
        self.assertEqual(done.stdout, "a 2 \n")
        self.assertEqual(
            done.stderr,
            "p.bas: note: replaced typeset quotes, dashes or spaces (line 6); "
            "skipped the text above the program (line 1); "
            "joined to the line above (line 5); replaced by a later line of the same number (line 3)\n",
        )

    def test_strings_and_remarks_of_a_clean_listing_are_left_alone(self) -> None:
        text = '10 PRINT "“it’s”\u00a0\\a{41}":REM “x”\\\n20 DATA “y”\n30 A=7\\2\n'
        self.assertEqual(self.listed(text), text)

    def test_a_quotation_in_the_title_does_not_change_the_strings(self) -> None:
        self.assertEqual(self.listed('“TITLE”\n10 PRINT "it’s"\n\u00a0\n20 END\n'), '10 PRINT "it’s"\n20 END\n')

    def test_colours_copied_from_a_terminal_are_dropped(self) -> None:
        self.assertEqual(self.listed("\x1b[1;32m10 END\x1b[0m\n"), "10 END\n")

    def test_nul_characters_are_dropped_with_a_note(self) -> None:
        self.write("p.bas", '10 PRINT "a\0b"\r\n\0\0' + "20 PRINT 1\0+2\r\n\0\0")
        for dialect in ("mbasic", "sinclair"):
            done = self.typein("list", "p.bas", "--dialect", dialect)
            self.assertEqual(done.stdout, '10 PRINT "ab"\n20 PRINT 1+2\n')
            self.assertIn("dropped NUL characters (lines 1-2)", done.stderr)

    def test_a_wrapped_row_may_start_with_a_number(self) -> None:
        self.assertEqual(
            self.listed("10 FOR I=\n1 TO 2:GOSUB\n100\n20 DATA 1,\n2,3\n100 END\n"),
            "10 FOR I= 1 TO 2:GOSUB 100\n20 DATA 1, 2,3\n100 END\n",
        )

    def test_a_remark_does_not_swallow_a_mistyped_line(self) -> None:
        self.write("p.bas", "10 REM\n20 PRNT 1\n30 A=\n1\n")
        self.assertIn("Syntax error in 20", self.typein("p.bas", status=1).stdout)

    def test_rows_cut_at_the_edge_of_the_screen_are_joined_exactly(self) -> None:
        line = '10 PRINT "a string that is longer than one row of the screen": BORDER 1: PAPER 7: PRINT AT 1,2;12345'
        rows = [line[at : at + 32].rstrip() for at in range(0, len(line), 32)]
        self.assertEqual(self.sinclair("\n".join(rows)), line + "\n")

    def test_the_panks_listing_plays_however_it_is_saved(self) -> None:
        text = self.shared("listings/panks/shell.bas").read_text()
        lower = re.sub(r'"[^"\n]*"?|[A-Z]', lambda m: m[0] if m[0][0] == '"' else m[0].lower(), text)
        curly = re.sub(r'"([^"\n]*)("?)', lambda m: "“" + m[1] + ("”" if m[2] else ""), text)
        lines = re.split(r"\n+(?=\d)", text.strip())
        ways = {
            "padding": text.replace("\n", "\r\n") + "\x1a" * 40,
            "cr": text.replace("\n", "\r"),
            "indented": "\n\n".join(f"\t{row}" for row in text.split("\n")),
            "lower": lower,
            "order": '100 PRINT "replaced"\n' + "\n".join(reversed(lines)),
            "title": "#!/usr/bin/env typein\nADVENTURE\nfrom a forum\n\n" + text,
            "utf16": text.encode("utf-16"),
            "web": re.sub(r"(?m)^(\d+) ", "\\1\u00a0", curly),
            "wrapped": text.replace(" THEN ", " \nTHEN ").replace(":GOTO", ":\nGOTO"),
        }
        for way, content in ways.items():
            with self.subTest(way):
                self.assert_walkthrough(self.write("p.bas", content))

    def test_the_panks_article_plays_as_it_was_saved(self) -> None:
        self.assert_walkthrough(self.shared("listings/panks/article.txt"))

    def assert_walkthrough(self, path: Path) -> None:
        done = self.typein(path, "--merge", ERRATA, keys=self.shared("listings/panks/walkthrough.in"), status=3)
        self.assert_recorded(done.stdout, self.shared("listings/panks/walkthrough.mbasic.out"))


class SinclairText(ListingTest):
    def test_an_assigned_word_is_a_variable_where_the_keyword_would_not_parse(self) -> None:
        self.assertEqual(
            self.sinclair('10 let ink=2: let len=len "ab"+ink\n20 ink ink: print ink ink;len+len\n30 LET VAL1=1\n'),
            '10 LET ink=2: LET len=LEN "ab"+ink\n20 INK ink: PRINT INK ink;len+len\n30 LET val1=1\n',
        )

    def test_zmakebas_labels_number_the_lines(self) -> None:
        text = "# a comment\ngoto @end\n@again:\nprint \\\n  bin 0x1F\n@end: randomise: goto @again\n"
        self.assertEqual(self.listed(text), "10 GO TO 14\n12 PRINT 31\n14 RANDOMIZE : GO TO 12\n")

    def test_the_escapes_of_basin_and_bas2tap_give_the_same_codes(self) -> None:
        codes = '10 PRINT "\\{16}\\{2}\\{20}\\{1}\\a█©"\n'
        self.assertEqual(self.sinclair('10 PRINT "\\{i2vi}\\#144\\::\\*"'), codes)
        self.assertEqual(self.sinclair('10 PRINT "{INK 2}{INVERSE 1}{A}{+8}{(C)}"'), codes)

    def test_ordinary_braces_are_kept(self) -> None:
        self.assertEqual(self.screen(self.write("p.bas", '10 PRINT AT 0,0;"{A}{set}"')).split()[0], "{A}{set}")

    def test_a_character_that_the_spectrum_lacks_gets_a_note(self) -> None:
        self.write("p.bas", '10 PRINT AT 0,0;"£█"\n20 PRINT "é"')
        self.assertIn("the Spectrum lacks (line 2)", self.typein("p.bas").stderr)

    def test_basin_names_the_first_line_to_run(self) -> None:
        self.write("p.bas", "Auto 20\n10 PRINT 1\n20 PRINT 2\n")
        self.assertEqual(self.screen("p.bas").split()[0], "2")


class Articles(ListingTest):
    def test_the_last_version_that_parses_counts(self) -> None:
        self.write("a.txt", f"{PROSE}\n\n 20 A=1\n 10 REM\n{PROSE}\n\n{PROSE}\n20 A=2:PRINT A\n\n20 A=)\n10 is my favourite line\n")
        done = self.typein("extract", "a.txt")
        self.assertEqual(done.stdout, "10 REM\n20 A=2:PRINT A\n")
        self.assertIn("left out what does not parse (line 10)", done.stderr)

    def test_an_assembler_listing_is_found_without_its_line_breaks(self) -> None:
        self.write("a.txt", f"{PROSE} 40000 012A00 GO LD BC,42 40003 FE10 CP 16 ; why not 40005 C8 RET Z 40006 C9 RET and so on")
        rows = [row.split() for row in self.typein("extract", "a.txt").stdout.splitlines()]
        self.assertEqual([row[0] for row in rows], ["40000", "40003", "40005", "40006"])
        self.assertEqual(rows[3], ["40006", "C9", "RET"])
        self.assertEqual(self.screen(self.write("p.bas", "10 PRINT USR 40000"), "--load", "a.txt").split()[0], "42")

    def test_a_misprint_in_the_hex_is_not_passed_over(self) -> None:
        self.write("a.txt", "40000 00 NOP 40001 00 NOP 40002 3EO1 LD A,1 40004 C9 RET")
        self.assertIn("`3EO1` is not pairs", self.typein("convert", "a.txt", "a.hex", status=2).stderr)

    def test_a_misprinted_address_does_not_lose_its_row(self) -> None:
        self.write("a.txt", "40000 00 NOP 40001 00 NOP 40002 00 NOP 40O03 C9 RET")
        self.assertIn("`40O03` is not a decimal", self.typein("convert", "a.txt", "a.hex", status=2).stderr)
        self.assertIn("try `40003`", self.typein("check", "a.txt", status=1).stdout)

    def test_a_row_that_cannot_be_read_is_told_of(self) -> None:
        self.write("a.txt", "40000 00 NOP 40001 00 NOP 40002 00 NOP 4##03 3E01 LD A,1 40005 C9 RET")
        self.assertIn("no row for address 40003", self.typein("convert", "a.txt", "a.hex").stderr)
        self.assertIn("lead to 40003", self.typein("check", "a.txt", status=1).stdout)

    def test_an_article_may_come_through_a_pipe(self) -> None:
        article = f"{PROSE}\n10 GO TO 20\n\nNow: 40000 00 NOP 40001 00 NOP 40002 C9 RET"
        self.assertIn("10 GO TO 20", self.typein("extract", "/dev/stdin", keys=article).stdout)
        self.assertIn("no line 20", self.typein("check", "/dev/stdin", keys=article, status=1).stdout)
        self.typein("convert", "/dev/stdin", "p.tap", keys=article)
        self.assertEqual(self.typein("list", "p.tap").stdout, "10 GO TO 20\n")

    def test_a_short_post_runs_as_it_is(self) -> None:
        self.write("a.txt", 'Hi all\n\n10 PRINT "A"\n\nSorry, line 10 should be:\n\n10 PRINT "B"\n\nThanks!\n')
        self.assertEqual(self.typein("a.txt").stdout, "B\n")

    def test_prose_alone_is_an_error(self) -> None:
        self.assertIn("no listing", self.typein("extract", self.write("a.txt", PROSE), status=2).stderr)

    def test_the_panks_article_gives_the_published_lines(self) -> None:
        lines = re.split(r"\n+(?=\d)", self.shared("listings/panks/shell.bas").read_text().strip())
        published = sorted((line.replace("\n", " ") for line in lines), key=lambda line: int(line.split()[0]))
        self.assertEqual(self.typein("extract", self.shared("listings/panks/article.txt")).stdout.splitlines(), published)

    def test_the_venturespeak_article_gives_the_published_code(self) -> None:
        folder = self.shared("listings/venturespeak")
        self.typein("convert", folder / "article.txt", "article.hex")
        self.typein("convert", folder / "keyboard.lst", folder / "parser.lst", "listings.hex")
        self.assertEqual((self.folder / "article.hex").read_text(), (self.folder / "listings.hex").read_text())


class Conversion(ListingTest):
    def test_every_kind_of_mbasic_file_lists_as_the_original_did(self) -> None:
        for path in sorted(FORMATS.glob("mbasic/*.bas")):
            with self.subTest(path.name):
                self.assert_recorded(self.typein("list", path).stdout, path.with_name(path.name.split("-")[0] + ".lst"))

    def test_a_listing_is_tokenised_to_a_file_that_runs(self) -> None:
        self.typein("convert", FORMATS / "mbasic/continued.lst", "p.bas", "--tokenised")
        self.assertEqual((self.folder / "p.bas").read_bytes()[0], 0xFF)
        self.assert_recorded(self.typein("p.bas").stdout, FORMATS / "mbasic/continued.out")

    def test_a_tokenised_file_loads_back_under_any_name(self) -> None:
        self.write("p.bas", "10 PRINT 1")
        for dialect in ("cbm", "sinclair"):
            self.typein("convert", "p.bas", f"{dialect}.bas", "--tokenised", "--dialect", dialect)
            self.assertIn(f"{dialect}.bas: {dialect},", self.typein("identify", f"{dialect}.bas").stdout)

    def test_a_tzx_is_written_as_one(self) -> None:
        self.typein("convert", self.write("in.tap", tape(b"\xfb")), "p.tzx")
        self.assertTrue((self.folder / "p.tzx").read_bytes().startswith(b"ZXTape!\x1a"))
        self.typein("convert", "p.tzx", "out.tap")
        self.assertEqual((self.folder / "out.tap").read_bytes(), tape(b"\xfb"))

    def test_a_file_of_an_earlier_release_becomes_text_that_means_the_same(self) -> None:
        lines = {
            b"\x8bA\xcf\x8e:\xa2B\xf0C:\xa2B\xf0\x12:\xa2\x81": "IF A THEN RETURN ELSE B=C ELSE B=1ELSE END",
            b"\x8f a\n\nb and some more words": "REM a\n\r\n\rb and some more words",
            b"A\xf0\xff\xaa(B$)": "A=[AA](B$)",
        }
        saved = b"".join(b"\1\1" + bytes([n, 0]) + line + b"\0" for n, line in enumerate(lines, 1))
        self.typein("convert", self.write("old.bas", b"\xff" + saved + b"\0\0"), "text.bas")
        self.typein("convert", "text.bas", "again.bas", "--dialect", "mbasic")
        for name in ("text.bas", "again.bas"):
            text = (self.folder / name).read_bytes().decode()
            self.assertEqual(text, "".join(f"{n} {line}\n" for n, line in enumerate(lines.values(), 1)))

    def test_any_program_on_a_tape_can_be_listed(self) -> None:
        self.write("two.tap", tape(b"\xe2") + block(255, b"code") + tape(b"\xfb"))
        self.assertIn('--program N takes the others: 2 "p"', self.typein("list", "two.tap").stderr)
        self.assertEqual(self.typein("list", "two.tap", "--program", "2").stdout, "10 CLS\n")
        self.assertIn("has no program 3", self.typein("list", "two.tap", "--program", "3", status=2).stderr)

    def test_a_tape_lists_as_text_that_gives_the_same_tape(self) -> None:
        lines = {
            b"\xf51" + hidden(42): "PRINT 1\\{=42}",
            b"\xf51" + hidden(1) + b" +a": "PRINT 1\\{=1} +a",
            b'\xf5"\x10\x02\xcb{A}"': 'PRINT "\\{16}\\{2}\\{203}\\{123}A}"',
            b"\xf5 a :\x11\x06\xfb": "PRINT \\{32}a :\\{17}\\{6} CLS",
            b"\xf1INK=a<b": "LET \\{73}NK=a<b",
            b"\xea\xf5\r\x0e\\ ": "REM \\{245}\\{13}\\{14}\\\\\\{32}",
            b"\xf5)7" + hidden(7): "\\{!} PRINT )7\\{=7}",
        }
        original = tape(*lines)
        done = self.typein("list", self.write("in.tap", original))
        self.assertEqual(done.stdout.splitlines(), [f"{10 * n} {text}" for n, text in enumerate(lines.values(), 1)])
        self.assertEqual(done.stderr, "")
        self.typein("convert", self.write("p.bas", done.stdout), "out.tap")
        self.assertEqual((self.folder / "out.tap").read_bytes(), original)

    def test_a_program_and_its_assembled_code_make_a_tape(self) -> None:
        self.write("p.bas", '10 STOP\n20 CLEAR 39999: LOAD "" CODE: CLS: PRINT USR 40000')
        self.write("a b;c.asm", " org 40000\nstart ld bc,42\n ret\n")
        self.typein("convert", "p.bas", "a b;c.asm", "game.tap", "--start", "20")
        self.assertEqual(self.screen("game.tap").split()[0], "42")
        self.write("q.bas", "10 PRINT USR 40000")
        for code in ("game.tap", "a b;c.asm"):
            self.assertEqual(self.screen("q.bas", "--load", code).split()[0], "42")
        self.typein("convert", "game.tap", "game.hex")
        self.assertEqual((self.folder / "game.hex").read_text().split(), [":049C4000012A00C92C", ":00000001FF"])

    def test_the_assemblers_complaints_and_its_absence_are_reported(self) -> None:
        self.write("a.asm", " ld a,(\n")
        self.assertIn("pasmo says", self.typein("--load", "a.asm", status=2).stderr)
        with mock.patch.dict(os.environ, PATH=str(self.folder)):
            self.assertIn("apt install pasmo", self.typein("--load", "a.asm", status=2).stderr)

    def test_a_failure_leaves_the_old_output(self) -> None:
        old = self.write("p.tap", "old")
        self.typein("convert", self.write("p.bas", "10 PRNT 1"), "p.tap", status=2)
        self.assertEqual(old.read_text(), "old")


class Checking(ListingTest):
    def test_a_finding_names_its_file_line_and_column(self) -> None:
        self.write("p.bas", "TITLE\n10 PRINT 1\n20 GOTO 30\n")
        self.assertRegex(trimmed(self.typein("check", "p.bas", status=1).stdout), r"^p.bas:3:9: .*\n  20 GOTO 30\n")
        self.assertEqual(self.typein("check", "p.bas", "--merge", self.write("fix.bas", "30 END")).stdout, "")

    def test_an_article_has_its_program_and_its_code_checked(self) -> None:
        self.write("a.txt", f"{PROSE}\n10 PRNT 1\n20 PRINT 2\n\nNow: 40000 00 NOP 40001 3E01 LD A,2 40003 C9 RET")
        found = self.typein("check", "a.txt", status=1).stdout
        self.assertRegex(found, r"a.txt:2:\d+: .*\n  10 PRNT 1")
        self.assertRegex(found, r"a.txt:5:\d+: .*\n  40001 3E01")

    def test_each_listing_in_an_article_may_start_where_it_likes(self) -> None:
        self.write("a.txt", "100 00 NOP 101 00 NOP 102 C9 RET and then 200 00 NOP 201 00 NOP 202 C9 RET")
        self.assertEqual(self.typein("check", "a.txt").stdout, "")
