#pragma once

#include <deque>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "base/error.hpp"
#include "machine/spectrum/characters.hpp"
#include "machine/spectrum/machine.hpp"
#include "support/script_console.hpp"

namespace typein::test {

/// A terminal at which keys are typed at set times.
class LiveConsole : public ScriptConsole {
 public:
  bool live() const override { return true; }
  std::optional<char> poll_key() override {
    if (keys_.empty() || keys_.front().first > now) return std::nullopt;
    const char key = keys_.front().second;
    keys_.pop_front();
    return key;
  }
  std::optional<std::string> edit_line(std::string_view text) override {
    if (lines.empty()) return std::nullopt;
    std::string line = std::string(text) + lines.front();
    lines.pop_front();
    output += line + '\n';
    return line;
  }
  bool take_break() override { return break_at && now >= *break_at && std::exchange(break_at, std::nullopt); }

  void type(int milliseconds, std::string_view text) {
    for (const char key : text) keys_.emplace_back(std::chrono::milliseconds(milliseconds), key);
  }

  std::deque<std::string> lines;  ///< Each is added to the text that edit_line() is given.
  std::optional<Time> break_at;

 private:
  std::deque<std::pair<Time, char>> keys_;
};

/// Ends the run after ten seconds of the machine's time.
class ImpatientConsole : public ScriptConsole {
 public:
  using ScriptConsole::ScriptConsole;

  void advance(Time time) override {
    if (time > std::chrono::seconds(10)) throw Halt{Halt::Cause::TimedOut};
  }
};

/// A machine that has just been switched on, with the upper screen selected.
template <class ConsoleType>
struct BasicBench {
  static constexpr Address origin = 40000;

  template <class... Keys>
  explicit BasicBench(Keys... keys) : console(keys...) {
    machine.output.select(spectrum::stream::screen);
  }

  /// Prints text that may have escapes.
  void print(std::string_view text) { machine.output.print(spectrum::to_codes(text)); }
  std::string row(int number) const {
    const std::string line = Frame{{machine.display.frame().rows[number]}}.text(1);
    return line.substr(0, line.size() - 1);
  }

  void load(Address address, std::initializer_list<int> code) {
    for (const int byte : code) memory[address++] = byte;
  }
  std::uint16_t run(std::initializer_list<int> code) {
    load(origin, code);
    return machine.processor.usr(origin);
  }

  const std::string& transcript() {
    machine.mirror.finish();
    return console.output;
  }

  std::unique_ptr<Memory> storage = std::make_unique<Memory>();
  Memory& memory = *storage;
  ConsoleType console;
  zx::Areas areas{memory, spectrum::memory_map};
  spectrum::Machine machine{memory, areas, console};
};

using Bench = BasicBench<ScriptConsole>;
using LiveBench = BasicBench<LiveConsole>;

/// What an action throws, if it is of this type.
template <class Thrown, class Action>
std::optional<Thrown> thrown_by(Action action) {
  try {
    action();
  } catch (const Thrown& thrown) {
    return thrown;
  }
  return std::nullopt;
}

template <class Action>
bool fails_with(Fault fault, Action action) {
  const std::optional<BasicError> error = thrown_by<BasicError>(action);
  return error && error->fault == fault;
}

/// The message of the Halt that an action throws for this cause.
template <class Action>
std::string halt_message(Halt::Cause cause, Action action) {
  const std::optional<Halt> halt = thrown_by<Halt>(action);
  return halt && halt->cause == cause ? halt->message : "no such halt";
}

}  // namespace typein::test
