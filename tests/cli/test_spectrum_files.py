"""Snapshots, +3DOS files, the rarer blocks of a .tzx, and how LOAD finds its files."""

import struct
import zlib

from guarded import GuardTest
from test_containers import zipped
from test_sinclair import block, code_tape

PROG = 23755
STACK_BASE = 65364
NUMBER_N = b"n\0\0\6\0\0"  # The variable n, which is 6.
TZX = b"ZXTape!\x1a\1\x14"


def standard(recording):
    return b"\x10\xe8\3" + recording


def turbo(recording):
    return b"\x11" + struct.pack("<6HBH", 1900, 600, 600, 400, 800, 2000, 8, 50) + recording[:2] + b"\0" + recording[2:]


def pulses(recording):
    bits = [byte >> place & 1 for byte in recording[2:] for place in range(7, -1, -1)]
    return [2168] * 300 + [667, 735] + [855 << bit for bit in bits for _ in range(2)]


def direct(*recordings):
    lengths = [length for recording in recordings for length in pulses(recording) + [35000]]
    bits = "".join("01"[at % 2] * round(length / 79) for at, length in enumerate(lengths))
    size = len(bits) // 8
    return b"\x15" + struct.pack("<HHBI", 79, 0, 8, size)[:-1] + int(bits[: 8 * size], 2).to_bytes(size, "big")


def csw(recording):
    lengths = bytes(round(length / 79) for length in pulses(recording))
    body = b"\0\0" + (44100).to_bytes(3, "little") + b"\2" + struct.pack("<I", len(lengths)) + zlib.compress(lengths)
    return b"\x18" + struct.pack("<I", len(body)) + body


def plus3dos(kind, data, first, second=0):
    header = struct.pack("<9sBBIBHHH", b"PLUS3DOS\x1a", 1, 0, 128 + len(data), kind, len(data), first, second)
    return header.ljust(127, b"\0") + bytes([sum(header) % 256]) + data


class SpectrumFileTest(GuardTest):
    def tape(self, text):
        """The header and the data of a program."""
        self.typein("convert", self.write("made.bas", text + "\n"), "made.tap")
        tape = (self.folder / "made.tap").read_bytes()
        return tape[:21], tape[21:]

    def tokenised(self, text):
        return self.tape(text)[1][3:-1]


