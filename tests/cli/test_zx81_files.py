"""The ZX81's files and notations, the choice of its dialect, and the tools on its programs."""

import random
import zipfile

from harness import ROOT, CommandTest

FORMATS = ROOT / "tests/formats/zx81"
DECLARATION = "#!/usr/bin/env -S typein --dialect zx81\n"
ORIGIN, PROGRAM = 16393, 16509
REM, NEWLINE = b"\xea", b"\x76"
ROUTINE = bytes([0x01, 0xD2, 0x04, 0xC9])  # LD BC,1234 and RET.


def line(number, codes):
    return number.to_bytes(2, "big") + (len(codes) + 1).to_bytes(2, "little") + codes + NEWLINE


def p_file(program, screen=b"", start=None):
    display = PROGRAM + len(program)
    variables = display + 25 + len(screen)
    system = bytearray((FORMATS / "rem-code.p").read_bytes()[: PROGRAM - ORIGIN])
    pointers = {16396: display, 16398: display + 1, 16400: variables, 16425: start or display}
    for address, value in (pointers | dict.fromkeys((16404, 16410, 16412), variables + 1)).items():
        system[address - ORIGIN : address - ORIGIN + 2] = value.to_bytes(2, "little")
    return bytes(system) + program + NEWLINE + screen + NEWLINE * 24 + b"\x80"


def program_in(image):
    return image[PROGRAM - ORIGIN : int.from_bytes(image[3:5], "little") - ORIGIN]


class Zx81Test(CommandTest):
    def converted(self, *arguments):
        self.typein("convert", *arguments, "--force")
        return (self.folder / arguments[-1]).read_bytes()

    def stored(self, text):
        return program_in(self.converted("--dialect", "zx81", self.write("text.bas", text), "text.p"))

    def shown(self, *arguments, **options):
        return self.typein(*arguments, **options).stdout.split()

    def refusal(self, *arguments):
        return self.typein(*arguments, status=2).stderr


class SavedByTheOriginal(Zx81Test):
    def test_each_runs_as_recorded_in_every_format(self):
        self.assertGreaterEqual(len(list(FORMATS.glob("*.p"))), 3)
        for path in FORMATS.glob("*.p"):
            self.assert_recorded(self.screen(path), path.with_suffix(".out"))
            for name in ("copy.81", "copy.p81", "copy.tzx"):
                with self.subTest(path.name, copy=name):
                    self.converted(path, name)
                    self.assert_recorded(self.screen(name), path.with_suffix(".out"))
                    self.assertEqual(self.converted(name, "back.p")[PROGRAM - ORIGIN :], path.read_bytes()[PROGRAM - ORIGIN :])

    def test_each_lists_as_text_of_the_same_program(self):
        for path in FORMATS.glob("*.p"):
            with self.subTest(path.name):
                self.assertEqual(self.stored(self.typein("list", path).stdout), program_in(path.read_bytes()))

    def test_one_is_known_by_its_content(self):
        self.write("game", (FORMATS / "rem-code.p").read_bytes())
        self.assertEqual(self.typein("identify", "game").stdout, "game: zx81, p; it was saved by ZX81 BASIC\n")


