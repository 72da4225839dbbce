// Entering lines and commands, and the report that ends each run.
#include "dialect/sinclair/interpreter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "dialect/inspector.hpp"
#include "dialect/sinclair/cassette.hpp"
#include "dialect/sinclair/compiler.hpp"
#include "dialect/sinclair/conventions.hpp"
#include "dialect/sinclair/snapshot.hpp"
#include "dialect/zx/analyser.hpp"
#include "dialect/zx/prompt.hpp"
#include "formats/screenshot.hpp"
#include "formats/tape_file.hpp"
#include "formats/tape_image.hpp"

namespace typein::sinclair {
namespace {

using Kind = Outcome::Kind;

std::string command_of(Token keyword) { return {static_cast<char>(keyword)}; }

class SinclairInterpreter final : public Prompt<Runtime> {
 public:
  using Prompt::Prompt;

  Outcome load_saved(const std::string& name, std::string_view bytes) override {
    basic_.sources.tape_name = name;
    if (TapeImage::is_snapshot(name, bytes)) {
      snapshot_.emplace(basic_, name, bytes);
      first_line_ = no_line;
    } else {
      tape_is_damaged_ = !insert_tape(basic_, name, bytes);
    }
    return {};
  }

  Outcome add_lines(std::span<const SourceLine> lines) override {
    if (snapshot_) snapshot_->require_program();
    // An overlay goes over the tape's first program, which must then wait to be started.
    if (!basic_.sources.tape_name.empty() && !first_line_) {
      Outcome loaded = guarded([&] { first_line_ = load(basic_, {}).value_or(no_line); });
      if (loaded.kind != Kind::Ended) return loaded;
    }
    return basic_.sources.add(lines);
  }

  Outcome add_variables(std::string_view records) override {
    try {
      if (!records.empty()) basic_.variables.merge(records);
      return {};
    } catch (const BasicError&) {
      return {Kind::Failed, Diagnostic{"there is no room for the listing's variables"}};
    }
  }

  void fit_rom(const std::string& name, std::string_view bytes) override {
    if (bytes.size() != spectrum::ram_start)
      throw FileError(
          fmt::format("{}: a 48K Spectrum's ROM has 16384 bytes, and this has {}", name, bytes.size()));
    if (basic_.machine.has_own_rom()) throw FileError(name + ": a 48K Spectrum has only one ROM");
    basic_.machine.fit_rom(bytes);
  }

  void place(Address address, std::string_view bytes) override {
    basic_.variables.flush();
    for (const char byte : bytes) basic_.machine.poke(address++, byte);
    basic_.absorb_writes();
  }

  Outcome run() override {
    if (std::optional<Suspended> snapshot = std::exchange(snapshot_, std::nullopt))
      return guarded([&] { run_from([&] { return snapshot->resume(); }); });
    if (first_line_.value_or(no_line) != no_line) return enter(fmt::format("GO TO {}", *first_line_));
    if (basic_.sources.tape_name.empty() || first_line_) return execute(command_of(Token::Run));
    Outcome outcome = execute(command_of(Token::Load) + R"("")");
    const bool started_itself = outcome.kind != Kind::Ended || basic_.current->statement.line != direct_mode;
    return started_itself ? outcome : execute(command_of(Token::Run));
  }

  std::string saved_program(std::string_view name, std::optional<unsigned> start_line) override {
    return write_tap(record_program(basic_, name, start_line));
  }

  Outcome restore_program(std::string_view bytes) override {
    return guarded([&] { sinclair::restore_program(basic_, bytes); });
  }

  std::unique_ptr<debugger::Inspector> inspector() override { return inspect(basic_); }

  bool asks_for_answer() const override { return basic_.memory[sysvar::flagx] & spectrum::flagx::input; }
  std::string screenshot(std::string_view extension) const override {
    if (upper_case(extension) == ".SCR") return std::string(basic_.machine.display.bytes());
    if (const auto file = write_screenshot(screen()->frame(), extension)) return *file;
    throw FileError("a screenshot's name must end in .txt, .scr or .png");
  }

 private:
  static constexpr std::uint16_t no_line = 0xFFFF;

  Outcome execute(const std::string& command) override {
    snapshot_.reset();
    return guarded([&] { run_from([start = basic_.begin_command(command)] { return start; }); });
  }

  void run_from(const std::function<Position()>& start) {
    for (std::function<void()> step = [&] { basic_.run(start()); };;) {
      try {
        return step();
      } catch (const PokedJump&) {
        step = [this] { basic_.run(basic_.resumption()); };
      } catch (const BasicError& error) {
        if (!is_handled(basic_, error)) throw;
        step = [this, error] {
          call_error_handler(basic_, error);
          throw PokedJump{};
        };
      }
    }
  }

  template <class Action>
  Outcome guarded(Action action) {
    try {
      try {
        action();
        return {};
      } catch (const EndOfRun& end) {
        return end.report ? report(*end.report, basic_.current->statement) : Outcome{};
      } catch (const LostStatement& lost) {
        return report({lost.fault}, lost.position);
      } catch (const BasicError& error) {
        return report(error, basic_.current->statement);
      }
    } catch (const BasicError&) {
      return {Kind::Failed, Diagnostic{"the system variables are too damaged for the report to be printed"}};
    } catch (const Halt& halt) {
      Outcome outcome = outcome_of(halt);
      outcome.blames_file = tape_is_damaged_ && outcome.kind == Kind::Failed;
      return outcome;
    }
  }

  Outcome report(BasicError error, Position position) {
    const std::uint8_t code = report_code(error);
    const auto is = [&](Fault fault) { return code == report_code({fault}); };
    Memory& memory = basic_.memory;
    basic_.publish_state();
    basic_.variables.flush();
    memory[sysvar::err_nr] = code - 1;
    if (code != 0) {
      memory.set_word(sysvar::oldppc, position.line);
      memory[sysvar::osppc] = position.part + (is(Fault::Stop) ? 1 : 0);
    }
    const std::string text = report_text(code);
    basic_.machine.output.report(fmt::format(
        "{}, {}:{}", text, spectrum::line_number_text(position.line == direct_mode ? 0 : position.line),
        position.part));

    if (code == 0 || is(Fault::Stop) || is(Fault::StopInInput)) return {};
    if (error.fault == Fault::Break || error.fault == Fault::BreakRepeat) return {Kind::Interrupted};
    return {Kind::Failed, basic_.sources.locate(text), tape_is_damaged_ && is(Fault::TapeError)};
  }

  std::optional<Suspended> snapshot_;  ///< Until anything has run.
  bool tape_is_damaged_ = false;
  std::optional<std::uint16_t> first_line_;  ///< Of the tape's program, if that has been loaded early.
};

std::unique_ptr<Interpreter> switch_on(const Environment& environment) {
  return std::make_unique<SinclairInterpreter>(environment);
}

}  // namespace

constexpr Dialect dialect{.name = "sinclair",
                          .title = "Sinclair 48K BASIC",
                          .switch_on = switch_on,
                          .format = TapeImage::format_of,
                          .clues = clues,
                          .analyser = analyser_of<Runtime>,
                          .help = help,
                          .saved_extension = ".tap",
                          .tidy = tidy,
                          .strings_hold_utf8 = false,
                          .saves_variables = true};

}  // namespace typein::sinclair
