#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>
#include <random>

#include "base/error.hpp"
#include "support/code.hpp"

namespace typein {
namespace {

struct ListingStyle {
  std::string_view heading;
  std::string_view row;  ///< Of a line number, an address, and two bytes of data.
  std::string_view ending = {};
};

constexpr auto listing_styles = std::to_array<ListingStyle>({
    {"", "{1:05} {2:02X}{3:02X} DEFB {2},{3}\n"},
    {"", "{1:04X} {2:02X} {3:02X} {0:05} DEFB {2},{3}\n"},
    {"# File a.asm\n", "{1:04x} {2:02x} {3:02x}\t\t db {2},{3}\n", "# End of file a.asm\n"},
    {"", "{1:04X}:{2:02X}{3:02X}\tDEFB of 2 bytes\n"},
    {"# file opened: a.asm\n", "{0:3}   {1:04X} {2:02X} {3:02X}         db {2},{3}\n",
     "# file closed: a.asm\n"},
    {"", "{0:4}:     -\t{1:04X}  {2:02X}{3:02X}    \t db {2},{3}\n"},
    {"                              1 \t.area A (ABS)\n                              2 \t.org 0\n",
     "   {1:04X} {2:02X} {3:02X}             {0:5} \t.db {2},{3}\n"},
});

Code::Segment random_listed_code(std::mt19937& random) {
  Code::Segment code{static_cast<Address>(random() % 65000), std::string(2 + 2 * (random() % 12), '\0')};
  for (char& byte : code.bytes) byte = static_cast<char>(random());
  return code;
}

std::string listed_as(const ListingStyle& style, const Code::Segment& code) {
  std::string text(style.heading);
  for (std::size_t at = 0; at < code.bytes.size(); at += 2) {
    text += fmt::format(fmt::runtime(style.row), at + 3, code.address + at, code.bytes[at] & 0xFF,
                        code.bytes[at + 1] & 0xFF);
  }
  return text.append(style.ending);
}

TEST_CASE("A listing in any layout gives the code that it was made of") {
  std::mt19937 random(17);
  for (int round = 0; round < 350; ++round) {
    const Code::Segment code = random_listed_code(random);
    const std::string text = listed_as(listing_styles[round % listing_styles.size()], code);
    CAPTURE(text);
    CHECK(test::code_in_listing("f", text).segments == std::vector{code});
  }
}

TEST_CASE("A cut or damaged listing gives code or a FileError") {
  constexpr std::string_view characters = "0189AFx.:;\"'\\\t\n +[r";
  std::mt19937 random(17);
  for (int round = 0; round < 700; ++round) {
    std::string text = listed_as(listing_styles[round % listing_styles.size()], random_listed_code(random));
    for (int count = 0; count < 4; ++count)
      text[random() % text.size()] = characters[random() % characters.size()];
    if (round % 2 == 0) text.resize(random() % text.size());
    try {
      test::code_in_listing("f", text);
    } catch (const FileError& error) {
      CHECK(std::string_view(error.what()).starts_with("f:"));
    }
  }
}

}  // namespace
}  // namespace typein
