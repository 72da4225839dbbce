// What a recording and a replay have in common, so that the same run gives both the same lines.
#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "session/transcripts/transcript.hpp"

namespace typein::transcripts {

/// The machine's clock in whole ticks, and what the program has done since the last step.
class Pace {
 public:
  /// It never goes back, even when `.dialect` switches on another machine.
  void advance(Time time) {
    const Ticks reported = std::chrono::floor<Ticks>(time);
    now_ += std::max(reported - std::exchange(reported_, reported), Ticks(0));
  }
  void listen() { listened_ += Ticks(std::exchange(listened_at_, now_) != now_); }
  void take_step() {
    stepped_at_ = now_;
    listened_ = {};
  }

  Ticks now() const { return now_; }
  Ticks since_step() const { return now_ - stepped_at_; }
  /// The ticks since then in which the program listened for a key.
  Ticks listened() const { return listened_; }
  /// A machine may poll in every frame, whether or not its program wants a key. So a whole line, which is
  /// usually meant for INPUT, goes to polls only once the program has listened for a while.
  bool wants_keys() const { return listened_ >= std::chrono::seconds(1); }

 private:
  Ticks reported_{};
  Ticks now_{};
  Ticks stepped_at_{};
  Ticks listened_{};
  Ticks listened_at_{-1};
};

/// A dialogue as the lines of a transcript. Each member has an element for each line.
struct Layout {
  Lines lines;
  std::vector<std::uint32_t> offsets;  ///< In the output.
  std::vector<bool> is_step;
};

/// What a machine showed, and the lines that belong among it.
struct Dialogue {
  struct Line {
    std::size_t offset;  ///< In the output.
    std::string text;
    bool is_step = true;
    std::optional<std::string> echo = std::nullopt;  ///< What was typed, which need not be shown twice.
  };

  /// How many insertions a run may have. A replay allows more if its transcript has more.
  std::size_t capacity = 250'000;

  std::string output;
  std::deque<Line> insertions;  ///< In order.
  std::string unfinished_printing;
  std::size_t size = 0;         ///< Of all that was shown and printed.
  std::size_t screen_size = 0;  ///< Of the rows of all the screens.

  /// A transcript must stay small enough to be read again, so beyond a limit only steps are kept.
  bool too_long() const { return !excess().empty(); }
  /// Which limit has been passed, as a sentence. Empty if none has.
  std::string_view excess() const;

  void add_output(std::string_view text);
  void add_step(std::string text, std::optional<std::string> echo = std::nullopt);
  void add_printing(std::string_view text);
  /// The rows that follow a `@screen`.
  void add_screen(std::string_view text);

  /// The lines of a transcript. A line of output is never split: what came in the middle of it follows it.
  Layout lay_out(bool live, Outcome::Kind ending) const;
};

}  // namespace typein::transcripts
