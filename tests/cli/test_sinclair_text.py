"""What BASin, bas2tap and txt2bas write, and lines that a Spectrum would refuse."""

from harness import CommandTest


class SinclairText(CommandTest):
    def shown(self, text, *options, **more):
        """The upper screen."""
        self.write("p.bas", text)
        return "\n".join(self.screen("p.bas", *options, **more).split("\n")[:20]).rstrip("\n")

    def codes(self, string):
        listing = f'10 LET a$="{string}": FOR i=1 TO LEN a$: PRINT CODE a$(i): NEXT i\n'
        return [int(code) for code in self.shown(listing, "--dialect", "sinclair").split()]


class Escapes(SinclairText):
    def test_a_backslash_that_starts_no_escape_is_a_backslash(self):
        for string in ("/\\", "\\_/", "\\x\\1", "\\ /", "\\{x}", "\\{", "\\#1"):
            with self.subTest(string):
                self.assertEqual(self.codes(string), list(string.encode()))
        self.assertEqual(self.codes(r"\\\@\`\*\a"), [92, 64, 96, 127, 144])

    def test_basin_has_at_and_tab_and_long_groups(self):
        self.assertEqual(self.codes(r"\{a2,12}x\{t25}y"), [22, 2, 12, 120, 23, 25, 0, 121])
        self.assertEqual(self.codes(r"\{t5}\#000y"), [23, 5, 0, 121])
        self.assertEqual(self.codes(r"\{p1i2p3i4p5i6viv0}"), [17, 1, 16, 2, 17, 3, 16, 4, 17, 5, 16, 6, 20, 1, 20, 0])

    def test_bas2tap_has_a_tab_of_two_bytes_and_no_backslash_escapes(self):
        self.assertEqual(self.codes("{TAB 5,1}{TAB 6}\t\\a{A}{x}"), [23, 5, 1, 23, 6, 0, 6, 92, 97, 144, 123, 120, 125])
        self.assertEqual(self.codes("/\\_{A}"), [47, 92, 95, 144])
        self.assertEqual(self.codes("\\a{A}"), [144, 123, 65, 125])

    def test_braces_that_may_be_text_choose_nothing(self):
        self.write("p.bas", '10 PRINT "ROOTS {-1} AND {+1}":REM {INK 2}\n')
        self.assertEqual(self.typein("p.bas").stdout, "ROOTS {-1} AND {+1}\n")

    def test_they_choose_the_dialect(self):
        for text in ('10 PRINT "{INK 2}a"', r'10 PRINT "\{i2}a"', "#program a\n10 PRINT", "Var a: Num = 1\n10 PRINT a"):
            with self.subTest(text):
                self.write("p.bas", text)
                self.assertIn("sinclair", self.typein("identify", "p.bas").stdout)


class Headers(SinclairText):
    VARIABLES = (
        "Auto 10\nVar hi score: Num = -1.5\nVar k: Num = 70000\nVar f: NumFOR = 1, 3, 1, 20, 1\n"
        'Var a$: Str = "say "\\#065""\nVar n: NumArray(2, 2) = 1, 2, 3, 0.25\nVar s$: StrArray(2, 2) = "abc"\n'
        '10 PRINT hiscore;" ";k;" ";a$;" ";n(2,2);" ";s$(2);"|"\n20 PRINT f;\n30 NEXT f\n'
    )

    def test_basin_variables_are_there_at_the_start_and_go_on_a_tape(self):
        expected = '-1.5 70000 say "A" 0.25 c |\n123'
        self.assertEqual(self.shown(self.VARIABLES), expected)
        self.typein("convert", "p.bas", "p.tap")
        self.assertIn(expected, self.screen("p.tap"))
        self.assertEqual(self.typein("check", "p.bas").stdout, "")

    def test_one_that_cannot_be_read_is_named(self):
        self.write("p.bas", "Auto 10\nVar a: NumArray(2) = 1, 2, 3\nVar b: Num = x\n10 PRINT 1\n")
        self.assertIn("cannot be read (lines 2-3)", self.typein("p.bas").stderr)

    def test_where_the_program_starts(self):
        for text in (
            "auto @go\nPRINT 1\n@go:\nPRINT 2\n",
            "10 PRINT 1\nauto 20\n20 PRINT AT 0,0;2\n",
            "#autostart 20\n10 PRINT 1\n20 PRINT 2\n",
            "10 PRINT 1\n#autostart\n20 PRINT 2\n",
            "#autoline 100,5\n#autostart 105\nPRINT 1\nPRINT 2\n",
        ):
            with self.subTest(text):
                self.assertEqual(self.shown(text), "2")

    def test_a_backslash_does_not_join_a_numbered_line_on(self):
        self.assertEqual(self.shown("Auto 10\n10 PRINT 1:\\\n20 PRINT 2:\\\n   PRINT 3\n"), "1\n2\n3")

    def test_program_names_the_file_on_a_tape(self):
        self.write("p.bas", "#program chess\n10 PRINT 1\n")
        self.typein("convert", "p.bas", "p.tap")
        self.assertEqual((self.folder / "p.tap").read_bytes()[4:14], b"chess     ")


