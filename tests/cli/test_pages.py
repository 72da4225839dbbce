"""What `convert` puts in a page. web/tests/player.test.js plays such pages in a browser."""

import base64
import json
import os
import re
import shutil
import unittest.mock
import zipfile

from harness import CommandTest

PLAYER = '<meta name="generator" content="typein"><title></title><script type="application/json">{{game}}</script>'
CODE = ":04800000012A00C988\n:00000001FF\n"  # LD BC,42: RET, at 32768


class PageTest(CommandTest):
    def setUp(self):
        super().setUp()
        (self.state / "player.html").write_text(PLAYER)
        self.enterContext(unittest.mock.patch.dict(os.environ, TYPEIN_PLAYER=str(self.state / "player.html")))

    def game(self, *arguments):
        """What the page holds, with its files by name and the command's notes."""
        notes = self.typein("convert", *arguments, "out.html").stderr
        game = json.loads(re.search(r'json">([^<]*)</script>$', (self.folder / "out.html").read_text())[1])
        files = {file["name"]: base64.b64decode(file["base64"] + "==") for file in game["files"]}
        return {**game, "files": files, "notes": notes}

    def play(self, game):
        """Runs a page's game with nothing but its own files."""
        folder = self.folder / "unpacked"
        folder.mkdir()
        for name, content in game["files"].items():
            (folder / name).write_bytes(content)
        self.folder = folder
        options = [f"--merge={name}" for name in game["overlays"]] + [f"--load={name}" for name in game["code"]]
        options += ["--dialect", game["dialect"], "--program", game["programNumber"]]
        return self.typein(game["program"], *options).stdout

    def refused(self, *arguments):
        message = self.typein("convert", *arguments, "out.html", status=2).stderr
        self.assertFalse((self.folder / "out.html").exists())
        return message

    def test_a_page_has_the_program_and_its_dialect(self):
        self.write("game.bas", '10 PRINT "HI"\n')
        game = self.game("game.bas", "--dialect", "cbm")
        self.assertEqual((game["title"], game["dialect"], game["notes"]), ("game", "cbm", ""))
        self.assertEqual(game["files"], {"game.bas": b'10 PRINT "HI"\n'})

    def test_no_name_or_text_becomes_markup(self):
        name = '<!--<script>"\\{{game}}'
        self.write(name + ".bas", '10 PRINT "</script>"\n')
        self.assertEqual(self.game(name + ".bas")["title"], name)

    def test_text_is_decoded(self):
        self.write("game.bas", b'10 PRINT "\x9c"\n')
        self.write("fix.bas", b'20 PRINT "\x82"\n')
        self.assertEqual(self.play(self.game("game.bas", "--merge", "fix.bas", "--encoding", "cp437")), "£\né\n")

    def test_further_inputs_are_told_apart(self):
        self.write("game.bas", "10 PRINT USR 32768\n20 PRINT 1\n")
        self.write("fix.bas", "20 PRINT PEEK 40000\n")
        self.write("code.hex", CODE)
        self.write("byte.bin", b"\x07")
        self.write("rooms.dat", "1 PRINT ROOM\n")
        game = self.game("game.bas", "fix.bas", "code.hex", "byte.bin@40000", "rooms.dat")
        self.assertEqual(
            game["notes"].splitlines(),
            [
                "fix.bas: note: its lines are laid over the program's",
                "code.hex: note: its code is in memory when the program starts",
                "byte.bin@40000: note: its code is in memory when the program starts",
                "rooms.dat: note: it is in the page, for the program to read",
            ],
        )
        self.assertEqual(self.play(game).split()[:2], ["42", "7"])

    def test_a_source_that_the_program_loads_is_assembled(self):
        if not shutil.which("pasmo"):
            self.skipTest("needs pasmo")
        self.write("game.bas", '10 LOAD "sum" CODE: PRINT USR 32768\n')
        self.write("sum.asm", " org 32768\n ld bc,42\n ret\n")
        game = self.game("game.bas")
        self.assertEqual(list(game["files"]), ["game.bas", "sum.hex"])
        self.assertIn("\n42\n", self.play(game))

    def test_a_further_tape_follows_the_program(self):
        self.write("game.bas", '10 LOAD "" CODE: PRINT USR 32768\n')
        self.write("code.hex", CODE)
        self.typein("convert", "code.hex", "side2.tap")
        shown = self.play(self.game("game.bas", "side2.tap"))
        self.assertEqual(shown.split()[:5], ["Program:", "game", "Bytes:", "code", "42"])

    def test_the_files_that_programs_name_are_included_and_told_of(self):
        self.write("game.bas", '10 F$="NOTES.TXT":CHAIN "PART2"\n20 REM LOAD "OLD"\n')
        self.write("part2.bas", '10 OPEN "I",1,"WORDS.DAT":INPUT#1,A$:PRINT A$\n')
        for name in ["words.dat", "notes.txt", "old.bas"]:
            self.write(name, "XYZZY\n")
        game = self.game("game.bas", "--dialect", "mbasic")
        self.assertEqual(list(game["files"]), ["game.bas", "part2.bas", "words.dat"])
        self.assertEqual(
            game["notes"].splitlines(),
            [
                "notes.txt: note: left out; if the program reads it, give it as a further input",
                "part2.bas: note: it is in the page, for the program to read",
                "words.dat: note: it is in the page, for the program to read",
            ],
        )
        self.assertEqual(self.play(game), "XYZZY\n")

    def test_a_program_cannot_bring_in_a_file_from_elsewhere(self):
        (self.folder / "game").mkdir()
        (self.folder / "game/link.dat").symlink_to(self.write("private.dat", "mine"))
        self.write("game/game.bas", '10 OPEN "I",1,"../private.dat":OPEN "I",2,"link.dat":OPEN "I",3,"private"\n')
        self.assertEqual(list(self.game("game/game.bas")["files"]), ["game.bas"])

    def test_a_shipped_game_has_its_code(self):
        files = self.game("skerry")["files"]
        self.assertEqual(list(files), ["skerry.bas", "v-speak.hex", "skerrywds.hex", "skerrysav.hex"])

    def test_an_archive_is_unpacked_and_a_disk_stays_whole(self):
        self.write("one.bas", '10 PRINT "ONE"\n')
        self.write("two.bas", '10 PRINT "TWO"\n')
        self.typein("convert", "one.bas", "two.bas", "disk.d64")
        with zipfile.ZipFile(self.folder / "all.zip", "w") as archive:
            archive.write(self.folder / "disk.d64", "games/disk.d64")
        game = self.game("all.zip", "--program", "2")
        self.assertEqual(list(game["files"]), ["disk.d64"])
        self.assertEqual(self.play(game).split(), ["TWO"])

    def test_a_web_page_gives_only_its_program(self):
        self.write("article.html", "<p>Type in this game.</p><pre>10 PRINT 1&lt;2\n20 END</pre>")
        self.assertEqual(self.game("article.html")["files"], {"article.bas": b"10 PRINT 1<2\n20 END\n"})

    def test_nothing_is_written_for_a_program_that_does_not_load(self):
        self.write("game.bas", "Only some prose.\n")
        self.assertIn("game.bas", self.refused("game.bas"))
        self.write("game.bas", "10 PRINT USR 32768\n")
        self.write("code.hex", CODE.replace("88", "89"))
        self.assertIn("code.hex:1", self.refused("game.bas", "code.hex"))

    def test_a_page_must_be_under_6_mb(self):
        self.write("game.bas", "10 END\n")
        self.write("big.dat", bytes(4_500_000))
        self.assertIn("must have under 6; its largest file is big.dat", self.refused("game.bas", "big.dat"))
        self.write("big.dat", bytes(4_490_000))
        self.game("game.bas", "big.dat")

    def test_only_its_own_page_is_replaced_without_force(self):
        self.write("game.bas", "10 END\n")
        page = self.write("out.html", "<h1>My home page</h1>")
        self.assertIn("--force", self.typein("convert", "game.bas", "out.html", status=2).stderr)
        self.assertEqual(page.read_text(), "<h1>My home page</h1>")
        self.game("game.bas", "--force")
        self.game("game.bas")

    def test_a_build_without_the_player_says_what_to_run(self):
        self.write("game.bas", "10 END\n")
        (self.state / "player.html").unlink()
        self.assertIn("run scripts/web", self.refused("game.bas"))