class Snapshots(SpectrumFileTest):
    def memory(self, text, statement=(0, 0), pokes=()):
        """As the ROM would have it, with the system variables of a machine that has saved them."""
        self.typein(*self.listing("sinclair", '1 SAVE "system" CODE 23552,203'))
        system = (self.folder / "system.tap").read_bytes()[24:-1]
        program = self.tokenised(text)
        edit_line = PROG + len(program) + len(NUMBER_N) + 1
        memory = bytearray(65536)
        for address, content in (
            (22528, b"\x38" * 768),
            (23552, system + program + NUMBER_N + b"\x80\x0d\x80"),
            (23620, struct.pack("<BHB", 255, *statement)),
            (23627, struct.pack("<H", PROG + len(program))),
            (23641, struct.pack("<7H", edit_line, edit_line, 0, 0, *[edit_line + 2] * 3)),
            (23684, struct.pack("<H", 16384)),
            (23688, bytes([33, 24])),
            (STACK_BASE, b"\3\x13\0\x3e"),
            *pokes,
        ):
            memory[address : address + len(content)] = content
        return memory

    def sna(self, memory, *stack, first=0x3F):
        """The stack is given from its top, which is the PC."""
        top = STACK_BASE - 2 * len(stack)
        memory[top:STACK_BASE] = struct.pack(f"<{len(stack)}H", *stack)
        return struct.pack("<B14xHxxBxxxHBB", first, 23610, 4, top, 1, 7) + memory[16384:]

    def at_prompt(self, text, pokes=(), **options):
        editor = ((STACK_BASE, b"\xb4\x12"), (23613, struct.pack("<H", STACK_BASE - 4)))
        return self.sna(self.memory(text, pokes=(*editor, *pokes)), 0x15DE, 0x0F3B, 0x107F, STACK_BASE, **options)

    def test_every_command_takes_one_whatever_its_name_and_first_byte(self):
        for first in (0x3F, 0xFE, 0xFF):
            snapshot = self.at_prompt("10 PRINT n*7", first=first)
            for described, content in (("sna", snapshot), ("sna in zip", zipped({"a": snapshot, "b.png": b"\x89PNG"}))):
                self.write("download", content)
                self.assertEqual(self.typein("download").stdout, "42\n0 OK, 10:1\n")
                self.assertEqual(self.typein("list", "download").stdout, "10 PRINT n*7\n")
                self.assertIn(f"sinclair, {described};", self.typein("identify", "download").stdout)
        self.typein("check", self.write("p.sna", self.at_prompt("10 PRINT 1")))

    def test_its_variables_graphics_and_code_are_there_and_go_on_a_tape(self):
        pokes = ((65368, b"\x55"), (40000, bytes.fromhex("016300C9")))
        self.write("p.sna", self.at_prompt('10 PRINT n;" ";PEEK USR "a";" ";USR 40000', pokes))
        self.assertIn("6 85 99\n", self.typein("p.sna").stdout)
        self.assertIn("put a loader", self.typein("convert", "p.sna", "p.tap").stderr)
        self.assertIn("6 85 99\n", self.typein("p.tap").stdout)
        self.assertIn("does not write them", self.typein("convert", "p.tap", "out.z80", status=2).stderr)

    def test_an_overlay_goes_over_it(self):
        self.write("p.sna", self.at_prompt("10 PRINT 1\n20 PRINT n"))
        self.assertIn("2\n6\n", self.typein("p.sna", "--merge", self.write("fix.bas", "10 PRINT 2\n")).stdout)

    def test_a_statement_that_was_under_way_starts_again(self):
        memory = self.memory("10 PRINT 1\n20 IF 0 THEN PAUSE 5: PRINT n", (20, 2))
        done = self.typein(self.write("p.sna", self.sna(memory, 0x0038, 0x1F3E, 0x1B76)))
        self.assertEqual(done.stdout, "6\n0 OK, 20:3\n")
        self.assertIn("inside statement 20:2, which starts again", done.stderr)

    def test_a_list_goes_on_from_its_unfinished_item(self):
        text = '10 INPUT "n?";n;"m?";m: PRINT n*m'
        memory = self.memory(text, (10, 1), ((23645, struct.pack("<H", PROG + self.tokenised(text).index(b":"))),))
        self.write("p.sna", self.sna(memory, 0x15DE, 0x1B76))
        self.assertEqual(self.typein("p.sna", keys="7\n").stdout, "m?7\n42\n0 OK, 10:2\n")

    def test_one_that_had_ended_does_not(self):
        memory = self.memory("10 LET n=n+1: PRINT n", (10, 1))
        self.assertEqual(self.typein(self.write("p.sna", self.sna(memory, 0x1F54, 0x1B79))).stdout, "6\n0 OK, 10:2\n")

    def test_machine_code_resumes_and_returns_to_basic(self):
        pokes = ((40000, bytes.fromhex("C7 CDB503 012900 C9")),)
        memory = self.memory("10 PRINT 0\n20 PRINT 1+USR 40000: PRINT n", (20, 1), pokes)
        for top in ((40004,), (0x03D6, 40004)):
            self.write("p.sna", self.sna(memory, *top, 0x2D2B, 0x3365, 0x1B76))
            self.assertEqual(self.typein("p.sna").stdout, "42\n6\n0 OK, 20:2\n")

    def test_machine_code_needs_no_basic(self):
        memory = bytearray(65536)
        memory[40000:40006] = bytes.fromhex("3EAA 320040 C7")
        self.write("p.sna", self.sna(memory, 40000))
        self.typein("p.sna", "--screenshot", "p.scr")
        self.assertEqual((self.folder / "p.scr").read_bytes()[0], 0xAA)
        self.assertIn("no BASIC program", self.typein("list", "p.sna", status=2).stderr)

    def test_a_cut_one_is_refused(self):
        self.write("p.sna", self.at_prompt("10 PRINT 1")[:-1])
        self.assertIn("ends before the snapshot does", self.typein("p.sna", status=2).stderr)

    def test_other_files_are_named(self):
        sector = b"\1\5\0\0cartridge "
        for what, content in (
            ("a 128K snapshot", self.at_prompt("10 PRINT 1") + bytes(4 + 5 * 16384)),
            ("a 128K snapshot", b"ZXST\1\4\2\0"),
            ("a 128K snapshot", bytes(30) + b"\x36\0\0\0\4" + bytes(51)),
            ("a TR-DOS disk image", (bytes(0x8E3) + b"\x16\0\0\0\x10").ljust(4096, b"\0")),
            ("an SCL archive", b"SINCLAIR\1boot    B\5\0\5\0\1" + bytes(260)),
            ("a +3 or Amstrad disk image", b"EXTENDED CPC DSK File\r\n"),
            ("an RZX recording", b"RZX!\0\x0d"),
            ("a Microdrive cartridge", (sector + bytes([sum(sector) % 255])).ljust(543, b"\0") * 254 + b"\0"),
            ("a PZX tape", b"PZXT\2\0\0\0\1\0"),
            ("a CSW tape", b"Compressed Square Wave\x1a\2\0"),
            ("a Spectrum screen dump", bytes(6144) + b"\x38" * 768),
        ):
            self.assertIn(f"is {what}", self.typein(self.write("download", content), status=2).stderr)


