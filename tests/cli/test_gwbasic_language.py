"""GW-BASIC's lines, its commands at the prompt, and what the checker makes of its own forms."""

from harness import ROOT, CommandTest

SAVED = ROOT / "tests/formats/gwbasic"


class Language(CommandTest):
    def shown(self, *lines):
        """What the last of the lines typed at the prompt prints."""
        keys = "".join(line + "\n" for line in lines)
        printed = self.typein("--dialect", "gwbasic", keys=keys).stdout
        return printed.rpartition(lines[-1] + "\n")[2].removesuffix("Ok\n")

    def test_text_tokenises_to_the_bytes_that_the_original_saved(self):
        for name in ("constants", "continued", "keywords"):
            with self.subTest(name):
                source = SAVED / f"{name}-ascii.bas"
                saved = self.folder / f"{name}.bas"
                self.typein("convert", "--dialect", "gwbasic", "--encoding", "cp437", "--tokenised", source, saved)
                self.assertEqual(saved.read_bytes(), (SAVED / f"{name}-tokenised.bas").read_bytes())

    def test_each_saved_file_lists_and_runs_as_recorded(self):
        for name in ("constants", "continued", "keywords"):
            for form in ("ascii", "tokenised", "protected"):
                with self.subTest(name, form=form):
                    options = ("--dialect", "gwbasic", "--encoding", "cp437") if form == "ascii" else ()
                    file = SAVED / f"{name}-{form}.bas"
                    self.assert_recorded(self.typein("list", file, *options).stdout, SAVED / f"{name}.lst")
                    self.assert_recorded(self.typein(file, *options).stdout, SAVED / f"{name}.out")

    def test_a_break_before_digits_is_listed_so_that_it_reads_back(self):
        self.write("p.bas", b"10 REM A\n\r15 STOP\r\n20 END\r\n")
        self.assertEqual(self.typein("list", "--dialect", "gwbasic", "p.bas").stdout, "10 REM A\n\r15 STOP\n20 END\n")

    def test_constants_are_listed_in_its_own_digits(self):
        self.assertEqual(
            self.shown("10 ?1.5%,1E5,1D5,1E-7,12345678!,1.234567", "LIST"),
            "10 PRINT 1.5,100000!,100000#,.0000001,1.234568E+07,1.234567\n",
        )

    def test_the_largest_double_has_a_sign(self):
        self.assertEqual(self.shown("A#=CVD(STRING$(8,255)):PRINT SGN(A#);SGN(-A#)"), "-1  1 \n")

    def test_full_string_space_has_no_free_bytes(self):
        filling = '10 CLEAR ,6000:ON ERROR GOTO 20:B$="":DIM A%(FRE(0)/2-50):B$=SPACE$(FRE(0))'
        self.assertEqual(self.shown(filling, "20 PRINT FRE(0):END", "RUN"), " 0 \n")

    def test_letters_beyond_ascii_stay_only_in_text(self):
        self.assertEqual(self.shown('10 éPRINT "é":REM é', "LIST"), '10 PRINT "é":REM é\n')

    def test_a_lines_length_is_in_characters(self):
        line = f'10 PRINT LEN("{"═" * 200}")'
        self.assertEqual(self.shown(line, "RUN"), " 200 \n")
        self.assertEqual(self.typein("check", "--dialect", "gwbasic", self.write("p.bas", line + "\n")).stdout, "")

    def test_a_line_number_above_the_highest_is_refused(self):
        self.assertEqual(self.shown("65530 A=1"), "Syntax error\n")

    def test_renum_changes_the_line_after_return(self):
        self.assertEqual(self.shown("1 RETURN 2", "2 END", "RENUM", "LIST"), "10 RETURN 20\n20 END\n")

    def test_delete_needs_no_last_line(self):
        self.assertEqual(self.shown("10 A=1", "20 A=2", "30 A=3", "DELETE 20-", "LIST"), "10 A=1\n")

    def test_the_checker_follows_return_to_its_line(self):
        self.write("p.bas", "10 GOSUB 30\n20 END\n30 RETURN 50\n")
        self.assertIn("50", self.typein("check", "--dialect", "gwbasic", "p.bas", status=1).stdout.split("\n")[0])
        self.write("p.bas", "10 GOSUB 30\n20 END\n30 RETURN 50\n50 PRINT 1\n")
        self.assertNotIn("p.bas:4", self.typein("check", "--dialect", "gwbasic", "p.bas").stdout)
