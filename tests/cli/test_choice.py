"""Which dialect a file gets when none is named, and the command identify."""

from guarded import GuardTest
from harness import ROOT, CommandTest

FORMATS = ROOT / "tests/formats"
DIE = "INT(RND(1)*6)+1"


def numbered(text: str) -> str:
    """Lines 10, 20 and so on, from text that has ` / ` between them."""
    return "".join(f"{10 * n} {line}\n" for n, line in enumerate(text.split(" / "), 1))


def linked(start: int, *lines: bytes) -> bytes:
    """Microsoft's tokenised lines, as they lie in memory from that address."""
    program = b""
    for n, line in enumerate(lines, 1):
        following = start + len(program) + len(line) + 5
        program += following.to_bytes(2, "little") + (10 * n).to_bytes(2, "little") + line + b"\0"
    return program + b"\0\0"


class ChoiceTest(CommandTest):
    def assert_chosen(self, dialect: str, *programs: str) -> None:
        """The dialect is `none` for a listing that is stopped."""
        for program in programs:
            with self.subTest(program):
                self.write("p.bas", numbered(program))
                shown = self.typein("identify", "p.bas", status=2 if dialect == "none" else 0).stdout
                self.assertRegex(shown, f"^p.bas: {dialect}, text; ")


class CommonSubset(ChoiceTest):
    def test_it_goes_to_mbasic_with_nothing_said(self) -> None:
        done = self.typein(self.write("p.bas", "10 PRINT 1/3"))
        self.assertEqual((done.stdout, done.stderr), (" .333333 \n", ""))

    def test_strings_remarks_and_data_are_no_clues(self) -> None:
        self.assert_chosen(
            "mbasic",
            'PRINT "POKE 53280,0:PRINT@5,TI$;RND(6):PRINT AT 1,1"',
            "REM POKE 53280,0:PRINT CHR$(147) {clr} PRINT@5",
            "LET A=1 ' so: POKE 23692,1:PRINT AT 1,1:PRINT@5,RND(6)",
            "DATA PI,TI$,POKE 53280,PEEK 23672,RND(6),PRINT@",
        )

    def test_a_remark_after_an_apostrophe_is_no_sign_of_a_commodore(self) -> None:
        for remark in ("STATUS", "TIME", "POKE 53280,0", "note: SYS 64738", 'so: PRINT "{clr}"'):
            self.assert_chosen("mbasic", *(f"S=1 ' {remark}" + " / PRINT S" * lines for lines in (1, 39)))

    def test_names_that_start_as_keywords_do_are_no_clues(self) -> None:
        self.assert_chosen(
            "mbasic",
            "LET TABLE=1:LET ATOM=2:LET INK1=3 / PRINT TABLE;ATOM;INK1",
            "OPENED=1:GETS$=\"A\":MEMO=2:SYS1=3 / PRINT OPENED;GETS$;MEMO;SYS1",
            "DIM SET(2,2):SET(1,1)=5 / PRINT SET(1,1)",
        )


