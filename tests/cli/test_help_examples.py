"""Every example that `.help KEYWORD` gives runs without an error, once it has what it refers to."""

import re
import shutil

from harness import ROOT, CommandTest

# Where an example may jump to. It is line 20 itself.
LINES = "30 GOTO 9999\n100 GOTO 9999\n200 GOTO 9999\n900 DATA 1\n1000 RETURN\n9999 REM\n"


class HelpExamples:
    FILES = {}  # Name and content.
    BEFORE = {}  # The first pattern that an example matches gives line 10.
    FEWEST = 70
    REFUSED = ()  # Keywords whose help says that they do not work here.

    def examples(self):
        table = self.typein("--dialect", self.DIALECT, keys=".help\n").stdout.split("The keywords of")[1]
        keywords = re.findall(r"\S+(?: \S+)?", table.split("\n", 1)[1])
        shown = self.typein("--dialect", self.DIALECT, keys="".join(f".help {word}\n" for word in keywords)).stdout
        return dict.fromkeys(re.findall(r"Example: (.*)", shown))

    def run_example(self, example):
        options = ["--dialect", self.DIALECT, "--dir", ".", "--printer", "paper", "--timeout", "20"]
        if re.fullmatch("CONT(INUE)?", example):
            shown = self.typein(*options, keys=f"10 STOP\n20 PRINT 6*7\nRUN\n{example}\n").stdout
            self.assertIn("42", shown)
            return
        before = next((line for pattern, line in self.BEFORE.items() if re.search(pattern, example)), "REM")
        program = self.write("example.bas", f"10 {before}\n20 {example}\n{LINES}")
        refused = any(re.search(rf"\b{keyword}\b", example) for keyword in self.REFUSED)
        self.typein(*options, program, keys="1,2\n" if "N$,A" in example else "1\n" * 9, status=int(refused))

    def test_every_example_runs(self):
        examples = self.examples()
        self.assertGreater(len(examples), self.FEWEST)
        for example in examples:
            with self.subTest(example):
                shutil.rmtree(self.folder)
                self.folder.mkdir()
                for name, content in self.FILES.items():
                    self.write(name, content)
                self.run_example(example)


class Mbasic(HelpExamples, CommandTest):
    DIALECT = "mbasic"
    FILES = dict.fromkeys(["GAME.BAS", "PART2.BAS", "SUBS.BAS", "A.BAS", "A.DAT", "OLD.DAT", "A.TMP"], "100 END\n")
    BEFORE = {
        "^OPEN": "REM",
        r"#1|(EOF|LOC|LOF)\(1\)": 'OPEN "R",1,"A.DAT"',
        "RESUME": "ON ERROR GOTO 20:ERROR 5:END",
        "THEN RETURN": "GOSUB 20:END",
    }


class GwBasic(Mbasic):
    DIALECT = "gwbasic"
    BEFORE = {
        "^BLOAD": 'DEF SEG=&HB800:BSAVE "TEXT.SCR",0,4000',
        "^UNLOCK": 'OPEN "R",1,"A.DAT":LOCK #1,2 TO 5',
        **Mbasic.BEFORE,
    }
    REFUSED = ("MKDIR", "RMDIR")


class Trs80(Mbasic):
    DIALECT = "trs80"


class Trs80Disk(Mbasic):
    DIALECT = "trs80-disk"


class Commodore(HelpExamples, CommandTest):
    DIALECT = "cbm"
    BEFORE = {
        "^OPEN": "REM",
        "^INPUT#1": 'OPEN 1,8,2,"F,S,W":PRINT#1,"A,1":CLOSE 1:OPEN 1,8,2,"F,S,R"',
        "^PRINT#1": 'OPEN 1,8,2,"F,S,W"',
        "^LOAD": 'N=N+1:ON N-1 GOTO 30:SAVE "GAME",8',  # LOAD starts the program again.
        "^VERIFY": 'SAVE "GAME",8',
        "THEN RETURN": "GOSUB 20:END",
    }
    REFUSED = ("USR",)


class Sinclair(HelpExamples, CommandTest):
    DIALECT = "sinclair"
    BEFORE = {
        "^LOAD": 'SAVE "code" CODE 60000,1',
        "^MERGE": 'SAVE "subs"',
        "^VERIFY": 'SAVE "game"',
        "THEN RETURN": "LET n=0: GO SUB 20: GO TO 30",
        "^(IF|GO TO)": "LET k=0: LET x=10: LET lives=3",
    }
    REFUSED = ("CAT", "ERASE", "FORMAT", "MOVE")


class Zx81(HelpExamples, CommandTest):
    DIALECT = "zx81"
    FEWEST = 50
    FILES = {"game.p": (ROOT / "tests/formats/zx81/rem-code.p").read_bytes()}
    BEFORE = {
        "USR 16514": r"REM \C9",
        "^NEXT": "FOR I=1 TO 2",
        "THEN RETURN": "LET N=1",
        "lives": "LET LIVES=3",
        "^IF": "LET X=10",
        "^GOTO": "LET K=0",
    }
