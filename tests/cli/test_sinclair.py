"""What Sinclair BASIC does with the host: tapes, files, the printer and the REPL."""

import functools
import operator
import random
import struct
import subprocess

from harness import ROOT, TYPEIN, CommandTest

TAPES = ROOT / "tests/formats/sinclair"


def block(flag: int, data: bytes) -> bytes:
    body = bytes([flag]) + data
    return struct.pack("<H", len(body) + 1) + body + bytes([functools.reduce(operator.xor, body)])


def code_tape(name: str, address: int, data: bytes) -> bytes:
    header = struct.pack("<B10sHHH", 3, name.ljust(10).encode(), len(data), address, 0x8000)
    return block(0, header) + block(255, data)


def poking(code: str) -> str:
    """Line 1, which puts machine code at 40000."""
    return "1 " + ": ".join(f"POKE {40000 + i},{byte}" for i, byte in enumerate(bytes.fromhex(code))) + "\n"


class SinclairTest(CommandTest):
    def listing(self, text: str, name: str = "program.bas") -> tuple[str, ...]:
        return "--dialect", "sinclair", str(self.write(name, text))


class Tapes(SinclairTest):
    def test_each_sample_gives_its_recorded_screen(self) -> None:
        tapes = sorted(TAPES.glob("*.t[az][px]"))
        self.assertTrue(tapes)
        for tape in tapes:
            with self.subTest(tape.name):
                self.assert_recorded(self.screen(tape), tape.with_suffix(".out"))

    def test_a_saved_program_starts_itself_with_its_variables(self) -> None:
        self.typein(*self.listing('10 LET a=7: SAVE "game" LINE 20: STOP\n20 PRINT a\n'))
        self.assertIn("\n7\n", self.screen("game.tap"))

    def test_saved_code_is_a_header_and_a_block(self) -> None:
        self.typein(*self.listing('10 POKE 40000,5: SAVE "a/b" CODE 40000,2\n'))
        self.assertEqual((self.folder / "a_b.tap").read_bytes(), code_tape("a/b", 40000, b"\5\0"))

    def test_code_that_covers_the_system_variables_goes_on_after_its_save(self) -> None:
        self.typein(*self.listing('10 LET a=7: SAVE "all" CODE 23552,600: PRINT a\n'))
        self.assertTrue(self.screen(*self.listing('10 LOAD "all" CODE\n')).startswith("7\n"))

    def test_code_is_found_beside_the_program(self) -> None:
        (self.folder / "beside").mkdir()
        self.write("beside/one.hex", ":019C40000122\n:00000001FF\n")
        self.write("beside/two.bin", b"\2")
        self.write("beside/three.tap", code_tape("other name", 40002, b"\3"))
        program = """10 LOAD "one" CODE: LOAD "two" CODE 40001: LOAD "three" CODE
            20 CLS: PRINT PEEK 40000;PEEK 40001;PEEK 40002\n"""
        self.assertTrue(self.screen(*self.listing(program, "beside/program.bas")).startswith("123\n"))

    def test_a_missing_name_stops_the_run(self) -> None:
        done = self.typein(*self.listing('10 LOAD "lost" CODE\n'), status=1)
        self.assertIn("there is no lost.tap", done.stderr)

    def test_machine_code_loads_the_block_that_it_saved(self) -> None:
        save_then_load = poking("DD21409C 110100 3EFF CDC204 DD2150C3 110100 3EFF 37 C35605")
        screen = self.screen(*self.listing(save_then_load + "2 RANDOMIZE USR 40000: PRINT PEEK 50000\n"))
        self.assertTrue(screen.startswith("221\n"))

    def test_a_damaged_tape_is_refused_with_its_block(self) -> None:
        cut = self.write("cut.tap", (TAPES / "autostart.tap").read_bytes()[:-3])
        self.assertIn("block 2", self.typein(cut, status=2).stderr)

    def test_a_wrong_checksum_names_its_block_and_gives_the_originals_screen(self) -> None:
        tape = TAPES / "damaged/wrong-checksum.tap"
        self.assertIn("block 2: its checksum is wrong", self.typein(tape, status=2).stderr)
        self.assert_recorded(self.screen(tape, status=2), tape.with_suffix(".out"))


class Host(SinclairTest):
    def test_the_printer_takes_lprint_llist_and_copy(self) -> None:
        self.typein(*self.listing('10 LPRINT "a";TAB 3;1\n20 PRINT "b": LLIST 20: COPY\n'), "--printer", "paper")
        paper = (self.folder / "paper").read_text()
        self.assertEqual(paper.rstrip("\n"), 'a  1\n  20>PRINT "b": LLIST 20: COPY\nb')

    def test_an_unserved_address_is_named_with_its_caller(self) -> None:
        done = self.typein(*self.listing(poking("CD3412") + "2 PRINT USR 40000\n"), status=1)
        self.assertIn("4660 (1234h) is not served; it was reached by the CALL at 40000", done.stderr)

    def test_the_repl_keeps_lines_and_variables_and_continues(self) -> None:
        keys = "10 LET a=6: STOP: PRINT a*7\nRUN\nLET a=a+1\nCONTINUE\n"
        shown = self.typein("--dialect", "sinclair", keys=keys).stdout
        self.assertRegex(shown, r"(?s)9 STOP statement, 10:2.*\n49\n.*0 OK, 10:3")

    def test_statements_take_about_as_long_as_on_the_original(self) -> None:
        passes = 1000
        empty_pass = 14_300
        for statement, t_states in {
            "": 0,
            ": LET a=a+1": 10_500,
            ": LET a=x*x": 17_200,
            ': PRINT AT 5,5;"x"': 18_600,
            ": POKE 40000,1": 9_500,
            ": LET a=SIN x": 151_000,
            ": LET a$=INKEY$": 13_000,
        }.items():
            with self.subTest(statement):
                program = f"""10 LET a=0: LET x=1.234: FOR i=1 TO {passes}{statement}: NEXT i
                    20 LET t=PEEK 23672+256*PEEK 23673: CLS: PRINT t\n"""
                frames = int(self.screen(*self.listing(program), keys="x" * 200).split()[0])
                self.assertAlmostEqual(frames * 69_888 / passes / (empty_pass + t_states), 1, delta=0.05)

    def test_wild_pokes_wreck_only_the_spectrum(self) -> None:
        chance = random.Random(1)
        for _ in range(40):
            pokes = ": ".join(f"POKE {chance.randrange(23552, 24100)},{chance.randrange(256)}" for _ in range(3))
            program = f"""10 DIM a(2,2): LET a$="abc": DEF FN f(x)=x+1: FOR i=1 TO 2: GO SUB 30: {pokes}
                20 LET a$=a$+STR$ FN f(i): PRINT a$(2 TO );a(i,1): NEXT i: LIST: STOP
                30 READ b: RETURN: DATA 1,2\n"""
            command = [TYPEIN, *self.listing(program), "--timeout", "0.1"]
            done = subprocess.run(command, input=b"", capture_output=True, cwd=self.folder, timeout=60)
            self.assertIn(done.returncode, (0, 1, 3, 4), pokes)
