#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "dialect/inspector.hpp"
#include "dialect/microsoft/condition.hpp"
#include "dialect/microsoft/interpreter.hpp"
#include "dialect/microsoft/runtime.hpp"
#include "dialect/microsoft/vocabulary.hpp"

namespace typein::microsoft {
namespace {

using debugger::Excerpt;
using debugger::StatementKind;

std::string printable(std::string_view bytes) {
  std::string text;
  for (const char c : bytes) {
    text += c >= ' ' && c <= '~' ? std::string(1, c) : fmt::format("\\x{:02X}", static_cast<std::uint8_t>(c));
  }
  return text;
}

class MicrosoftInspector final : public debugger::Inspector {
 public:
  explicit MicrosoftInspector(Runtime& basic) : basic_(basic) {}

  vm::Vm& vm() override { return basic_; }
  Memory& memory() override { return basic_.memory; }
  Time time() const override { return basic_.clock.time(); }

  std::vector<std::string> keywords() const override {
    std::vector<std::string> words;
    for (const Spelling& spelling : basic_.lexicon.spellings) words.emplace_back(spelling.text);
    return words;
  }

  StatementKind classify(vm::Position position) const override {
    const Cursor before = basic_.memory.at(position.address);
    if (position.line == direct_mode)
      return basic_.lexicon.token(skip_blanks(before + 1)) == token::Cont ? StatementKind::Continue
                                                                          : StatementKind::Direct;
    if (basic_.lexicon.token(before) != token::While)
      return *before == 0 ? StatementKind::FirstInLine : StatementKind::LaterInLine;
    const Program::Line* line = basic_.program.find(position.line);
    const bool first = line != nullptr && skip_blanks(basic_.program.tokens(*line)) == before;
    return first ? StatementKind::FirstInLine : StatementKind::LaterInLine;
  }

  std::optional<Excerpt> excerpt(std::uint16_t number, Address address) const override {
    const Program::Line* line = basic_.program.find(number);
    if (line == nullptr) return std::nullopt;
    const std::string label = std::to_string(number) + ' ';
    if (basic_.is_protected()) return Excerpt{label + "(protected)"};
    Excerpt excerpt{printable(basic_.program.text(*line))};
    const Cursor tokens = basic_.program.listed_tokens(*line);
    const Cursor before = basic_.memory.at(address);
    if (before >= tokens && before < basic_.lexicon.end_of_line(tokens)) {
      // A statement that follows ELSE or goes round a loop is marked at that keyword or comma.
      const Cursor start = *before == ':' ? skip_blanks(before + 1) : before;
      std::vector<std::uint8_t> head(tokens, start);
      if (basic_.lexicon.token(before) == token::Else && !head.empty()) head.pop_back();
      head.resize(head.size() + token_length(token::Double));
      excerpt.column = label.size() + printable(detokenise(head.data(), basic_.lexicon)).size();
    }
    return excerpt;
  }

  std::vector<debugger::Fork> forks(std::uint16_t number) const override {
    const Program::Line* line = basic_.program.find(number);
    if (line == nullptr) return {};
    std::vector<debugger::Fork> list;
    for (Cursor at = basic_.program.tokens(*line); *at != 0; at = basic_.lexicon.end_of_word(at)) {
      const Token word = basic_.lexicon.token(at);
      const int choices = word == token::On ? count_choices(at) : 0;
      if (word == token::If || choices > 0)
        list.push_back({static_cast<Address>(at - basic_.memory.at(0)), choices});
    }
    return list;
  }

  std::string_view continue_command() const override {
    if (!basic_.continuation) return {};
    const Cursor before = basic_.memory.at(basic_.continuation->address);
    return *before == 0 && word_at(before + 1) == 0 ? "" : "CONT";
  }

  std::vector<debugger::Variable> variables() override {
    std::vector<debugger::Variable> list;
    for (const Scalar* scalar : basic_.variables.scalars()) {
      if (!scalar->name.function) list.push_back({spell(scalar->name)});
    }
    for (const Array* array : basic_.variables.arrays()) {
      debugger::Variable& variable = list.emplace_back(debugger::Variable{spell(array->name), array->base});
      for (unsigned dimension = basic_.memory[array->rank]; dimension-- > 0;) {
        variable.highest.push_back(basic_.variables.extent(array->rank + 1 + 2 * dimension) - 1 +
                                   array->base);
      }
    }
    return list;
  }

  std::optional<std::string> value(std::string_view text, std::span<const int> subscripts) override {
    // A record that has been poked may have any name.
    if (text.empty() || !is_letter(text.front())) return std::nullopt;
    const Name name = basic_.name(upper_case(text));
    if (subscripts.empty()) {
      const Scalar& scalar = basic_.variables.scalar(name);
      return scalar.address == 0 ? std::nullopt : std::optional(format(scalar.type, scalar.value));
    }
    Array& array = basic_.variables.array(name);
    if (array.rank == 0) return std::nullopt;
    try {
      return format(name.type,
                    basic_.variables.encoding(name.type).load(basic_.variables.element(array, subscripts)));
    } catch (const BasicError&) {
      return std::nullopt;
    }
  }

  std::vector<std::string> frames() override {
    std::vector<std::string> list;
    for (const StackFrame* frame = &basic_.stack.top(); frame->kind != StackFrame::Kind::Bottom; --frame) {
      list.push_back(describe(*frame) + " in " + place_of(frame->resume.address));
    }
    return list;
  }

