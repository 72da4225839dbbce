"""Machine code in the files that assemblers write, and the TRS-80's cassettes."""

import subprocess
import zipfile

from harness import CommandTest

Z80ASM = """# File a.asm
0000\t\t\tfive: equ 5
0000\t\t\t org 8000h
8000 3e 05\t\tstart: ld a,five
8002 .. 0d ..\t\t db "a;\\n",13,'b'
8007 0xff...\t\t ds 3,255
800a 00...\t\t ds five-5
800a\t\t\t include "b.asm"
800a 18 f4\t\t jr start
# End of file b.asm
800c 00...\t\t ds 2
# End of file a.asm
800e
start:\tequ $8000
"""
SJASMPLUS = """# file opened: a.asm
 1    0000                  org $8000
 2    8000 01 02 03 04  t   db 1,2,3,4,5
 2    8004 05
 3    8005 07 07 07...      ds 6,7
 4    800B ~                nop
 5    800B                  disp $9000
 6    9000 C3 00 90    >l:  jp l
 7    9003                  ent
 8    800E 54 5D            ld de,hl
# file closed: a.asm

Value    Label
------ - -----
0x8000   t
"""
ZMAC = """   1:     -\t8000          \t org 8000h
   2:     -\t0005          \tfive equ 5
   3:     -\t8000  01020304\t db 1,2,3,4,five
\t      05
   4:     -\t8005          \t ds 2
   5:    0+10\t8007  C9      \t ret
"""
SDAS = """                              1 \t.area A (ABS)
   8000                       2 \t.org 0x8000
   8000 3E 10         [ 7]    3 \tld a,#16
   8002 01 02 03 04 05 06     4 \t.db 1,2,3,4,5,6,7
        07
   8009 C9            [10]    5 \tret
"""


def record(kind, address, data):
    body = bytes([len(data), address >> 8, address & 255, kind, *data])
    return f":{body.hex().upper()}{-sum(body) & 255:02X}\n"


class CodeTest(CommandTest):
    def code(self, name, content=None):
        """The hex of each run of bytes that a file loads, by address."""
        if content is not None:
            self.write(name, content)
        self.typein("convert", name, "out.hex")
        runs, end = {}, None
        for line in (self.folder / "out.hex").read_text().split()[:-1]:
            address = int(line[3:7], 16)
            if address != end:
                start = address
            runs[start] = runs.get(start, "") + line[9:-2]
            end = address + int(line[1:3], 16)
        return runs

    def assert_loads(self, name, content, runs):
        self.assertEqual(self.code(name, content), runs)
        self.assertEqual(self.typein("check", name).stdout, "")

    def refusal(self, name, content):
        return self.typein("--load", self.write(name, content), status=2).stderr


