"""The Commodore's tapes and disks, and the listings that other tools write for it."""

import struct
import zipfile

from harness import CommandTest
from test_terminal import TerminalTest

HEADER = 0x16500  # Track 18, sector 0.
CODE = b"\x00\xc0\x07\x08"


def prg(*lines):
    data = b"\x01\x08"
    for number, line in enumerate(lines, 1):
        data += struct.pack("<HH", 0x801 + len(data) + len(line) + 3, number) + line + b"\0"
    return data + b"\0\0"


def saying(word):
    return prg(b'\x99"' + word.encode() + b'"')


def p00(name, data):
    return b"C64File\0" + name.encode().ljust(18, b"\0") + data


def t64(files, end=None):
    entries, contents = b"", b""
    for name, data in files.items():
        last = end or int.from_bytes(data[:2], "little") + len(data) - 2
        entries += b"\1\x82" + data[:2] + struct.pack("<H2xI4x", last, 64 + 32 * len(files) + len(contents))
        entries += name.encode().ljust(16)
        contents += data[2:]
    return b"C64S tape file".ljust(32, b"\0") + struct.pack("<HHH2x", 0x100, len(files), 0) + b" " * 24 + entries + contents


def d64(files, blocks=683):
    """Each file takes one block of track 1, and only track 2 is free. A name that starts with D is a SEQ."""
    image = bytearray(256 * blocks)
    image[HEADER : HEADER + 12] = b"\x12\1A\0\0\0\0\0\x15\xff\xff\x1f"
    image[HEADER + 0x90 : HEADER + 0xA7] = b"WORK".ljust(18, b"\xa0") + b"01\xa02A"
    for index, (name, data) in enumerate(files.items()):
        entry = HEADER + 256 + 32 * index
        kind = 0x81 if name.startswith("D") else 0x82
        image[entry + 2 : entry + 32] = bytes([kind, 1, index]) + name.encode().ljust(16, b"\xa0") + bytes(9) + b"\1\0"
        image[256 * index : 256 * index + 2 + len(data)] = bytes([0, len(data) + 1]) + data
    return bytes(image)


class CommodoreTest(CommandTest):
    def tokenised(self, text):
        (self.folder / "made.prg").unlink(missing_ok=True)
        self.typein("convert", self.write("made.bas", text), "made.prg")
        return (self.folder / "made.prg").read_bytes()

    def prompt(self, keys, *options):
        return self.typein("--dialect", "cbm", *options, keys=keys)


class Containers(CommodoreTest):
    def test_each_is_known_by_its_content_in_every_command(self):
        files = {"CODE": CODE, "ONE": saying("HI")}
        for kind, data in (
            ("prg", files["ONE"]),
            ("prg in p00", p00("ONE", files["ONE"])),
            ("prg in t64", t64(files, end=0xC3C6)),
            *(("prg in d64", d64(files, blocks) + b"\1" * blocks * errors) for blocks in (683, 768) for errors in (0, 1)),
        ):
            with self.subTest(kind=kind, size=len(data)):
                self.write("file", data)
                self.assertEqual(self.typein("file").stdout, "HI\n")
                self.assertEqual(self.typein("list", "file").stdout, '1 PRINT"HI"\n')
                self.assertIn(f"cbm, {kind};", self.typein("identify", "file").stdout)
                self.typein("check", "file")

    def test_convert_writes_them(self):
        self.write("one.prg", saying("ONE"))
        self.write("two.bas", '10 PRINT "TWO"\n')
        for name in ("x.d64", "x.t64"):
            self.typein("convert", "one.prg", "two.bas", name)
            self.assertIn("2 TWO", self.typein(name).stderr)
            self.assertEqual(self.typein(name, "--program", "2").stdout, "TWO\n")
        self.typein("convert", "one.prg", "x.p00")
        self.assertEqual((self.folder / "x.p00").read_bytes(), p00("ONE", saying("ONE")))
        self.assertIn("only one", self.typein("convert", "one.prg", "two.bas", "y.p00", status=2).stderr)

    def test_convert_keeps_the_code_after_a_program(self):
        game = prg(b"\x9e2061") + b"\xa9\0\x60"
        self.typein("convert", self.write("x.d64", d64({"GAME": game})), "game.prg")
        self.assertEqual((self.folder / "game.prg").read_bytes(), game)

    def test_damage_is_named(self):
        files = {"ONE": saying("HELLO")}
        disk = d64(files)
        for name, data, cause in (
            ("a.p00", p00("ONE", files["ONE"])[:20], "cut short"),
            ("a.p00", p00("ONE", files["ONE"])[:-4], "cut short"),
            ("a.t64", t64(files)[:70], "cut short"),
            ("a.t64", t64(files)[:-4], "cut short"),
            ("a", disk[:-1000], "cut short"),
            ("a.d64", b"\1\0" + disk[2:], "loop"),
            ("a.d64", b"\x63\0" + disk[2:], "track 99, sector 0 is not on the disk"),
            ("a.d64", disk + b"\5" + b"\1" * 682, "read error"),
            ("a.prg", CODE, "machine code or data"),
        ):
            with self.subTest(name=name, cause=cause):
                self.assertIn(cause, self.typein(self.write(name, data), status=2).stderr)