class Tapes(Zx81Test):
    def setUp(self):
        super().setUp()
        self.write("a.bas", '10 PRINT "A"\n20 PRINT "B"\n30 SLOW\n')
        self.write("b.bas", '10 PRINT "C"\n20 SLOW\n')

    def test_start_and_program(self):
        for name in ("two.p81", "two.tzx"):
            self.converted("--start", "20", "a.bas", "b.bas", name)
            self.assertEqual(self.shown(name), ["B", "0/30"])
            self.assertEqual(self.shown(name, "--program", "2"), ["C", "0/20"])
            self.assertIn("has no program 3", self.refusal(name, "--program", "3"))

    def test_a_start_after_the_last_line_is_refused(self):
        self.assertIn("cannot start itself at line 99", self.refusal("convert", "a.bas", "a.p", "--start", "99"))

    def test_load_takes_the_next_part_even_if_it_has_the_same_name(self):
        self.write("part.bas", '10 PRINT "ONE"\n20 LOAD ""\n30 SLOW\n')
        first = self.converted("part.bas", "first.p81")
        self.write("part.bas", 'Auto 10\n10 PRINT "TWO"\n20 SLOW\n')
        self.write("game.p81", first + self.converted("part.bas", "second.p81"))
        self.assertEqual(self.shown("game.p81", "--timeout", "60"), ["ONE", "TWO", "0/20"])

    def test_load_finds_a_program_in_the_archive(self):
        with zipfile.ZipFile(self.folder / "game.zip", "w") as archive:
            archive.writestr("MENU.P", self.converted(self.write("menu.bas", '10 LOAD "B"\n'), "menu.p"))
            archive.writestr("B.P", self.converted("--start", "10", "b.bas", "other.p"))
        self.assertEqual(self.shown("game.zip"), ["C", "0/20"])

    def test_cut_files_are_refused(self):
        for name in ("a.p", "a.p81", "a.tzx"):
            whole = self.converted("a.bas", name)
            for length in (20, 150, len(whole) - 1):
                with self.subTest(name, length=length):
                    self.assertIn(name, self.refusal(self.write(name, whole[:length]).name))

    def test_a_damaged_block_does_not_spoil_the_others(self):
        tape = bytearray(self.converted("a.bas", "b.bas", "two.tzx"))
        second = len(tape) - len(self.converted("b.bas", "b.p"))
        tape[second + 3 : second + 5] = bytes(2)
        self.write("two.tzx", bytes(tape))
        self.assertEqual(self.shown("two.tzx"), ["A", "B", "0/30"])
        self.assertIn("system variables", self.refusal("two.tzx", "--program", "2"))

    def test_more_than_padding_after_the_program_gets_a_note(self):
        image = self.converted("a.bas", "a.p")
        self.assertEqual(self.typein(self.write("a.p", image + b"\x76" + bytes(999))).stderr.count("left out"), 1)
        self.assertEqual(self.typein(self.write("a.p", image + bytes(999))).stderr, "")
        self.assertEqual(self.typein(self.write("a.p", image + b"\x76")).stderr, "")
        self.assertIn(f"left out the {len(image)} bytes", self.typein(self.write("a.p", image * 2)).stderr)


class SaveAndLoad(Zx81Test):
    def test_the_prompt_saves_and_loads_both_kinds(self):
        for name, file in (("X", "x.p"), ("Y.P", "y.p"), ("Z.BAS", "z.bas")):
            self.typein("--dialect", "zx81", keys=f'10 PRINT CODE "A"\nSAVE "{name}"\n')
            self.assertEqual(self.shown(file), ["38", "0/10"])
            self.assertEqual(self.shown("--dialect", "zx81", keys=f'LOAD "{name}"\nRUN\n')[-2:], ["38", "0/10"])
        self.assertEqual((self.folder / "z.bas").read_text(), DECLARATION + '10 PRINT CODE "A"\n')

    def test_a_program_that_saves_itself_goes_on_with_its_variables(self):
        self.typein(self.write("g.bas", '10 LET A=7\n20 SAVE "G"\n30 PRINT A*6\n40 SLOW\n'))
        self.assertEqual(self.shown("g.p"), ["42", "0/40"])

    def test_text_that_would_lose_a_line_is_not_saved(self):
        self.write("g.p", p_file(line(0, REM) * 2))
        self.assertIn("more than lines in order", self.typein("--dialect", "zx81", keys='LOAD "G"\nSAVE "G.BAS"\n').stderr)
        self.assertFalse((self.folder / "g.bas").exists())


class Code(Zx81Test):
    def setUp(self):
        super().setUp()
        self.write("code.bin", ROUTINE)

    def test_it_goes_into_the_first_remark_which_is_made_if_need_be(self):
        for first in ("", "1 REM\n", "1 REM XXXXXXXXXX\n", "1 SLOW\n"):
            for address in (16514, 16516):
                self.write("g.bas", f"{first}10 PRINT USR {address}\n")
                with self.subTest(first=first, address=address):
                    self.assertEqual(self.shown("g.bas", "--load", f"code.bin@{address}"), ["1234", "0/10"])

    def test_each_format_holds_it(self):
        self.write("g.bas", "10 PRINT USR 16514\n")
        for name in ("g.p", "g.p81", "g.tzx"):
            self.converted("g.bas", "code.bin@16514", name)
            self.assertEqual(self.typein("list", name).stdout, "1 REM \\01\\D2\\04\\C9\n10 PRINT USR 16514\n")

    def test_a_file_cannot_hold_code_above_the_variables(self):
        self.write("g.bas", "10 PRINT USR 30000\n20 SLOW\n")
        self.assertEqual(self.shown("g.bas", "--load", "code.bin@30000"), ["1234", "0/20"])
        self.assertIn("cannot hold the code at 30000", self.refusal("convert", "g.bas", "code.bin@30000", "g.p"))


