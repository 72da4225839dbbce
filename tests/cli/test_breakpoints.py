"""--break, and breakpoints that have a condition."""

import re

from harness import CommandTest
from test_debugger import LISTING

DIALECTS = ("mbasic", "sinclair", "cbm", "trs80", "trs80-disk", "gwbasic")
MICROSOFT = tuple(dialect for dialect in DIALECTS if dialect != "sinclair")
LOOP = '10 FOR I=1 TO 9\n20 LET A$=STR$(I)+"X"\n30 NEXT I\n40 PRINT "DONE"\n'
# Each calls DOUBLE three times, so that TWICE finds 3, 6 and 12 at COUNT.
CALLER = {
    "mbasic": "10 DEF USR=&HC350:A=99\n20 FOR N=1 TO 3:X=USR(0):NEXT\n",
    "sinclair": "10 CLEAR 49999: LET a=99\n20 FOR n=1 TO 3: LET x=USR 50000: NEXT n\n",
    "trs80-disk": "10 DEFUSR=-15536:A=99\n20 FOR N=1 TO 3:X=USR(0):NEXT\n",
}


class BreakTest(CommandTest):
    def debug(self, dialect, program, *breakpoints, keys="", status=0):
        self.write("p.bas", program)
        self.write("code.lst", LISTING)
        options = [word for each in breakpoints for word in ("--break", each)]
        code = ["--load", "code.lst"] if program in CALLER.values() else []
        return self.typein("p.bas", "--dialect", dialect, *code, *options, keys=keys, status=status)

    def values_at_stops(self, dialect, program, name, *breakpoints):
        shown = self.debug(dialect, program, *breakpoints, keys=f".vars {name}\n.continue\n" * 10).stdout
        self.assertNotIn("cannot be tested", shown)
        return [int(value) for value in re.findall(rf"(?is)Breakpoint \d at .*?{name} = (\d+)", shown)]


class Option(BreakTest):
    def test_the_run_stops_at_each_and_the_prompt_follows_it(self):
        for dialect in (*DIALECTS, "zx81"):
            with self.subTest(dialect):
                shown = self.debug(dialect, LOOP, "10", "40", keys=".c\n.vars I\n.c\nPRINT I*I\n").stdout
                self.assertRegex(shown, r"(?s)^Breakpoint 1 at line 10\n.*Breakpoint 2 at line 40\n.*I = 10.*DONE.*100")

    def test_a_slip_is_told_before_anything_runs_or_is_written(self):
        self.write("p.bas", '10 PRINT "RAN"\n')
        for place, complaint in {
            "15": "--break 15: the program has no line 15",
            "70000": "not a line number",
            "NOWHERE": "not an address",
            "": "give a line or an address",
            "10 WHEN I=5": "any condition after IF",
            "10 IF I=": "Syntax error",
        }.items():
            with self.subTest(place):
                done = self.typein("p.bas", "--break", place, "--printer", "paper.txt", status=2)
                self.assertIn(complaint, done.stderr)
                self.assertEqual(done.stdout, "")
                self.assertFalse((self.folder / "paper.txt").exists())
        self.assertIn("no Z80", self.debug("cbm", LOOP, "@49152", status=2).stderr)
        self.assertIn("excludes", self.typein("p.bas", "--break", "10", "--record", "t.transcript", status=2).stderr)

    def test_a_script_that_never_stops_has_the_status_of_its_run(self):
        self.debug("mbasic", "10 RETURN\n20 END\n", "20", status=1)

    def test_a_stop_can_be_left_for_another_dialect_or_for_good(self):
        self.assertNotIn("DONE", self.debug("mbasic", LOOP, "20", keys=".quit\nPRINT 1\n").stdout)
        self.assertIn("42", self.debug("mbasic", LOOP, "20", keys=".dialect sinclair\nPRINT CODE \"*\"\n").stdout)

    def test_it_finds_the_lines_of_a_tape_and_of_an_overlay(self):
        self.write("p.bas", LOOP)
        self.write("more.bas", "25 REM\n")
        self.typein("convert", "--dialect", "sinclair", "p.bas", "p.tap")
        self.assertIn("Breakpoint 1 at line 40", self.typein("p.tap", "--break", "40").stdout)
        self.assertIn("Breakpoint 1 at line 25", self.typein("p.bas", "--merge", "more.bas", "--break", "25").stdout)


