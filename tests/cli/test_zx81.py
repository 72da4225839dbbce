"""What a running ZX81 program does that its last screen cannot show."""

import struct

from harness import CommandTest

UNSERVED = 0x1234


def remark(*code):
    """A first line that puts the code at 16514."""
    return "1 REM " + "".join(f"\\{byte:02X}" for byte in code)


class Zx81Test(CommandTest):
    def program(self, *lines):
        return "--dialect", "zx81", self.write("p.bas", "".join(f"{line}\n" for line in lines)).name

    def stop(self, *lines):
        """The message with which the program fails."""
        return self.typein(*self.program(*lines), status=1).stderr


class Transcript(Zx81Test):
    def test_columns_are_kept_and_a_jump_starts_a_line(self):
        program = self.program('10 PRINT "A",1', '20 PRINT TAB 3;"B"', '30 PRINT AT 9,4;"%C"', "40 CLS", '50 PRINT "D"')
        self.assertEqual(self.typein(*program).stdout, "A               1\n   B\n    C\n\nD\n0/50\n")

    def test_rows_that_have_scrolled_away_are_all_there(self):
        program = self.program("10 FOR I=1 TO 30", "20 SCROLL", "30 PRINT I", "40 NEXT I", "50 STOP")
        self.assertEqual(self.typein(*program).stdout.split(), [*map(str, range(1, 31)), "9/50"])

    def test_a_poked_column_is_no_harm(self):
        self.assertEqual(self.typein(*self.program("10 POKE 16441,40", '20 PRINT "A"')).stdout.split(), ["A", "0/20"])

    def test_a_picture_is_a_png(self):
        self.typein(*self.program("10 PLOT 0,0"), "--screenshot", "s.png")
        picture = (self.folder / "s.png").read_bytes()
        width, height = struct.unpack(">II", picture[16:24])
        self.assertEqual((picture[:4], width * 3), (b"\x89PNG", height * 4))


class Endings(Zx81Test):
    def test_a_report_is_explained(self):
        self.assertIn("p.bas:1: 5/10: The screen is full", self.stop("10 PRINT", "20 GOTO 10"))

    def test_so_is_one_that_the_screen_has_no_place_for(self):
        self.assertIn("2/20: Variable not found", self.stop("10 POKE 16418,1", "20 PRINT Q"))
        collapsed = "10 POKE 16389,70", "20 CLS", "30 GOSUB 30"
        self.assertIn("4/30: Out of memory", self.stop(*collapsed))

    def test_input_runs_out(self):
        done = self.typein(*self.program('10 PRINT "N?"', "20 INPUT A"), status=3)
        self.assertEqual(done.stdout, "N?\n")

    def test_scroll_needs_a_lower_screen(self):
        self.assertIn("SCROLL after POKE 16418,0", self.stop("10 POKE 16418,0", "20 SCROLL"))

    def test_a_picture_of_the_programs_own_is_refused(self):
        for cause, code in (
            ("changes the I register", (0x3E, 0x20, 0xED, 0x47, 0xC9)),  # ld a,20h / ld i,a / ret
            ("points IX into RAM", (0xDD, 0x21, 0x82, 0x40, 0xC9)),  # ld ix,16514 / ret
            ("runs at address 49152", (0xC3, 0x00, 0xC0)),  # jp 49152
        ):
            with self.subTest(cause):
                self.assertRegex(self.stop(remark(*code), "10 RAND USR 16514"), f"{cause}.*high-resolution")

    def test_ix_is_free_in_fast(self):
        self.typein(*self.program(remark(0xDD, 0x21, 0x82, 0x40, 0xC9), "10 FAST", "20 RAND USR 16514", "30 SLOW"))

    def test_halt_ends_only_in_slow(self):
        halt = remark(0x76, 0xC9)
        self.assertEqual(self.typein(*self.program(halt, "20 PRINT USR 16514")).stdout, "16514\n0/20\n")
        self.assertIn("the HALT at 16514 waits for ever in FAST", self.stop(halt, "10 FAST", "20 RAND USR 16514"))

    def test_an_empty_routine_is_not_run(self):
        self.assertIn("address 30000 (7530h), where no code has been loaded", self.stop("10 RAND USR 30000"))


class Printer(Zx81Test):
    def printed(self, *lines):
        self.typein(*self.program(*lines), "--printer", "paper.txt")
        return (self.folder / "paper.txt").read_text()

    def test_lprint_copy_and_llist(self):
        paper = self.printed('10 LPRINT "A",1', '20 PRINT "B"', "30 COPY", "40 LLIST 40")
        self.assertEqual(paper, "A               1\nB\n" + "\n" * 21 + "  40>LLIST 40\n")

    def test_the_end_of_the_run_prints_an_open_line(self):
        self.assertEqual(self.printed("10 LPRINT .00001;"), ".0XYZ1\n")


class Rom(Zx81Test):
    def rom(self, address, *code):
        return "--rom", self.write("own.rom", bytes(address) + bytes(code).ljust(8192 - address, b"\0")).name

    def test_an_unserved_call_names_the_option_and_runs_with_it(self):
        line = f"10 PRINT USR {UNSERVED}"
        self.assertRegex(self.stop(line), r"4660 \(1234h\) is not served.*--rom")
        rom = self.rom(UNSERVED, 0x3E, 38, 0xD7, 0x01, 42, 0, 0xC9)  # ld a,"A" / rst 10h / ld bc,42 / ret
        self.assertEqual(self.typein(*self.program(line), *rom).stdout, "A42\n0/10\n")

    def test_a_byte_of_the_rom_is_never_made_up(self):
        line = '10 PRINT PEEK 100;" ";PEEK 8292;" ";PEEK 32868'
        self.assertRegex(self.stop(line), "reads address 100 .*--rom")
        self.assertEqual(self.typein(*self.program(line), *self.rom(100, 7)).stdout, "7 7 7\n0/10\n")

    def test_an_image_of_another_size_is_refused(self):
        done = self.typein(*self.program("10 STOP"), "--rom", self.write("own.rom", bytes(16384)).name, status=2)
        self.assertIn("8192 bytes", done.stderr)


class Pace(Zx81Test):
    def test_frames_count_within_15_percent_of_the_original(self):
        # The frames that 40 passes took there.
        for statement, frames in (
            ("REM", 43),
            ("LET A=SIN X", 364),
            ("PRINT AT 5,5;X", 975),
            ("PRINT AT 5,5;0", 146),
            ("PLOT 9,9", 71),
            ("CLS", 756),
            ("SCROLL", 79),
        ):
            with self.subTest(statement):
                frames_now = "PEEK 16436+256*PEEK 16437"
                program = self.program(
                    "1 LET X=1.234",
                    f"2 LET F={frames_now}",
                    "10 FOR I=1 TO 40",
                    f"20 {statement}",
                    "30 NEXT I",
                    f"40 LET F=F-({frames_now})",
                    "50 CLS",
                    "60 PRINT F",
                )
                self.assertAlmostEqual(int(self.screen(*program).split()[0]), frames, delta=frames * 0.15)
