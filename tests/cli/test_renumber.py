"""typein renumber, and .renumber at the prompt."""

import random

from harness import CommandTest
from test_recovery import KEPT, RecoveryTest

MICROSOFT = ("mbasic", "gwbasic", "cbm", "trs80", "trs80-disk")
DIALECTS = (*MICROSOFT, "sinclair")


class RenumberTest(CommandTest):
    def renumbered(self, dialect, text, *options):
        self.write("p.bas", text)
        return self.typein("renumber", "--dialect", dialect, "p.bas", *options).stdout

    def assert_refused(self, dialect, text, row, cause, *options):
        self.write("p.bas", text)
        done = self.typein("renumber", "--dialect", dialect, "p.bas", *options, status=1)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, rf"(?m)^p\.bas:{row}: cannot renumber: .*{cause}")

    def assert_follows(self, dialect, *statements):
        """In each statement, # stands for the number of the last line, and & for that of the first."""
        for statement in statements:
            with self.subTest(dialect=dialect, statement=statement):
                before, after = (
                    f"{first} {statement}\n{last} DATA 1\n".replace("#", last).replace("&", first)
                    for first, last in (("3", "7"), ("10", "20"))
                )
                self.assertEqual(self.renumbered(dialect, before), after)


class LineNumbers(RenumberTest):
    def test_in_every_microsoft_dialect(self):
        for dialect in MICROSOFT:
            self.assert_follows(
                dialect, "GOTO #", "GO TO #", "GOSUB #:GOTO &", "IF A=7 THEN #", "IF A GOTO #", "ON A GOTO &,#, #",
                "ON A GOSUB #,&", "RUN #", "LIST &-#", "LIST -#", "LIST #", 'PRINT "GOTO 7";7:REM GOTO 7',
            )

    def test_in_those_that_trap_errors(self):
        for dialect in ("mbasic", "gwbasic", "trs80", "trs80-disk"):
            self.assert_follows(
                dialect, "IF A THEN & ELSE #", "ON ERROR GOTO #", "ON ERROR GOTO 0", "RESUME #", "RESUME 0", "RESUME NEXT",
                "DELETE &-#", "EDIT #", "LLIST #-", "IF ERL=# OR ERL <> & THEN PRINT ERL;7", "IF #>=ERL AND ERR=7 THEN END",
                "E=ERL:PRINT E", "LPRINT ERL", "IF ERL=0 OR ERL=65535 THEN END", "AUTO 7,3",
            )
            self.assertEqual(self.renumbered(dialect, "1 PRINT#1,ERL\n"), "10 PRINT#1,ERL\n")

    def test_in_the_disk_basics(self):
        self.assert_follows("mbasic", "RESTORE #", 'CHAIN "X",7', "RENUM 7,#,3")
        self.assert_follows("gwbasic", "RETURN #", "ON KEY(7) GOSUB #", "ON TIMER(3) GOSUB #", "ON KEY(1) GOSUB 0", 'LIST &-#,"F"')

    def test_in_sinclair(self):
        self.assert_follows(
            "sinclair", "GO TO #", "goto #", "GO SUB #", "IF a=7 THEN GO TO &", "RESTORE #", "RUN #", "RUN", "LIST #", "LLIST #",
            'SAVE "7" LINE #', 'GO TO VAL "#"', "GO TO 9999", "GO TO #\\{=#}",
        )

    def test_a_sinclair_jump_goes_where_it_landed(self):
        self.assertEqual(
            self.renumbered("sinclair", "2 GO TO 0: GO TO 3: GO TO 9: GO TO 1e3: GO TO 2\\{=4}\n4 STOP\n"),
            "10 GO TO 10: GO TO 20: GO TO 30: GO TO 1e3: GO TO 20\\{=20}\n20 STOP\n",
        )

    def test_a_range_keeps_its_lines(self):
        self.assertEqual(self.renumbered("mbasic", "100 LIST 50-199\n200 IF ERL<300 THEN END\n"), "10 LIST 9-19\n20 IF ERL<300 THEN END\n")

    def test_where_blanks_and_digits_may_be_left_out_or_put_in(self):
        self.assertEqual(self.renumbered("cbm", "0 ONAGOTO1 5,,15:GOTO\n1 5 END\n"), "10 ONAGOTO20,10,20:GOTO10\n20 END\n")

    def test_start_and_step(self):
        self.assertEqual(self.renumbered("mbasic", "1 GOTO 2\n2 END\n", "--start", "0100", "--step", "1"), "100 GOTO 101\n101 END\n")
        for option in ("--step=0", "--start=-1", "--start=x", "--step=65536"):
            self.assertEqual(self.typein("renumber", "p.bas", option, status=2).stdout, "")

    def test_random_programs_print_the_same(self):
        chance = random.Random(20)
        for dialect in DIALECTS:
            numbers = sorted(chance.sample(range(1, 9000), 40))
            order = [0, *chance.sample(range(1, 40), 39)]
            jumps = {at: f"GOTO {numbers[to]}" for at, to in zip(order, order[1:])}
            text = "".join(f"{number} PRINT {at};:{jumps.get(at, 'PRINT:GOTO 9500')}\n" for at, number in enumerate(numbers))
            self.write("q.bas", self.renumbered(dialect, text + "9500 REM\n", "--step", "7"))
            before, after = (self.typein("--dialect", dialect, name).stdout for name in ("p.bas", "q.bas"))
            self.assertEqual(after, before.replace("9500:", "290:"))
            self.assertIn("39", after)


