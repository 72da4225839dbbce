// What recorded cases cannot show: typein's own messages and limits, and the upkeep of the bytecode.
#include <doctest/doctest.h>

#include <cstdlib>

#include "support/basic.hpp"

namespace typein::test {
namespace {

std::string nested(int depth) { return std::string(depth, '(') + '1' + std::string(depth, ')'); }

TEST_CASE("an error names its file and line, and marks the place") {
  CHECK(run("mbasic", "\n10 print 1 : x = sqr(-1)\n").notes ==
        "program.bas:2: Illegal function call\n"
        "  10 print 1 : x = sqr(-1)\n"
        "                   ^\n");
  CHECK(run("sinclair", "10 PRINT 1.5;2/0\n").notes ==
        "program.bas:1: 6 Number too big\n"
        "  10 PRINT 1.5;2/0\n"
        "                ^\n");
}

TEST_CASE("an error that belongs to another line is marked there") {
  CHECK(run("mbasic", "10 READ A\n20 DATA 12X4\n").notes.ends_with("  20 DATA 12X4\n            ^\n"));
  CHECK(run("mbasic", "10 ON ERROR GOTO 30\n20 PRINT 1;LOG(0)\n30 ON ERROR GOTO 0\n")
            .notes.ends_with("  20 PRINT 1;LOG(0)\n             ^\n"));
}

TEST_CASE("a line that the Spectrum would refuse stops the run there") {
  const Run refused = run("sinclair", "10 PRINT 1\n20 LET a=(1+*2)\n");
  CHECK(refused.kind == Outcome::Kind::Failed);
  CHECK(refused.output == "1\nC Nonsense in BASIC, 20:1\n");
  CHECK(refused.notes.ends_with("  20 LET a=(1+*2)\n              ^\n"));
}

TEST_CASE("brackets may be nested 200 deep") {
  CHECK(output_of("sinclair", "10 PRINT " + nested(200)) == "1\n0 OK, 10:1\n");
  CHECK(run("sinclair", "10 PRINT " + nested(201)).kind == Outcome::Kind::Failed);
}

TEST_CASE("a poke into the program takes effect at the next statement") {
  CHECK(output_of("mbasic", "10 PRINT 1;:IF N THEN END\n20 N=1:POKE &H61D0,&H13:GOTO 10\n") == " 1  2 \n");
  CHECK(output_of("sinclair", "10 POKE 23785,7: PRINT 1\n") == "7\n0 OK, 10:2\n");
}

TEST_CASE("a direct GOTO leads into the program, which may then poke itself") {
  CHECK(converse("sinclair", "10 PRINT \"hi\"\nGO TO 10\n").output.ends_with("hi\n0 OK, 10:1\n"));
  CHECK(converse("cbm", "10 POKE 2068,50\n20 PRINT1\nGOTO 10\n").output.find("\n 2 \n") != std::string::npos);
}

TEST_CASE("a poked link hides a line until an edit makes the links again") {
  const std::string hidden = "10 PRINT1\n20 PRINT2\n30 END\nPOKE 2049,PEEK(2056)\n";
  CHECK(converse("cbm", hidden + "LIST\n").output.find("10 PRINT1\n30 END\n") != std::string::npos);
  CHECK(converse("cbm", hidden + "5 REM\nLIST\n").output.find("5 REM\n10 PRINT1\n20 PRINT2\n30 END\n") !=
        std::string::npos);
}

TEST_CASE("a statement's time does not depend on the way by which it was first reached") {
  const std::string loop =
      "20 POKE 23672,0: FOR i=1 TO 300: GO SUB 60: NEXT i: PRINT PEEK 23672: STOP\n"
      "50 GO TO 51\n51 GO TO 60\n60 RETURN\n";
  const int through_jumps = std::stoi(output_of("sinclair", "10 GO SUB 50\n" + loop));
  const int directly = std::stoi(output_of("sinclair", "10 GO SUB 60\n" + loop));
  CHECK(std::abs(through_jumps - directly) <= 1);
}

TEST_CASE("loops and subroutines outlive a recompilation") {
  CHECK(output_of("mbasic",
                  "10 FOR I%=1 TO 2:WHILE J%<I%:GOSUB 30:WEND:NEXT:END\n"
                  "30 J%=J%+1:DEFINT A:DEFSNG A:PRINT J%;:RETURN\n") == " 1  2 \n");
}

TEST_CASE("runaway recursion is the original's error") {
  CHECK(output_of("mbasic", "10 DEF FNA(X)=FNA(X):PRINT FNA(1)\n") == "Out of memory in 10\n");
  CHECK(output_of("sinclair", "10 LET a$=\"VAL a$\": LET a$=CHR$ 176+\"a$\": PRINT VAL a$\n") ==
        "4 Out of memory, 10:3\n");
}

TEST_CASE("polling stops the run a thousand polls after input has ended, if anything is shown meanwhile") {
  CHECK(run("mbasic", "10 FOR I=1 TO 1000:A$=INKEY$:PRINT:NEXT\n").kind == Outcome::Kind::Ended);
  CHECK(run("mbasic", "10 FOR I=1 TO 1001:A$=INKEY$:PRINT:NEXT\n").kind == Outcome::Kind::InputEnded);
}

TEST_CASE("MBASIC has no clock, so it may time a silent wait with a hundred thousand polls") {
  CHECK(run("mbasic", "10 FOR I=1 TO 100000:A$=INKEY$:NEXT\n").kind == Outcome::Kind::Ended);
  CHECK(run("mbasic", "10 FOR I=1 TO 100001:A$=INKEY$:NEXT\n").kind == Outcome::Kind::InputEnded);
  CHECK(run("trs80", "10 FOR I=1 TO 1001:A$=INKEY$:NEXT\n").kind == Outcome::Kind::InputEnded);
}

TEST_CASE("a call into CP/M's empty first page is named, though it leads to the interpreter's start") {
  const Run stray = run("mbasic", "10 A=56:CALL A\n");
  CHECK(stray.kind == Outcome::Kind::Failed);
  CHECK(stray.notes.starts_with("program.bas:1: address 0038H, called from BASIC, is not served"));
  CHECK(run("mbasic", "10 A=256:CALL A\n").kind == Outcome::Kind::Exited);
}

TEST_CASE("a LOAD that fails leaves the program") {
  const ScratchFolder folder;
  write_file(folder, "BAD.BAS", "20 REM new\nno number\n");
  CHECK(converse("mbasic", "10 REM old\nLOAD \"BAD\"\nLIST\n", folder)
            .output.ends_with("LIST\n10 REM old\nOk\n"));
}

TEST_CASE("a call into MBASIC's own code names the address and the caller") {
  const Run stopped = run("mbasic", "10 A=&HC000:POKE A,205:POKE A+1,&H34:POKE A+2,&H12:CALL A\n");
  CHECK(stopped.kind == Outcome::Kind::Failed);
  CHECK(stopped.notes.starts_with("program.bas:1: address 1234H, called from C000H, is not served"));
}

}  // namespace
}  // namespace typein::test
