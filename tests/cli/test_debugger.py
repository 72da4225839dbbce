"""The dot commands: help, the choice of dialect, and the debugger."""

import os
import pty
import re
import select
import subprocess

from harness import TYPEIN, CommandTest

# DOUBLE adds the byte at COUNT to itself, with the help of a subroutine, and gives it in BC.
LISTING = """\
50000 2160C3   DOUBLE LD   HL,COUNT
50003 CD5AC3          CALL TWICE
50006 4E              LD   C,(HL)
50007 0600            LD   B,0
50009 C9              RET
50010 7E       TWICE  LD   A,(HL)
50011 87              ADD  A,A
50012 77              LD   (HL),A
50013 C9              RET
50016 03       COUNT  DEFB 3
"""

SUBROUTINE = {
    "mbasic": '10 X=1:X=X+1\n20 GOSUB 100\n30 PRINT "X IS";X\n40 END\n100 X=X*10\n110 RETURN\n',
    "sinclair": '10 LET X=1: LET X=X+1\n20 GO SUB 100\n30 PRINT "X IS ";X\n40 STOP\n'
    '100 LET X=X*10\n110 RETURN\n',
}


class DotCommandTest(CommandTest):
    def talk(self, dialect: str, keys: str, *arguments: str, errors: str = "") -> str:
        """Types at the prompt, with LISTING in memory."""
        code = self.write("code.lst", LISTING)
        done = self.typein("--dialect", dialect, "--load", code, *arguments, keys=keys)
        self.assertRegex(done.stderr, errors or r"\A\Z")
        return str(done.stdout)

    def assert_in_order(self, text: str, *parts: str) -> None:
        at = 0
        for part in parts:
            self.assertIn(part, text[at:], text)
            at = text.index(part, at) + len(part)

    def dialects(self) -> list[str]:
        return re.findall(r"^[ *] (\w+) ", self.typein(keys=".dialect\n").stdout, re.M)


class Prompt(DotCommandTest):
    def test_bad_commands_are_explained_and_the_prompt_goes_on(self) -> None:
        for command, complaint in {
            ".bogus": "no command .bogus",
            ".help WIBBLE": "no keyword WIBBLE",
            ".dialect zx80": "no dialect is called zx80",
            ".break 70000": "not a line number",
            ".break @70000": "not an address",
            ".break NOWHERE": "not an address",
            ".watch A(": "not a variable",
            ".watch A(I)": "not a subscript",
            ".delete 4": "no breakpoint or watch has the number 4",
            ".continue": "nothing to continue",
            ".finish": "no subroutine",
            ".step 0": "not a count",
            ".mem": "say where",
            ".vars Q": "there is no Q",
            ".quit now": "takes no argument",
        }.items():
            with self.subTest(command):
                self.assertIn(" 42 ", self.talk("mbasic", f"{command}\nPRINT 6*7\n", errors=complaint))

    def test_a_dot_means_nothing_to_input_or_auto(self) -> None:
        output = self.talk("mbasic", '10 INPUT A$:PRINT "GOT ";A$\nRUN\n.quit\nAUTO 20\n.quit\n\x03LIST\n')
        self.assert_in_order(output, "GOT .quit", "LIST", "20 0!QUIT")

    def test_quit_leaves_even_from_a_stop(self) -> None:
        for dialect, program in SUBROUTINE.items():
            self.assertNotIn("42", self.talk(dialect, program + ".break 100\nRUN\n.quit\nPRINT 6*7\n"))

    def test_switching_dialect_says_that_edits_are_dropped(self) -> None:
        keys = "10 PRINT 1\n.break 10\nRUN\n.dialect sinclair\nPRINT PI\n.dialect\n"
        output = self.talk("mbasic", keys, errors="unsaved program has been dropped")
        self.assert_in_order(output, "3.1415927", "* sinclair")

    def test_a_person_is_warned_once_of_unsaved_edits(self) -> None:
        terminal, device = pty.openpty()
        self.addCleanup(os.close, terminal)
        environment = os.environ | {"TERM": "dumb", "XDG_STATE_HOME": str(self.folder)}
        process = self.enterContext(
            subprocess.Popen([TYPEIN], stdin=device, stdout=device, stderr=device, env=environment)
        )
        self.addCleanup(process.kill)
        os.close(device)

        def expect(keys: bytes, answer: bytes) -> None:
            os.write(terminal, keys)
            seen = b""
            while answer not in seen:
                self.assertTrue(select.select([terminal], [], [], 30)[0], seen)
                seen += os.read(terminal, 4096)

        expect(b"", b"Ctrl-D")
        expect(b"10 PRINT 6*7\n.dialect sinclair\n", b"unsaved edits")
        expect(b"20 END\n.quit\n", b"unsaved edits")
        expect(b"RUN\n", b"42")
        os.write(terminal, b".quit\n")
        self.assertEqual(process.wait(30), 0)


