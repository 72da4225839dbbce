#include "tools/source_map.hpp"

#include <doctest/doctest.h>

namespace typein::test {
namespace {

/// The text, with square brackets round the place where it spells out the last `part` of the line.
std::string marked(const std::string& text, const std::string& line, const std::string& part) {
  const std::size_t column = line.rfind(part);
  const std::optional<Span> span =
      Alignment(line, text, {0, text.size()}).exact({column, column + part.size()});
  if (!span) return "nowhere";
  return edited(text, std::vector<TextEdit>{{*span, '[' + std::string(span->in(text)) + ']'}});
}

TEST_CASE("a part of a line is found in rows that were joined or rewritten") {
  CHECK(marked("10 goto 10", "10 GOTO 10", "10") == "10 goto [10]");
  CHECK(marked("10 ?“a”:gO20", "10 ?\"a\":GOTO20", "20") == "10 ?“a”:gO[20]");
  CHECK(marked("10 CLS:\\\r\n   GOTO 20\n# 20", "10 CLS:GOTO 20", "20") == "10 CLS:\\\r\n   GOTO [20]\n# 20");
  CHECK(marked("10 GOTO 2\n0", "10 GOTO 20", "20") == "10 GOTO [2\n0]");
}

TEST_CASE("a number that the text leaves to a label is not found in the label, or in a comment") {
  CHECK(marked("10 GOTO @l20", "10 GOTO 20", "20") == "nowhere");
  CHECK(marked("10 GOTO @end\n# 20", "10 GOTO 20", "20") == "nowhere");
  CHECK(marked("@l10: CLS", "10 CLS", "10") == "nowhere");
}

TEST_CASE("rows are counted as the reader of listings counts them") {
  const std::string_view text = "\r\n10 A\n\r B\r\n\f\r\n  10 A\r\n";
  const SourceMap map(text, {});
  REQUIRE(map.rows().size() == 2);
  CHECK(map.rows().at(2).in(text) == "10 A\n\r B");
  CHECK(map.rows().at(5).in(text) == "  10 A");
}

}  // namespace
}  // namespace typein::test
