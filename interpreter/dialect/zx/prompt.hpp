#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "dialect/interpreter.hpp"
#include "dialect/zx/typed_text.hpp"

namespace typein::zx {

/// The prompt and the program's lines, for a dialect's own Runtime. Its `machine` has a `mirror`, a `typist`
/// and a `display`.
template <class Own>
class Prompt : public Interpreter {
 public:
  explicit Prompt(const Environment& environment) : basic_(environment) {}

  std::vector<NumberedLine> refused_lines() const override { return basic_.sources.refused(); }

  bool parses(std::string_view line) override {
    const TypedLine typed = basic_.profile.tokenise_line(line);
    return (typed.verbatim || typed.number <= highest_line_number) &&
           std::holds_alternative<std::string>(stored_codes(basic_, typed));
  }

  std::string read_command() override {
    Console& console = basic_.environment.console;
    basic_.machine.mirror.finish();
    while (console.keyboard().live()) {
      console.write("> ");
      if (const std::optional<std::string> line = basic_.machine.typist->edit_line("")) return *line;
      console.write("\n");
      if (!console.keyboard().take_break()) throw Halt{Halt::Cause::InputEnded};
    }
    std::string line;
    for (std::optional<char> key; (key = console.keyboard().wait_key()) != '\n';) {
      if (!key && line.empty()) throw Halt{Halt::Cause::InputEnded};
      if (!key) break;
      if (key != '\r' && line.size() < longest_piped_line) line += *key;
    }
    console.write(line + '\n');
    return line;
  }

  Outcome enter(std::string_view text) override {
    const TypedLine line = basic_.profile.tokenise_line(text);
    if (line.number) {
      basic_.edited = true;
      return basic_.sources.store({"", static_cast<int>(*line.number), std::string(text)});
    }
    if (line.codes.empty()) return {};
    const auto checked = check_line(basic_, line);
    if (const auto* rejection = std::get_if<Rejection>(&checked))
      return basic_.sources.refusal({"", 0, std::string(text)}, line, *rejection);
    return execute(std::get<std::string>(checked));
  }

  std::vector<NumberedLine> listing() override { return basic_.sources.listing(); }

  void set_line_numbers(std::span<const unsigned> numbers) override {
    basic_.sources.renumber(numbers);
    basic_.edited = true;
  }

  bool has_live_keyboard() const override { return basic_.environment.console.keyboard().live(); }
  bool has_unsaved_edits() const override { return basic_.edited; }
  void switch_off() override { basic_.machine.mirror.finish(); }

  const FrameSource* screen() const override { return &basic_.machine.display; }
  bool retells_screen() const override { return basic_.machine.mirror.is_writing() || asks_for_answer(); }

  bool counts_idly() override {
    const vm::Position position = basic_.current->statement;
    const Cursor end = basic_.text_end(position);
    if (position.address >= end - basic_.text_begin(position)) return false;
    const Cursor first = std::find_if(basic_.text_begin(position) + position.address, end,
                                      [](std::uint8_t byte) { return byte != ' '; });
    if (first == end || *first != Token::Next) return false;
    const Cursor letter = std::find_if(first + 1, end, is_letter);
    return letter != end &&
           basic_.variables.scalar(std::string(1, to_lower(static_cast<char>(*letter)))).body ==
               basic_.current;
  }

 protected:
  /// Runs a direct command.
  virtual Outcome execute(const std::string& command) = 0;

  Outcome outcome_of(const Halt& halt) {
    basic_.machine.mirror.finish();
    Outcome outcome{Outcome::kind_of(halt.cause)};
    if (!halt.message.empty()) outcome.diagnostic = basic_.sources.locate(halt.message);
    outcome.missing_code = halt.missing_code;
    return outcome;
  }

  Own basic_;

 private:
  /// Far more than the memory holds.
  static constexpr std::size_t longest_piped_line = std::size_t{1} << 20;
};

}  // namespace typein::zx
