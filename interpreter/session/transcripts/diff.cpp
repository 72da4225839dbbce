#include "session/transcripts/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace typein::transcripts {
namespace {

using Hashes = std::span<const LineHash>;

/// Myers's algorithm, which tries every way to spend one edit, then two, and so on. That takes quadratic
/// time, so after a number of edits this settles for the way that has gone furthest, and starts again from
/// there.
class Search {
 public:
  Search(Hashes before, Hashes after)
      : before_(before),
        after_(after),
        diff_{std::vector<bool>(before.size()), std::vector<bool>(after.size())} {}

  Diff run() && {
    while (!before_.empty() && !after_.empty() && before_.back() == after_.back()) {
      before_ = before_.first(before_.size() - 1);
      after_ = after_.first(after_.size() - 1);
    }
    constexpr std::size_t effort = std::size_t{1} << 27;
    const int most_edits = std::clamp<std::size_t>(effort / (before_.size() + after_.size() + 1), 16, 2048);
    while (!before_.empty() || !after_.empty()) accept(best_way(most_edits));
    return std::move(diff_);
  }

 private:
  /// So many lines removed and added, in whichever order gets furthest.
  struct Way {
    int removals;
    int additions;
  };

  /// What furthest() gives for a way that would run off the end of a text.
  static constexpr int impossible = -2;

  /// How many lines of `before_` that way gets past.
  int& furthest(Way way) {
    const int edits = way.removals + way.additions;
    return table_[edits * (edits + 1) / 2 + way.removals];
  }
  static int lines_after(Way way, int lines_before) { return lines_before - way.removals + way.additions; }

  // Where a way's last edit leaves `before_`, if that is a removal, and if it is an addition.

  int by_removal(Way way) {
    const int from = way.removals > 0 ? furthest({way.removals - 1, way.additions}) : impossible;
    return from != impossible && from < std::ssize(before_) ? from + 1 : impossible;
  }
  int by_addition(Way way) {
    const int from = way.additions > 0 ? furthest({way.removals, way.additions - 1}) : impossible;
    return lines_after(way, from) <= std::ssize(after_) ? from : impossible;
  }

  int past_common_lines(Way way, int from) const {
    if (from == impossible) return impossible;
    return std::ranges::mismatch(before_.subspan(from), after_.subspan(lines_after(way, from))).in1 -
           before_.begin();
  }

  Way best_way(int most_edits) {
    const int before = std::ssize(before_);
    const int after = std::ssize(after_);
    Way best{};
    // Of two ways that leave as many lines, the better leaves the texts nearer to the same length.
    std::pair least_left{before + after + 1, 0};
    for (int edits = 0; edits <= most_edits && least_left.first > 0; ++edits) {
      table_.resize(std::max<std::size_t>(table_.size(), (edits + 1) * (edits + 2) / 2));
      for (int removals = std::max(edits - after, 0); removals <= std::min(edits, before); ++removals) {
        const Way way{removals, edits - removals};
        const int reached = furthest(way) =
            past_common_lines(way, edits == 0 ? 0 : std::max(by_removal(way), by_addition(way)));
        if (reached == impossible) continue;
        const int left_before = before - reached;
        const int left_after = after - lines_after(way, reached);
        const std::pair left{left_before + left_after, std::abs(left_before - left_after)};
        if (left < least_left) best = way, least_left = left;
      }
    }
    return best;
  }

  /// Marks the way's edits, from the last to the first, and moves on to where it ends.
  void accept(Way best) {
    for (Way way = best; way.removals + way.additions > 0;) {
      if (by_removal(way) > by_addition(way)) {
        diff_.removed[passed_before_ + by_removal(way) - 1] = true;
        --way.removals;
      } else {
        diff_.added[passed_after_ + lines_after(way, by_addition(way)) - 1] = true;
        --way.additions;
      }
    }
    const int reached = furthest(best);
    before_ = before_.subspan(reached);
    after_ = after_.subspan(lines_after(best, reached));
    passed_before_ += reached;
    passed_after_ += lines_after(best, reached);
  }

  Hashes before_;  ///< What is left of it.
  Hashes after_;
  std::size_t passed_before_ = 0;
  std::size_t passed_after_ = 0;
  std::vector<int> table_;
  Diff diff_;
};

std::vector<LineHash> hashes_of(const Lines& lines) {
  std::vector<LineHash> hashes(lines.size());
  for (std::size_t index = 0; index < lines.size(); ++index) hashes[index] = hash_of(lines[index]);
  return hashes;
}

/// A place in both texts, which goes through them in the order of a unified diff.
struct Cursor {
  const Diff* diff;
  std::size_t before = 0;
  std::size_t after = 0;

  bool at_end() const { return before == diff->removed.size() && after == diff->added.size(); }
  bool at_removal() const { return before < diff->removed.size() && diff->removed[before]; }
  bool at_addition() const { return !at_removal() && after < diff->added.size() && diff->added[after]; }
  bool at_common_line() const { return !at_end() && !at_removal() && !at_addition(); }

  void advance() { *this = {diff, before + (at_addition() ? 0 : 1), after + (at_removal() ? 0 : 1)}; }
  /// Gives how many there were.
  std::size_t skip_common_lines() {
    const std::size_t start = before;
    while (at_common_line()) advance();
    return before - start;
  }
  Cursor back(std::size_t common_lines) const { return {diff, before - common_lines, after - common_lines}; }
  bool operator==(const Cursor&) const = default;
};

}  // namespace

Diff diff(Hashes before, Hashes after) { return Search(before, after).run(); }

std::string unified_diff(const Lines& before, const Lines& after) {
  constexpr std::size_t context = 3;
  const Diff changes = diff(hashes_of(before), hashes_of(after));
  Excerpt hunks;
  Cursor next{&changes};
  for (std::size_t gap = next.skip_common_lines(); !next.at_end();) {
    Cursor at = next.back(std::min(gap, context));
    do {
      next.advance();
      gap = next.skip_common_lines();
    } while (gap <= 2 * context && !next.at_end());
    const Cursor end = next.back(gap - std::min(gap, context));

    hunks.add(fmt::format("@@ -{},{} +{},{} @@", at.before + 1, end.before - at.before, at.after + 1,
                          end.after - at.after));
    for (; at != end; at.advance())
      at.at_addition() ? hunks.add("+", after[at.after])
                       : hunks.add(at.at_removal() ? "-" : " ", before[at.before]);
  }
  return hunks.text();
}

}  // namespace typein::transcripts
