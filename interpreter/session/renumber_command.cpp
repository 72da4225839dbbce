#include "session/renumber_command.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "tools/debugger/state_view.hpp"
#include "tools/program_file.hpp"
#include "tools/renumber/plan.hpp"

namespace typein {
namespace {

Numbering numbering_in(std::string_view arguments) {
  const std::string_view start = arguments.substr(0, arguments.find_first_of(" \t,"));
  const std::string_view step = trim_front(arguments.substr(start.size()), " \t,");
  Numbering numbering;
  if (!start.empty()) numbering.start = debugger::parse_number(start, 0, Numbering::largest, "a line number");
  if (!step.empty()) numbering.step = debugger::parse_number(step, 1, Numbering::largest, "a step");
  return numbering;
}

/// Only the lines that name others are typed again, so the rest keep every byte.
struct ProgramChange {
  std::vector<std::string> retyped;  ///< Under their old numbers.
  std::vector<unsigned> old_numbers;
  std::vector<unsigned> numbers;
};

/// Throws CannotRenumber.
ProgramChange change_for(const Dialect& dialect, Interpreter& basic, Numbering numbering) {
  std::vector<SourceLine> lines;
  for (NumberedLine& line : basic.listing()) lines.push_back(std::move(line.source));
  if (lines.empty()) throw debugger::CommandError("there is no program to renumber");
  const std::string saved = basic.saved_program("", std::nullopt);
  const Renumbering plan =
      plan_renumbering(dialect, {.lines = lines, .size = saved.size(), .is_stored = true}, numbering);

  const SpareMachine spare(dialect);
  spare.basic->restore_program(saved);
  const std::string original = spare.basic->saved_program("", std::nullopt);
  ProgramChange change;
  for (const RenumberedLine& line : plan.lines) {
    change.old_numbers.push_back(line.old_number);
    change.numbers.push_back(line.number);
    if (line.edits.size() == 1) continue;
    if (spare.basic->enter(line.source->text).kind != Outcome::Kind::Ended ||
        spare.basic->saved_program("", std::nullopt) != original)
      throw CannotRenumber("cannot renumber: this line holds bytes that cannot be typed again", *line.source);
    change.retyped.push_back(edited(line.source->text, std::span(line.edits).subspan(1)));
  }
  return change;
}

void make_change(const ProgramChange& change, Loader& loader, debugger::Debugger& debugger,
                 Console& console) {
  Interpreter& basic = loader.basic();
  const std::string saved = basic.saved_program("", std::nullopt);
  for (const std::string& line : change.retyped) {
    if (loader.told(basic.enter(line)).kind == Outcome::Kind::Ended) continue;
    loader.told(basic.restore_program(saved));
    return console.note(to_text({"the program keeps its old numbers"}));
  }
  basic.set_line_numbers(change.numbers);
  console.write(change.numbers.size() == 1 ? fmt::format("The line is now {}.\n", change.numbers.front())
                                           : fmt::format("The lines are now {} to {}.\n",
                                                         change.numbers.front(), change.numbers.back()));
  console.write(debugger.follow_lines(change.old_numbers, change.numbers));
}

}  // namespace

std::function<void()> prepare_renumbering(Loader& loader, EditKeeper& keeper, debugger::Debugger& debugger,
                                          Console& console, std::string_view arguments) {
  try {
    return [&loader, &keeper, &debugger, &console,
            change = change_for(loader.dialect(), loader.basic(), numbering_in(arguments))] {
      keeper.let_go();
      make_change(change, loader, debugger, console);
      keeper.before_command();
    };
  } catch (const CannotRenumber& refusal) {
    for (const Diagnostic& obstacle : refusal.obstacles) console.note(to_text(obstacle));
    return nullptr;
  }
}

}  // namespace typein
