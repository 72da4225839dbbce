// All that the checker, the renumberer and an editor ask of a dialect.
#pragma once

#include <fmt/core.h>

#include <string_view>

#include "dialect/outline.hpp"

namespace typein::check {

struct SyntaxError {
  std::size_t column;
  std::string refusal = {};  ///< Why a line is refused, if it is not for its grammar.
};

class Analyser {
 public:
  virtual ~Analyser() = default;

  virtual std::optional<unsigned> number_of(std::string_view line) const = 0;
  virtual std::optional<SyntaxError> first_error(std::string_view line) = 0;
  virtual std::vector<std::string_view> keywords() const = 0;
  /// Whether a keyword is found even in the middle of a name.
  virtual bool finds_keywords_in_names() const = 0;
  /// Why a call of that address would find nothing to run, if it would.
  virtual std::optional<std::string> objection_to_call(Address address) const = 0;
  /// The bytes of memory that a numbered line takes.
  virtual std::size_t stored_size(std::string_view line) = 0;
  /// What takes the place of a constant that is `written` so, to give it another value.
  virtual std::string rewritten(std::string_view /*written*/, unsigned value) const {
    return std::to_string(value);
  }
  /// Fills in the rest of an outline that has its lines. Throws TooManyWords.
  virtual void fill(Outline& outline) = 0;
};

inline std::string not_served(Address address) {
  return fmt::format("ROM address {0} ({0:04X}h) is not served", address);
}

struct TooManyWords {
  std::size_t line;  ///< An index in Outline::lines.
};

}  // namespace typein::check