class Help(DotCommandTest):
    def test_every_keyword_has_an_entry_with_an_example(self) -> None:
        for dialect in self.dialects():
            with self.subTest(dialect):
                table = self.typein("--dialect", dialect, keys=".help\n").stdout.split("The keywords of")[1]
                keywords = re.findall(r"\S+(?: \S+)?", table.split("\n", 1)[1])
                self.assertIn("PRINT", keywords)
                done = self.typein("--dialect", dialect, keys="".join(f".help {word}\n" for word in keywords))
                self.assertEqual(done.stderr, "")
                examples = re.findall(r"Example: (.*)", done.stdout)
                self.assertEqual(len(examples) + done.stdout.count("Disk BASIC"), len(keywords))

    def test_a_keyword_may_be_spelled_loosely(self) -> None:
        output = self.talk("sinclair", ".help goto\n.help chr\n.help open\n.help .watch\n")
        self.assert_in_order(output, "GO TO line", "CHR$ code", "OPEN #stream", "changes")


class Basic(DotCommandTest):
    def check(self, keys: str, *parts: str) -> None:
        for dialect, program in SUBROUTINE.items():
            with self.subTest(dialect):
                output = self.talk(dialect, program + keys)
                self.assert_in_order(output.upper().replace("GO SUB", "GOSUB"), *parts)

    def test_a_breakpoint_stops_before_its_line(self) -> None:
        keys = ".break 100\nRUN\n.vars\n.stack\n.continue\n"
        self.check(keys, "BREAKPOINT 1 AT LINE 100", "X = 2", "GOSUB IN LINE 20", "X IS 20")

    def test_step_enters_a_subroutine_and_finish_leaves_it(self) -> None:
        self.check(".step\n.step\n.step 2\n.finish\n", ".STEP\n10 ", "  ^\n", ".STEP 2\n100 ", ".FINISH\n30 ")

    def test_next_runs_through_a_subroutine(self) -> None:
        self.check(".break 20\nRUN\n.next\n.vars X\n", ".NEXT\n30 ", "X = 20")

    def test_lines_that_ran_without_a_stop_can_be_stopped_at_later(self) -> None:
        again = "25 GOSUB 100\n.break 25\nRUN\n"
        self.check(again + ".step\n.step\n", "BREAKPOINT 1", ".STEP\n100 ", ".STEP\n110 ")
        self.check(again + ".break 110\n.c\n", "BREAKPOINT 2 AT LINE 110")
        self.check(again + ".watch X\n.c\n", "FROM 20 TO 200 IN LINE 100")

    def test_breakpoints_are_listed_and_deleted(self) -> None:
        keys = ".b 20\n.b 25\n.watch X\n.delete 1\n.break\n.delete all\nRUN\n"
        self.check(keys, ".BREAK\n2: BREAK AT LINE 25, WHICH IS NOT IN THE PROGRAM\n3: WATCH X", "X IS 20")

    def test_commands_work_at_a_stop(self) -> None:
        keys = ".break 100\nRUN\nPRINT X*21\nLIST\nLET X=7\n.step\n.c\n"
        self.check(keys, "42", "110 RETURN", ".STEP\n110", "X IS 70")

    def test_a_jump_from_a_stop_starts_a_run_that_can_stop_again(self) -> None:
        keys = ".break 100\nRUN\nRUN\n.stack\n.c\n"
        self.check(keys, "BREAKPOINT", "BREAKPOINT", "GOSUB IN LINE 20\n.C", "X IS 20")

    def test_cont_goes_on_from_a_stop(self) -> None:
        for dialect, command in {"mbasic": "X=3:CONT", "sinclair": "LET X=3: CONTINUE"}.items():
            output = self.talk(dialect, SUBROUTINE[dialect] + f".break 100\nRUN\n{command}\n")
            self.assertIn("X IS 30", output)

    def test_an_edit_at_a_stop_is_as_after_stop(self) -> None:
        keys = ".break 100\nRUN\n105 LET X=X+5\n"
        self.assertIn("X IS 25", self.talk("sinclair", SUBROUTINE["sinclair"] + keys + "CONTINUE\n"))
        self.talk("mbasic", SUBROUTINE["mbasic"] + keys + "CONT\n", errors="Can't continue")

    def test_a_stop_after_then_can_be_left(self) -> None:
        output = self.talk("sinclair", '10 IF 1 THEN PRINT "YE";"S"\n.step 2\nPRINT 5\nCONTINUE\n')
        self.assert_in_order(output, "^", "YES", "0 OK, 10:2")

    def test_a_watch_tells_of_each_change(self) -> None:
        keys = ".watch x\nRUN\n.c\n.c\n.c\n"
        self.check(keys, "FROM UNSET TO 1 IN LINE 10", "FROM 1 TO 2", "FROM 2 TO 20 IN LINE 100", "X IS 20")

    def test_elements_and_strings_are_watched_and_shown(self) -> None:
        program = '10 DIM A(2,3)\n20 LET A(1,2)=4\n30 LET A(2,1)=5\n40 LET S$="HI"\n'
        program += ".watch A(2,1)\n.watch S$\nRUN\n"
        for dialect in SUBROUTINE:
            output = self.talk(dialect, program + ".c\n.c\n.vars\n.vars A\n").upper()
            self.assert_in_order(output, "0 TO 5 IN LINE 30", '"HI" IN LINE 40', "A(2,3): 0", "A(1,2) = 4")

    def test_rows_of_a_character_array_are_strings(self) -> None:
        output = self.talk("sinclair", 'DIM n$(2,3): LET n$(2)="ab"\n.vars\n')
        self.assertIn('n$(2): "   ", "ab "', output)

    def test_the_stack_shows_loops(self) -> None:
        program = "10 FOR I%=2 TO 9 STEP 3\n20 WHILE 1\n30 STOP\n40 WEND:NEXT\n"
        output = self.talk("mbasic", program + "RUN\n.stack\n")
        self.assertIn("WHILE in line 20\nFOR I% = 2 TO 9 STEP 3 in line 10\n", output)

    def test_the_profile_puts_the_slowest_line_first(self) -> None:
        program = "10 FOR I=1 TO 50\n20 LET X=SIN (I)*SIN (I)*SIN (I)*SIN (I)\n30 NEXT I\n"
        for dialect in SUBROUTINE:
            output = self.talk(dialect, program + ".profile\nRUN\n.profile\n")
            rows = re.findall(r"([\d.]+)% +(\d+)  (\d+) ", output)
            self.assertEqual([row[1:] for row in rows], [("50", "20"), ("50", "30"), ("1", "10")])
            self.assertAlmostEqual(sum(float(row[0]) for row in rows), 100, delta=0.2)


