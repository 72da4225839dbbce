#include "session/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "session/renumber_command.hpp"
#include "tools/debugger/debugger.hpp"
#include "tools/help.hpp"

namespace typein {
namespace {

using debugger::CommandError;
using debugger::Debugger;
using Kind = Outcome::Kind;
using Stride = Debugger::Stride;
using Text = std::string_view;

bool is_final(const Outcome& outcome) {
  return outcome.kind == Kind::Exited || outcome.kind == Kind::TimedOut;
}

/// Splits off the first word.
std::pair<Text, Text> split(Text line) {
  line = trim_back(trim_front(line));
  const Text word = first_word(line);
  return {word, trim_front(line.substr(word.size()))};
}

std::string in_columns(const std::vector<std::string>& words) {
  constexpr std::size_t columns = 7;
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool last = i % columns == columns - 1 || i + 1 == words.size();
    text += last ? words[i] + '\n' : fmt::format("{:11}", words[i]);
  }
  return text;
}

}  // namespace

struct Session::Command {
  /// What its argument is completed from, besides the words that `arguments` spells out.
  enum class Takes : std::uint8_t { Nothing, Other, Topic, Dialect, Place, Address, Variable };

  Text name;
  Text arguments;
  Takes takes;
  Text summary;
  std::string (*action)(Session&, Text arguments);

  template <Stride stride>
  static std::string go(Session& session, Text arguments) {
    if (const Text command = session.debugger_->go(stride, arguments); !command.empty())
      session.enter(command);
    return {};
  }
  std::string usage() const {
    return fmt::format("{:25} {}\n", fmt::format("{} {}", name, arguments), summary);
  }
};

// A command may be shortened, and the earlier of two takes the short form.
std::span<const Session::Command> Session::commands() {
  using enum Command::Takes;
  static constexpr Command all[] = {
      {".help", "[KEYWORD]", Topic, "Explain a keyword or one of these commands",
       [](Session& s, Text topic) { return s.explain(topic); }},
      {".break", "[PLACE [IF TEST]]", Place, "Stop at a LINE or an @ADDRESS; alone, list the stops",
       [](Session& s, Text place) { return s.debugger_->add_breakpoint(place); }},
      {".watch", "NAME | @ADDRESS", Variable, "Stop when a variable, element or byte changes",
       [](Session& s, Text subject) { return s.debugger_->add_watch(subject); }},
      {".step", "[COUNT]", Other, "Do one statement or Z80 instruction", Command::go<Stride::Step>},
      {".next", "[COUNT]", Other, "The same, but run through any call", Command::go<Stride::Next>},
      {".finish", "", Nothing, "Run until this subroutine returns", Command::go<Stride::Finish>},
      {".continue", "", Nothing, "Run on", Command::go<Stride::Continue>},
      {".vars", "[NAME]", Variable, "Show the variables, or all of one",
       [](Session& s, Text name) { return s.debugger_->view().variables(name); }},
      {".stack", "", Nothing, "Show the calls and loops that are open",
       [](Session& s, Text) { return s.debugger_->stack(); }},
      {".regs", "", Nothing, "Show the Z80's registers",
       [](Session& s, Text) { return s.debugger_->view().registers(); }},
      {".mem", "ADDRESS [COUNT]", Address, "Show bytes of memory",
       [](Session& s, Text range) { return s.debugger_->view().memory(range); }},
      {".dis", "[ADDRESS [COUNT]]", Address, "Disassemble, by default from the PC",
       [](Session& s, Text range) { return s.debugger_->view().disassembly(range); }},
      {".profile", "[on|off|COUNT]", Other, "Time the lines; again, show the slowest",
       [](Session& s, Text how) { return s.debugger_->profile(how); }},
      {".delete", "NUMBER | all", Other, "Remove a breakpoint or a watch",
       [](Session& s, Text which) { return s.debugger_->remove(which); }},
      {".recover", "[list | NUMBER]", Other, "Bring back a program whose edits were not saved",
       [](Session& s, Text which) { return s.recover(which); }},
      {".renumber", "[START [STEP]]", Other, "Renumber the lines and the jumps to them",
       [](Session& s, Text numbering) {
         s.deferred_ = prepare_renumbering(s.loader_, s.keeper_, *s.debugger_, s.console_, numbering);
         if (s.deferred_) s.debugger_->abandon();
         return std::string();
       }},
      {".dialect", "[NAME]", Dialect, "List the machines, or switch to one",
       [](Session& s, Text name) { return s.choose_dialect(name); }},
      {".quit", "", Nothing, "Leave typein, as Ctrl-D does", [](Session& s, Text) { return s.quit(); }},
  };
  return all;
}