class Names(ChoiceTest):
    def test_names_that_would_be_merged_outweigh_a_missing_blank(self) -> None:
        self.write("p.bas", numbered("LIVES=3:LIMIT=9 / PRINT LIVES / IF LIVES=0 THEN GOTO10"))
        self.assertEqual(self.typein("p.bas").stdout, " 3 \n")
        self.assert_chosen(
            "mbasic",
            "INPUT WORD1$,WORD2$ / GOTO10",
            "DIM BAG(3),BAT(3) / FOR I=1 TO 2:NEXTI",
            "REMAINS=5 / A=REMAINS / GOTO10",
            "A=7:PRINT A MOD B / GOTO10",
            "WHILE A=1 / GOTO10",
            "DEF FNAREA(X)=X*X / DEF FNARC(X)=X / PRINT FNAREA(3) / IF A THEN GOTO10",
            "DEF FNTOTAL(X)=X / PRINT FNTOTAL(3) / GOTO10",
            "LIVES=3:PRINT LIMIT;LIVES / IF LIVES=0 THEN GOTO10",
        )

    def test_mbasics_operators_are_found_after_any_operand(self) -> None:
        for operator in ("MOD", "XOR", "EQV", "IMP"):
            self.assert_chosen("mbasic", *(f"A=1:PRINT {left} {operator} 3 / GOTO10" for left in ("10", "(A+1)")))

    def test_names_of_other_kinds_are_not_merged(self) -> None:
        self.assert_chosen("cbm", 'LIVES=3:LIMB$="A":LIMIT(1)=2 / GOTO10', "DEF FNAREA(X)=X:ARC=FNAREA(1) / GOTO10")

    def test_a_commodore_cannot_set_a_name_that_starts_as_its_own_do(self) -> None:
        self.assert_chosen("trs80", "STARS=5 / GOTO10", 'TITLE$="A" / GOTO10')

    def test_a_spelling_that_is_only_read_is_the_same_variable(self) -> None:
        self.assert_chosen(
            "cbm",
            "HIGH=3:PRINT HIGHEST / GOTO10",
            "HIGH=3:PRINT HI",
            'NUMBER=2:DIM SALARIES(NU):SALARY(1)=5 / PRINT "{clr}"',
        )

    def test_a_listing_that_is_crunched_throughout_keeps_its_machine(self) -> None:
        self.assert_chosen("cbm", "LIVES=3:LIMIT=9 / FORI=1TO3 / PRINTI / NEXTI / GOTO10")
        self.assert_chosen("none", "LIVES=3:LIMIT=9 / FORI=1TO3 / NEXT")
        for line in (" / IF A THEN GOTO10", " / GOTO10", " / IF A THEN PRINTA:GOTO10"):
            self.assert_chosen("none", "LIVES=3:LIMIT=9:PRINT LIVES" + line * 4)

    def test_loops_may_share_a_counter_where_mbasic_is_no_way_out(self) -> None:
        loops = "FOR V10=1 TO 2:NEXT V10 / FOR V11=1 TO 2:NEXT V11"
        self.assert_chosen("mbasic", loops + " / GOTO10")
        self.assert_chosen("cbm", loops + " / IF A THEN GOTO10" * 4)

    def test_words_that_mbasic_would_run_together_go_to_a_crunched_dialect(self) -> None:
        self.assert_chosen("cbm", "A=1:B=2:PRINT AORB", "LETX=5:PRINT X")
        self.assert_chosen("mbasic", "AORB=1:PRINT AORB", "PRINT SCORF")


class RandomNumbers(ChoiceTest):
    def test_a_whole_number_is_a_trs80s(self) -> None:
        self.assert_chosen(
            "trs80",
            "PRINT RND(6)",
            "D=RND(6) / PRINT D;D*10",
            "D=RND(6):E=D:PRINT E",
            "GOSUB 20:PRINT D:END / D=RND(6):RETURN",
            "D=RND(6)+RND(6):PRINT D",
            "IF RND(2)=1 THEN PRINT",
            "IF 50>RND(100) THEN PRINT",
            "PRINT A(RND(10))",
            "ON RND(2) GOTO 10,10",
            "PRINT CHR$(64+RND(26))",
            "PRINT (RND(16)-1)*64",
            "PRINT INT(RND(100)/10)",
            "INPUT N:PRINT RND(N)",
            'A$="ABC":PRINT MID$(A$,RND(LEN(A$)),1)',
            "FOR I=1 TO 9:PRINT A(RND(I)):NEXT",
            "CLS:PRINT INT(RND(0)*6)+RND(6)",
        )

    def test_a_fraction_is_not(self) -> None:
        self.assert_chosen(
            "mbasic",
            "PRINT RND(1)",
            "PRINT INT(RND(6)*6)+1",
            "PRINT INT(6*(RND(6)))",
            "PRINT 10*RND(7)",
            "IF RND(2)<.5 THEN PRINT",
            "IF RND(2)<1/3 THEN PRINT",
            "P=.2:IF P>RND(2) THEN PRINT",
            "PRINT RND(2)-.5",
            "R=RND(6) / PRINT INT(R*6)",
            "R=RND(6) / IF R>.3 THEN PRINT",
            "X=1:PRINT RND(X)",
            "FOR I=1 TO 9:PRINT RND(I):NEXT",
            "GOSUB 20:PRINT INT(6*R)+1:END / R=RND(5):RETURN",
            "GOSUB 20:Y=R:PRINT INT(6*Y):END / R=RND(5):RETURN",
            "PRINT INT((RND(5)+RND(5))*3)",
            "PRINT INT((1-RND(5))*6)",
            "X=RND(5)+RND(5):PRINT INT(X*3)",
            "X=RND(5):Y=X:PRINT INT(Y*6)",
            "X=RND(5) / PRINT X*100",
            "DEF FNR(X)=RND(5) / PRINT INT(FNR(0)*6)+1",
            "X=RND(7):PRINT INT(RND(1)*6)",
            "INPUT SEED:X=RND(SEED) / PRINT RND(1)",
        )

    def test_mbasic_cannot_draw_with_rnd_0_alone(self) -> None:
        self.assert_chosen("cbm", "PRINT INT(RND(0)*6)", "X=RND(-5):IF RND(0)<.5 THEN PRINT")
        self.assert_chosen("trs80", "CLS:A=1:PRINT INT(RND(0)*6)")
        self.assert_chosen("mbasic", "X=RND(1):PRINT INT(RND(0)*6)")

    def test_a_trs80_has_no_fraction_from_rnd_1(self) -> None:
        self.assert_chosen("gwbasic", f"CLS / PRINT {DIE}", "CLS / IF RND(1)<.5 THEN PRINT", "CLS / PRINT RND(1)")