class MachineCode(DotCommandTest):
    PROGRAMS = {
        "mbasic": "5 CLEAR ,49999\n10 DEF USR=50000\n20 X=USR(0)\n30 PRINT PEEK(50016)*7\n",
        "sinclair": "5 CLEAR 49999\n20 LET X=USR 50000\n30 PRINT PEEK 50016*7\n",
    }

    def check(self, keys: str, *parts: str) -> None:
        for dialect, program in self.PROGRAMS.items():
            with self.subTest(dialect):
                self.assert_in_order(self.talk(dialect, program + keys), *parts)

    def test_stepping_enters_the_z80_and_comes_back(self) -> None:
        keys = ".break 20\nRUN\n.step\n.step 2\n.stack\n.finish\n.step 3\n.c\n"
        self.check(keys, "DOUBLE  ld hl,COUNT", "TWICE   ld a,(hl)", "CALL at 50003 ($C353, DOUBLE+3)",
                   "Called from line 20", ".finish\n=> 50006", ".step 3\n30 PRINT", "42")

    def test_machine_code_can_be_stopped_in_after_a_command_at_a_stop(self) -> None:
        self.check(".break 20\nRUN\nPRINT 1\n.break double\n.c\n", "Breakpoint 2 at 50000")
        self.check(".break 20\nRUN\nPRINT 1\n.step\n", ".step\n=> 50000")

    def test_next_runs_through_a_call(self) -> None:
        keys = ".break double\nRUN\n.next\n.next\n.regs\n.mem HL 1\n.finish\n"
        self.check(keys, "call TWICE", ".next\n=> 50006", "AF  06", "HL  C360", "$C360  06", ".finish\n30 ")

    def test_a_watch_on_an_address_stops_after_the_instruction(self) -> None:
        self.check(".watch @COUNT\nRUN\n.c\n", "changed from 3 to 6 in line 20\n=> 50013", "42")

    def test_registers_survive_commands_that_run_other_code(self) -> None:
        for dialect, command in {"mbasic": "PRINT USR(9)", "sinclair": "PRINT USR 50006"}.items():
            keys = self.PROGRAMS[dialect] + f".break @50012\nRUN\n.regs\n{command}\nPRINT 1/3\n.regs\n.c\n"
            output = self.talk(dialect, keys)
            before, after = re.findall(r"AF .*\n.*\n.*\n", output)
            self.assertEqual(before, after)
            self.assertIn("42", output.split(".c\n")[1])

    def test_going_on_repeats_nothing_and_keeps_intermediate_results(self) -> None:
        for dialect, program, command in [
            ("sinclair", '10 DEF FN s$(t$)=t$+"<"+STR$ USR 50000\n'
             '20 LET a$="x": PRINT "ON";"CE";a$+"y"+FN s$("z")+STR$ USR 50000\n', "CONTINUE"),
            ("mbasic", '10 DEF USR=50000:DEF FNS$(T$)=T$+"<"+HEX$(USR(6))\n'
             '20 A$="x":PRINT "ON";"CE";A$+"y"+FNS$("z")+HEX$(USR(18))\n', "CONT"),
        ]:
            with self.subTest(dialect):
                meddling = f'PRINT "p"+"q"+STR$(5)\n{command}\n'
                output = self.talk(dialect, program + ".break TWICE\nRUN\n" + 2 * meddling + ".mem COUNT 1\n")
                self.assertEqual(output.count("ONCE"), 1)
                self.assert_in_order(output, "xyz<612", "$C360  0C")

    def test_a_direct_command_goes_on_after_another(self) -> None:
        for dialect, command in {"mbasic": "R=50000:CALL R", "sinclair": "RANDOMIZE USR 50000"}.items():
            output = self.talk(dialect, f".break TWICE\n{command}: PRINT 6*7\nPRINT 1+2+3+4+1\n.c\n")
            self.assert_in_order(output, "called from a direct command", "11", "42")

    def test_call_shows_its_arguments(self) -> None:
        keys = "10 R=50010:A%=21:CALL R(A%)\n20 PRINT A%\n"
        keys += ".break @50013\nRUN\n.mem HL 2\n.vars A%\n.dis TWICE 1\n.c\n"
        self.assert_in_order(self.talk("mbasic", keys), "2A 00", "A% = 42", "TWICE   ld a,(hl)", " 42 ")

    def test_a_change_that_moves_arrays_leaves_the_routine(self) -> None:
        keys = "10 DEF USR=50000:DIM A(1):A(1)=USR(7)\n.break TWICE\nRUN\nQ=1\n.vars\n"
        self.assertIn("Q = 1\nA(1): 0, 0", self.talk("mbasic", keys, errors="cannot go on"))

    def test_a_jump_out_of_a_function_drops_its_parameters(self) -> None:
        program = '10 DEF USR=50000:DEF FNA$(T$)=HEX$(USR(1)):X$=FNA$("AB"+"CD")\n20 PRINT FRE("")\n'
        output = self.talk("mbasic", program + ".break TWICE\nRUN 20\nRUN\nGOTO 20\n")
        untouched, after_jump = map(int, re.findall(r"^ (\d+) $", output, re.M))
        self.assertEqual(untouched - after_jump, 21, "the records of FNA$, T$ and X$, and no string")

    def test_the_bdos_is_one_step(self) -> None:
        program = "10 FOR I=0 TO 6:READ B:POKE 50100+I,B:NEXT:R=50100:CALL R\n20 DATA 14,2,30,65,195,5,0\n"
        output = self.talk("mbasic", program + ".break @5\nRUN\n.step\n.step\n")
        self.assert_in_order(output, "; BDOS function 2\n.step\nA\n20 DATA")

    def test_the_published_parser_stops_at_init(self) -> None:
        folder = self.shared("listings/venturespeak")
        keys = "10 CLEAR 59999: LET m=USR 60400\n20 PRINT 6*7\n.break @60400\nRUN\n.dis\n.regs\n.continue\n"
        loads = [f"--load={folder / name}" for name in ("keyboard.lst", "parser.lst")]
        output = self.talk("sinclair", keys, *loads)
        self.assert_in_order(output, "Breakpoint 1 at 60400 ($EBF0, INIT)",
                             ".dis\n=> 60400 $EBF0  219EEB    INIT",
                             "PC  EBF0  at 60400 ($EBF0, INIT)", "42\n0 OK, 20:1")


