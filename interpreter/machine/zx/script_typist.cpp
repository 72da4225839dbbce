// For a script, whose keys go down and come up as the program looks for them.
#include <deque>
#include <utility>

#include "base/error.hpp"
#include "machine/zx/typist.hpp"

namespace typein::zx {
namespace {

/// A script's text, of which no byte is read before it is needed: its writer may be waiting for a reply.
class Script {
 public:
  Script(Keyboard& source, const Alphabet& alphabet) : source_(source), alphabet_(alphabet) {}

  bool at_line_start() const { return at_line_start_; }

  /// The next key, with a newline as ENTER.
  std::optional<std::uint8_t> take_key() {
    if (!has(1)) {
      if (!take_newline()) return std::nullopt;
      return alphabet_.enter;
    }
    while (alphabet_.is_unfinished(line_) && has(line_.size() + 1)) {
    }
    std::size_t length = 0;
    const std::uint8_t key = alphabet_.take_character(line_, length);
    line_.erase(0, length);
    at_line_start_ = false;
    return key;
  }

  /// What is left of the line, or nothing at the end of the input.
  std::optional<std::string> take_line() {
    while (has(line_.size() + 1)) {
    }
    if (!take_newline() && line_.empty()) return std::nullopt;
    return std::exchange(line_, {});
  }

 private:
  /// Whether the line has this many bytes left.
  bool has(std::size_t count) {
    while (line_.size() < count && !newline_read_ && !ended_) {
      std::optional<char> byte = source_.poll_key();
      // A carriage return is dropped if it ends its line.
      while (byte == '\r') {
        byte = source_.poll_key();
        if (byte && byte != '\n') line_ += '\r';
      }
      if (!byte && source_.take_break()) throw BasicError{Fault::BreakRepeat};
      ended_ = !byte;
      newline_read_ = byte == '\n';
      if (byte && !newline_read_) line_ += *byte;
    }
    return line_.size() >= count;
  }

  bool take_newline() {
    at_line_start_ = true;
    return std::exchange(newline_read_, false);
  }

  Keyboard& source_;
  const Alphabet& alphabet_;
  std::string line_;  ///< Read but not taken.
  bool newline_read_ = false;
  bool ended_ = false;
  bool at_line_start_ = true;
};

class ScriptTypist final : public Typist {
 public:
  using Typist::Typist;

  void poll(Look /*look*/) override {
    if (polls_ >= polls_while_down) release();
    if (held_.latest == alphabet_.no_key && polls_ >= polls_while_up) press();
    if (++polls_ > empty_poll_limit) stop();
  }

  void demand_key() override {
    if (!press()) stop();
  }

  void release() override {
    if (held_.latest == alphabet_.no_key) return;
    held_.latest = alphabet_.no_key;
    polls_ = 0;
  }

  void type_for_editor(const Tokeniser& tokenise) override {
    release();
    if (std::exchange(polled_last_, false) && line_.size() == 1) line_.clear();
    if (line_.empty()) read_line(tokenise);
    deliver_(line_.front());
    line_.pop_front();
  }

 private:
  static constexpr int polls_while_up = 2;
  static constexpr int polls_while_down = 8;

  [[noreturn]] void stop() {
    polls_ = 0;
    throw Halt{Halt::Cause::InputEnded, "input ran out"};
  }

  /// False if the input has ended.
  bool press() {
    std::optional<std::uint8_t> key;
    if (line_.empty()) {
      mirror_.before_key(script_.at_line_start());
      clock_.report(console_);
      if (console_.keyboard().pausing()) {
        polls_ = 0;
        return true;
      }
      key = script_.take_key();
    } else {
      key = line_.front();
      line_.pop_front();
    }
    if (!key) return false;
    deliver_(held_.latest = *key);
    polled_last_ = true;
    polls_ = 0;
    return true;
  }

  void read_line(const Tokeniser& tokenise) {
    clock_.report(console_);
    bool whole = script_.at_line_start();
    std::optional<std::string> text = script_.take_line();
    // All that polls left of their line was its ENTER.
    if (!whole && text && text->empty()) {
      text = script_.take_line();
      whole = true;
    }
    if (!text) stop();
    const std::string keys = whole && tokenise ? tokenise(*text) : alphabet_.to_codes(*text);
    line_.assign(keys.begin(), keys.end());
    if (line_.empty() || line_.back() != alphabet_.enter) line_.push_back(alphabet_.enter);
  }

  Script script_{console_.keyboard(), alphabet_};
  std::deque<std::uint8_t> line_;  ///< The rest of a line that INPUT has begun, with its ENTER.
  bool polled_last_ = false;       ///< The last key went to a poll rather than to INPUT.
  int polls_ = 0;                  ///< Since a key last went down or came up.
};

}  // namespace

std::unique_ptr<Typist> make_script_typist(Typist::Wiring wiring) {
  return std::make_unique<ScriptTypist>(std::move(wiring));
}

}  // namespace typein::zx