class Listings(CodeTest):
    def test_the_base_is_the_one_in_which_the_addresses_advance(self):
        self.assert_loads("a.lst", "8008 012A00 LD BC,42\n8011 C9 RET\n", {8008: "012A00C9"})
        self.assert_loads("a.lst", "8008 012A00 LD BC,002A\n800B C9 RET\n", {0x8008: "012A00C9"})

    def test_where_both_fit_four_digits_are_hex_and_five_are_decimal(self):
        self.assert_loads("a.lst", "8000 00 NOP\n8001 C9 RET\n", {0x8000: "00C9"})
        self.assert_loads("a.lst", "08000 00 NOP\n08001 C9 RET\n", {8000: "00C9"})

    def test_line_numbers_and_the_rest_of_long_data(self):
        text = "7F00 00100 ORG 7F00H\n7F00 41 00110 T DEFM 'ABC'\n  42\n  43\n7F03 C9 00120 RET\n"
        self.assert_loads("a.lst", text, {0x7F00: "414243C9"})

    def test_data_that_is_shown_in_part_is_completed_or_refused(self):
        self.assert_loads("a.lst", '8000 4142 DEFM "ABCD"\n8004 C9 RET\n', {0x8000: "41424344C9"})
        self.assertIn("only 2 of", self.refusal("a.lst", "8000 0102 DEFB 1,2,X,Y\n8004 C9 RET\n"))

    def test_findings_are_in_the_listings_base(self):
        self.write("a.lst", "800A 3E01 LD A,1\n800C 00 NOP\n800E 00 NOP\n800E C9 RET\n")
        self.assertIn("is 800E, but the lines above lead to 800D", self.typein("check", "a.lst", status=1).stdout)

    def test_what_assemblers_write(self):
        self.assert_loads("a.lst", Z80ASM, {0x8000: "3E05613B0A0D62FFFFFF18F40000"})
        self.assert_loads("a.lst", SJASMPLUS, {0x8000: "0102030405070707070707C30090545D"})
        self.assert_loads("a.lst", ZMAC, {0x8000: "0102030405", 0x8007: "C9"})
        self.assert_loads("a.lst", SDAS, {0x8000: "3E1001020304050607C9"})
        self.assertEqual(self.code("a.txt", Z80ASM), self.code("a.lst", Z80ASM))

    def test_pasmos_trace_gives_what_its_source_does(self):
        self.write("a.asm", 'put MACRO x\n ld a,x\n ENDM\n org 40000\ns put 16\n db "long text"\n ds 9\n org 50000\n jp s\n')
        trace = subprocess.check_output(["pasmo", "-d", "a.asm", "a.bin"], cwd=self.folder)
        self.assert_loads("a.lst", trace, self.code("a.asm"))

    def test_a_slip_in_an_assemblers_listing_is_found(self):
        self.write("a.lst", Z80ASM.replace("18 f4", "18 f5"))
        self.assertIn("at 800A the hex 18F5", self.typein("check", "a.lst", status=1).stdout)

    def test_less_than_the_source_made_is_never_loaded(self):
        for text, words in [
            (Z80ASM.replace("800a 18 f4\t\t jr start", '800a\t\t\t incbin "f"'), "leaves out the bytes of this INCBIN"),
            (Z80ASM.replace("800a 18 f4\t\t jr start\n", ""), "leaves out the bytes from 800A up to 800C"),
            (Z80ASM[: Z80ASM.index("800c")], "cut short"),
            (SJASMPLUS.replace(" 7  ", "a.asm(7): error: Label not found\n 7  "), "Label not found"),
            (SDAS.replace("3E 10", "3Er10"), "not been linked"),
        ]:
            with self.subTest(words):
                self.assertIn(words, self.refusal("a.lst", text))

    def test_an_article_with_hex_addresses(self):
        rows = "EA5E 3E41 10 GO LD A,65\nEA60 D7 20 RST 16\nEA61 C9 30 RET\n"
        for text in (rows, rows.replace("\n", " ")):
            self.assert_loads("a.txt", f"Type this in.\n{text}\nThat is all.\n", {0xEA5E: "3E41D7C9"})
        text = 'Here:\n8000 00 NOP\n8001 41424344 DEFM "ABCDE"\n8005 45\n8006 C9 RET\nAnd:\n40000 00 NOP\n40001 00 NOP\n40002 C9 RET\n'
        self.assertEqual(self.code("a.txt", text), {0x8000: "004142434445C9", 40000: "0000C9"})


class SourcesAndHex(CodeTest):
    def test_a_gap_is_left_but_the_sources_own_zeros_are_loaded(self):
        self.write("f", b"\0\7\0")
        source = ' org 30000\n db 0,1\n ds 2\n org 40000\n incbin "f"\n org 65534\n nop\n ret\n'
        self.assertEqual(self.code("a.asm", source), {30000: "00010000", 40000: "000700", 65534: "00C9"})
        self.assertIn("past address 65535", self.refusal("a.asm", source + " nop\n"))

    def test_records_that_move_the_address(self):
        text = record(4, 0, [0, 0]) + record(2, 0, [8, 1]) + record(0, 2, [201]) + record(1, 0, [])
        for name in ("a.hex", "a.ihx", "a"):
            self.assert_loads(name, text, {0x8012: "C9"})
            self.assertIn("machine code", self.typein("identify", name, status=2).stdout)
        self.assertIn("beyond the 64K", self.refusal("a.hex", text.replace(record(2, 0, [8, 1]), record(2, 0, [16, 0]))))


def csave(name, text):
    """A recording of `10 PRINT "text"`."""
    return b"\xd3\xd3\xd3" + name.encode() + b'\xff\xff\n\0\xb2"' + text.encode() + b'"\0\0\0'


def system(address, data):
    block = bytes([address & 255, address >> 8, *data])
    return b"UNAME  <" + bytes([len(data), *block, sum(block) & 255]) + b"x\0\0"


