// A toy language of whole numbers, on which syntax/ and vm/ are tested. Each line, counted from 1, is a
// statement:
//
//   L a = e     assign to one of the variables a to z
//   ? e         print, with a space after it
//   G 3         go to line 3
//   I e s       do statement s if e is not zero
//   P e, e      poke a character's code into the program's text, at an offset
//
// The operators are <, then + and -, then * and /, and tightest of all a leading -.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "syntax/parser.hpp"

namespace typein::toy {

inline constexpr int statement_time = 10;
inline constexpr int safepoint_interval = 100;
/// The first safepoint from then on throws Fault::Break.
inline constexpr int time_limit = 10'000;
/// The quick form of + declines any larger sum.
inline constexpr int largest_quick_sum = 99;
/// And its narrow form.
inline constexpr int largest_narrow_sum = 9;

const syntax::Grammar& grammar();

enum class Watcher : std::uint8_t { None, Observer, Probes };

struct Run {
  std::string output;
  std::optional<Fault> fault;
  int fault_offset = 0;
  std::vector<int> lines;                ///< Those that the watcher was told of.
  std::set<std::pair<int, bool>> tests;  ///< The lines of those that probes found, with their answers.
  std::int64_t time = 0;
  int safepoints = 0;
  int chunks = 0;        ///< Compiled, in all.
  int instructions = 0;  ///< In those chunks, with a stub for each jump.
  int full_additions = 0;
  int narrow_additions = 0;
};

Run run(const std::string& program, Watcher watcher = Watcher::None);

}  // namespace typein::toy
