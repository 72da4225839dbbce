#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/console.hpp"
#include "machine/zx/alphabet.hpp"
#include "machine/zx/clock.hpp"
#include "machine/zx/text_mirror.hpp"

namespace typein::zx {

/// Turns a line of UTF-8 text into codes, with its keywords as tokens.
using Tokeniser = std::function<std::string(std::string_view text)>;

/// How a program looks at the keyboard.
enum class Look : std::uint8_t { HeldKeys, LastKey, Flags };

/// Presses and releases a machine's keys for what the console types. A script's keys follow the program's
/// polls, and a live console's follow the clock; docs/spectrum.md has the rules.
///
/// Whatever polls or waits throws Halt once a script's input has run out.
class Typist {
 public:
  struct Wiring {
    Console& console;
    Clock& clock;
    TextMirror& mirror;
    const Alphabet& alphabet;
    /// Does what the machine does on seeing a new key.
    std::function<void(std::uint8_t key)> deliver;
  };

  /// The keys that are down, by their codes.
  struct Held {
    std::uint8_t latest;                    ///< The one that was last typed, or else Alphabet::no_key.
    std::vector<std::uint8_t> others = {};  ///< Those that the console says are down too.
    bool shift = false;
    bool control = false;
  };

  explicit Typist(Wiring wiring)
      : console_(wiring.console),
        clock_(wiring.clock),
        mirror_(wiring.mirror),
        alphabet_(wiring.alphabet),
        deliver_(std::move(wiring.deliver)) {}
  virtual ~Typist() = default;

  const Held& held() const { return held_; }

  /// The program looks without waiting.
  virtual void poll(Look look) = 0;
  /// A frame has started.
  virtual void frame() {}
  /// The program will not go on without a new key. A script presses one now; a live one comes in a frame.
  virtual void demand_key() = 0;
  /// The program has taken the key that was delivered.
  virtual void key_taken() {}
  /// Lets a script's key come up.
  virtual void release() {}
  void note_printing() { printed_ = true; }
  /// Call at the end of each statement that may have printed. If anything has been printed since the last
  /// call, a script's key comes up.
  void end_statement() {
    if (printed_) release();
    printed_ = false;
  }

  /// For a script's INPUT: presses the next key of a line. `tokenise`, if given, reads a line not yet begun.
  virtual void type_for_editor(const Tokeniser& /*tokenise*/) {}
  /// For a live console: lets the person edit a line that starts as `text`, and goes on with what was typed
  /// ahead. Gives nothing once input has ended or a break is pending.
  virtual std::optional<std::string> edit_line(const std::string& /*text*/) { return std::nullopt; }

 protected:
  Console& console_;
  Clock& clock_;
  TextMirror& mirror_;
  const Alphabet& alphabet_;
  const std::function<void(std::uint8_t key)> deliver_;
  Held held_{alphabet_.no_key};

 private:
  bool printed_ = false;
};

std::unique_ptr<Typist> make_script_typist(Typist::Wiring wiring);
std::unique_ptr<Typist> make_live_typist(Typist::Wiring wiring);

/// Whichever suits the console.
inline std::unique_ptr<Typist> make_typist(Typist::Wiring wiring) {
  return (wiring.console.keyboard().live() ? make_live_typist : make_script_typist)(std::move(wiring));
}

}  // namespace typein::zx
