#include "formats/code_file.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "host/files.hpp"
#include "support/code.hpp"
#include "support/files.hpp"

namespace typein {
namespace {

using Segments = std::vector<Code::Segment>;

std::string error_of(Code (*read)(std::string_view, std::string_view), std::string_view text) {
  try {
    read("f", text);
  } catch (const FileError& error) {
    return error.what();
  }
  return "no error";
}

Code::Row row_of(const std::string& line) {
  return test::code_in_listing("f", line + "\n0 00 NOP").rows.front();
}

TEST_CASE("A listing gives its hex column, with reserved space left out") {
  const Code code = test::code_in_listing("f",
                                          "; Counts.\r\n"
                                          "40000 3e08   begin ld   a,8 ; eight\r\n"
                                          "\r\n"
                                          "40002 C9           RET\r\n"
                                          "40003 ..     SPACE DEFS 5\r\n"
                                          "23560        FACE  EQU  23560\r\n"
                                          "40008 41           DEFB 65\r\n");
  CHECK(code.segments == Segments{{40000, "\x3E\x08\xC9"}, {40008, "A"}});
  CHECK(code.labels == std::map<Address, std::string>{{23560, "FACE"}, {40000, "begin"}, {40003, "SPACE"}});
  REQUIRE(code.rows.size() == 5);
  CHECK(code.rows[0] == Code::Row{2, 40000, "\x3E\x08", "begin", "ld   a,8"});
  CHECK(code.rows[3] == Code::Row{6, 23560, "", "FACE", "EQU  23560"});
}

TEST_CASE("A listing's columns are told apart by what they hold") {
  CHECK(row_of("9 C9 END RET") == Code::Row{1, 9, "\xC9", "END", "RET"});
  CHECK(row_of("9 1801 JR END") == Code::Row{1, 9, "\x18\x01", "", "JR END"});
  CHECK(row_of("9 LOOP:") == Code::Row{1, 9, "", "LOOP", ""});
  CHECK(row_of("9 ORG 9") == Code::Row{1, 9, "", "", "ORG 9"});
  CHECK(row_of("9 3E DB LD A,219") == Code::Row{1, 9, "\x3E\xDB", "", "LD A,219"});
  CHECK(row_of("9 3B DB ';' ; a semicolon") == Code::Row{1, 9, ";", "", "DB ';'"});
  CHECK(row_of("9 08 EX AF,AF' ; don't") == Code::Row{1, 9, "\x08", "", "EX AF,AF'"});
}

TEST_CASE("A bad listing is refused with its line") {
  const auto error = [](std::string_view text) { return error_of(test::code_in_listing, text); };
  CHECK(error("\n1 3EO8 LD A,8") == "f:2: `3EO8` is not pairs of hex digits");
  CHECK(error("1 3E8 LD A,8") == "f:1: `3E8` is not pairs of hex digits");
  CHECK(error("1 START LD A,8") == "f:1: `START` is not pairs of hex digits");
  CHECK(error("65536 C9 RET") == "f:1: `65536` is not a decimal address from 0 to 65535");
  CHECK(error("65535 3E08 LD A,8") == "f:1: the code runs past address 65535");
  CHECK(error("1 3E08 LD A,8\n2 C9 RET") == "f:2: address 2 is already filled by line 1");
  CHECK(error("; nothing") == "f: the file holds no code");
}

TEST_CASE("The published Venturespeak parser is one run of bytes") {
  const std::optional<std::string> path = test::shared_path("listings/venturespeak/parser.lst");
  if (!path) return;
  Code code = test::code_in_listing("parser.lst", read_file(*path));
  REQUIRE(code.segments.size() == 1);
  CHECK(code.segments[0].address == 60400);
  CHECK(code.segments[0].bytes.size() == 747);
  CHECK(code.labels[60426] == "RESTRT");
}

TEST_CASE("Intel HEX records join into segments") {
  CHECK(read_intel_hex("f",
                       ":020000040000FA\r\n:028000004142fb\r\n\r\n:01800200433A\r\n:01900000442B\r\n"
                       ":00000001FF\r\n\x1A\x1A")
            .segments == Segments{{0x8000, "ABC"}, {0x9000, "D"}});
  CHECK(read_intel_hex("f", ":01900000442B\n:0000000000\n").segments == Segments{{0x9000, "D"}});
}

TEST_CASE("Bad Intel HEX is refused with its line") {
  const auto error = [](std::string_view text) { return error_of(read_intel_hex, text); };
  CHECK(error("\n:01900000442C") == "f:2: the checksum is 2C, but the bytes give 2B");
  CHECK(error(":02900000442A") == "f:1: the record holds 1 bytes, but its count is 2");
  CHECK(error("01900000442B") == "f:1: an Intel HEX record starts with a colon");
  CHECK(error(":0190000044ZB") == "f:1: the record is not pairs of hex digits");
  CHECK(error(":0190") == "f:1: the record is cut short");
  CHECK(error(":020000040001F9\n:01900000442B") == "f:2: the record is for address 19000h, beyond the 64K");
  CHECK(error(":00000006FA") == "f:1: there is no record of type 06");
  CHECK(error(":01900000442B\n") == "f:1: the file stops without an end record");
}

TEST_CASE("A binary must fit below the top of memory") {
  CHECK(read_binary_code("f", "AB", 65534).segments == Segments{{65534, "AB"}});
  CHECK_THROWS_WITH_AS(read_binary_code("f", "AB", 65535), "f: 2 bytes at 65535 run past address 65535",
                       FileError);
}

}  // namespace
}  // namespace typein
