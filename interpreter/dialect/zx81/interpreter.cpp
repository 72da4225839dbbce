// Loading and starting a program, and the report that ends each run.
#include "dialect/zx81/interpreter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "dialect/inspector.hpp"
#include "dialect/zx/analyser.hpp"
#include "dialect/zx/prompt.hpp"
#include "dialect/zx/vocabulary.hpp"
#include "dialect/zx81/image.hpp"
#include "dialect/zx81/listing.hpp"
#include "formats/p_file.hpp"
#include "formats/screenshot.hpp"
#include "machine/zx81/characters.hpp"

namespace typein::zx81 {
namespace {

using Kind = Outcome::Kind;

class Zx81Interpreter final : public zx::Prompt<Runtime> {
 public:
  using Prompt::Prompt;

  void fit_rom(const std::string& name, std::string_view bytes) override {
    if (bytes.size() != rom_size)
      throw FileError(fmt::format("{}: a ZX81's ROM has 8192 bytes, and this has {}", name, bytes.size()));
    if (basic_.machine.has_own_rom()) throw FileError(name + ": a ZX81 has only one ROM");
    basic_.machine.fit_rom(bytes);
  }

  Outcome load_saved(const std::string& name, std::string_view bytes) override {
    basic_.sources.tape_name = name;
    load_image(basic_, name, bytes);
    if (const Address next = basic_.memory.word(sysvar::nxtlin);
        basic_.line_at(next, {}).address != Runtime::finished)
      first_line_ = next;
    const std::vector<Storage::Path> tape = basic_.environment.storage.mounted();
    const auto own = std::ranges::find(tape, Storage::Path(name));
    basic_.rest_of_tape.assign(own == tape.end() ? own : own + 1, tape.end());
    return {};
  }

  Outcome add_lines(std::span<const SourceLine> lines) override {
    if (lines.empty()) return {};
    const std::optional<unsigned> start = start_line();
    Outcome outcome = basic_.sources.add(lines);
    keep_start(start);
    return outcome;
  }

  void place(Address address, std::string_view bytes) override {
    const std::optional<unsigned> start = start_line();
    make_room_for_code(basic_, address, bytes.size());
    keep_start(start);
    if (address < sysvar::versn || address + bytes.size() > basic_.areas.e_line.get())
      unsaved_code_ = address;
    basic_.variables.lend();
    for (const char byte : bytes) basic_.machine.write(address++, byte);
    basic_.absorb_writes();
    basic_.program_changed();
  }

  Outcome run() override {
    if (!first_line_) return enter("RUN");
    // It goes on as it was saved, with its screen.
    basic_.machine.output.retell();
    return guarded([this, line = *first_line_] { return basic_.line_at(line, {}); });
  }

  std::string saved_program(std::string_view /*name*/, std::optional<unsigned> start) override {
    if (unsaved_code_)
      throw FileError(fmt::format("a ZX81's file cannot hold the code at {}; assemble it for 16514, in a REM",
                                  *unsaved_code_));
    if (!start || start == start_line())
      return record_image(basic_, first_line_.value_or(basic_.program.limit()));
    if (basic_.program.lines_from(*start).empty())
      throw FileError(
          fmt::format("the program cannot start itself at line {}, which is after its last", *start));
    return record_image(basic_, basic_.program.address_of(*start));
  }

  std::vector<NumberedLine> listing() override { return exact_listing(basic_); }

  std::optional<unsigned> start_line() const override {
    const auto lines = basic_.program.lines();
    const auto found = std::ranges::find(lines, first_line_, &zx::Program::Line::address);
    return found == lines.end() ? std::nullopt : std::optional<unsigned>(found->number);
  }

  std::string listed_bytes() override {
    const auto between = [&](Address first, Address end) {
      return std::string(basic_.memory.text(first, end - first));
    };
    basic_.variables.flush();
    // A listing starts at a line of its own and on a blank screen, as a file does unless it starts itself.
    std::string screen = first_line_ ? between(basic_.program.limit(), basic_.areas.vars.get()) : "";
    std::erase_if(screen, [](std::uint8_t byte) { return byte == code::space || byte == code::newline; });
    const std::string odd_start = first_line_ && !start_line() ? word_bytes(*first_line_) : "";
    return between(program_start, basic_.program.limit()) +
           between(basic_.areas.vars.get(), basic_.areas.e_line.get()) + screen + odd_start;
  }