class Loading(CommodoreTest):
    def test_a_disk_is_drive_8(self):
        first = self.tokenised(
            '10 IF A=0 THEN A=1:LOAD "C?DE",8,1\n20 OPEN 2,8,2,"DA*,S,R":INPUT#2,A$:PRINT A$;PEEK(49153)\n'
            '30 OPEN 1,8,15:OPEN 3,8,3,"DATA,P":INPUT#1,E:PRINT E:LOAD "0:T*",8\n'
        )
        self.write("x.d64", d64({"FIRST": first, "CODE": CODE, "DATA": b"OAK\r", "TWO": saying("TWO")}))
        with zipfile.ZipFile(self.folder / "x.zip", "w") as archive:
            archive.write(self.folder / "x.d64", "x.d64")
        for name in ("x.d64", "x.zip"):
            self.assertEqual(self.typein(name).stdout, "OAK 8 \n 64 \nTWO\n")

    def test_the_directory_is_loaded_and_opened(self):
        count = self.tokenised('10 OPEN 1,8,0,"$:D*"\n20 GET#1,A$:N=N+1:IF ST=0 THEN 20\n30 PRINT N\n')
        self.write("x.d64", d64({"COUNT": count, "DATA": b"A"}))
        shown = self.prompt('LOAD "X.D64",8\nRUN\nLOAD "$",8\nLIST\n').stdout
        for part in (" 96 ", '"WORK            " 01 2A', '1    "DATA"             SEQ', "21 BLOCKS FREE."):
            self.assertIn(part, shown)

    def test_a_tape_gives_its_next_file(self):
        first = self.tokenised("10 IF A=0 THEN A=1:LOAD\n20 PRINT PEEK(49152):LOAD\n")
        self.write("x.t64", t64({"FIRST": first, "CODE": CODE, "LAST": prg(b'\x99"LAST":\x93')}))
        self.assertRegex(self.typein("x.t64", status=1).stdout, r"^ 7 \nLAST\n\s*\?FILE NOT FOUND")

    def test_the_folder_has_wildcards_and_other_tools_files(self):
        self.write("alpha.prg", saying("1ST"))
        self.write("beta.p00", p00("BETA AND MORE", saying("2ND")))
        self.write("gamma.t64", t64({"G": saying("3RD")}))
        for name, word in {"A*": "1ST", "?LPHA": "1ST", "BETA": "2ND", "BETA AND MORE": "2ND", "GAMMA": "3RD"}.items():
            self.assertIn(word, self.prompt(f'LOAD "{name}",8\nRUN\n').stdout)


class Writing(CommodoreTest):
    CHANGES = ('SAVE "COPY",8', 'OPEN 1,8,2,"NEW,S,W"', 'OPEN 1,8,2,"DATA,A"', 'OPEN 1,8,15,"S:D*"', 'OPEN 1,8,15,"R:X=DATA"')

    def disk_that_does(self, statements, name="x.d64"):
        return self.write(name, d64({"FIRST": self.tokenised(f"10 {statements}\n"), "DATA": b"OAK\r"}))

    def test_without_consent_the_image_stays(self):
        for statement in self.CHANGES:
            with self.subTest(statement):
                disk = self.disk_that_does(statement)
                before = disk.read_bytes()
                self.assertIn("--dir", self.typein(disk, status=1).stderr)
                self.assertEqual(disk.read_bytes(), before)

    def test_consent_covers_neither_another_folder_nor_an_archive(self):
        disk = self.disk_that_does(self.CHANGES[0])
        before = disk.read_bytes()
        (self.folder / "other").mkdir()
        self.assertIn("outside", self.typein(disk, "--dir", "other", status=1).stderr)
        with zipfile.ZipFile(self.folder / "x.zip", "w") as archive:
            archive.write(disk, "x.d64")
        self.assertIn("archive", self.typein("x.zip", "--dir", ".", status=1).stderr)
        self.assertEqual(disk.read_bytes(), before)

    def test_with_consent_the_image_changes_and_keeps_the_rest(self):
        disk = self.disk_that_does('SAVE "COPY",8:OPEN 1,8,2,"DATA,A":PRINT#1,"ELM":CLOSE 1:OPEN 1,8,15,"R:D2=DATA"')
        self.typein(disk, "--dir", ".")
        self.assertEqual(self.typein("list", disk, "--program", "2").stdout, self.typein("list", disk).stdout)
        keys = 'LOAD "X.D64",8\nSAVE "COPY",8\n10 OPEN 1,8,2,"D2":INPUT#1,A$,B$:PRINT A$B$\nRUN\n'
        done = self.prompt(keys, "--dir", ".")
        self.assertIn("OAKELM", done.stdout)
        self.assertIn("FILE EXISTS", done.stderr)


