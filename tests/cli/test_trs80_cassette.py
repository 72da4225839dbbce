"""CLOAD?, which compares the program in memory with a recording."""

import re

from harness import CommandTest


class VerifyTests:
    def verdicts(self, *commands):
        """The answer to each CLOAD?: BAD, an error, or nothing if the two agree."""
        shown = self.typein("--dialect", self.DIALECT, keys="".join(f"{command}\n" for command in commands)).stdout
        return [answer.strip() for answer in re.findall(r"(?is)>CLOAD[^\n]*\?[^\n]*\n(.*?)READY", shown)]

    def test_every_form_compares_with_what_was_just_saved(self):
        for name in ("A", "GAME", "GAME.CAS"):
            for form in ("CLOAD?", "cload ?", f'CLOAD?"{name}"', "CLOAD#-1,?", f'CLOAD #-2,? "{name}"'):
                with self.subTest(name=name, form=form):
                    save = f'CSAVE#-1,"{name}"' if "#" in form else f'CSAVE "{name}"'
                    verdicts = self.verdicts("10 PRINT 1", save, form, form, "10 PRINT 2", form, save, form)
                    self.assertEqual(verdicts, ["", "", "BAD", ""])

    def test_a_listing_is_compared_as_a_program(self):
        self.write("A.BAS", '\ufeff20 ?"Hi"\n\n10 for i=1 to 2:next')
        verdicts = self.verdicts('CLOAD "A"', "CLOAD?", 'CLOAD?"A"', '20 ?"HI"', "CLOAD?", "20", "CLOAD?")
        self.assertEqual(verdicts, ["", "", "BAD", "BAD"])

    def test_the_address_that_a_program_was_saved_from_does_not_count(self):
        self.write("A.BAS", b"\xff\x08\x70\n\0\xb21\0\0\0")
        self.assertEqual(self.verdicts("10 PRINT1", 'CLOAD?"A"', "10", "11 PRINT1", 'CLOAD?"A"'), ["", "BAD"])

    def test_the_program_and_its_variables_are_kept(self):
        keys = '10 PRINT "OLD"\nCSAVE "A"\n10 PRINT X\nX=42\nCLOAD?\nGOTO 10\n'
        self.assertIn("GOTO 10\n 42 \n", self.typein("--dialect", self.DIALECT, keys=keys).stdout)

    def test_cload_alone_loads_what_was_just_saved(self):
        for name in ("A", "A.CAS"):
            keys = f'10 PRINT 1\nCSAVE "{name}"\nCLOAD?\n10 PRINT 6*7\nCSAVE "{name}"\nNEW\nCLOAD\nRUN\n'
            self.assertIn("RUN\n 42 \n", self.typein("--dialect", self.DIALECT, keys=keys).stdout)

    def test_there_must_be_a_recording_and_a_recorder(self):
        verdicts = self.verdicts("NEW", "CLOAD?", 'CLOAD?"A"', "CLOAD#-3,?")
        self.assertEqual(verdicts, [self.NOT_FOUND, self.NOT_FOUND, self.ILLEGAL])
        self.assertIn("no cassette", self.typein("--dialect", self.DIALECT, keys="CLOAD?\n").stderr)


class LevelTwo(VerifyTests, CommandTest):
    DIALECT, NOT_FOUND, ILLEGAL = "trs80", "?FD ERROR", "?FC ERROR"


class DiskBasic(VerifyTests, CommandTest):
    DIALECT, NOT_FOUND, ILLEGAL = "trs80-disk", "FILE NOT FOUND", "ILLEGAL FUNCTION CALL"
