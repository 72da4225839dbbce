#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "base/text.hpp"
#include "dialect/inspector.hpp"
#include "dialect/sinclair/condition.hpp"
#include "dialect/sinclair/elements.hpp"
#include "dialect/sinclair/interpreter.hpp"
#include "number/zx/text.hpp"

namespace typein::sinclair {
namespace {

using debugger::Excerpt;
using debugger::StatementKind;

constexpr int return_entry_size = 3;

/// The system variables that a direct command and its report change behind a statement's back, as runs
/// of bytes from the one that is named.
constexpr std::pair<Address, std::uint16_t> statement_state[] = {
    {sysvar::last_k, 1}, {sysvar::defadd, 2},
    {sysvar::tvdata, 2}, {sysvar::err_nr, 5},
    {sysvar::newppc, 6}, {sysvar::curchl, 2},
    {sysvar::nxtlin, 2}, {sysvar::ch_add, 2},
    {sysvar::worksp, 6}, {sysvar::breg, 3},
    {sysvar::oldppc, 4}, {sysvar::dest, 2},
    {sysvar::strlen, 2}, {sysvar::attr_t, sysvar::nmiadd - sysvar::attr_t}};

class SinclairInspector final : public debugger::Inspector {
 public:
  explicit SinclairInspector(Runtime& basic) : basic_(basic), memory_(basic.memory) {}

  vm::Vm& vm() override { return basic_; }
  Memory& memory() override { return memory_; }
  Time time() const override { return basic_.machine.clock.time(); }

  std::vector<std::string> keywords() const override {
    std::vector<std::string> words;
    for (unsigned token = code::first_token; token <= 0xFF; ++token)
      words.emplace_back(spectrum::keyword(token));
    return words;
  }

  StatementKind classify(vm::Position position) const override {
    if (position.line != direct_mode)
      return position.part == 1 ? StatementKind::FirstInLine : StatementKind::LaterInLine;
    const Cursor first =
        skip_blanks(basic_.text_begin(position) + position.address, basic_.text_end(position));
    return *first == Token::Continue ? StatementKind::Continue : StatementKind::Direct;
  }

  std::optional<Excerpt> excerpt(std::uint16_t number, Address address) const override {
    const Program::Line* line = basic_.program.find(number);
    if (line == nullptr) return std::nullopt;
    const std::string label = std::to_string(number) + ' ';
    std::vector<std::size_t> columns;
    TypedLine visible = take_apart(basic_.program.codes(*line));
    visible.hidden.clear();
    Excerpt excerpt{label + spell(visible, &columns)};
    const Address offset = address - line->start().address;
    if (offset < columns.size()) {
      excerpt.column =
          std::min(excerpt.text.find_first_not_of(' ', label.size() + columns[offset]), excerpt.text.size());
    }
    return excerpt;
  }

  std::vector<debugger::Fork> forks(std::uint16_t number) const override {
    const Program::Line* line = basic_.program.find(number);
    if (line == nullptr) return {};
    std::vector<debugger::Fork> list;
    const Cursor begin = memory_.at(line->start().address);
    const Cursor end = begin + basic_.program.codes(*line).size();
    for (Cursor at = begin; at < end; at = end_of_statement(at, end) + 1) {
      at = skip_blanks(at, end);
      if (*at == Token::Rem) break;
      if (*at == Token::If) list.push_back({static_cast<Address>(at - memory_.at(0))});
    }
    return list;
  }

  std::string_view continue_command() const override {
    return basic_.program.find(memory_.word(sysvar::oldppc)) != nullptr ||
                   basic_.machine.processor.suspended()
               ? "CONTINUE"
               : "";
  }

  std::vector<debugger::Variable> variables() override {
    std::vector<debugger::Variable> list;
    for (const Scalar* scalar : basic_.variables.scalars())
      list.push_back({spectrum::to_escaped_text(scalar->name)});
    for (char letter = 'a'; letter <= 'z'; ++letter) {
      if (const Array& array = basic_.variables.array(letter); array.address != 0)
        list.push_back({{letter}, 1, extents(array)});
      if (const Text& text = basic_.variables.text(letter); text.address != 0) {
        // An array of characters is shown as strings, so its last dimension is their length.
        std::vector<int> highest = basic_.variables.is_array(text) ? extents(text) : std::vector<int>{};
        if (!highest.empty()) highest.pop_back();
        list.push_back({{letter, '$'}, 1, highest});
      }
    }
    return list;
  }

  std::optional<std::string> value(std::string_view text, std::span<const int> subscripts) override {
    std::string name = lower_case(text);
    const bool is_string = name.size() == 2 && name[1] == '$';
    if (!is_string && subscripts.empty()) {
      const Scalar& scalar = basic_.variables.scalar(name);
      return scalar.address == 0 ? std::nullopt : std::optional(zx::print(scalar.value.as<Number>()).text);
    }
    if (!is_string && name.size() > 1) return std::nullopt;
    std::deque<Cell> cells;
    Subscripts place;
    for (const int index : subscripts)
      place.indices.push_back(&cells.emplace_back(Cell::of(Number::whole(index))));
    try {
      if (!is_string)
        return zx::print(Number::load(element(basic_, basic_.variables.array(name[0]), place))).text;
      const String string = characters(basic_, basic_.variables.text(name[0]), place);
      return '"' + spectrum::to_escaped_text(string.text()) + '"';
    } catch (const BasicError&) {
      return std::nullopt;
    }
  }

