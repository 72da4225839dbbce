"""What check finds inside DEF FN, and in DATA that is too short."""

from harness import CommandTest

DIALECTS = ("mbasic", "gwbasic", "cbm", "trs80", "trs80-disk", "sinclair")


class Checks(CommandTest):
    def findings(self, dialect, *lines, status):
        self.write("p.bas", "".join(f"{10 * number} {line}\n" for number, line in enumerate(lines, 1)))
        return self.typein("check", "--dialect", dialect, "p.bas", status=status).stdout

    def assert_needs(self, count, *lines, dialects=DIALECTS):
        """With that many items there is no finding, and with one fewer there is."""
        for dialect in dialects:
            with self.subTest(dialect=dialect, lines=lines):
                self.findings(dialect, *lines, "DATA " + ",".join("1" * count), status=0)
                found = self.findings(dialect, *lines, "DATA " + ",".join("1" * (count - 1)), status=1)
                self.assertEqual(found.count("the DATA is too short"), 1)

    def test_a_slip_inside_a_function(self):
        for dialect in set(DIALECTS) - {"trs80"}:
            for body in ("X+*2", "(X", "X X(", ""):
                self.assertRegex(self.findings(dialect, f"DEF FNA(X)={body}", "PRINT FNA(1)", status=1), r"p\.bas:1:\d+: syntax error")
            self.assertIn("Y is read but never set", self.findings(dialect, "DEF FNA(X)=X+Y", "PRINT FNA(1)", status=1))
            self.findings(dialect, "DEF FNA(X)=X*X:PRINT FNA(1)", status=0)

    def test_a_loader_that_lacks_an_item(self):
        self.assertEqual(
            self.findings("cbm", "FOR A=49152 TO 49155", "READ B:POKE A,B:NEXT", "DATA 169,0 96,1", status=1).split("\n")[0],
            "p.bas:2:4: the DATA is too short: the loop of line 10 reads 4 items, with only 3 left",
        )

    def test_loops_are_counted(self):
        self.assert_needs(4, "FOR I=0 TO 3:READ A:NEXT I")
        self.assert_needs(6, "FOR I=9 TO 4 STEP -2:READ A,B:NEXT I")
        self.assert_needs(3, "LET N=3", "FOR I=0 TO N-1:READ A:NEXT I")
        self.assert_needs(3, "INPUT S", "FOR I=S TO S+2:READ A:NEXT I")
        self.assert_needs(8, "FOR I=1 TO 2:FOR J=1 TO 3:READ A:NEXT J:READ C:NEXT I")
        self.assert_needs(8, 'FOR I=USR "a" TO USR "a"+7:READ A:POKE I,A:NEXT I', dialects=["sinclair"])
        self.assert_needs(3, "FOR I=&HC000 TO &HC002:READ A:NEXT", dialects=["mbasic", "gwbasic"])

    def test_the_address_of_a_graphic_is_no_call(self):
        for count, line in (
            (8, 'FOR I=0 TO 7:READ A:POKE USR "a"+I,A:NEXT I'),
            (16, 'FOR I=USR "a" TO USR "b"+7:READ A:POKE I,A:NEXT I'),
            (9, "READ A$:FOR I=0 TO 7:READ A:POKE USR A$+I,A:NEXT I"),
            (16, "FOR G=144 TO 145:FOR I=0 TO 7:READ A:POKE USR CHR$ G+I,A:NEXT I:NEXT G"),
        ):
            self.assert_needs(count, line, dialects=["sinclair"])
        self.findings("sinclair", 'FOR I=0 TO 7:READ A:RANDOMIZE USR USR "a":NEXT I', "DATA 1", status=0)

    def test_reads_add_up(self):
        self.assert_needs(4, "FOR I=1 TO 3:READ A:NEXT I:READ C")
        self.assert_needs(5, "GOSUB 30:GOSUB 40", "STOP", "FOR I=1 TO 2:READ A:NEXT I:RETURN", "FOR I=1 TO 3:READ A:NEXT I:RETURN")
        self.assert_needs(3, "FOR I=1 TO 3:READ A:GOSUB 30:NEXT I", "STOP", "PRINT A:RETURN")
        self.assert_needs(3, "FOR I=1 TO 3:READ A:IF A=0 THEN GOTO 30", "PRINT A", "NEXT I")
        self.assert_needs(3, "FOR L=1 TO 1:GOSUB 30:NEXT L", "STOP", "FOR I=1 TO 3:READ A:NEXT I:RETURN")

    def test_restore(self):
        self.assert_needs(3, "FOR I=1 TO 3:READ A:NEXT I", "RESTORE:READ A,B")
        self.assert_needs(3, "DATA 1,2,3", "RESTORE 30:FOR I=1 TO 3:READ A:NEXT I", dialects=["mbasic", "gwbasic", "sinclair"])
        for dialect, clear in (("cbm", "CLR"), ("cbm", "POKE 65,0"), ("trs80", "CLEAR 50"), ("mbasic", "CLEAR")):
            self.assert_needs(2, f"READ A:{clear}:READ A,B", dialects=[dialect])

    def test_no_alarm_where_the_data_may_suffice(self):
        for lines in (
            ("FOR I=1 TO 99:READ A:IF A<0 THEN GOTO 30", "NEXT I", "PRINT"),
            ("FOR I=1 TO 99:READ A:IF A<0 THEN STOP", "NEXT I"),
            ("FOR I=1 TO 99:READ A:IF A<0 THEN LET I=99", "NEXT I"),
            ("FOR I=1 TO 99:READ A:IF A>0 THEN NEXT I",),
            ("FOR I=1 TO 99:RESTORE:READ A:NEXT I",),
            ("FOR I=1 TO 99:IF I=5 THEN READ A", "NEXT I"),
            ("FOR I=1 TO 99:READ A:GOSUB 30:NEXT I", "STOP", "RESTORE:RETURN"),
            ("FOR I=1 TO 99:FOR J=1 TO 1:READ A:LET I=99:NEXT J:NEXT I",),
            ("FOR I=1 TO 2.5:READ A:NEXT I",),
            ("INPUT N:FOR I=1 TO N:READ A:NEXT I",),
        ):
            for dialect in ("mbasic", "cbm", "sinclair"):
                with self.subTest(dialect=dialect, lines=lines):
                    self.findings(dialect, *lines, "DATA 1,-1", status=0)
        self.findings("mbasic", "ON ERROR GOTO 30", "FOR I=1 TO 99:READ A:NEXT", "END", "DATA 1", status=0)