class RefusedLines(SinclairText):
    def test_one_that_is_not_reached_is_only_named(self):
        self.write("p.bas", '10 PRINT "PLAYING": STOP\n900 PRINT "typo" 1\n')
        done = self.typein("--dialect", "sinclair", "p.bas")
        self.assertIn("PLAYING", done.stdout)
        self.assertIn("p.bas:2: note: the Spectrum would not accept this line", done.stderr)

    def test_one_slip_does_not_lose_a_short_listing_its_dialect(self):
        for listing in ('10 PRINT AT 0,0;"a": STOP\n20 PRINT "b', "10 BORDER 1: STOP\n20 DATA 1,,3"):
            with self.subTest(listing):
                self.assertIn("9 STOP statement", self.typein(self.write("p.bas", listing)).stdout)

    def test_it_is_not_converted_for_another_machine_unasked(self):
        self.write("p.bas", '10 PRINT AT 0,0;"a"\n')
        for name in ("p.prg", "p.d64", "p.cas"):
            self.assertIn("p.bas is for Sinclair", self.typein("convert", "p.bas", name, status=2).stderr)
        self.typein("convert", "p.bas", "p.prg", "--dialect", "cbm")

    def test_another_sinclair_is_named(self):
        self.write("p.bas", '10 PRINT AT 1,1;"a"\n20 PLAY "abc"\n')
        self.assertIn("it has the 128K Spectrum's PLAY", self.typein("p.bas", status=1).stderr)

    def test_a_line_number_beyond_9999_is_for_another_machine(self):
        self.write("p.bas", "10010 CLS\n")
        self.assertIn("trs80", self.typein("identify", "p.bas").stdout)

    def test_however_it_is_reached_the_run_stops(self):
        for listing in (
            "10 PRINT 1\n20 PRINT 7: LET a=(2\n30 PRINT 7",
            "10 READ a: PRINT 7: STOP\n20 DATA 1,,2\n30 DATA 3",
            "10 READ a: PRINT 7: STOP\n20 CLS 1: DATA 1\n30 DATA 3",
            "10 READ a: PRINT 7: STOP\n20 DAT 1,2\n30 DATA 3",
            '10 READ a: PRINT 7: STOP\n20 PRINT "a: DATA 1\n30 DATA 3',
            "10 FOR i=1 TO 0\n20 NEXT i: PRINT 7: CLS 1\n30 PRINT 7: NEXT i",
            "10 PRINT FN a(7): STOP\n20 DEF FN a(x)=x+",
            "10 GO TO 20\n20 DATA 1,,2\n30 PRINT 7",
        ):
            with self.subTest(listing):
                self.assertNotIn("7", self.shown(listing, "--dialect", "sinclair", status=1))

    def test_the_stop_shows_the_line_as_the_file_has_it(self):
        self.write("p.bas", "10 PRINT 1\n20 LET a=(2\n")
        done = self.typein("--dialect", "sinclair", "p.bas", status=1)
        self.assertIn("C Nonsense in BASIC, 20:1", done.stdout)
        self.assertTrue(done.stderr.endswith("p.bas:2: C Nonsense in BASIC\n  20 LET a=(2\n             ^\n"), done.stderr)

    def test_it_goes_on_no_tape_until_an_overlay_mends_it(self):
        self.write("p.bas", "10 PRINT AT 1,1;1\n20 LET a=(2\n")
        self.write("errata.bas", "20 LET a=2\n")
        self.assertEqual(self.typein("list", "p.bas").stdout, "10 PRINT AT 1,1;1\n20 LET a=(2\n")
        self.typein("convert", "p.bas", "p.tap", status=2)
        self.typein("convert", "p.bas", "p.tap", "--merge", "errata.bas")