const Session::Command* Session::find_command(Text name) {
  const std::string start = lower_case(name);
  const auto found = std::ranges::find_if(
      commands(), [&](const Command& command) { return command.name.starts_with(start); });
  return found == commands().end() || start.size() < 2 ? nullptr : &*found;
}

Session::Session(const Setup& setup, Console& console)
    : has_program_(!setup.program.empty()),
      stays_(setup.stay || !has_program_),
      console_(console),
      loader_(setup, console),
      keeper_(loader_, console, setup.rules.state_folder) {
  attach_debugger();
}

Session::~Session() = default;

debugger::Inspector& Session::inspector() { return debugger_->inspector(); }

void Session::attach_debugger() {
  debugger_ = std::make_unique<Debugger>(loader_, console_, [this] { take_command(); });
}

void Session::set_breakpoints() {
  for (const std::string& breakpoint : breakpoints_) {
    try {
      debugger_->add_first_breakpoint(breakpoint);
    } catch (const CommandError& error) {
      throw CommandError(fmt::format("--break {}: {}", breakpoint, error.what()));
    }
  }
}

// A script whose breakpoints are never reached ends as a plain run does, with that run's status.
bool Session::stays() const {
  return stays_ || debugger_->has_ever_stopped() || (!breakpoints_.empty() && console_.attended());
}

void Session::switch_to(const Dialect& next) {
  basic().switch_off();
  debugger_.reset();
  loader_.switch_to(next);
  attach_debugger();
  console_.write(std::string(next.title) + '\n');
}

Outcome Session::play(const std::function<void()>& on_loaded) {
  Outcome outcome;
  try {
    outcome = loader_.load();
    const bool is_loaded = outcome.kind == Kind::Ended;
    if (is_loaded) set_breakpoints();
    if (is_loaded || stays_) on_loaded();
    if (is_loaded && has_program_) outcome = debugger_->run([this] { return loader_.run(); });
    if (!is_final(outcome) && (is_loaded ? stays() : stays_)) outcome = converse();
  } catch (const Halt& halt) {
    outcome.kind = Outcome::kind_of(halt.cause);
    if (outcome.kind == Kind::TimedOut && !halt.message.empty()) console_.note(to_text({halt.message}));
  } catch (const std::exception&) {
    switch_off();
    throw;
  }
  switch_off();
  return outcome;
}

void Session::switch_off() {
  keeper_.let_go();
  try {
    basic().switch_off();
  } catch (const Halt&) {
    // Nobody is reading the last of the output, and that changes nothing about how the run ended.
  }
}

// ---- The prompt ----

std::string Session::banner(Text version) const {
  return fmt::format("typein {}, {}. Type .help for help", version, dialect().title);
}

Outcome Session::converse() {
  for (;; take_command()) {
    if (deferred_) std::exchange(deferred_, nullptr)();
    if (ending_) return *ending_;
  }
}

void Session::take_command() {
  loader_.storage().end_command();
  std::string line;
  try {
    line = basic().read_command();
  } catch (const Halt& halt) {
    if (halt.cause != Halt::Cause::InputEnded) throw;
    if (may_lose_edits("press Ctrl-D again to leave")) end({});
    return;
  }
  // AUTO and EDIT put a number before their lines, and INPUT's never come here.
  if (leading_number(line)) {
    keeper_.before_edit();
    return enter(line);
  }
  keeper_.before_command();
  trim_front(line).starts_with('.') ? obey(line) : enter(line);
  keeper_.after_command();
}

