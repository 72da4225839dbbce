#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string_view>

#include "terminal/settings.hpp"

namespace typein {

/// Queues bytes for the terminal.
using SendBytes = std::function<void(std::string_view)>;

/// What the terminal can do, by its environment and by its answers, which may come at any time or never.
class Capabilities {
 public:
  explicit Capabilities(SendBytes send);

  /// Whether it can show more than lines of text.
  bool has_screen() const { return has_screen_; }
  bool has_true_colour() const { return has_true_colour_; }
  bool wants_colour() const { return wants_colour_; }
  Graphics graphics() const;
  bool reports_keys() const { return reports_keys_; }

  /// Gives false if it has been asked before.
  bool ask_about_graphics();
  /// The first answer says whether it knows the kitty keyboard protocol, and later ones how much of it.
  void ask_about_keys();
  bool has_been_asked_about_keys() const { return asked_about_keys_; }
  bool owes_answer_about_keys() const { return owes_key_flags_; }
  /// Asks what every terminal answers, so that once that has come, no earlier answer or report is on its way.
  void ask_for_last_word();

  /// Gives false if the sequence is no answer.
  bool hear(std::string_view sequence);
  /// Whether an answer is owed, and it is still worth waiting for.
  bool awaits_answer() const;
  /// The same, but for longer, where that keeps nobody waiting.
  bool may_yet_answer() const;

 private:
  using Clock = std::chrono::steady_clock;

  void ask_for_attributes();
  void hear_attributes(std::string_view fields);

  SendBytes send_;
  bool has_screen_;
  bool has_true_colour_;
  bool wants_colour_;
  bool is_multiplexer_;

  bool asked_about_graphics_ = false;
  bool kitty_query_due_ = false;
  bool knows_kitty_ = false;
  bool knows_sixel_ = false;
  bool asked_about_keys_ = false;
  bool owes_key_flags_ = false;
  bool reports_keys_ = false;

  int attributes_owed_ = 0;
  Clock::time_point asked_at_;
  std::optional<Clock::duration> round_trip_;
};

}  // namespace typein