class Keywords(ChoiceTest):
    def test_one_that_nothing_sets_names_its_machine(self) -> None:
        items = ("TAB (6);1", "TAB 6;1", "AT 1,1;1", "PI", "ATTR (1,1)", "SCREEN$ (1,1)", "POINT (1,1)", "LN 2")
        self.assert_chosen("sinclair", *(f"PRINT {item}" for item in items), 'PRINT CODE "A"', "PRINT \"A\"'\"B\"")
        self.assert_chosen("sinclair", 'LET a$="AB":PRINT a$(2)', 'LET a$="AB":PRINT a$(1 TO 2)')
        self.assert_chosen("cbm", "PRINT TI", "PRINT TI$", "PRINT ST", "X=RND(-TI)", 'TI$="000000":PRINT TI$')
        self.assert_chosen("trs80", "PRINT MEM", "PRINT POINT(1,1)", "A$=INKEY$ / GOTO10")
        self.assert_chosen("mbasic", "PRINT SPACE$(3) / GOTO10")
        self.assert_chosen("gwbasic", "PRINT TIMER", "PRINT DATE$", "PRINT CSRLIN")
        self.assert_chosen("none", "R=2:PRINT PI*R*R")

    def test_tab_or_spc_apart_from_its_bracket_stops_a_microsoft_listing(self) -> None:
        self.assert_chosen(
            "none",
            'PRINT TAB (6);"HI" / END',
            'A=3:PRINT TAB (6);"HI"',
            'FOR I=1 TO 3:PRINT TAB (I);"HI":NEXT',
            'PRINT SPC (6);"HI"',
        )

    def test_one_that_is_set_is_a_variable(self) -> None:
        self.assert_chosen(
            "mbasic",
            "PI=3.14:PRINT PI",
            "READ TI,ST,TI$:PRINT TI;ST;TI$",
            "INPUT MEM:PRINT MEM",
            "DIM POINT(2,2),CODE(2):PRINT POINT(1,1);CODE(1)",
            "FOR TIMER=1 TO 2:PRINT TIMER:NEXT",
            "DEF FNA(PI)=PI*2",
            "COMMON TI$:PRINT TI$",
            "SWAP TI,A:PRINT TI",
        )

    def test_a_slip_is_left_to_the_machine(self) -> None:
        self.assert_chosen("mbasic", "T1=5:PRINT TI", "P1=5:PRINT PI", "KEY-5")
        for slip in ('PRINTT "A"', "PRINTT I", 'PRIMT "A"', "A=(1"):
            done = self.typein(self.write("p.bas", numbered(f'PRINT "GO" / {slip}')), status=1)
            self.assertEqual(done.stdout, "GO\nSyntax error in 20\n")
        self.assert_chosen("cbm", "POKE 53280,0 / PRIMT 1", "POKE 53280,(0")

    def test_a_slip_that_settles_the_dialect_is_named(self) -> None:
        note = "took it for Commodore BASIC V2, which accepts what may be a slip in MBASIC 5.21 (line 2)"
        self.assertIn(note, self.typein(self.write("p.bas", numbered("FOR T=1 TO 2 / NEXTT"))).stderr)

    def test_a_slip_that_another_dialect_would_misread_is_left_to_mbasic(self) -> None:
        self.assert_chosen("mbasic", "FOR J=1 TO 2 / NEXTT J", "T=5 / LTE T=T+7 / PRINT T")

    def test_a_statement_of_a_missing_dialect_stops_the_listing(self) -> None:
        self.assert_chosen("none", "HOME / PRINT 1")

    def test_a_statement_of_the_pc_names_it(self) -> None:
        self.assert_chosen(
            "gwbasic",
            "LOCATE 1,1",
            "CLS:KEY OFF",
            "CLS:BEEP",
            "CLS / PLAYER1=1:PLAYER2=2",
            "SCREEN 1:CIRCLE (9,9),5",
            'OPEN "A" FOR INPUT AS 1',
            'WIDTH "LPT1:",255 / PRINT POINT(1,1)' + " / CLS" * 10,
            "DEF SEG=0 / POKE 1047,0 / PRINT PEEK(1050)",
        )
        self.assert_chosen("sinclair", "BEEP 1,2", "CIRCLE (9+1),9,5", "DRAW (1),2")
        self.assert_chosen("mbasic", "COLOR=1:KEY(1)=2 / PRINT COLOR;KEY(1)")

    def test_devices_and_addresses_name_their_machine(self) -> None:
        self.assert_chosen(
            "cbm",
            'OPEN 5,8,5,"MEMO,S,W"',
            "GET A$",
            "GET #1,A$",
            "PRINT CHR$(147)",
            'PRINT "{clr}"',
            "POKE 1024+X+40*Y,81",
            "V=53248:POKE V+21,1",
            "FOR A=54272 TO 54296:POKE A,0:NEXT",
            "PRINT PEEK(197)",
        )
        self.assert_chosen("trs80", "POKE 15360+X,191", "PRINT PEEK(14400)", "PRINT@5,1:PRINT CHR$(147)", "SET(1,1)")
        self.assert_chosen("sinclair", "POKE 23692,255", "PRINT PEEK (23672)")
        self.assert_chosen(
            "mbasic",
            'OPEN "R",1,"F":GET 1,2',
            "POKE 50000,1024:PRINT PEEK(50000+1024)",
            "POKE 53248,201:DEF USR=53248:X=USR(0)",
        )

    def test_a_listing_with_only_the_spectrums_habits_is_sinclair(self) -> None:
        lets = "LET a=1: LET b=2: LET c=3 / "
        self.assert_chosen("sinclair", lets + "IF a THEN GO TO 10", lets + "LET r=RND")
        endings = ("IF a THEN GOTO 10", "GO TO 30 / a=2", "GO TO 30 / END", "LET r=RND(1)")
        self.assert_chosen("mbasic", *(lets + ending for ending in endings))


