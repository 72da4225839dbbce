"""A Spectrum's SAVE replaces one file of a tape, and leaves the rest."""

from functools import reduce

from guarded import GuardTest

PROGRAM, NUMBERS, CODE = 0, 1, 3


def block(flag, data):
    body = bytes([flag]) + data
    body += bytes([reduce(int.__xor__, body)])
    return len(body).to_bytes(2, "little") + body


def code_file(name, address, data):
    words = b"".join(word.to_bytes(2, "little") for word in (len(data), address, 0x8000))
    return block(0, bytes([CODE]) + name.ljust(10).encode() + words) + block(255, data)


def headers(tape):
    """The type and the name of each file."""
    found = []
    while tape:
        length = int.from_bytes(tape[:2], "little")
        if length == 19 and tape[2] == 0:
            found.append((tape[3], tape[4:14].decode().rstrip()))
        tape = tape[2 + length :]
    return found


class Saving(GuardTest):
    def run_lines(self, program, status=0):
        return self.typein(*self.listing("sinclair", program), "--dir", ".", status=status)

    def tape(self, name="game.tap"):
        return (self.folder / name).read_bytes()

    def test_the_other_blocks_stay_in_order_however_odd(self):
        before = code_file("title", 16384, b"T") + b"\0\0" + b"\3\0\x07\1\2"
        after = block(255, b"headerless") + code_file("Game", 40000, b"G")
        self.write("game.tap", before + code_file("game", 40000, b"old") + after)
        self.run_lines('10 POKE 4e4,65: SAVE "game" CODE 4e4,1')
        self.assertEqual(self.tape(), before + code_file("game", 40000, b"A") + after)

    def test_a_file_of_another_type_is_added(self):
        self.run_lines('10 SAVE "game"')
        for run in range(2):
            self.run_lines(f'10 DIM a({run + 1}): SAVE "game" DATA a(): SAVE "game" CODE {40000 + 100 * run},1')
        self.assertEqual(headers(self.tape()), [(PROGRAM, "game"), (NUMBERS, "game"), (CODE, "game")])

    def test_files_that_one_run_saves_under_one_name_and_type_all_stay(self):
        saving = '10 DIM a(1): DIM b(1): LET a(1)={}: LET b(1)=7: SAVE "game" DATA a(): SAVE "game" DATA b()\n'
        saving += '20 SAVE "game" SCREEN$ : SAVE "game" CODE 4e4,1'
        for first in (5, 6):
            self.run_lines(saving.format(first))
        self.assertEqual(headers(self.tape()), [(NUMBERS, "game")] * 2 + [(CODE, "game")] * 2)
        self.assertIn("42", self.run_lines('10 LOAD "game" DATA a(): LOAD "game" DATA b(): PRINT a(1)*b(1)').stdout)

    def test_load_and_verify_find_the_latest_version(self):
        program = '10 DIM a(1): FOR i=40 TO 42: LET a(1)=i: SAVE "game" DATA a(): NEXT i\n'
        self.assertIn("42", self.run_lines(program + '20 VERIFY "game" DATA a(): LOAD "game" DATA a(): PRINT a(1)').stdout)
        keys = '10 PRINT 1\nSAVE "p"\n10 PRINT 6*7\nSAVE "p"\nNEW\nLOAD "p"\nRUN\n'
        self.assertIn("42", self.typein("--dialect", "sinclair", keys=keys).stdout)

    def test_a_file_that_is_no_whole_tape_is_left_alone(self):
        for content in (code_file("game", 0, b"cut")[:-1], b"A letter\n"):
            self.write("game.tap", content)
            self.assertIn("game.tap is damaged or is no .tap", self.run_lines('10 SAVE "game"', status=1).stderr)
            self.assertEqual(self.tape(), content)

    def test_what_machine_code_saves_is_kept(self):
        # LD IX,address: LD DE,length: LD A,flag: JP SA-BYTES
        def saving(address, length, flag):
            return bytes([0xDD, 0x21, *address.to_bytes(2, "little"), 0x11, length, 0, 0x3E, flag, 0xC3, 0xC2, 4])

        wanted = code_file("game", 50000, b"data")
        self.write("code.bin", saving(40036, 17, 0) + saving(40053, 4, 255) + saving(40053, 2, 9) + wanted[3:20] + b"data")
        arguments = self.listing("sinclair", "10 RANDOMIZE USR 40000: RANDOMIZE USR 40012: RANDOMIZE USR 40024")
        for run in range(2):
            self.assertIn("p-blocks.tap", self.typein(*arguments, "--load", "code.bin@40000").stderr)
        self.assertEqual((self.tape(), self.tape("p-blocks.tap")), (wanted, block(9, b"da") * 2))