void Session::enter(Text line) {
  const Outcome outcome = loader_.told(debugger_->enter(line));
  if (outcome.kind == Kind::InputEnded && !console_.attended()) end({});
  if (is_final(outcome)) end(outcome);
}

void Session::end(Outcome outcome) {
  if (!ending_) ending_ = std::move(outcome);
  debugger_->abandon();
}

void Session::obey(Text line) {
  const auto [name, arguments] = split(line);
  try {
    const Command* command = find_command(name);
    if (command == nullptr) throw CommandError(fmt::format("there is no command {}; .help lists them", name));
    if (command->takes == Command::Takes::Nothing && !arguments.empty())
      throw CommandError(fmt::format("{} takes no argument", command->name));
    if (const std::string answer = command->action(*this, arguments); !answer.empty()) console_.write(answer);
  } catch (const CommandError& error) {
    console_.note(to_text({error.what()}));
  }
}

// ---- The commands that are not the debugger's ----

std::string Session::explain(Text topic) {
  if (topic.empty()) {
    std::string text;
    for (const Command& command : commands()) text += command.usage();
    std::vector<std::string> words = inspector().keywords();
    std::ranges::sort(words);
    return text + fmt::format("\nThe keywords of {}:\n", dialect().title) + in_columns(words);
  }
  if (const std::optional<Help> entry = find_help(dialect(), topic)) return help_text(*entry);
  if (const Command* command = find_command('.' + std::string(trim_front(topic, "."))))
    return command->usage();
  throw CommandError(fmt::format("{} has no keyword {}; .help lists them", dialect().title, topic));
}

std::string Session::choose_dialect(Text name) {
  std::string list;
  for (const Dialect& each : dialects()) {
    list += fmt::format("{} {:9} {}\n", &each == &dialect() ? '*' : ' ', each.name, each.title);
  }
  if (name.empty()) return list;
  const Dialect* wanted = find_dialect(lower_case(name));
  if (wanted == nullptr)
    throw CommandError(fmt::format("no dialect is called {}; .dialect lists them", name));
  if (wanted == &dialect()) return fmt::format("This is {} already.\n", wanted->title);
  if (!may_lose_edits("repeat the command to switch")) return {};
  if (!keeper_.is_active() && basic().has_unsaved_edits() && !basic().listing().empty())
    console_.note(to_text({"the unsaved program has been dropped"}));
  deferred_ = [this, wanted] {
    keeper_.let_go();
    switch_to(*wanted);
  };
  debugger_->abandon();
  return {};
}

std::string Session::recover(Text which) {
  const std::vector<KeptPrograms::Entry> entries = keeper_.recoverable();
  if (entries.empty()) throw CommandError("no unsaved program is being kept");
  if (lower_case(which) == "list") {
    std::string list;
    for (unsigned number = 0; const auto& [file, time, program] : entries)
      list += fmt::format("{:3}  {:16}  {:9} {}\n", ++number, time, program.dialect, program.summary);
    return list;
  }
  const unsigned number =
      which.empty() ? 1 : debugger::parse_number(which, 1, entries.size(), "a number from .recover list");
  const KeptPrograms::Entry& entry = entries[number - 1];
  if (find_dialect(entry.program.dialect) == nullptr)
    throw CommandError(fmt::format("no dialect is called {}", entry.program.dialect));
  deferred_ = [this, entry] { restore(entry); };
  debugger_->abandon();
  return {};
}

void Session::restore(const KeptPrograms::Entry& entry) {
  keeper_.let_go();
  if (entry.program.dialect != dialect().name) switch_to(*find_dialect(entry.program.dialect));
  if (loader_.told(basic().restore_program(entry.program.bytes)).kind != Kind::Ended) return;
  keeper_.take_back(entry);
  console_.write("Recovered " + entry.program.summary + '\n');
}