class Refusals(RenumberTest):
    def test_a_microsoft_jump_to_a_missing_line(self):
        for dialect in MICROSOFT:
            self.assert_refused(dialect, "1 PRINT\n\n2 GOSUB 5\n", 3, "there is no line 5")

    def test_a_computed_line_number_only_if_it_would_break(self):
        for statement in ("GO TO 100+n", "GO SUB n", "RESTORE n", "POKE 23618,7", "POKE 23620,1", "LET m=7: GO TO m"):
            self.assert_refused("sinclair", f"1 INPUT n\n2 {statement}\n7 DATA 1\n", 2, "computed")
        for text, wanted in (
            ("10 INPUT n\n20 GO TO n\n", "10 INPUT n\n20 GO TO n\n"),
            ("10 LET m=10\n15 GO TO m\n", "10 LET m=10\n20 GO TO m\n"),
            ("10 DATA 1\n15 INPUT n: RESTORE n\n", "10 DATA 1\n20 INPUT n: RESTORE n\n"),
        ):
            self.assertEqual(self.renumbered("sinclair", text), wanted)

    def test_working_with_erl(self):
        for statement in ("IF ERL-1=0 THEN END", "IF ERL=1+A THEN END", "E=ERL:IF E=1 THEN END", "ON ERL GOTO 1",
                          "POKE 50000,ERL", "E=ERL:SWAP E,F:IF F=1 THEN END", "E=ERL:OUT 1,E"):
            self.assert_refused("mbasic", f"1 REM\n2 {statement}\n", 2, "depends on the line number")

    def test_a_statement_that_does_not_parse_only_if_it_may_hide_a_jump(self):
        for dialect in DIALECTS:
            self.assert_refused(dialect, "1 REM\n2 GOT 1\n", 2, "may hide a jump")
            self.assertEqual(self.renumbered(dialect, '1 PRNT "A"\n2 GOTO 1\n'), '10 PRNT "A"\n20 GOTO 10\n')

    def test_what_else_would_change_the_program(self):
        self.assert_refused("mbasic", "1 PRINT 1\n1 PRINT 2\n", 2, "another line 1")
        self.assert_refused("mbasic", '1 CHAIN MERGE "X",1\n', 1, "merges")
        self.assert_refused("sinclair", '1 MERGE "x"\n', 1, "merges")
        self.assert_refused("mbasic", "1 GOTO 1:REM " + "X" * 241 + "\n", 1, "longer than 255")
        self.assert_refused("mbasic", "1 REM\n2 ON ERROR GOTO 1\n", 2, "line 0", "--start", "0")
        self.assert_refused("mbasic", "10 LIST 15\n20 END\n", 1, "no number would be free", "--step", "1")
        for dialect, highest in (("sinclair", 9999), ("cbm", 63999), ("mbasic", 65529)):
            self.assert_refused(dialect, "1 REM\n2 REM\n", 2, f"end at {highest}", "--start", highest)

    def test_code_in_a_remark_may_not_move(self):
        self.assert_refused("sinclair", "1 GO TO 3\n2 REM xxxx\n3 PRINT USR 23774\n", 3, "address 23774")
        self.assertIn("30 GO TO 20", self.renumbered("sinclair", "1 REM xxxx\n2 PRINT USR 23760\n3 GO TO 2\n"))

    def test_a_program_that_reads_its_own_text(self):
        for dialect, statement in (
            ("cbm", "PRINT PEEK(2051)"),
            ("cbm", "FOR J=2048 TO 2062:PRINT PEEK(J):NEXT"),
            ("cbm", "S=2040:FOR J=0 TO 20:PRINT PEEK(S+J):NEXT"),
            ("cbm", "C=PEEK(43)+256*PEEK(44):D=C+2:PRINT PEEK(D)"),
            ("cbm", "DEF FND(C)=PEEK(C)+256*PEEK(C+1):C=FND(43):PRINT FND(C+2)"),
            ("trs80", "PRINT PEEK(17131)"),
            ("trs80-disk", "PRINT PEEK(PEEK(16548)+256*PEEK(16549)+2)"),
            ("mbasic", "PRINT PEEK(&H61CC)"),
            ("sinclair", "PRINT PEEK 23756"),
            ("sinclair", "LET p=PEEK 23635+256*PEEK 23636: PRINT PEEK (p+1)"),
        ):
            with self.subTest(dialect=dialect, statement=statement):
                self.assert_refused(dialect, f"1 REM\n2 {statement}\n", 2, "reads the program's own text")

    def test_a_program_that_reads_its_line_number_or_any_address(self):
        self.assert_refused("cbm", "1 IF PEEK(57)=1 THEN END\n", 1, "depends on the line number")
        self.assert_refused("sinclair", "1 IF PEEK 23621=1 THEN STOP\n", 1, "depends on the line number")
        for dialect in set(DIALECTS) - {"gwbasic"}:
            self.assert_refused(dialect, "1 INPUT B:LET S=64*B\n2 FOR J=0 TO 62:PRINT PEEK(S+J):NEXT J\n", 2, "the user chooses")

    def test_other_peeks_are_no_obstacle(self):
        self.assert_follows(
            "cbm", "PRINT PEEK(57)", "PRINT PEEK(44)", "INPUT X,Y:PRINT PEEK(1024+X+40*Y)", "INPUT X:READ V:PRINT PEEK(V+X)",
            "FOR J=1 TO 5000:NEXT:FOR J=0 TO 9:PRINT PEEK(J):NEXT", "V=PEEK(648)*256:PRINT PEEK(V+2051)",
        )
        self.assert_follows("trs80", "INPUT A$:P=VARPTR(A$):PRINT PEEK(P+1)", "INPUT X:PRINT PEEK(15360+X)")
        self.assert_follows("sinclair", "INPUT a$: PRINT PEEK (USR a$+1)", "RANDOMIZE USR (PEEK 23635+256*PEEK 23636+5)")
        self.assertEqual(self.renumbered("sinclair", "1 REM x\n2 PRINT PEEK 23760\n"), "10 REM x\n20 PRINT PEEK 23760\n")
        self.assertEqual(self.renumbered("cbm", "10 INPUT A:PRINT PEEK(A)\n"), "10 INPUT A:PRINT PEEK(A)\n")