class Conflicts(ChoiceTest):
    def test_signs_of_two_machines_stop_the_listing(self) -> None:
        self.assert_chosen(
            "none",
            "PRINT RND(6) / PRINT TI$",
            f"PRINT RND(6) / PRINT {DIE}",
            "POKE 53280,0 / PRINT@5,1",
            "OPEN 4,4 / PRINT@5,1",
            "POKE 53280,0 / POKE 23692,1",
            "POKE 53280,0 / LIVES=3:LIMIT=9",
            "POKE 53280,0 / WHILE A:WEND",
            "POKE 53280,0 / LOCATE 1,1",
        )

    def test_a_tie_does_not_settle_what_truth_is(self) -> None:
        for line in ("PRINT 12 AND 4", "PRINT 1>0", "LET A=NOT 1", "IF 1 AND 2 THEN PRINT"):
            self.assert_chosen("none", f"CLS / {line}")
            self.assert_chosen("mbasic", line)
            self.assert_chosen("sinclair", f"BORDER 1 / {line}", f"CLS / PRINT AT 1,1;1 / {line}")
        self.assert_chosen("sinclair", "CLS / LET A=1 / IF A>=1 AND A<>2 THEN PRINT A")

    def test_many_signs_outweigh_a_stray_one(self) -> None:
        self.assert_chosen("cbm", "POKE 53280,0 / POKE 53281,0 / POKE 646,1 / GET A$ / POKE 15360,0")
        self.assert_chosen("none", "POKE 53280,0 / POKE 53281,0 / POKE 15360,0")

    def test_nothing_runs_and_the_lines_and_choices_are_named(self) -> None:
        self.write("p.bas", "\n" + numbered(f'PRINT "GO" / CLS:GOTO30 / PRINT {DIE}'))
        done = self.typein("p.bas", status=2)
        self.assertEqual(done.stdout, "")
        self.assertEqual(
            done.stderr,
            "typein: p.bas: no dialect fits: as trs80, line 30 (p.bas:4) wants a fraction from RND(1), which gives a "
            "whole number, but mbasic refuses line 20 (p.bas:3); to take it as it is, give --dialect trs80 or "
            "--dialect mbasic\n",
        )

    def test_the_option_and_a_pin_always_win(self) -> None:
        listing = numbered(f"CLS / PRINT {DIE}")
        self.assertEqual(self.typein("--dialect", "trs80", self.write("p.bas", listing)).stdout.strip(), "7")
        for pin in ("#!/usr/bin/env -S typein --dialect trs80\n", "1 REM dialect: TRS80\n"):
            self.assertEqual(self.typein(self.write("p.bas", pin + listing)).stdout.strip(), "7")

    def test_check_reports_the_conflict_and_any_slip(self) -> None:
        shown = self.typein("check", self.write("p.bas", numbered(f"CLS:GOTO20 / PRINT {DIE} / GOTO 99")), status=1).stdout
        self.assertIn("p.bas:2:1: no dialect fits", shown)
        self.assertIn("no line 99", shown)

    def test_list_and_extract_work_where_the_choice_makes_no_difference(self) -> None:
        listing = numbered(f"CLS:GOTO20 / PRINT {DIE}")
        self.assertEqual(self.typein("list", self.write("p.bas", listing)).stdout, listing)
        # MBASIC would list the number as .5.
        self.assertIn("no dialect fits", self.typein("list", self.write("p.bas", listing + "30 A=0.50"), status=2).stderr)
        listing = numbered("PRINT RND(6) / PRINT TI$")
        self.assertEqual(self.typein("extract", self.write("p.bas", listing)).stdout, listing)