class Notations(Zx81Test):
    def test_each_converters_text_gives_the_same_codes(self):
        wanted = line(1, REM + bytes([166, 157, 12, 1, 128, 8, 9, 138, 201]))
        for text in (r"%A%1#\' \::\##\,,\!!\C9", r"a\1\\\' \::\!:\!.\|'\{201}", r"[A][1]£▘█▒\,,[~~]\{0xC9}"):
            with self.subTest(text):
                self.assertEqual(self.stored(f"1 REM {text}\n"), wanted)

    def test_zmakebas_stores_no_blank_outside_a_string(self):
        self.assertEqual(self.stored('# zmakebas\n10 print " a"; X + Y\n'), self.stored('10 PRINT " %A";X+Y\n'))

    def test_a_run_ignores_a_comment_after_a_statement(self):
        lines = ('LET A=CODE "£"£ X', "FOR I=A TO A£ X", "PRINT A£ X", "NEXT I£ X", "PRINT A;£ X")
        text = "".join(f"{number} \\{{!}} {line}\n" for number, line in enumerate(lines, 1))
        done = self.typein("--dialect", "zx81", self.write("g.bas", text), status=1)
        self.assertEqual(done.stdout.split(), ["12", "12", "C/5"])

    def test_a_start_line_on_the_first_row(self):
        for header in ("Auto 20", "#!basic-start=20"):
            self.assertEqual(self.shown(self.write("g.bas", f"{header}\n10 PRINT 1\n20 PRINT 2\n30 SLOW\n")), ["2", "0/30"])

    def test_code_that_is_spelled_as_keywords_is_read_as_list_shows_it(self):
        program = self.write("g.bas", "1 REM Y%P GOSUB ▘CINKEY$TAN\n2 PRINT USR 16517\n")
        self.assertIn(r"1 REM \3E\B5\ED\01\28\41\C9", self.typein("list", program).stdout)
        done = self.typein(program)
        self.assertIn("read the keywords in the first remark", done.stderr)
        self.assertIn("16680", done.stdout)

    def test_spelled_code_that_is_ambiguous_gets_a_note(self):
        for lines in ("1 REM Y?NOT TAN", "1 REM Y<>TAN", "1 REM SULTAN\n3 POKE 16514,201"):
            self.assertIn(r"\C9 for TAN", self.typein("list", self.write("g.bas", lines + "\n2 RAND USR 16514\n")).stderr)
        self.assertEqual(self.typein("list", self.write("g.bas", "1 REM TANKS\n2 RAND USR 16514\n")).stderr, "")


class Listing(Zx81Test):
    def assert_comes_back(self, program):
        """With no option and no note."""
        listed = self.typein("list", self.write("a.p", p_file(program)))
        self.assertEqual(listed.stderr, "")
        self.assertIn(": zx81, text", self.typein("identify", self.write("a.bas", listed.stdout)).stdout)
        self.assertEqual(program_in(self.converted("a.bas", "b.p")), program, listed.stdout)

    def test_any_bytes_in_remarks_strings_and_lines(self):
        for seed in range(25):
            chance = random.Random(seed)
            codes = chance.choice([range(256), range(64), [0, 0, 11, 38, 46, 57, 126, 192, 201, 222, 234]])
            shapes = (REM + b"%s", b"\xf5\x0b%s\x0b", b"%s")
            numbers = sorted(chance.sample(range(10000), 8)) if seed % 3 else chance.choices((0, 5, 9999, 12000), k=8)
            lines = (line(n, chance.choice(shapes) % bytes(chance.choices(codes, k=chance.randrange(20)))) for n in numbers)
            with self.subTest(seed=seed):
                self.assert_comes_back(b"".join(lines) + chance.randbytes(chance.choice((0, 0, 30))))

    def test_programs_that_could_not_have_been_typed(self):
        cls = b"\xfb"
        for what, program in {
            "two lines 0": line(0, REM + ROUTINE) * 2 + line(10, cls),
            "a first line with a high number": line(16000, REM) + line(10, cls) + line(20, cls),
            "an empty line": line(10, b"") + line(20, cls),
            "code with no line round it": line(1, cls) + ROUTINE * 9,
            "a length beyond the end": line(1, cls) + b"\0\2\xff\x3f" + REM + NEWLINE,
        }.items():
            with self.subTest(what):
                self.assert_comes_back(program)

    def test_only_a_text_with_no_sign_names_its_dialect(self):
        for text, heading in (("10 PRINT 1\n", DECLARATION), ("10 SCROLL\n", ""), ("Auto 20\n10 CLS\n20 SCROLL\n", "")):
            self.stored(text)
            self.assertEqual(self.typein("list", "text.p").stdout, heading + text)

    def test_a_screen_that_the_program_starts_on_is_said_to_be_left_out(self):
        program = line(10, b"\xe7")
        self.assertIn("its screen", self.typein("list", self.write("a.p", p_file(program, b"\x26", PROGRAM))).stderr)
        self.assertEqual(self.typein("list", self.write("a.p", p_file(program, b"\x26"))).stderr, "")


