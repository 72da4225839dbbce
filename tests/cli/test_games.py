"""The shipped games, in what a transcript cannot show: many buildings, and saves that outlast a run."""

import os
import re

from harness import ROOT, CommandTest

PROGRAMS = ROOT / "programs"
INPUT_RAN_OUT = 3
BUILDINGS = int(os.environ.get("TYPEIN_BUILDINGS", 12))


class Building:
    """The array of Skyscrapers. A state of play is a room, and whether the player has the gold."""

    GOLD, EXIT, TRAP_DOOR = 2, 3, 4
    STRIDES = {100: 1, 200: -1, 300: 10, 400: -10}

    def __init__(self, array, passage, lobby):
        self.array, self.passage, self.lobby = [0, *map(int, array)], int(passage), int(lobby)
        self.vault = self.array.index(self.GOLD)

    def doors(self, room):
        return [room + stride for way, stride in self.STRIDES.items() if self.array[way + room]]

    def moves(self, room, has_gold):
        if self.array[room] == self.TRAP_DOOR:
            rooms = [room - 10]
        elif room == self.passage:
            rooms = [self.lobby if has_gold else self.vault]
        else:
            rooms = self.doors(room)
        return {(room, has_gold or room == self.vault) for room in rooms}

    def hopeless(self):
        """The states that the player can reach, and from which the game cannot be won."""
        moves, waiting = {}, {(1, False)}
        while waiting:
            state = waiting.pop()
            moves[state] = self.moves(*state)
            waiting |= moves[state] - moves.keys()
        lost = {(room, has_gold) for room, has_gold in moves if not (has_gold and self.array[room] == self.EXIT)}
        while saved := {state for state in lost if moves[state] - lost}:
            lost -= saved
        return lost

    def doors_in_outside_walls(self):
        return [
            (room, other)
            for room in range(1, 101)
            for other in self.doors(room)
            if not 1 <= other <= 100 or {room % 10, other % 10} == {0, 1}
        ]


class SkyscrapersTests:
    PRINT_BUILDING = '180 FOR X=1 TO 500:LPRINT CHR$(48+A(X));:NEXT X:LPRINT " ";PASSAGE;" ";LOBBY;";":RUN\n'

    def buildings(self, count, *changes, passage="N"):
        overlay = self.write("print.bas", "\n".join([*changes, self.PRINT_BUILDING]))
        self.typein(
            *[PROGRAMS / "skyscrapers" / self.NAME, "--dialect", self.DIALECT, "--merge", overlay, "--printer", "paper"],
            keys="".join(f"N\n{passage}\n{number}\n" for number in range(count)),
            status=INPUT_RAN_OUT,
        )
        paper = (self.folder / "paper").read_text().replace("\n", "")
        buildings = [Building(*printed.split()) for printed in paper.split(";")[:-1]]
        self.assertEqual(len(buildings), count)
        return buildings

    def assert_fair(self, buildings):
        for number, building in enumerate(buildings):
            self.assertEqual(building.hopeless(), set(), f"building {number}")
            self.assertEqual(building.doors_in_outside_walls(), [], f"building {number}")

    def test_every_building_can_be_won_from_wherever_the_player_gets_to(self):
        plain, secret = (self.buildings(BUILDINGS, passage=answer) for answer in "NY")
        self.assert_fair(plain)
        self.assert_fair(secret)
        self.assertEqual([each.array for each in plain], [each.array for each in secret])

    def test_mending_only_adds_doors(self):
        unmended = self.buildings(6, "175 REM")
        self.assertTrue(any(building.hopeless() for building in unmended))
        for before, after in zip(unmended, self.buildings(6)):
            self.assertEqual({(old, new) for old, new in zip(before.array, after.array) if old != new} - {(0, 1)}, set())

    def test_a_building_that_has_lost_every_door_is_mended(self):
        self.assert_fair(self.buildings(2, "30 REM"))

    def test_a_trap_door_is_nailed_down_if_there_is_no_other_way_to_the_gold(self):
        corner = ["130 FOR X=1 TO 2", "135 LET ROOM=81+9*X: LET A(ROOM)=4", f"145 LET {self.VAULT}=100"]
        (building,) = self.buildings(1, *corner)
        self.assert_fair([building])
        self.assertCountEqual([building.array[90], building.array[99]], [0, Building.TRAP_DOOR])


class MbasicSkyscrapers(SkyscrapersTests, CommandTest):
    NAME, DIALECT, VAULT = "skyscrapers.bas", "mbasic", "VAULT"


