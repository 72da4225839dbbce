// The registry: a row for each dialect.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "dialect/basic.hpp"

namespace typein {

struct Dialect {
  std::string_view name;
  std::string_view title;
  std::unique_ptr<Basic> (*switch_on)(const Environment&);
  /// Whether a file is in one of the machine's own formats, rather than text.
  bool (*owns)(std::string_view name, std::string_view bytes);
  /// Whether a listing has a tell-tale sign of this dialect, which then wins against others that fit as well.
  bool (*claims)(std::string_view text) = nullptr;
  /// Rewrites what the dialect's own converters and editors put in a text file.
  void (*tidy)(Draft& draft, Basic& basic) = nullptr;
  /// A listing that suits two dialects of one family is not worth a note.
  std::string_view family = "Microsoft";
  /// Whether a string passes any character through to the terminal, so that a curly quote in one is meant.
  bool strings_hold_utf8 = true;
  /// The column at which LIST folds a line on a terminal, or 0 if the machine has a screen of its own.
  std::uint8_t list_width = 0;
};

/// In the order of preference, for a listing that suits several.
std::span<const Dialect> dialects();
const Dialect* find_dialect(std::string_view name);

}  // namespace typein
