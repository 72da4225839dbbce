// What the readers of machine code have in common.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/error.hpp"
#include "formats/code_file.hpp"

namespace typein {

struct CodeLine {
  std::string_view file;
  std::size_t number;
  std::string_view text;

  /// Throws FileError.
  [[noreturn]] void fail(std::string_view cause) const;
};

/// The lines that are not blank, trimmed, between any byte-order mark and CP/M's end-of-file mark.
std::vector<CodeLine> code_lines_of(std::string_view name, std::string_view text);

std::optional<std::string> from_hex(std::string_view digits);

/// A memory that knows which of its bytes have been stored.
class SparseMemory {
 public:
  /// The bytes must fit below the top.
  void store(Address address, std::string_view bytes);
  std::vector<Code::Segment> runs() const;

 private:
  std::vector<std::optional<char>> cells_ = std::vector<std::optional<char>>(Memory::size);
};

/// Gathers bytes into segments.
class CodeBuilder {
 public:
  Code code;

  void place(const CodeLine& line, Address address, std::string_view bytes);
  Code finish(std::string_view name);

 private:
  std::unordered_map<Address, std::size_t> owners_;  ///< The line that filled each address.
};

}  // namespace typein