class SinclairSkyscrapers(SkyscrapersTests, CommandTest):
    NAME, DIALECT, VAULT = "skyscrapers-sinclair.bas", "sinclair", "vault"


class Trs80Skyscrapers(SkyscrapersTests, CommandTest):
    NAME, DIALECT, VAULT = "skyscrapers-trs80.bas", "trs80", "SAFE"


def solution(transcript):
    return [step[2:] for step in (PROGRAMS / transcript).read_text().splitlines() if step.startswith(">")]


class Kit(CommandTest):
    def play(self, *commands, options=(), status=INPUT_RAN_OUT):
        keys = "".join(f"{command}\n" for command in commands)
        return self.typein(PROGRAMS / "kit/advent.bas", *options, keys=keys, status=status).stdout

    def test_a_save_of_an_earlier_release_is_restored(self):
        self.write("GAME.SAV", (ROOT / "tests/programs/kit/GAME.SAV").read_bytes())
        shown = self.play("restore, i, score, look creel")
        self.assertIn("a letter, a boathook and a herring.\nScore: 5 of 100. Moves: 3.\nNothing is left in it", shown)

    def test_a_file_that_is_not_a_save_is_neither_restored_nor_replaced(self):
        foreign = self.write("GAME.SAV", "Dear Sir\n")
        shown = self.play("take boathook", "restore", "save", "undo")
        self.assertRegex(shown, r"(?s)is not a saved position.*cannot be written.*Undone: TAKE BOATHOOK")
        self.assertEqual(foreign.read_text(), "Dear Sir\n")

    def test_a_detour_that_is_undone_leaves_no_trace(self):
        *commands, last = solution("kit/win.transcript")
        detours = [step for command in commands for step in (command, "drop all, wait, undo, undo")]
        straight, winding = (self.play(*steps, last, status=0) for steps in (commands, detours))
        self.assertIn("Score: 100 of 100.", winding)
        self.assertEqual(winding.splitlines()[-1], straight.splitlines()[-1])

    def test_a_rule_of_the_game_may_use_the_verb_undo(self):
        game = '10000 DATA ROOM,1,"The quay",0,0,0,0,0,0,RULE,"UNDO KNOT","","",TEXT,"It comes loose.",END\n'
        shown = self.play("undo knot, undo", options=["--merge", self.write("knot.bas", game)])
        self.assertIn("It comes loose.\nUndone: UNDO KNOT.\n", shown)


class SkerryLight(CommandTest):
    def play(self, *commands, status=INPUT_RAN_OUT):
        """What the game shows after stepping ashore, as one line."""
        keys = "".join(f"{command}\n" for command in ("", *commands))
        shown = self.typein(PROGRAMS / "venturespeak/skerry.bas", keys=keys, status=status).stdout
        return re.sub(r"\s+", " ", shown.partition("Ways: N E")[2])

    def test_a_restored_game_goes_on_as_if_it_had_never_stopped(self):
        commands = solution("venturespeak/skerry-win.transcript")[1:]
        whole = self.play(*commands, status=0)
        self.assertIn("You scored 100 out of 100.", whole)
        for stop in (len(commands) // 3, 2 * len(commands) // 3, len(commands) - 1):
            with self.subTest(commands[stop]):
                self.play(*commands[:stop], "save")
                rest = self.play("restore", *commands[stop:], status=0)
                rest = rest[rest.index(f">{commands[stop].upper()}", rest.index("Restored.")) :]
                self.assertEqual(rest, whole[-len(rest) :])

    def test_the_latest_save_is_the_one_that_is_restored(self):
        self.assertIn("It is 7:02", self.play("restore", "z, save", "restore", "z, save", "z, restore"))
        self.assertIn("It is 7:02", self.play("restore"))

    def test_a_refused_save_does_not_end_the_game(self):
        foreign = self.write("skerrysav.tap", "Dear Sir\n")
        self.assertRegex(self.play("save", "e"), "Not saved: skerrysav.tap could not be written.*The boathouse")
        self.assertEqual(foreign.read_text(), "Dear Sir\n")

    def test_a_save_with_a_wrong_checksum_changes_nothing(self):
        self.play("e, get can, save")
        tape = bytearray((self.folder / "skerrysav.tap").read_bytes())
        tape[100] ^= 1
        self.write("skerrysav.tap", bytes(tape))
        self.assertRegex(self.play("restore", "i"), "skerrysav.tap is damaged.*You have nothing")