class Choice(Zx81Test):
    def chosen(self, text, name="p.bas"):
        return self.typein("identify", self.write(name, text).name).stdout.split()[1].rstrip(",")

    def test_its_signs(self):
        for statement in (
            "SCROLL", "UNPLOT 1,1", "FAST", "RAND", "PRINT 2**3", "POKE 16418,0", "LET A=USR 16514",
            "PRINT AT 0,0;PEEK 16396", 'PRINT AT 0,0;"%G%O"', r'PRINT AT 0,0;"\##\!!"',
        ):
            with self.subTest(statement):
                self.assertEqual(self.chosen(f'10 PRINT AT 1,1;"A"\n20 {statement}\n'), "zx81")
        self.assertEqual(self.chosen('10 PRINT AT 1,1;"A"\n', "p.b81"), "zx81")

    def test_machine_code_with_no_basic(self):
        remark = r"1 REM \{0x01}\{0x40}\{0x65}\{0xC9}" + "\n"
        self.assertEqual(self.chosen(remark), "zx81")
        self.assertEqual(self.chosen(remark + "2 PRINT AT 0,0;USR 23760\n"), "sinclair")

    def test_continued_rows_labels_and_quote_images(self):
        self.assertEqual(self.chosen('10 PRINT AT 0,0;"A\\"S:"\n20 LET A=USR 16514\n'), "zx81")
        self.assertEqual(self.chosen('10 print "A";\\\n  TAB 0;"B"\n20 let A=usr 16514\n'), "zx81")
        self.assertEqual(self.chosen('@top:\nscroll\n@next: print at 21,0;"A"\ngoto @top\n'), "zx81")

    def test_a_spectrums_listing_stays_the_spectrums(self):
        for statement in (
            "LET fast=1", "RANDOMIZE", "RANDOMIZE USR 16514", "POKE 16418,0: CLS", "POKE 16418,0\n30 GO TO 10",
            "POKE 16418,0\n30 POKE 23692,255", "POKE 16418,0\n30 INK 2", 'PRINT "**"', "REM SCROLL", 'PRINT "[Y] [N]"',
        ):
            with self.subTest(statement):
                self.assertEqual(self.chosen(f'10 PRINT AT 1,1;"A"\n20 {statement}\n'), "sinclair")
        self.assertEqual(self.chosen("Auto 10\n10 POKE 16418,0\n"), "sinclair")


class Tools(Zx81Test):
    def test_check_speaks_its_words(self):
        self.write("p.bas", "10 SCROLL\n20 IF 1 THEN 10\n30 RAND USR 1234\n")
        findings = self.typein("check", "--dialect", "zx81", "p.bas", status=1).stdout
        self.assertIn("`GOTO` may be missing before `10`", findings)
        self.assertIn("ROM address 1234 (04D2h) is not served", findings)

    def test_renumber_keeps_code_in_the_first_remark(self):
        self.stored("1 REM \\01\\D2\\04\\C9\n2 GOTO 3\n3 PRINT USR 16514\n")
        wanted = "10 REM \\01\\D2\\04\\C9\n20 GOTO 30\n30 PRINT USR 16514\n"
        self.assertEqual(self.typein("renumber", "text.p").stdout, wanted)

    def test_renumber_does_not_move_code(self):
        self.write("p.bas", "1 GOTO 3\n2 REM \\01\\D2\\04\\C9\n3 PRINT USR 16527\n")
        self.assertIn("address 16527 is in the program", self.typein("renumber", "p.bas", status=1).stderr)

    def test_renumber_refuses_what_is_more_than_lines_in_order(self):
        for program in (line(0, REM) * 2 + line(10, REM), line(10, REM) + ROUTINE * 9):
            self.write("g.p", p_file(program))
            self.assertIn("cannot renumber", self.typein("renumber", "g.p", status=1).stderr)
            self.assertIn("cannot renumber", self.typein("--dialect", "zx81", keys='LOAD "G"\n.renumber 50\n').stderr)

    def test_a_command_at_a_stop_leaves_the_screen_and_the_z80_as_they_were(self):
        self.write("p.bas", '1 REM \\01\\D2\\04\\C9\n10 PRINT "A"\n20 PRINT USR 16514\n')
        keys = "PRINT 6*7\n.continue\n.step\nLET Z=1\n.continue\n"
        screen = self.screen("p.bas", "--break", "20", "--break", "@16514", keys=keys)
        self.assertEqual(screen.split(), ["A", "1234", "0/20"])
