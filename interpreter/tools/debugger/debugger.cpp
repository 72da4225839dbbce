#include "tools/debugger/debugger.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "base/text.hpp"

namespace typein::debugger {
namespace {

/// Thrown when a command that is typed at a stop comes to a CONT.
struct Continued {};
/// Thrown when it goes into the program.
struct Departed {
  vm::Position to;
};

/// RET in all its forms, and JP (HL), which goes back to an address that has been popped.
bool may_return(const Memory& memory, Address instruction) {
  const std::uint8_t opcode = memory[instruction];
  if (opcode == 0xED) return (memory[instruction + 1] & 0xC7) == 0x45;
  return opcode == 0xC9 || opcode == 0xE9 || (opcode & 0xC7) == 0xC0;
}

bool may_call(std::uint8_t opcode) {
  return opcode == 0xCD || (opcode & 0xC7) == 0xC4 || (opcode & 0xC7) == 0xC7;
}

}  // namespace

Debugger::Debugger(Loader& loader, Console& console, std::function<void()> prompt)
    : dialect_(loader.dialect()),
      basic_(loader.basic()),
      console_(console),
      prompt_(std::move(prompt)),
      inspector_(loader.basic().inspector()),
      view_(*inspector_, loader.labels()) {}

// ---- Running ----

Outcome Debugger::enter(std::string_view line) {
  return stop_ ? interject(line) : run([&] { return basic_.enter(line); });
}

Outcome Debugger::run(const std::function<Outcome()>& start) {
  attach_as_needed();
  inspector_->vm().overlook_none();
  kind_ = StatementKind::Direct;
  Outcome outcome;
  try {
    outcome = start();
  } catch (const vm::Redirection&) {
    // The stop was in a channel's routine, after the run had ended.
  }
  goal_ = {};
  repeating_ = false;
  view_.rewind();
  if (!attached_) return outcome;
  account();
  // The last statement of a run has none after it to stop at.
  if (const std::string changes = check_watches(false); !changes.empty() && !is_direct(kind_)) {
    inspector_->pause();
    console_.write(changes);
    inspector_->unpause();
  }
  return outcome;
}

void Debugger::attach_as_needed() {
  const bool needed = !triggers_.empty() || profile_ || goal_.stride != Stride::Continue;
  if (!needed && !attached_) return;
  if (CpuRunner* const cpu = inspector_->cpu()) {
    cpu->observer = nullptr;
    if (!waits_only_for_lines())
      cpu->observer = [this](const z80::Registers& registers) { before_instruction(registers); };
  }
  if (std::exchange(attached_, needed) == needed) return;
  vm::Vm& vm = inspector_->vm();
  if (needed) earlier_observer_ = vm.observer();
  vm.observe(needed ? [this](vm::Position position) { before_statement(position); } : earlier_observer_);
}

bool Debugger::waits_only_for_lines() const {
  const auto is_for_line = [](const auto& entry) { return std::holds_alternative<LineBreak>(entry.second); };
  return !profile_ && goal_.stride == Stride::Continue && std::ranges::all_of(triggers_, is_for_line);
}

bool Debugger::can_overlook(std::uint16_t line) const {
  const auto is_there = [&](const auto& entry) { return std::get<LineBreak>(entry.second).line == line; };
  return !earlier_observer_ && waits_only_for_lines() && std::ranges::none_of(triggers_, is_there);
}

void Debugger::before_statement(vm::Position position) {
  const StatementKind kind = inspector_->classify(position);
  if (stop_ && kind == StatementKind::Continue) throw Continued{};
  if (stop_ && kind != StatementKind::Direct) throw Departed{position};
  if (stop_) return;
  if (std::exchange(repeating_, false)) return attach_as_needed();
  if (earlier_observer_) earlier_observer_(position);

  if (profile_) inspector_->vm().settle_time();
  account();
  std::string reasons = check_watches(false);
  if (is_direct(kind_)) reasons.clear();
  const bool continued = std::exchange(kind_, kind) == StatementKind::Continue;
  statement_ = position;
  stack_base_.reset();
  if (is_direct(kind) || (std::exchange(left_line_, std::nullopt) == position.line && continued)) return;
  if (can_overlook(position.line)) inspector_->vm().overlook(position.line);

  if (kind == StatementKind::FirstInLine) {
    if (profile_) ++(*profile_)[position.line].visits;
    for (const auto& [number, trigger] : triggers_) {
      const auto* point = std::get_if<LineBreak>(&trigger);
      if (point != nullptr && point->line == position.line)
        reasons += reason_for(number, point->condition, false);
    }
  }
  if (!reasons.empty() || reached_statement()) stop(reasons, false);
  attach_as_needed();
}

void Debugger::before_instruction(const z80::Registers& registers) {
  if (stop_) return;
  if (!stack_base_) stack_base_ = registers.sp;
  std::string reasons = check_watches(true);
  for (const auto& [number, trigger] : triggers_) {
    const auto* point = std::get_if<CodeBreak>(&trigger);
    if (point != nullptr && point->address == registers.pc)
      reasons += reason_for(number, point->condition, true);
  }
  if (!reasons.empty() || reached_instruction(registers)) stop(reasons, true);
  instruction_ = registers.pc;
}

std::string Debugger::reason_for(int number, const std::optional<Condition>& condition, bool in_code) {
  std::string failure;
  if (condition) {
    reconcile(in_code);
    try {
      if (!condition->holds()) return {};
    } catch (const BadCondition& error) {
      failure = fmt::format("Its condition, {}, cannot be tested: {}\n", condition->text(), error.what());
    }
  }
  const std::string where = in_code ? view_.name_of(view_.cpu().pc) + ", called from " + place() : place();
  return fmt::format("Breakpoint {} at {}\n{}", number, where, failure);
}

bool Debugger::reached_statement() {
  if (goal_.stride == Stride::Continue) return false;
  if (goal_.stride != Stride::Step && !goal_.code) {
    const int deepest = goal_.stride == Stride::Next ? goal_.depth : goal_.depth - 1;
    if (inspector_->subroutine_depth() > deepest) return false;
  }
  if (--goal_.count == 0) return true;
  goal_.code.reset();
  goal_.depth = inspector_->subroutine_depth();
  return false;
}

bool Debugger::reached_instruction(const z80::Registers& registers) {
  if (goal_.stride == Stride::Continue) return false;
  if (goal_.stride != Stride::Step && !(goal_.code && has_come_back(registers))) return false;
  goal_.code = registers;
  return --goal_.count == 0;
}

bool Debugger::has_come_back(const z80::Registers& registers) {
  const Memory& memory = inspector_->memory();
  z80::Registers& from = *goal_.code;
  const int risen = static_cast<std::int16_t>(registers.sp - from.sp);
  const bool returned =
      risen >= 0 && (may_return(memory, instruction_) || !inspector_->service_at(instruction_).empty());
  if (goal_.stride == Stride::Finish) {
    // The routine may pop what it had pushed, and then call others.
    if (risen > 0) from.sp = registers.sp;
    return returned && risen > 0;
  }
  // A call is over when it has returned or was not made, and LDIR when it has moved on.
  if (!may_call(memory[from.pc])) return registers.pc != from.pc;
  return returned || (instruction_ == from.pc && risen >= 0);
}

// ---- Stopping ----

void Debugger::stop(const std::string& reasons, bool in_code) {
  goal_ = {};
  inspector_->vm().overlook_none();
  account();
  has_ever_stopped_ = true;
  reconcile(in_code);
  inspector_->pause();
  view_.rewind();
  console_.write(reasons + (in_code ? view_.instruction() : view_.statement(statement_)));

  stop_ = Stop{statement_, in_code};
  try {
    while (stop_->fate == Stop::Fate::Undecided) prompt_();
  } catch (...) {
    stop_.reset();
    throw;
  }
  const Stop over = *std::exchange(stop_, std::nullopt);
  accounted_ = inspector_->time();
  if (over.fate == Stop::Fate::Redirect) {
    if (!over.destination && !in_code) left_line_ = over.statement.line;
    kind_ = StatementKind::Direct;
    throw vm::Redirection{over.destination};
  }
  inspector_->unpause();
  // What the command changed may have made the statement's bytecode wrong.
  repeating_ = over.interjected && !in_code;
  if (repeating_) throw vm::Redirection{over.statement};
}

Outcome Debugger::interject(std::string_view line) {
  z80::Registers* const cpu = inspector_->cpu() == nullptr ? nullptr : &inspector_->cpu()->registers();
  const z80::Registers saved = cpu == nullptr ? z80::Registers{} : *cpu;
  Outcome outcome;
  std::exception_ptr failure;
  const auto command = [&] {
    try {
      outcome = basic_.enter(line);
    } catch (const Continued&) {
      stop_->fate = Stop::Fate::Resume;
    } catch (const Departed& departed) {
      stop_->destination = departed.to;
    } catch (...) {
      failure = std::current_exception();
    }
    return !stop_->destination && !failure;
  };
  stop_->interjected = true;
  const bool can_go_on = inspector_->interject(command, stop_->in_code);
  if (failure) std::rethrow_exception(failure);

  inspector_->flush();
  check_watches(false);
  if (can_go_on && stop_->in_code) *cpu = saved;
  if (can_go_on) return outcome;
  if (stop_->in_code && !stop_->destination)
    console_.note("typein: the machine code cannot go on after that change, and has been left");
  stop_->fate = Stop::Fate::Redirect;
  return outcome;
}

void Debugger::abandon() {
  if (!stop_) return;
  stop_->fate = Stop::Fate::Redirect;
  stop_->destination.reset();
}

std::string_view Debugger::go(Stride stride, std::string_view arguments) {
  const unsigned count = arguments.empty() ? 1 : parse_number(arguments, 1, 1'000'000'000, "a count");
  const bool in_code = stop_ && stop_->in_code;
  const int depth = inspector_->subroutine_depth();
  if (stride == Stride::Finish && !in_code && depth <= 0) throw CommandError("no subroutine is running");
  std::string_view command = stop_ ? "" : inspector_->continue_command();
  const bool starts = !stop_ && command.empty();
  if (starts && (stride == Stride::Continue || stride == Stride::Finish))
    throw CommandError("there is nothing to continue; RUN starts the program");

  goal_ = {stride, count, depth, in_code ? std::optional(view_.cpu()) : std::nullopt};
  if (stop_) stop_->fate = Stop::Fate::Resume;
  return starts ? "RUN" : command;
}

std::string Debugger::place() const {
  return is_direct(kind_) ? "a direct command" : fmt::format("line {}", statement_.line);
}

std::string Debugger::stack() {
  std::string text;
  if (stop_ && stop_->in_code) {
    text = fmt::format("At {}\n", view_.name_of(view_.cpu().pc)) +
           view_.machine_stack(stack_base_.value_or(view_.cpu().sp)) + "Called from " + place() + '\n';
  } else if (stop_) {
    text = "At " + place() + '\n';
  }
  for (const std::string& frame : inspector_->frames()) text += frame + '\n';
  return text.empty() ? "The stack is empty.\n" : text;
}

// ---- Breakpoints and watches ----

std::string Debugger::add_breakpoint(std::string_view arguments) {
  return arguments.empty() ? list_triggers() : add(parse_breakpoint(arguments));
}

void Debugger::add_first_breakpoint(std::string_view arguments) {
  Trigger trigger = parse_breakpoint(trim(arguments));
  if (const auto* point = std::get_if<LineBreak>(&trigger)) {
    // A tape's program is otherwise not loaded until the run starts.
    if (!inspector_->excerpt(point->line)) basic_.add_lines({});
    if (!inspector_->excerpt(point->line))
      throw CommandError(fmt::format("the program has no line {}", point->line));
  }
  add(std::move(trigger));
}

Debugger::Trigger Debugger::parse_breakpoint(std::string_view arguments) {
  const std::string_view where =
      arguments.substr(0, arguments.find_first_of(" \t", arguments.find_first_not_of("@ ")));
  const std::string_view rest = trim_front(arguments.substr(where.size()));
  if (where.empty() || !(rest.empty() || upper_case(rest).starts_with("IF")))
    throw CommandError("give a line or an address, and any condition after IF, as in 100 IF I=5");
  const auto condition = [&](bool in_code) {
    return rest.empty() ? std::nullopt
                        : std::optional(Condition(rest, in_code, dialect_, *inspector_, view_));
  };
  if (std::ranges::all_of(where, is_digit))
    return LineBreak{static_cast<std::uint16_t>(parse_number(where, 0, 0xFFFF, "a line number")),
                     condition(false)};
  view_.cpu();
  return CodeBreak{view_.parse_address(where), condition(true)};
}

std::string Debugger::add_watch(std::string_view arguments) {
  if (arguments.empty()) return list_triggers();
  Watch watch;
  if (is_letter(arguments.front())) {
    watch.subject = Reference::parse(arguments);
  } else {
    watch.subject = view_.parse_address(arguments);
  }
  inspector_->flush();
  watch.value = read(watch);
  return add(std::move(watch));
}

std::string Debugger::add(Trigger trigger) {
  const auto same = std::ranges::find(triggers_, describe(0, trigger),
                                      [&](const auto& entry) { return describe(0, entry.second); });
  const int number = same == triggers_.end() ? ++last_number_ : same->first;
  return describe(number, triggers_[number] = std::move(trigger));
}

std::string Debugger::remove(std::string_view arguments) {
  if (arguments.empty()) throw CommandError("say which: .delete NUMBER, or .delete all");
  if (upper_case(arguments) == "ALL") {
    triggers_.clear();
  } else if (triggers_.erase(static_cast<int>(parse_number(arguments, 0, 0xFFFF, "a number"))) == 0) {
    throw CommandError(fmt::format("no breakpoint or watch has the number {}; .break lists them", arguments));
  }
  return {};
}

std::string Debugger::follow_lines(std::span<const unsigned> old_numbers, std::span<const unsigned> numbers) {
  std::string text;
  std::vector<int> strays;  // Their numbers could now be those of other lines.
  for (auto& [number, trigger] : triggers_) {
    auto* point = std::get_if<LineBreak>(&trigger);
    if (point == nullptr) continue;
    const auto line = std::ranges::lower_bound(old_numbers, point->line);
    if (line == old_numbers.end() || *line != point->line) {
      text += fmt::format("Breakpoint {} is deleted: there was no line {}.\n", number, point->line);
      strays.push_back(number);
    } else if (const unsigned moved = numbers[line - old_numbers.begin()]; moved != point->line) {
      point->line = static_cast<std::uint16_t>(moved);
      text += describe(number, trigger);
    }
  }
  for (const int number : strays) triggers_.erase(number);
  return text;
}

std::string Debugger::list_triggers() const {
  std::string text;
  for (const auto& [number, trigger] : triggers_) text += describe(number, trigger);
  return text.empty() ? "There are no breakpoints or watches.\n" : text;
}

std::string Debugger::describe(int number, const Trigger& trigger) const {
  const auto suffix = [](const std::optional<Condition>& condition) {
    return condition ? ' ' + condition->text() : "";
  };
  if (const auto* point = std::get_if<LineBreak>(&trigger)) {
    return fmt::format("{}: break at line {}{}{}\n", number, point->line, suffix(point->condition),
                       inspector_->excerpt(point->line) ? "" : ", which is not in the program");
  }
  if (const auto* point = std::get_if<CodeBreak>(&trigger))
    return fmt::format("{}: break at {}{}\n", number, view_.name_of(point->address),
                       suffix(point->condition));
  const auto& watch = std::get<Watch>(trigger);
  return fmt::format("{}: watch {}, now {}\n", number, name_of(watch), watch.value.value_or("unset"));
}

std::string Debugger::name_of(const Watch& watch) const {
  const auto* variable = std::get_if<Reference>(&watch.subject);
  return variable != nullptr ? variable->text() : '@' + view_.name_of(std::get<Address>(watch.subject));
}

std::optional<std::string> Debugger::read(const Watch& watch) {
  if (const auto* variable = std::get_if<Reference>(&watch.subject))
    return inspector_->value(variable->name, variable->subscripts);
  return std::to_string(inspector_->memory()[std::get<Address>(watch.subject)]);
}

std::string Debugger::check_watches(bool in_code) {
  std::string changes;
  for (auto& [number, trigger] : triggers_) {
    auto* watch = std::get_if<Watch>(&trigger);
    if (watch == nullptr) continue;
    const bool of_memory = std::holds_alternative<Address>(watch->subject);
    if (in_code && !of_memory) continue;
    if (!in_code && of_memory) inspector_->flush();
    const std::optional<std::string> old = std::exchange(watch->value, read(*watch));
    if (old == watch->value) continue;
    changes += fmt::format("Watch {}: {} changed from {} to {} in {}\n", number, name_of(*watch),
                           old.value_or("unset"), watch->value.value_or("unset"), place());
  }
  return changes;
}

// ---- The profile ----

void Debugger::account() {
  if (!profile_) return;
  const Time since = std::exchange(accounted_, inspector_->time());
  if (!is_direct(kind_)) (*profile_)[statement_.line].time += accounted_ - since;
}

std::string Debugger::profile(std::string_view arguments) {
  constexpr std::size_t usual_lines = 20;
  constexpr std::size_t text_width = 48;
  const std::string word = upper_case(arguments);
  if (word == "OFF") {
    profile_.reset();
    return {};
  }
  if (word == "ON" || (word.empty() && !profile_)) {
    profile_.emplace();
    accounted_ = inspector_->time();
    return "Timing the lines from now on; .profile shows the result.\n";
  }
  const std::size_t most =
      word.empty() ? usual_lines : parse_number(arguments, 1, 0xFFFF, "on, off or a count");
  if (!profile_) throw CommandError("no lines have been timed; .profile on starts that");
  if (profile_->empty()) return "No line has run yet.\n";

  std::vector<std::pair<std::uint16_t, Cost>> lines(profile_->begin(), profile_->end());
  std::ranges::stable_sort(lines, std::greater{}, [](const auto& line) { return line.second.time; });
  using Seconds = std::chrono::duration<double>;
  Seconds total{};
  for (const auto& [number, cost] : lines) total += cost.time;
  lines.resize(std::min(lines.size(), most));

  std::string text = "  Seconds  Share    Visits  Line\n";
  for (const auto& [number, cost] : lines) {
    text +=
        fmt::format("{:9.3f} {:5.1f}% {:9}  {:.{}}\n", Seconds(cost.time).count(),
                    total.count() > 0 ? 100 * (cost.time / total) : 0, cost.visits,
                    inspector_->excerpt(number).value_or(Excerpt{std::to_string(number)}).text, text_width);
  }
  return text + fmt::format("{:9.3f} in all, on the machine's own clock\n", total.count());
}

}  // namespace typein::debugger