std::string Session::quit() {
  if (may_lose_edits("repeat the command to leave")) end({});
  return {};
}

bool Session::may_lose_edits(Text how_to_insist) {
  if (!console_.attended() || !basic().has_unsaved_edits()) return true;
  std::string program;
  for (const NumberedLine& line : basic().listing()) program += line.source.text + '\n';
  if (program.empty() || std::exchange(warned_of_, program) == program) return true;
  console_.note(to_text({fmt::format("the program has unsaved edits: SAVE it, or {}", how_to_insist)}));
  return false;
}

// ---- Completion ----

std::vector<std::string> Session::keywords() {
  std::vector<std::string> words = inspector().keywords();
  std::erase_if(words, [](const std::string& word) { return word.empty() || !is_letter(word.front()); });
  return words;
}

Text Session::last_word(Text line) {
  if (trim_front(line).starts_with('.')) return line.substr(line.find_last_of(" \t@") + 1);
  std::size_t start = line.ends_with('$') ? line.size() - 1 : line.size();
  while (start > 0 && (is_letter(line[start - 1]) || is_digit(line[start - 1]))) --start;
  return trim_front(line.substr(start), "0123456789");
}

std::vector<std::string> Session::words_after(const Command& command) {
  using enum Command::Takes;
  std::vector<std::string> words;
  if (command.takes == Topic) words = keywords();
  // What its usage has in small letters stands for itself.
  for (Text rest = command.arguments; !rest.empty(); rest.remove_prefix(1)) {
    const Text word(rest.begin(), std::ranges::find_if_not(rest, is_lower));
    if (!word.empty()) rest.remove_prefix(words.emplace_back(word).size() - 1);
  }
  if (command.takes == Dialect) {
    for (const typein::Dialect& each : dialects()) words.emplace_back(each.name);
  }
  if (command.takes == Place) {
    for (const NumberedLine& line : basic().listing()) words.push_back(std::to_string(line.number));
  }
  if (command.takes == Place || command.takes == Address) {
    for (const auto& [address, label] : loader_.labels()) words.push_back(label);
  }
  if (command.takes == Variable) {
    for (const debugger::Variable& variable : inspector().variables()) words.push_back(variable.name);
  }
  return words;
}

std::vector<std::string> Session::completions(Text line) {
  const Text word = last_word(line);
  const Text before = line.substr(0, line.size() - word.size());
  const bool is_dot_command = trim_front(line).starts_with('.');
  const bool names_command = is_dot_command && trim_front(before).empty();
  const Command* command = is_dot_command ? find_command(split(line).first) : nullptr;

  std::vector<std::string> words;
  if (names_command ||
      (command != nullptr && command->takes == Command::Takes::Topic && word.starts_with('.'))) {
    for (const Command& each : commands()) words.emplace_back(each.name);
  } else if (command != nullptr) {
    words = words_after(before.ends_with('@') ? *find_command(".mem") : *command);
  } else if (!is_dot_command && std::ranges::count(before, '"') % 2 == 0) {
    words = words_after(*find_command(".vars"));
    for (const std::string& keyword : keywords()) {
      // The second half of GO SUB.
      const auto [first, second] = split(keyword);
      const bool half_typed = !second.empty() && upper_case(before).ends_with(std::string(first) + ' ');
      words.emplace_back(half_typed ? second : keyword);
    }
  }

  std::erase_if(words,
                [&](const std::string& each) { return !upper_case(each).starts_with(upper_case(word)); });
  const bool in_lower_case = std::ranges::any_of(word, is_lower);
  const bool in_upper_case = !is_dot_command && std::ranges::any_of(word, is_upper);
  for (std::string& each : words)
    each = in_lower_case ? lower_case(each) : in_upper_case ? upper_case(each) : each;
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

}  // namespace typein