def cassette(*recordings, fast=False, start_bit="", delay=0):
    leader = "01010101" * 256 + "01111111" if fast else "0" * 2040 + "10100101"
    bits = "0" * delay + "".join(leader + "".join(f"{start_bit}{byte:08b}" for byte in each) for each in recordings)
    bits += "0" * (-len(bits) % 8)
    return int(bits, 2).to_bytes(len(bits) // 8, "big")


class Cassettes(CodeTest):
    THREE = (csave("A", "ONE"), csave("B", "TWO"), csave("A", "THREE"))

    def printed(self, commands, *arguments):
        output = self.typein("--dialect", "trs80", *arguments, keys=commands).stdout
        return [word for word in output.split() if word in ("ONE", "TWO", "THREE", "BAD", "?FD")]

    def test_each_speed_from_any_bit_and_under_any_name(self):
        for how in ({}, {"fast": True}, {"fast": True, "start_bit": "0"}):
            for delay in (0, 3):
                with self.subTest(how=how, delay=delay):
                    self.write("tape", cassette(*self.THREE, **how, delay=delay))
                    self.assertEqual(self.typein("tape", "--program", "3").stdout, "THREE\n")

    def test_cload_winds_on_through_a_cassette_in_the_folder(self):
        self.write("games.cas", cassette(*self.THREE))
        commands = 'CLOAD\nCLOAD "GAMES"\nRUN\nCLOAD "A"\nRUN\nCLOAD "B"\nRUN\nCLOAD\nRUN\nCLOAD "Z"\n'
        self.assertEqual(self.printed(commands), ["?FD", "ONE", "THREE", "TWO", "THREE", "?FD"])

    def test_cload_finds_the_cassette_that_the_program_came_on(self):
        tape = cassette(b"\xd3\xd3\xd3L\xff\xff\n\0\xb9\0\0\0", csave("B", "TWO"))
        with zipfile.ZipFile(self.folder / "a.zip", "w") as archive:
            archive.writestr("t.cas", tape)
        for name in (self.write("t.cas", tape), "a.zip"):
            self.assertEqual(self.printed("RUN\nRUN\n", name, "-i")[-1:], ["TWO"])

    def test_csave_writes_one_and_cload_compares_it(self):
        commands = '10 PRINT "ONE"\nCSAVE "T.CAS"\nCLOAD? "T"\nRUN\n20 END\nCLOAD?\n'
        self.assertEqual(self.printed(commands), ["ONE", "BAD"])

    def test_convert_writes_each_program(self):
        self.typein("convert", self.write("one.bas", "10 CLS"), self.write("two.bas", "0 PRINT 2"), "t.cas")
        self.assertTrue((self.folder / "t.cas").read_bytes().startswith(bytes(255) + b"\xa5\xd3\xd3\xd3O\xefB\n\0\x84\0\0\0"))
        self.assertEqual(self.typein("list", "t.cas", "--program", "2").stdout, "0 PRINT 2\n")

    def test_a_system_tape_is_machine_code(self):
        self.assert_loads("s.cas", cassette(system(32000, [1, 2])), {32000: "0102"})
        self.assertIn("SYSTEM tape", self.typein("s.cas", status=2).stderr)
        self.assertEqual(self.code("both.cas", cassette(csave("A", ""), system(32000, [1]))), {32000: "01"})

    def test_damage_is_named(self):
        for tape, words in [
            (cassette(csave("A", "ONE"))[:-4], 'the program "A" is cut short'),
            (cassette(system(32000, [1, 2]).replace(b"\1\2", b"\1\3")), "bad checksum"),
            (cassette(b" 1, 2\r"), "only data"),
            (bytes(200), "ends before"),
        ]:
            self.assertIn(words, self.typein(self.write("t.cas", tape), status=2).stderr)

    def test_the_files_of_its_disks_are_named(self):
        for words, content in {
            "DMK": b"\0\x23\0\x19" + bytes(12) + b"\x80\0".ljust(128, b"\0") + b"\xfe" + bytes(999),
            "JV1": b"\0\xfe\x11".ljust(35 * 2560, b"\xe5"),
            "JV3": b"\0\0\0\0\1\0".ljust(8704, b"\xff") + bytes(512),
            "/CMD": b"\5\1A\1\3\0\x70\xc9\2\2\0\x70",
        }.items():
            self.assertIn(words, self.typein(self.write("f", content), status=2).stderr)

    def test_disk_basic_is_named(self):
        self.write("p.bas", '10 PRINT @0,"OPEN"\n20 END\n30 OPEN "I",1,"F"\n')
        self.typein("convert", "p.bas", "p.cas")
        for name, line in (("p.bas", 3), ("p.cas", 30)):
            self.assertRegex(self.typein(name, "--dialect", "trs80").stderr, rf"Disk BASIC.*\(line {line}\)")

    def test_a_first_link_is_no_byte_order_mark(self):
        self.write("p.bas", b'\xff\xfeB\0\0\xb2"' + b"X" * 13 + b'"\0\0\0')
        self.assertEqual(self.typein("p.bas").stdout, "X" * 13 + "\n")


class LookAlikes(CommandTest):
    def test_a_printed_listing_is_not_taken_for_an_assemblers_own(self):
        for name, text in (
            ("a.lst", "8000  3E08  0100        LD A,8\n8002  C9    0110        RET\n"),
            ("a.lst", "32768 3E08  ADD1        LD A,8\n32770 C9                RET\n"),
            ("a.md", "# File format\n\n32768 3E LD A,8\n32769 08 NOP\n32770 C9 RET\n"),
        ):
            with self.subTest(text):
                self.write(name, text)
                self.typein("convert", name, "a.hex")
                self.assertIn(":038000003E08C9", (self.folder / "a.hex").read_text())
