// An input is an assembler's listing, or an article with one in it.
#include <cstdint>

#include "base/error.hpp"
#include "import/assembler_article.hpp"
#include "support/code.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace typein;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try {
    find_assembler_rows("f", text);
    test::code_in_listing("f", text);
  } catch (const FileError&) {
    // A refusal is as good as a result.
  }
  return 0;
}