class Cpm(DotCommandTest):
    def call(self, *code: int, status: int = 0) -> subprocess.CompletedProcess[str]:
        """Runs the code, and then prints HL."""
        data = ",".join(map(str, [*code, 0x22, 0, 0xC1, 0xC9]))
        program = f"10 FOR I=0 TO {len(code) + 3}:READ B:POKE &HC000+I,B:NEXT:R=&HC000:CALL R\n"
        program += f"20 PRINT PEEK(&HC100)\n30 DATA {data}\n"
        return self.typein("--dialect", "mbasic", self.write("call.bas", program), status=status)

    def test_harmless_questions_are_answered(self) -> None:
        for function, answer in {3: 26, 12: 34, 24: 1, 25: 0, 29: 0, 105: 0}.items():
            self.assertEqual(int(self.call(0x0E, function, 0xCD, 5, 0).stdout), answer)

    def test_the_io_byte_is_kept(self) -> None:
        self.assertEqual(int(self.call(0x0E, 8, 0x1E, 149, 0xCD, 5, 0, 0x0E, 7, 0xCD, 5, 0).stdout), 149)

    def test_the_disks_tables_are_refused(self) -> None:
        self.assertIn("BDOS function 31", self.call(0x0E, 31, 0xCD, 5, 0, status=1).stderr)

    def on_file(self, function: int, name: bytes) -> int:
        """Jumps over the file control block, which then lies at C002H."""
        block = (b"\0" + name.ljust(11)).ljust(36, b"\0")
        code = [0x18, len(block), *block, 0x0E, function, 0x11, 2, 0xC0, 0xCD, 5, 0]
        # The size of a file is left in the block.
        return int(self.call(*code, *([0x2A, 35, 0xC0] if function == 35 else [])).stdout)

    def test_a_files_size_is_counted_in_records(self) -> None:
        self.write("d.dat", "x" * 300)
        self.assertEqual(self.on_file(35, b"D       DAT"), 3)

    def test_a_file_is_made_only_in_the_folder(self) -> None:
        self.assertEqual([self.on_file(22, name) for name in (b"../X", b"/X", b"", b"X")], [255, 255, 255, 0])
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["X", "call.bas"])

    def test_a_jump_to_0100h_starts_basic_again(self) -> None:
        self.assertIn("BASIC-80 Rev. 5.21", self.call(0xC3, 0, 1).stdout)