class Files(RenumberTest):
    def test_only_the_numbers_change(self):
        for dialect, text in (
            ("mbasic", "MY GAME\r\n\r\n  <1 print  \"é\" :goto  <2 ' 1\r\n<2\tif a then\r\n    <1\r\n\x1a\x1a"),
            ("mbasic", "<2 GOTO <1\r<1 GOTO <2"),
            ("mbasic", "\ufeff<1 PRINT “1”:GOTO <1\n"),
            ("cbm", '<1 ?"{clr}{3 down}":gO<2\n<2 goS<1\n'),
            ("sinclair", '# 2\n#autostart <2\n<1 print "\\a{INK 2}£": \\\n   goto <2\n# 2\n<2 GO TO <1\n'),
            ("cbm", "<1 goto <2 \n<2 goto <1{space}:end\n"),
            ("mbasic", "<1 IF A THEN <2 \n\r\tELSE <1\r\n<2 END\r\n"),
            ("sinclair", "<1 GO TO <2\\{16}\\{2}: STOP\n<2 STOP\n"),
            ("sinclair", "Check 2\nAuto <2\n\n<1 REM\n<2 STOP\n"),
            ("sinclair", "<1 GO TO @l2\n@l2:\n<2 GO TO @l2\n"),
        ):
            with self.subTest(text=text):
                self.assertEqual(self.renumbered(dialect, text.replace("<", "")), text.replace("<1", "10").replace("<2", "20"))

    def test_rows_that_had_no_numbers_get_them(self):
        self.assertEqual(self.renumbered("sinclair", "@top: PRINT 1\n  GO TO @top\n"), "@top: 10 PRINT 1\n  20 GO TO @top\n")

    def test_a_bare_number_goes_on_deleting_nothing(self):
        self.assertEqual(self.renumbered("cbm", "1 PRINT\n10\n11 GOTO 1\n"), "10 PRINT\n20\n30 GOTO 10\n")

    def test_a_line_that_was_cut_at_the_screens_edge_keeps_its_string(self):
        rows = [f'{number} PRINT "{"ABCDEFGHIJ" * 4}"' for number in (1000, 2000, 3000)]
        self.write("q.bas", self.renumbered("sinclair", "".join(f"{row[:32]}\n{row[32:]}\n" for row in rows)))
        self.assertEqual(self.typein("list", "--dialect", "sinclair", "q.bas").stdout, "".join(row.replace("000", "0") + "\n" for row in rows))

    def test_a_file_keeps_its_encoding(self):
        for encoding, options in (("utf-16", ()), ("utf-16-be", ("--encoding", "utf-16be")), ("cp1252", ("--encoding", "windows-1252"))):
            wanted = '10 PRINT "é":GOTO 10\n'.encode(encoding).decode("utf-8", "backslashreplace")
            self.assertEqual(self.renumbered("mbasic", '1 PRINT "é":GOTO 1\n'.encode(encoding), *options), wanted)

    def test_a_saved_program_gives_its_listing(self):
        self.write("p.bas", "1 REM\n5 GOTO 1\n")
        self.typein("convert", "--dialect", "sinclair", "--start", "3", "p.bas", "p.tap")
        self.assertEqual(self.typein("renumber", "p.tap").stdout, "Auto 20\n10 REM\n20 GO TO 10\n")
        self.write("p.bas", "1 REM\n5 GOTO 4\n")
        self.typein("convert", "--dialect", "cbm", "p.bas", "p.prg")
        self.assertIn("p.prg:5: cannot renumber: there is no line 4", self.typein("renumber", "p.prg", status=1).stderr)

    def test_overlays_are_merged_first(self):
        self.write("fix.bas", "3 GOTO 1\n")
        self.assertEqual(self.renumbered("mbasic", "1 GOTO 3\n", "--merge", "fix.bas"), "10 GOTO 20\n20 GOTO 10\n")


