#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "dialect/source.hpp"

namespace typein::check {

/// What the checker has found. Each finding quotes its line, so a file of rubbish could make gigabytes of
/// them. Beyond a limit they are only counted.
class Findings {
 public:
  /// `number` is that of the BASIC line, if there is one.
  void add(std::string message, const SourceLine& line, std::size_t column,
           std::optional<unsigned> number = std::nullopt);

  /// By line number and column. Those without a number come first, in the order in which they were added.
  std::vector<Diagnostic> in_order() &&;

 private:
  std::multimap<std::optional<std::pair<unsigned, std::size_t>>, Diagnostic> findings_;
  std::size_t bytes_ = 0;
  std::size_t left_out_ = 0;
};

}  // namespace typein::check