  Outcome restore_program(std::string_view bytes) override {
    load_image(basic_, "the program", bytes);
    basic_.edited = true;
    return {};
  }

  std::unique_ptr<debugger::Inspector> inspector() override { return inspect(basic_); }
  bool asks_for_answer() const override { return basic_.memory[sysvar::flagx] & flagx::input; }

  std::string screenshot(std::string_view extension) const override {
    if (extension.empty() || upper_case(extension) == ".TXT") return basic_.machine.display.text();
    if (const auto file = write_screenshot(screen()->frame(), extension)) return *file;
    throw FileError("a screenshot's name must end in .txt or .png");
  }

 private:
  Outcome execute(const std::string& command) override {
    return guarded([&] { return basic_.begin_command(command); });
  }

  /// After a change that has moved the lines.
  void keep_start(std::optional<unsigned> line) {
    if (line) first_line_ = basic_.program.address_of(*line);
  }

  void run_from(Position start) {
    for (;;) {
      try {
        return basic_.run(start);
      } catch (const LineAbandoned&) {
        basic_.take_poked_report();
        basic_.memory[sysvar::err_nr] = 0xFF;
        basic_.machine.output.select_printer(false);
        start = basic_.resumption();
      } catch (const StartAgain&) {
        return basic_.start_again();
      }
    }
  }

  Outcome guarded(const std::function<Position()>& start) {
    first_line_.reset();
    unsaved_code_.reset();
    try {
      try {
        run_from(start());
        return {};
      } catch (const BasicError& error) {
        return report(error);
      }
    } catch (const BasicError&) {
      return {Kind::Failed, Diagnostic{"the memory is too full for the report to be printed"}};
    } catch (const Halt& halt) {
      return outcome_of(halt);
    }
  }

  Outcome report(BasicError error) {
    const std::uint8_t number = report_code(error);
    const std::uint16_t line = basic_.statement().line;
    const bool is_stop = number == report_code({Fault::Stop});
    basic_.publish_state();
    basic_.variables.flush();
    basic_.release_strings();
    basic_.memory[sysvar::err_nr] = number - 1;
    if (number != 0) basic_.memory.set_word(sysvar::oldppc, line + (is_stop ? 1 : 0));
    const std::string shown = basic_.machine.output.report(number, line);

    if (number == 0 || is_stop || error.fault == Fault::StopInInput) return {};
    if (error.fault == Fault::Break || error.fault == Fault::BreakRepeat) return {Kind::Interrupted};
    const std::string_view meaning = meaning_of_report(number);
    return {Kind::Failed,
            basic_.sources.locate(meaning.empty() ? shown : fmt::format("{}: {}", shown, meaning))};
  }

  std::optional<Address> first_line_;    ///< At which a file starts itself, until anything has run.
  std::optional<Address> unsaved_code_;  ///< Outside what SAVE records.
};

}  // namespace

constexpr Dialect dialect{.name = "zx81",
                          .title = "ZX81 BASIC",
                          .switch_on = [](const Environment& environment) -> std::unique_ptr<Interpreter> {
                            return std::make_unique<Zx81Interpreter>(environment);
                          },
                          .format = [](std::string_view name, std::string_view bytes) -> std::string_view {
                            return is_p_file(name, bytes) ? "p" : "";
                          },
                          .clues = clues,
                          .analyser = zx::analyser_of<Runtime>,
                          .help = [] { return profile.vocabulary().help; },
                          .saved_extension = ".p",
                          .unpack = read_zx81_tape,
                          .packed_extensions = ".P81 .TZX",
                          .pack = write_zx81_tape,
                          .tidy = tidy,
                          .strings_hold_utf8 = false,
                          .saves_variables = true,
                          .saves_code = true,
                          .needs_sign = true};

}  // namespace typein::zx81
