// The numbers of the pages that a listing was copied from. Typed in, each would delete a line.
#pragma once

#include <cstddef>
#include <map>
#include <set>

#include "dialect/interpreter.hpp"

namespace typein {

/// Whether a row ends in a comma, or in a word such as THEN that a line number may follow.
bool awaits_number(std::string_view row);

class PageNumbers {
 public:
  /// Takes the form feeds out of the rows.
  explicit PageNumbers(Draft& draft);

  /// Notes the numbers that a blank row or a form feed sets off. Rows that are dropped later leave gaps that
  /// are no blanks.
  void find(const Draft& draft);
  /// Drops those, but for any that ends the line above. `width` is that at which rows were cut, or 0.
  void drop(Draft& draft, Interpreter& basic, std::size_t width) const;

 private:
  std::set<int> page_tops_;
  std::set<int> footers_;  ///< Rows out of order at the edge of a page, such as `20 YOUR COMPUTER`.
  bool ends_with_form_feed_ = false;
  std::map<int, bool> follows_on_;  ///< By row: whether it lies directly under the one above.
};

}  // namespace typein