class AtATerminal(TerminalTest):
    def test_only_a_yes_changes_the_image(self):
        before = d64({"FIRST": prg(b'\x94"COPY",8')})
        disk = self.write("x.d64", before)
        for answer, status in (("n\r", 1), ("y\r", 0)):
            terminal = self.start("x.d64")
            terminal.expect("change x.d64")
            terminal.expect("[y/N]")
            terminal.type(answer)
            self.assertEqual(terminal.finish(), status)
            self.assertEqual(disk.read_bytes() == before, status == 1)


class Listings(CommodoreTest):
    def test_petcats_case_holds_in_strings_remarks_and_data(self):
        self.assertEqual(self.tokenised('1 print"{clr}abC" \n2 data xY\n'), prg(b'\x99"\x93AB\xc3" ', b"\x83 X\xd9"))
        self.assertEqual(self.tokenised(';a.prg ==0801==\n1 print"AB"\n'), prg(b'\x99"\xc1\xc2"'))

    def test_other_listings_keep_typeins_rule(self):
        self.assertEqual(self.tokenised('1 print"ab"\n'), prg(b'\x99"\xc1\xc2"'))
        self.assertEqual(self.tokenised('1 PRINT"{clr}ABc"\n'), prg(b'\x99"\x93AB\xc3"'))

    def test_a_program_of_shifted_letters_lists_and_loads_back(self):
        program = prg(b'\x99"\x93\xc1\xc2C"', b"\x8f \xc4")
        self.assertEqual(self.tokenised(self.typein("list", self.write("a.prg", program)).stdout), program)

    def test_each_tools_habits_choose_the_dialect(self):
        for text in (
            "10 print 1/3\n; a comment\n20 end\n",
            "!- a comment\n10 PRINT 1/3\n",
            "start tok64 a.prg\n10 PRINT \\\n   1/3\nstop tok64\n(bastext 1.2)\n",
            "10 fOi=1to1:?1/3:nE\n",
            "10 FoI=1TO1:?1/3:Ne\n",
        ):
            with self.subTest(text):
                self.assertEqual(self.typein(self.write("a.bas", text)).stdout, " .333333333 \n")

    def test_mixed_case_is_no_abbreviation_and_a_wrapped_print_no_comment(self):
        self.write("a.bas", '10 aB=2:print aB\n;"X"\n')
        self.assertEqual(self.typein("--dialect", "cbm", "a.bas").stdout, " 2 X\n")

    def test_tok64_shifts_only_inside_strings(self):
        text = 'start tok64 a.prg\n1 PRINT"AB{c*2}":REM Hi\nstop tok64\n'
        self.assertEqual(self.tokenised(text), prg(b'\x99"\xc1\xc2CC":\x8f HI'))


class OrdinaryFolder(CommandTest):
    def test_a_scratch_by_wildcards_spares_what_is_not_the_drives(self):
        for name in ("thesis.docx", "TODO", "TEST.prg"):
            self.write(name, "work")
        self.write("p.bas", '10 OPEN 2,8,2,"TMP,S,W":PRINT#2,1:CLOSE 2:OPEN 15,8,15,"S0:T*"\n')
        self.typein("p.bas", "--dir", ".")
        self.assertCountEqual([path.name for path in self.folder.iterdir()], ["thesis.docx", "TODO", "p.bas"])

    def test_a_listing_in_mixed_case_is_no_tools(self):
        self.write("p.bas", '10 POKE 53280,0:PRINT "Play again"\n')
        self.assertEqual(self.typein("p.bas").stdout, "Play again\n")