class Prompt(CommandTest):
    def test_the_program_is_changed_and_still_runs(self):
        for dialect in DIALECTS:
            keys = '1 GOSUB 7\n2 GOTO 8\n7 PRINT "A";"B":RETURN\n8 REM\n.renumber 100 5\nLIST\nRUN\n'
            shown = self.typein("--dialect", dialect, keys=keys).stdout
            self.assertIn("The lines are now 100 to 115.", shown)
            self.assertRegex(shown, r"(?s)100.GO ?SUB 110.*105.GO ?TO 115.*AB")

    def test_a_refusal_changes_nothing(self):
        done = self.typein(keys="1 GOTO 2\n2 GOTO 3\n.renumber\n.renumber x\n.renumber 1 0\nLIST\n")
        self.assertIn("line 2: cannot renumber: there is no line 3", done.stderr)
        self.assertIn("a line number", done.stderr)
        self.assertIn("a step", done.stderr)
        self.assertIn("LIST\n1 GOTO 2\n2 GOTO 3\n", done.stdout)

    def test_code_in_a_remark_is_kept(self):
        keys = "1 REM xxxx\n2 GO TO 3\n3 PRINT USR 23760\nPOKE 23760,1: POKE 23761,13: POKE 23762,14: POKE 23763,201\n.renumber\nRUN\n"
        self.assertIn("\n3597\n", self.typein("--dialect", "sinclair", keys=keys).stdout)
        keys = "1 REM XX\n2 GOTO 3\n3 PRINT PEEK(17135);PEEK(17136)\nPOKE 17135,13:POKE 17136,201\n.renumber\nRUN\n"
        self.assertIn(" 13  201", self.typein("--dialect", "trs80", keys=keys).stdout)

    def test_a_stopped_run_is_ended(self):
        shown = self.typein(keys='1 PRINT "A"\n2 GOTO 3\n3 END\n.break 2\nRUN\n.renumber\nLIST\n').stdout
        self.assertIn("20 GOTO 30\n30 END\n", shown)

    def test_breakpoints_follow_their_lines(self):
        for dialect in DIALECTS:
            keys = "1 LET A=1\n10 LET A=2\n15 LET A=3\n.break 10 IF A=1\n.break 30\n.renumber\nRUN\n.continue\n"
            shown = self.typein("--dialect", dialect, keys=keys).stdout.split("are now 10 to 30.\n")[1]
            self.assertRegex(shown, r"^.*1.* line 20.*A=1\nBreakpoint 2 is deleted: there was no line 30\.\n")
            self.assertIn("Breakpoint 1 at line 20\n", shown)
            self.assertNotIn("at line 30", shown)


class Recovery(RecoveryTest):
    def test_both_the_old_numbers_and_the_new_can_be_recovered(self):
        for dialect in ("mbasic", "sinclair"):
            terminal = self.prompt(dialect)
            terminal.type("3 GOTO 3\r.renumber 70\r")
            terminal.expect(KEPT)
            terminal.expect("now 70")
            terminal.type(".recover\r")
            terminal.expect("Recovered 1 line: 3 GO")
            terminal.type(".recover\r")
            terminal.expect("Recovered 1 line: 70 GO")