class Conditions(BreakTest):
    def test_the_run_stops_only_when_one_holds(self):
        for dialect in DIALECTS:
            with self.subTest(dialect):
                self.assertEqual(self.values_at_stops(dialect, LOOP, "I", "20 IF I=5", "20 if i>7 and i<9"), [5, 8])
                self.assertEqual(self.values_at_stops(dialect, LOOP, "I", '30 IF A$+"Y"=STR$(3)+"XY"'), [3])

    def test_they_may_read_memory_and_call_functions(self):
        program = "1 DEF FN D(X)=X+X\n2 DIM B(2):LET B(1)=30000\n10 FOR I=1 TO 9\n20 POKE 30000,I\n30 NEXT I\n"
        for dialect in set(DIALECTS) - {"trs80"}:
            with self.subTest(dialect):
                self.assertEqual(self.values_at_stops(dialect, program, "I", "30 IF PEEK(B(1))=FN D(2) AND I>1"), [4])

    def test_they_are_listed_and_a_repeat_is_one_breakpoint(self):
        shown = self.typein(keys="10 END\n.b 10 IF I=5\n.b 10 IF I=5\n.b @256 IF A=1\n.b\n").stdout
        self.assertIn("1: break at line 10 IF I=5\n2: break at 256 ($0100) IF A=1\n", shown)

    def test_a_slip_is_refused_when_it_is_set(self):
        for dialect in DIALECTS:
            for condition in ("", "I=", "(I", "I=5 THEN 10", "I=1:END", 'I="A"', "A$", "RND(1)>0", "USR(0)"):
                with self.subTest(dialect=dialect, condition=condition):
                    done = self.typein("--dialect", dialect, keys=f".break 10 IF {condition}\n.break\n")
                    self.assertIn("cannot be a condition", done.stderr)
                    self.assertIn("There are no breakpoints", done.stdout)

    def test_a_name_may_become_a_string_before_the_test(self):
        program = '10 DEFSTR S\n20 FOR I=1 TO 3:S=S+"A"\n30 NEXT\n'
        self.assertEqual(self.values_at_stops("mbasic", program, "I", '30 IF S="AA"'), [2])

    def test_an_error_stops_the_run_and_is_not_the_programs(self):
        program = '10 ON ERROR GOTO 90\n20 PRINT "ERR";ERR:END\n90 PRINT "TRAPPED"\n'
        shown = self.debug("mbasic", program, "20 IF 1/Z", keys=".c\n").stdout
        self.assertIn("Breakpoint 1 at line 20\nIts condition, IF 1/Z, cannot be tested: Division by zero\n", shown)
        self.assertIn("ERR 0", shown)
        self.assertNotIn("TRAPPED", shown)
        self.assertIn("tested: 2 Variable not found", self.debug("sinclair", LOOP, "20 IF z=1").stdout)
        self.assertIn("tested: Undefined user function", self.debug("mbasic", LOOP, "20 IF FNA(1)").stdout)

    def test_a_function_may_not_hide_an_effect(self):
        program = "10 DEF FN R(X)=RND\n20 DEF FN A(X)=FN R(X)\n30 STOP\n"
        self.assertIn("RND in FNR could change the run", self.debug("mbasic", program, "30 IF FN A(1)").stdout)
        self.assertIn("RND in FN r could change", self.debug("sinclair", program, "30 IF FN a(1)", status=2).stderr)

    def test_they_leave_no_trace(self):
        def check(dialect, ending, condition):
            program = f'10 FOR I=1 TO 300\n20 LET A$=STR$(I)+"X"\n30 NEXT I\n40 {ending}\n'
            with self.subTest(dialect):
                self.assertEqual(
                    self.debug(dialect, program, f"30 IF {condition}", keys="a").stdout,
                    self.debug(dialect, program, keys="a").stdout,
                )

        for dialect in MICROSOFT:
            more = {"cbm": ";TI", "gwbasic": ";TIMER"}.get(dialect, "")
            condition = 'Q+R(3)+LEN(A$+A$+Z$)+FRE("")*0+LEN(STR$(I))=-1'
            check(dialect, f'DIM R(20):PRINT FRE(0);FRE("");A$;RND(1){more}', condition)
        check("trs80", "PRINT INKEY$", "PEEK(14337)+PEEK(16537)<0")
        ending = 'PRINT PEEK 23672;" ";PEEK 23673;" ";PEEK 23653;" ";RND;a$;INKEY$'
        check("sinclair", ending, "LEN (STR$ i+a$)+SIN i+PEEK 23560<-9")


class InMachineCode(BreakTest):
    def test_registers_hide_variables_and_the_others_can_be_used(self):
        for dialect, program in CALLER.items():
            for place, passes in {
                "TWICE": [1, 2, 3],
                "@50011 IF A=6": [2],
                "@TWICE+1 if a>3 and n<3": [2],
                "TWICE IF HL=@COUNT AND PEEK(HL)=12": [3],
                "TWICE IF HL=&HC360 AND H=$C3 AND N=1": [1],
            }.items():
                with self.subTest(dialect=dialect, place=place):
                    self.assertEqual(self.values_at_stops(dialect, program, "N", place), passes)

    def test_a_register_is_found_between_keywords(self):
        self.assertEqual(self.values_at_stops("trs80-disk", CALLER["trs80-disk"], "N", "@50011 IFN>1ANDA<7"), [2])
