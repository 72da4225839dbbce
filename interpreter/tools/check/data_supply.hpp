// Finds the READs that are sure to run out of DATA.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/check/flow.hpp"

namespace typein::check {

struct Shortage {
  const Statement* read;
  const Statement* loop;  ///< The counted FOR that repeats it, or null.
  std::uint64_t wanted;   ///< At the least.
  std::uint64_t left;     ///< At the most, on any path that leads there.
};

/// None in a program that traps errors, or that has a line which cannot be read.
std::vector<Shortage> find_shortages(const Outline& outline, Flow& flow);

}  // namespace typein::check
