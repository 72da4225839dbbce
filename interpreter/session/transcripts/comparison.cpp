#include "session/transcripts/comparison.hpp"

#include <algorithm>

#include "session/transcripts/diff.hpp"

namespace typein::transcripts {
namespace {

/// Rewrites a transcript from its first line to its last.
class Updater {
 public:
  Updater(const Transcript& transcript, const Layout& shown) : transcript_(transcript), shown_(shown.lines) {
    // This is never too little, and a text that grows by doubling may need three times its size.
    lines_.reserve(transcript.lines.text().size() + shown_.text().size());
    keep_remarks();
    // The steps of the two correspond, so each stretch between steps can be compared alone.
    std::size_t start = 0;
    for (std::size_t index = 0; index < shown_.size(); ++index) {
      if (!shown.is_step[index]) continue;
      merge(start, index);
      keep();
      start = index + 1;
    }
    merge(start, shown_.size());
  }

  Lines result() && { return std::move(lines_); }

 private:
  void keep() { lines_.add(transcript_.lines[next_++]); }

  void keep_remarks() {
    while (next_ < transcript_.roles.size() && transcript_.roles[next_] == Role::Remark) keep();
  }

  /// From what is expected before the next step to those lines of what was shown.
  Diff compare(std::size_t start, std::size_t end) const {
    const std::vector<Role>& roles = transcript_.roles;
    const std::size_t step = std::find(roles.begin() + next_, roles.end(), Role::Steps) - roles.begin();
    std::vector<LineHash> expected;
    expected.reserve(step - next_);
    for (std::size_t index = next_; index < step; ++index) {
      if (roles[index] == Role::Expected) expected.push_back(hash_of(plain_form(transcript_.lines[index])));
    }
    std::vector<LineHash> shown(end - start);
    for (std::size_t index = start; index < end; ++index) shown[index - start] = hash_of(shown_[index]);
    return diff(expected, shown);
  }

  /// Adds what was shown between two steps, with each remark still before the line that it preceded.
  void merge(std::size_t start, std::size_t end) {
    const Diff changes = compare(start, end);
    std::size_t index = start;
    const auto take_additions = [&] {
      for (; index < end && changes.added[index - start]; ++index) lines_.add(shown_[index]);
    };
    for (const bool removed : changes.removed) {
      // The lines that replace others come after the remarks of those others.
      if (!removed) take_additions();
      keep_remarks();
      if (removed) {
        ++next_;
      } else {
        keep();
        ++index;
      }
    }
    take_additions();
    keep_remarks();
  }

  const Transcript& transcript_;
  const Lines& shown_;
  std::size_t next_ = 0;  ///< Among the transcript's lines.
  Lines lines_;
};

}  // namespace

std::optional<Difference> first_difference(const Transcript& transcript, const Layout& shown) {
  std::optional<std::size_t> last_input;
  std::size_t next = 0;
  // Both end with their only `@end`, so neither runs out before a difference.
  for (std::size_t index = 0; index < transcript.lines.size(); ++index) {
    const Role role = transcript.roles[index];
    if (role == Role::Remark) continue;
    if (role == Role::Steps && shown.is_step[next]) {
      if (transcript.lines[index] != "@screen") last_input = index;
      ++next;
      continue;
    }
    const std::string expected =
        role == Role::Steps ? std::string(transcript.lines[index]) : plain_form(transcript.lines[index]);
    if (next + 1 == shown.lines.size() && expected.empty()) continue;
    const std::string_view text = shown.lines[next];
    if (expected != text) {
      const bool is_output = !shown.is_step[next] && !text.starts_with('@');
      const std::size_t column = std::ranges::mismatch(text, expected).in1 - text.begin();
      // A line that is cut short has its last character to show who printed it.
      const std::size_t offset =
          shown.offsets[next] + std::min(column, std::max<std::size_t>(text.size(), 1) - 1);
      return Difference{index, last_input, is_output ? std::optional(offset) : std::nullopt};
    }
    ++next;
  }
  return std::nullopt;
}

Lines updated(const Transcript& transcript, const Layout& shown) {
  return Updater(transcript, shown).result();
}

}  // namespace typein::transcripts
