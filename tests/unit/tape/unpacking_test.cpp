#include "host/unpacking.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <random>

#include "import/input_file.hpp"
#include "support/files.hpp"

namespace typein::test {
namespace {

/// Nothing if the file is refused.
std::optional<InputFile> unpacked(const std::string& bytes) {
  try {
    return unpack({"a", bytes, ""});
  } catch (const FileError&) {
    return std::nullopt;
  }
}

TEST_CASE("a damaged archive is refused, and never gives another program") {
  std::mt19937 random(17);
  for (const std::string name : {"deflated-zip", "gzip"}) {
    CAPTURE(name);
    const std::string archive = read_file(project_path("tests/fuzz/inputs/archive/" + name));
    const std::string program = unpacked(archive).value().bytes;
    CHECK(program.starts_with("10 PRINT \"HELLO\"\n"));
    for (std::size_t length = 4; length < archive.size(); ++length)
      CHECK_FALSE(unpacked(archive.substr(0, length)));
    for (int trial = 0; trial < 2000; ++trial) {
      std::string changed = archive;
      changed[random() % changed.size()] = static_cast<char>(random());
      const std::optional<InputFile> file = unpacked(changed);
      CHECK((!file || file->containers.empty() || file->bytes == program));
    }
  }
}

TEST_CASE("any rows come out of a page as they went in") {
  std::mt19937 random(17);
  for (int trial = 0; trial < 300; ++trial) {
    std::string text = "10";
    std::string page = "<pre>10";
    for (int count = 0; count < 60; ++count) {
      if (random() % 12 == 0) {
        text += '\n';
        page += random() % 2 == 0 ? "\n" : "<br>";
      }
      const auto c = static_cast<char>('!' + random() % 94);
      const std::string blanks(random() % 3, ' ');
      text += blanks + c;
      page += blanks + (c == '<' || c == '&' || random() % 8 == 0 ? fmt::format("<i>&#{};</i>", int{c})
                                                                  : std::string{c});
    }
    CHECK(text_of_page("a", page + "</pre>") == text);
    CHECK(text.starts_with(text_of_page("a", page.substr(0, page.find_first_of("<&", 5)))));
  }
}

}  // namespace
}  // namespace typein::test