class Tzx(SpectrumFileTest):
    def test_sampled_sound_gives_its_bytes(self):
        header, data = self.tape("10 PRINT 42")
        for blocks in (direct(header) + direct(data), direct(header, data), csw(header) + csw(data)):
            done = self.typein(self.write("p.tzx", TZX + blocks))
            self.assertIn("42\n", done.stdout)
            self.assertEqual(done.stderr, "")

    def test_flow_blocks_are_followed_and_the_rest_passed_over(self):
        header, data = self.tape("10 PRINT 42")
        passed = b"\x2a\0\0\0\0\x2b\1\0\0\0\1" + TZX + b"\x34" + bytes(8) + b"\x28\5\0\1\1\0\1a\x40\0\1\0\0x"
        c64 = b"\x17\x17\0\0\0" + bytes(15) + b"\1\0\0x" + b"\x17\x13\0\0\0" + bytes(15) + b"\1\0\0x"
        called = b"\x26\2\0\4\0\2\0\x23\5\0" + standard(data) + b"\x27" + standard(header) + b"\x27"
        self.assertIn("42\n", self.typein(self.write("p.tzx", TZX + passed + c64 + called)).stdout)

    def test_convert_keeps_every_block(self):
        header, data = self.tape("10 PRINT 42")
        blocks = b"\x30\2hi" + turbo(header) + turbo(data) + b"\x32\5\0\1\0\2me"
        self.typein("convert", self.write("p.tzx", TZX + blocks), "p.tzx", "out.tzx")
        self.assertEqual((self.folder / "out.tzx").read_bytes(), TZX + 2 * blocks)
        self.typein("convert", "p.tzx", "out.tzx", "--start", "10")
        started = block(0, header[3:16] + b"\x0a\0" + header[18:20])
        self.assertEqual((self.folder / "out.tzx").read_bytes(), TZX + blocks.replace(turbo(header), turbo(started)))

    def test_bad_data_gives_report_r_and_a_bad_header_is_passed_over(self):
        header, data = self.tape("10 PRINT 42")
        done = self.typein(self.write("p.tzx", TZX + turbo(header) + direct(data[:-1] + b"?")), status=2)
        self.assertIn("R Tape loading error", done.stdout)
        done = self.typein(self.write("p.tzx", TZX + turbo(header[:-1] + b"?") + turbo(header) + turbo(data)))
        self.assertIn("42\n", done.stdout)
        self.assertIn("block 1: its checksum is wrong", done.stderr)

    def test_a_small_file_cannot_take_much_memory_or_time(self):
        body = bytes(5) + b"\2" + bytes(4) + zlib.compress(b"\x20" * (64 << 20))
        for blocks in (
            b"\x24\xff\xff" + standard(block(255, bytes(9000))) + b"\x25",
            b"\x24\xff\xff\x23\1\0\x23\xff\xff",
            b"\x18" + struct.pack("<I", len(body)) + body,
        ):
            self.capped(self.write("p.tzx", TZX + blocks), status=2)


class Loading(SpectrumFileTest):
    def test_a_plus3dos_file_is_a_program_code_or_an_array(self):
        program = self.tokenised('10 STOP\n20 LOAD "gfx.bin" CODE: LOAD "t" DATA t$(): PRINT PEEK 40000;t$')
        self.write("GAME.BAS", plus3dos(0, program, 20, len(program)) + b"\x1a" * 9)
        self.write("gfx.bin", plus3dos(3, b"\7", 40000))
        self.write("t", plus3dos(2, b"\1\2\0hi", 0xC100))
        self.assertIn("7hi\n", self.typein("GAME.BAS").stdout)
        self.assertIn("Auto 20\n10 STOP\n", self.typein("list", "GAME.BAS").stdout)
        self.assertIn("sinclair, +3DOS;", self.typein("identify", "GAME.BAS").stdout)
        self.write("code", plus3dos(3, b"\7", 40000))
        self.assertIn("7\n", self.typein(*self.listing("sinclair", "10 PRINT PEEK 40000"), "--load", "code").stdout)
        self.write("cut", plus3dos(0, program, 20)[:-1])
        self.assertIn("that its +3DOS header announces", self.typein("cut", status=2).stderr)

    def test_a_file_is_found_by_its_whole_name(self):
        self.write("spritedata1.bin", b"\1")
        self.write("spritedata2.bin", b"\2")
        self.write("more.tzx", TZX + b"".join(standard(code_tape("x", 40003, b"\3")[part]) for part in (slice(21), slice(21, None))))
        loads = "".join(f'LOAD "spritedata{n}.bin" CODE {40000 + at}: ' for at, n in enumerate((1, 2, 1)))
        peeks = ";".join(f"PEEK {40000 + at}" for at in range(4))
        self.assertIn("1213\n", self.typein(*self.listing("sinclair", f'10 {loads}LOAD "more" CODE: PRINT {peeks}')).stdout)
        self.assertIn("is not on the tape", self.typein(*self.listing("sinclair", f'10 LOAD "{"x" * 300}"'), status=1).stderr)

    def test_the_tapes_of_an_archive_follow_one_another(self):
        text = '10 LOAD "" CODE: LOAD "far" CODE: PRINT PEEK 40000;PEEK 40001'
        others = {"b.tap": code_tape("near", 40000, b"\1"), "cut.tap": b"\x13", "c.tap": code_tape("far", 40001, b"\2")}
        for first in ({"a.tap": b"".join(self.tape(text))}, {"a.bas": text}):
            self.assertIn("12\n", self.typein("--dialect", "sinclair", self.write("a.zip", zipped(first | others))).stdout)