class HugeListings(GuardTest):
    def test_weighing_one_fits_in_256_mib(self) -> None:
        for dialect, line in {"cbm": "1 FORI=1TO2:?" + "A;" * 900, "mbasic": "1?", "trs80": "1?RND(6)"}.items():
            name = self.write("p.bas", (line + "\n") * min(250_000, 2_000_000 // len(line)))
            with self.subTest(dialect):
                self.assertIn(f"p.bas: {dialect}, text", self.capped("identify", name).stdout)


class SavedPrograms(CommandTest):
    GW_BASIC = b"\xff" + linked(0x126E, b"A\xe7\x12", b"\x91 A")
    # The same program, protected.
    PROTECTED = bytes.fromhex("fee9a9bf5472d1adf1070775222187ce65b267")

    def identified(self, name: str, content: bytes, status: int = 0) -> str:
        self.write(name, content)
        return str(self.typein("identify", name, status=status).stdout.removeprefix(name + ": ").split(";")[0])

    def test_gw_basic_has_its_own_files(self) -> None:
        for kind, content in {"tokenised": self.GW_BASIC, "protected": self.PROTECTED}.items():
            with self.subTest(kind):
                self.assertEqual(self.identified("p.bas", content), f"gwbasic, {kind}")
                self.assertEqual(self.typein("list", "p.bas").stdout, "10 A=1\n20 PRINT A\n")
                self.assertIn("saved by GW-BASIC", self.typein("--dialect", "mbasic", "p.bas", status=2).stderr)

    def test_a_zero_in_a_packed_number_does_not_make_a_program_the_trs80s(self):
        self.write("a.bas", "10 PRINT PEEK(40000)\n")
        self.typein("convert", "--dialect", "mbasic", "--tokenised", "a.bas", "b.bas")
        self.assertEqual(self.typein("list", "b.bas").stdout, "10 PRINT PEEK(40000!)\n")

    def test_the_tokens_tell_the_dialect_and_then_the_links(self) -> None:
        for start, line, expected in (
            (0x0A34, b"A\xf0\x12", "mbasic, tokenised"),
            (0x6A46, b"A\xd51", "trs80, tokenised"),
            (0x61CA, b"A\xe7\x12", "gwbasic, tokenised"),
            (0x61CA, b'\x91"HI"', "mbasic, tokenised"),
            (0x126E, b'\x91"HI"', "gwbasic, tokenised"),
            (0x42E9, b"\x80", "trs80, tokenised"),
            (0x6A46, b'\xb2"HI"', "trs80, tokenised"),
        ):
            with self.subTest(start=start, line=line):
                self.assertEqual(self.identified("p.bas", b"\xff" + linked(start, line)), expected)

    def test_every_file_that_mbasic_saved_is_its_own(self) -> None:
        for kind in ("tokenised", "protected"):
            for path in (FORMATS / "mbasic").glob(f"*-{kind}.bas"):
                self.assertEqual(self.identified("p.bas", path.read_bytes()), f"mbasic, {kind}")

    def test_a_prg_is_refused_only_for_a_later_basics_token(self) -> None:
        for start, version in {0x0401: "4.0", 0x1001: "3.5", 0x1C01: "7.0"}.items():
            header = start.to_bytes(2, "little")
            later = header + linked(start, b"\x99", b"\xd7")
            self.assertEqual(self.identified("p.prg", later, 2), f"none, a Commodore BASIC {version} program")
            self.assertEqual(self.identified("p.prg", header + linked(start, b'\x99"\xd7"\xff', b"\x8f\xd7")), "cbm, prg")

    def test_other_files_are_named(self) -> None:
        for what, content in {
            "a tokenised BBC BASIC program": b"\r\0\x0a\x05\xf1\r\xff",
            "a JPEG image": b"\xff\xd8\xff\xe0\0\x10JFIF\0",
        }.items():
            self.assertEqual(self.identified("p.bas", content, 2), f"none, {what}")


class Identify(CommandTest):
    def test_it_gives_a_line_for_each_file_and_runs_nothing(self) -> None:
        self.write("a.bas", '10 OPEN "O",1,"MADE"')
        self.write("b.bas", "10 FORI=1TO2")
        self.write("c.bas", "10 POKE 53280,0")
        self.write("d.bas", "10 REM dialect: sinclair")
        self.typein("convert", "d.bas", "e.tzx")
        self.assertEqual(
            self.typein("identify", "a.bas", "b.bas", "c.bas", "d.bas", "e.tzx").stdout.splitlines(),
            [
                "a.bas: mbasic, text; nothing in it calls for another dialect",
                "b.bas: cbm, text; mbasic refuses line 10 (b.bas:1)",
                "c.bas: cbm, text; line 10 (c.bas:1) uses the C64's video chip at 53280",
                "d.bas: sinclair, text; a REM or #! line names it",
                "e.tzx: sinclair, tzx; it was saved by Sinclair 48K BASIC",
            ],
        )
        self.assertFalse((self.folder / "MADE").exists())

    def test_it_goes_on_after_a_file_that_it_cannot_place(self) -> None:
        self.write("a.txt", "Dear Sir")
        self.write("\x1b.bas", b'10 PRINT "\x82"')
        done = self.typein("identify", "missing.bas", "a.txt", "\x1b.bas", "--encoding", "cp437", status=2)
        self.assertIn("missing.bas", done.stderr)
        self.assertEqual([row.split(";")[0] for row in done.stdout.splitlines()], ["a.txt: none, text", "\\x1B.bas: mbasic, text"])

    def test_an_assemblers_listing_is_no_basic(self) -> None:
        self.write("a.lst", "40000 C9 RET")
        self.assertIn("a.lst: none, machine code; ", self.typein("identify", "a.lst", status=2).stdout)

    def test_every_shipped_program_gets_its_dialect(self) -> None:
        for path in (ROOT / "programs").glob("*/*.bas"):
            is_sinclair = path.parent.name in ("venturespeak", "demo") or "sinclair" in path.name
            dialect = "sinclair" if is_sinclair else "trs80" if "trs80" in path.name else "mbasic"
            with self.subTest(path.name):
                self.assertIn(f": {dialect}, text; ", self.typein("identify", path).stdout)
