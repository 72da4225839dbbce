"""The branches in `typein test --coverage` and `--lcov`."""

import re

from harness import CommandTest

DIALECTS = ("mbasic", "sinclair", "cbm", "trs80", "trs80-disk", "gwbasic")
WITH_ELSE = ("mbasic", "trs80", "trs80-disk", "gwbasic")


class Branches(CommandTest):
    def measure(self, dialect, program, *dialogues):
        """Gives the report, and for each row a digit or a dash for each branch."""
        self.write("p.bas", program)
        for number, dialogue in enumerate(dialogues or [""]):
            self.write(f"{number}.transcript", f"typein transcript 1\nprogram: p.bas\ndialect: {dialect}\n\n{dialogue}")
        self.typein("test", "--update", ".")
        report = self.typein("test", "--coverage", "--lcov", "c.info", ".").stdout
        lcov = (self.folder / "c.info").read_text()
        rows = {}
        for row, count in re.findall(r"^BRDA:(\d+),\d+,\d+,(.)$", lcov, re.M):
            rows[int(row)] = rows.get(int(row), "") + count
        counts = "".join(rows.values())
        self.assertIn(f"BRF:{len(counts)}\nBRH:{counts.count('1')}\n", lcov)
        return report, rows

    def test_each_if_has_a_true_branch_and_a_false_one(self):
        for dialect in (*DIALECTS, "zx81"):
            for action in ("PRINT I", "GOTO 30", "GOSUB 50", "REM", *([] if dialect in ("sinclair", "zx81") else ["30"])):
                for condition, counts in {"I>0": "10", "I<0": "01", "I=1": "11", "I-1": "11"}.items():
                    with self.subTest(dialect=dialect, action=action, condition=condition):
                        program = f"10 FOR I=1 TO 2\n20 IF {condition} THEN {action}\n30 NEXT I\n40 STOP\n50 RETURN\n"
                        self.assertEqual(self.measure(dialect, program)[1], {2: counts})

    def test_a_jump_to_the_next_line_is_not_the_false_branch(self):
        program = "10 LET N=0: GOTO 30\n20 IF N=1 THEN GOTO 50\n30 LET N=N+1\n40 IF N=1 THEN GOTO 20\n50 IF N=9 THEN GOTO 30\n"
        for dialect in DIALECTS:
            with self.subTest(dialect):
                self.assertEqual(self.measure(dialect, program)[1], {2: "10", 4: "10", 5: "01"})

    def test_the_report_names_each_if_of_a_line(self):
        program = '10 IF 1 THEN PRINT "IF": IF 0 THEN IF 1 THEN REM IF\n20 STOP\n30 IF 1 THEN STOP\n'
        for dialect in DIALECTS:
            with self.subTest(dialect):
                report, rows = self.measure(dialect, program)
                self.assertEqual(rows, {1: "1001--", 3: "--"})
                self.assertEqual(
                    report,
                    f"p.bas:1: IF 1 never false; IF 2 never true; IF 3 never ran: {program.splitlines()[0]}\n"
                    "p.bas:3: not reached: 30 IF 1 THEN STOP\n"
                    "p.bas: 2 of 3 lines reached (66%)\np.bas: 2 of 8 branches taken (25%)\n1 passed, 0 failed\n",
                )

    def test_else_is_the_false_branch(self):
        program = "10 IF 0 THEN 20 ELSE IF 1 GOTO 20 ELSE IF 1 THEN END\n20 IF 1 THEN IF 0 THEN END ELSE 30 ELSE END\n30 END\n"
        for dialect in WITH_ELSE:
            with self.subTest(dialect):
                self.assertEqual(self.measure(dialect, program)[1], {1: "0110--", 2: "1001"})

    def test_on_has_a_branch_for_each_line(self):
        program = "10 ON 2 GOSUB 50,50,50\n20 ON 0 GOTO 10,10:ON 1 GOTO 40\n30 ON 1 GOTO 10,20\n40 END\n50 RETURN\n"
        for dialect in (*WITH_ELSE, "cbm"):
            with self.subTest(dialect):
                report, rows = self.measure(dialect, program)
                self.assertEqual(rows, {1: "010", 2: "001", 3: "--"})
                self.assertIn("p.bas:1: ON never chose 1, 3: 10 ON", report)

    def test_handlers_and_loops_have_none(self):
        program = "10 ON ERROR GOTO 30:ON KEY(1) GOSUB 30:KEY(1) ON\n20 IF 1 THEN WHILE I<1:I=1:WEND\n30 END\n"
        self.assertEqual(self.measure("gwbasic", program)[1], {2: "10"})

    def test_a_condition_may_call_code_that_changes_the_program(self):
        # The code writes back the first byte of the program: LD HL,(PROG), LD A,(HL), LD (HL),A and RET.
        program = "10 FOR i=0 TO 5: READ b: POKE 50000+i,b: NEXT i\n20 DATA 42,83,92,126,119,201\n30 IF USR 50000 THEN REM\n"
        self.assertEqual(self.measure("sinclair", program)[1], {3: "10"})

    def test_transcripts_add_up(self):
        report, rows = self.measure("mbasic", "10 INPUT A\n20 IF A THEN PRINT A\n", "> 0\n", "> 1\n")
        self.assertEqual(rows, {2: "11"})
        self.assertNotIn("never", report)