  std::vector<std::string> frames() override {
    std::vector<std::string> list;
    for (int index = 0; index < subroutine_depth(); ++index) {
      const std::uint16_t line =
          memory_.word(basic_.machine.areas.stack_base() + 2 + index * return_entry_size);
      list.push_back(line == direct_mode ? "GO SUB in a direct command"
                                         : fmt::format("GO SUB in line {}", line));
    }
    return list;
  }

  int subroutine_depth() override {
    return (memory_.word(sysvar::ramtop) - basic_.machine.areas.stack_base()) / return_entry_size - 1;
  }

  void flush() override { basic_.variables.flush(); }
  void absorb_writes() override { basic_.absorb_writes(); }

  void check_condition(std::string_view condition) override { sinclair::check_condition(basic_, condition); }
  bool holds(std::string_view condition) override { return condition_holds(basic_, condition); }

  CpuRunner* cpu() override { return &basic_.machine.processor.cpu(); }
  std::string service_at(Address address) override {
    const spectrum::Service* service = basic_.machine.processor.service_for(address);
    return service == nullptr ? "" : "ROM: " + std::string(service->name);
  }

  void send_output() override { basic_.machine.mirror.flush(); }
  void pause() override { basic_.machine.mirror.finish(); }
  void unpause() override {}

  bool interject(const std::function<bool()>& command, bool in_machine_code) override {
    const vm::Position statement = basic_.current->statement;
    const auto footing = footing_of(statement);
    const std::vector<Address> records = record_addresses();
    // The direct command, the workspace and the calculator stack lie above the variables, and move with them.
    const Address e_line = memory_.word(sysvar::e_line);
    const std::string work_areas(memory_.text(e_line, std::max(0, memory_.word(sysvar::stkend) - e_line)));
    debugger::KeptBytes state(memory_);
    for (const auto& [address, length] : statement_state) state.keep(address, length);
    state.keep(basic_.machine.areas.stack_base(), 2);  // The error handler.
    const std::string strings(basic_.allocated_strings());
    const auto junk = basic_.junk;
    const Pointers pointers = basic_.pointers;
    if (statement.line != direct_mode) {
      memory_.set_word(sysvar::oldppc, statement.line);
      memory_[sysvar::osppc] = statement.part;
    }

    bool wanted = false;
    LooseText text = std::exchange(basic_.command, LooseText());
    auto functions = std::exchange(basic_.functions, {});
    auto data_items = std::exchange(basic_.data_items, {});
    basic_.interject([&] { wanted = command(); });
    basic_.functions = std::move(functions);
    basic_.data_items = std::move(data_items);

    const auto stays = [](Address before, Address now) { return before == 0 || before == now; };
    const bool records_stay = std::ranges::equal(records, record_addresses(), stays);
    if (!wanted || footing_of(statement) != footing || (in_machine_code && !records_stay)) {
      memory_.set_word(sysvar::defadd, 0);
      return false;
    }
    basic_.command = std::move(text);
    basic_.junk = junk;
    basic_.pointers = pointers;
    // That wipes the command's report off the lower screen.
    basic_.machine.output.begin_command();
    basic_.release_strings();
    basic_.make_string(strings);
    const int moved = memory_.word(sysvar::e_line) - e_line;
    memory_.set_text(e_line + moved, work_areas);
    state.put_back();
    for (const Address pointer : {sysvar::worksp, sysvar::stkbot, sysvar::stkend})
      memory_.set_word(pointer, memory_.word(pointer) + moved);
    if (memory_.word(sysvar::ch_add) >= e_line)
      memory_.set_word(sysvar::ch_add, memory_.word(sysvar::ch_add) + moved);
    return true;
  }

 private:
  std::vector<int> extents(const Slot& array) const {
    std::vector<int> list(memory_[array.address + 3]);
    for (std::size_t i = 0; i < list.size(); ++i) list[i] = memory_.word(array.address + 4 + 2 * i);
    return list;
  }

  /// What must stay as it is for a statement to go on.
  std::tuple<Address, Address, Address, std::string> footing_of(vm::Position statement) const {
    const Program::Line* line = basic_.program.find(statement.line);
    return {memory_.word(sysvar::vars), basic_.machine.areas.stack_base(),
            line == nullptr ? 0 : line->address,
            std::string(line == nullptr ? "" : basic_.program.codes(*line))};
  }

  /// Of the strings and arrays, which an unfinished statement may be pointing into.
  std::vector<Address> record_addresses() const {
    std::vector<Address> addresses;
    for (char letter = 'a'; letter <= 'z'; ++letter) {
      addresses.push_back(basic_.variables.array(letter).address);
      addresses.push_back(basic_.variables.text(letter).address);
    }
    return addresses;
  }

  Runtime& basic_;
  Memory& memory_;
};

}  // namespace

std::unique_ptr<debugger::Inspector> inspect(Runtime& basic) {
  return std::make_unique<SinclairInspector>(basic);
}

}  // namespace typein::sinclair