  int subroutine_depth() override {
    int depth = 0;
    for (const StackFrame* frame = &basic_.stack.top(); frame->kind != StackFrame::Kind::Bottom; --frame) {
      if (frame->kind == StackFrame::Kind::Gosub) ++depth;
    }
    return depth;
  }

  void flush() override { basic_.variables.flush(); }
  void absorb_writes() override { basic_.absorb_writes(); }

  void check_condition(std::string_view condition) override { microsoft::check_condition(basic_, condition); }
  bool holds(std::string_view condition) override { return condition_holds(basic_, condition); }

  CpuRunner* cpu() override { return basic_.profile.accumulator != nullptr ? &basic_.cpu.runner() : nullptr; }
  std::string service_at(Address address) override { return basic_.computer->service_at(address); }

  void pause() override {
    basic_.screen.finish_line();
    basic_.teletype.finish_line();
    basic_.prompt.says_ok = false;
  }
  void unpause() override { basic_.prompt.says_ok = true; }

  bool interject(const std::function<bool()>& command, bool in_machine_code) override {
    const vm::Position statement = basic_.current->statement;
    const auto earlier = std::exchange(basic_.continuation, statement);
    const Layout layout = basic_.layout;
    const bool had_arrays = basic_.variables.has_arrays();
    const std::vector<const File*> files = basic_.files.all_open();
    const debugger::KeptBytes workspace = keep_workspace(in_machine_code);
    const std::size_t temporaries = basic_.strings.temporary_count();
    const std::tuple state{basic_.output, basic_.input, basic_.format, basic_.reading, basic_.parameters};
    basic_.output = &basic_.screen;

    bool wanted = false;
    auto functions = std::exchange(basic_.functions, {});
    basic_.interject([&] { wanted = command(); });
    basic_.functions = std::move(functions);

    // Whatever clears the variables also forgets where to continue.
    const bool cleared = !basic_.continuation;
    if (!cleared && statement.line == direct_mode) basic_.continuation = earlier;
    const bool moved =
        had_arrays && (basic_.layout.arrays != layout.arrays || basic_.layout.free < layout.free);
    if (!wanted || cleared || (in_machine_code && (moved || basic_.files.all_open() != files))) {
      basic_.reset_channels();
      return false;
    }
    workspace.put_back();
    basic_.strings.set_temporary_count(temporaries);
    std::tie(basic_.output, basic_.input, basic_.format, basic_.reading, basic_.parameters) = state;
    return true;
  }

 private:
  /// The lines that an ON picks from. It has none if it names a handler, as ON ERROR and ON KEY do.
  int count_choices(Cursor on) const {
    const Lexicon& lexicon = basic_.lexicon;
    Cursor at = skip_blanks(lexicon.end_of_word(on));
    if (basic_.profile.vocabulary().statements.contains(lexicon.code(at))) return 0;
    int count = 0;
    for (; !ends_statement(*at); at = lexicon.end_of_word(at)) {
      const Token word = lexicon.token(at);
      if (count == 0 ? word == token::Goto || word == token::Gosub : word == ',') ++count;
    }
    return count;
  }

  /// The one place where a value becomes text.
  std::string format(Type type, Cell value) const {
    if (type == Type::String) return '"' + printable(basic_.strings.text(value.as<String>())) + '"';
    const std::string text = type == Type::Double ? basic_.arithmetic.text(value.as<Double>())
                                                  : basic_.arithmetic.text(value.as<Single>());
    return std::string(trim_front(text));
  }

  /// Without a type sign where it needs none.
  std::string spell(const Name& name) const {
    const std::string text = name.text();
    const std::string bare = text.substr(0, text.size() - 1);
    return !bare.empty() && is_upper(bare.front()) && basic_.name(bare) == name ? bare : printable(text);
  }

  std::string describe(const StackFrame& frame) const {
    if (frame.kind != StackFrame::Kind::For) return frame.kind == StackFrame::Kind::Gosub ? "GOSUB" : "WHILE";
    return fmt::format("FOR {} = {} TO {} STEP {}", spell(frame.counter->name),
                       format(frame.counter->type, frame.counter->value),
                       format(Type::Real, Cell::of(frame.limit)), format(Type::Real, Cell::of(frame.step)));
  }

  /// A position at the end of a line has the next line's number, so this goes by the address.
  std::string place_of(Address address) const {
    const auto lines = basic_.program.lines();
    const auto after = std::ranges::upper_bound(lines, address, {}, &Program::Line::address);
    return after == lines.begin() ? "a direct command" : fmt::format("line {}", std::prev(after)->number);
  }

  debugger::KeptBytes keep_workspace(bool in_machine_code) {
    debugger::KeptBytes kept(basic_.memory);
    kept.keep(basic_.layout.workspace.direct_line, Workspace::longest_command);
    if (!in_machine_code) return kept;
    // Another USR would use the same accumulator and the same stack.
    constexpr int deepest_stack = 512;
    kept.keep(basic_.profile.accumulator->type, 1);
    kept.keep(basic_.profile.accumulator->value + size_of(Type::Real) - size_of(Type::Double),
              size_of(Type::Double));
    const Address top = basic_.cpu.registers().sp;
    const Address depth = basic_.stack.pointer() - top;
    if (depth <= deepest_stack) kept.keep(top, depth);
    return kept;
  }

  Runtime& basic_;
};

}  // namespace

std::unique_ptr<debugger::Inspector> inspect(Runtime& basic) {
  return std::make_unique<MicrosoftInspector>(basic);
}

}  // namespace typein::microsoft
