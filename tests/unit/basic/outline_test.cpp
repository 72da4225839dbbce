// The places that an outline gives, which no finding of the checker shows.
#include "dialect/outline.hpp"

#include <doctest/doctest.h>

#include "dialect/analyser.hpp"
#include "dialect/dialect.hpp"

namespace typein::test {
namespace {

std::vector<check::Statement> statements_of(std::string_view dialect, const std::string& text) {
  const SourceLine source{"", 1, text};
  check::Outline outline{.lines = {{10, &source, text}}, .statements = {}};
  find_dialect(dialect)->analyser()->fill(outline);
  return outline.statements;
}

/// The text of each statement in square brackets, with a ? at its error.
std::string spans(std::string_view dialect, const std::string& text) {
  std::string shown;
  for (const check::Statement& statement : statements_of(dialect, text)) {
    std::string span = text.substr(statement.column, statement.end - statement.column);
    if (statement.error) span.insert(*statement.error - statement.column, "?");
    shown += '[' + span + ']';
  }
  return shown;
}

/// The text of each item of DATA in square brackets, and then its value if that is known.
std::string items(std::string_view dialect, const std::string& text) {
  std::string shown;
  for (const check::Statement& statement : statements_of(dialect, text)) {
    for (const check::Value& item : statement.data) {
      shown += '[' + text.substr(item.column, item.end - item.column) + ']';
      if (item.constant) shown += std::to_string(*item.constant);
    }
  }
  return shown;
}

TEST_CASE("a Microsoft statement's span has neither its colon nor the blanks round it") {
  for (const std::string dialect : {"mbasic", "trs80", "cbm"}) {
    CAPTURE(dialect);
    CHECK(spans(dialect, "10  A=1.5 :PRINT A;\"a:b\"::  GOTO 1000 ") ==
          "[A=1.5][PRINT A;\"a:b\"][GOTO 1000]");
    CHECK(spans(dialect, "10 DATA 1,\"a:b\" :REM c:d") == "[DATA 1,\"a:b\"][REM c:d]");
    CHECK(spans(dialect, "10 IF A THEN 20") == "[IF A THEN][20]");
    CHECK(spans(dialect, "10 IF A THEN NEXT I,J:B=1") == "[IF A THEN][NEXT I,J][NEXT I,J][B=1]");
  }
  CHECK(spans("mbasic", "10 if a then ?1 else b=2") == "[if a then][?1][else][b=2]");
  CHECK(spans("mbasic", "10 A=1 ' why") == "[A=1][' why]");
}

TEST_CASE("a Sinclair statement's span counts the text, and not its codes") {
  CHECK(spans("sinclair", "10  LET a=1.5 :PRINT \"a:b\"::  GO TO 100 ") ==
        "[LET a=1.5][PRINT \"a:b\"][GO TO 100]");
  CHECK(spans("sinclair", "10 print \"£\\a\\{16}\\{2}\": goto 5") == "[print \"£\\a\\{16}\\{2}\"][goto 5]");
  CHECK(spans("sinclair", "10 IF a THEN CLS : REM c:d") == "[IF a][CLS][REM c:d]");
  CHECK(spans("sinclair", "10 LET a=1\\{=42}: STOP") == "[LET a=1\\{=42}][STOP]");
}

TEST_CASE("each Microsoft statement has its own first error") {
  for (const std::string dialect : {"mbasic", "trs80", "cbm"}) {
    CAPTURE(dialect);
    CHECK(spans(dialect, "10 A=1+*2+*3:B=2:C=(1") == "[A=1+?*2+*3][B=2][C=(1?]");
    CHECK(spans(dialect, "10 A=1):B=2") == "[A=1?)][B=2]");
    CHECK(spans(dialect, "10 A=1+  :B=2") == "[A=1+?][B=2]");
    CHECK(spans(dialect, "10 IF A=* THEN B=2") == "[IF A=?*][B=2]");
    CHECK(spans(dialect, "10 IF A THEN B=*2") == "[IF A THEN][B=?*2]");
    CHECK(spans(dialect, "10 A=1 THEN B=2") == "[A=1?][B=2]");
    CHECK(spans(dialect, "10 THEN B=2") == "[?][B=2]");
  }
}

TEST_CASE("each Sinclair statement has its own first error") {
  CHECK(spans("sinclair", "10 LET a=1+*2+*3: CLS : LET c=(1") == "[LET a=1+?*2+*3][CLS][LET c=(1?]");
  CHECK(spans("sinclair", "10 a=1: CLS 2") == "[?a=1][CLS ?2]");
  CHECK(spans("sinclair", "10 LET a=1+  : CLS") == "[LET a=1+?][CLS]");
  CHECK(spans("sinclair", "10 PRINT \"a:b") == "[PRINT ?\"a:b]");
  CHECK(spans("sinclair", "10 IF a=* THEN CLS") == "[IF a=?*][CLS]");
  CHECK(spans("sinclair", "10 LET a=1 THEN CLS") == "[LET a=1?][CLS]");
  CHECK(spans("sinclair", "10 THEN CLS") == "[?][CLS]");
}

TEST_CASE("Sinclair's items of DATA are expressions") {
  CHECK(items("sinclair", "10 DATA 1, 201 ,\"a,b\": PRINT 2: DATA BIN 101") ==
        "[1]1[201]201[\"a,b\"][BIN 101]5");
  CHECK(items("sinclair", "10 DATA -1,2+3,a(1,2),VAL \"7\"") == "[-1][2+3][a(1,2)][VAL \"7\"]7");
  CHECK(items("sinclair", "10 DATA 1,2,") == "[1]1[2]2[]");
}

TEST_CASE("Microsoft's items of DATA are text") {
  for (const std::string dialect : {"mbasic", "trs80", "cbm"}) {
    CAPTURE(dialect);
    CHECK(items(dialect, "10 DATA 1, 201 ,\"a,b\",,two words:DATA 3") ==
          "[1]1[201]201[\"a,b\"][][two words][3]3");
  }
}

}  // namespace
}  // namespace typein::test
