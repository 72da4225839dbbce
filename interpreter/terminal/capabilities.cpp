#include "terminal/capabilities.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>
#include <utility>

#include "base/text.hpp"

namespace typein {
namespace {

using namespace std::chrono_literals;

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Only TERM crosses ssh. tmux may call itself screen too.
bool is_under_tmux() { return !variable("TMUX").empty() || variable("TERM").starts_with("tmux"); }
bool is_under_screen() {
  return !variable("STY").empty() || (variable("TERM").starts_with("screen") && !is_under_tmux());
}

}  // namespace

Capabilities::Capabilities(SendBytes send)
    : send_(std::move(send)),
      has_screen_(variable("TERM") != "dumb"),
      // GNU screen hands on the variable, but not the colours.
      has_true_colour_((variable("COLORTERM") == "truecolor" || variable("COLORTERM") == "24bit") &&
                       !is_under_screen()),
      wants_colour_(has_screen_ && variable("NO_COLOR").empty()),
      is_multiplexer_(is_under_tmux() || is_under_screen()) {}

Graphics Capabilities::graphics() const {
  return knows_kitty_ ? Graphics::Kitty : knows_sixel_ ? Graphics::Sixel : Graphics::Cells;
}

bool Capabilities::ask_about_graphics() {
  if (std::exchange(asked_about_graphics_, true)) return false;
  kitty_query_due_ = !is_multiplexer_;
  ask_for_attributes();
  return true;
}

void Capabilities::ask_about_keys() {
  asked_about_keys_ = true;
  if (!has_screen_ || is_multiplexer_) return;
  send_("\x1B[?u");
  owes_key_flags_ = true;
  asked_at_ = Clock::now();
}

void Capabilities::ask_for_last_word() {
  kitty_query_due_ = false;
  if (reports_keys_ || owes_key_flags_) ask_for_attributes();
}

void Capabilities::ask_for_attributes() {
  send_("\x1B[c");
  ++attributes_owed_;
  asked_at_ = Clock::now();
}

bool Capabilities::hear(std::string_view sequence) {
  constexpr unsigned releases_of_all_keys = 2 | 8;
  if (sequence.starts_with("\x1B_G")) {
    knows_kitty_ = sequence.ends_with(";OK\x1B\\");
    return true;
  }
  if (!sequence.starts_with("\x1B[?")) return false;
  const std::string_view fields = sequence.substr(3, sequence.size() - 4);
  if (sequence.back() == 'c') hear_attributes(fields);
  if (sequence.back() == 'u') {
    // Some take only part of what they are asked for, and a key would then never come up.
    const unsigned flags = number_in<unsigned>(fields).value_or(0);
    reports_keys_ = !reports_keys_ || flags == 0 || (flags & releases_of_all_keys) == releases_of_all_keys;
    owes_key_flags_ = false;
  }
  return true;
}

void Capabilities::hear_attributes(std::string_view fields) {
  constexpr unsigned vt220 = 62;
  if (!round_trip_) round_trip_ = Clock::now() - asked_at_;
  attributes_owed_ = std::max(attributes_owed_ - 1, 0);
  knows_sixel_ = (std::string(fields) + ';').find(";4;") != npos;
  // tmux and GNU screen would take this query for a title. Whatever TERM says, they answer as a VT100.
  if (std::exchange(kitty_query_due_, false) &&
      number_in<unsigned>(fields.substr(0, fields.find(';'))) >= vt220) {
    send_("\x1B_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1B\\");
    ask_for_attributes();
  }
}

bool Capabilities::awaits_answer() const {
  const Clock::duration patience = round_trip_ ? std::min<Clock::duration>(250ms + 2 * *round_trip_, 3s) : 2s;
  return attributes_owed_ > 0 && Clock::now() < asked_at_ + patience;
}

bool Capabilities::may_yet_answer() const {
  return (attributes_owed_ > 0 || owes_key_flags_) && Clock::now() < asked_at_ + 5s;
}

}  // namespace typein
