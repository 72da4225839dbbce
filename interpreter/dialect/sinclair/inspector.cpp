#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "dialect/inspector.hpp"
#include "dialect/sinclair/interpreter.hpp"
#include "dialect/sinclair/runtime.hpp"
#include "number/zx/text.hpp"

namespace typein::sinclair {
namespace {

using debugger::Excerpt;
using debugger::StatementKind;

constexpr int return_entry_size = 3;

/// The system variables that a direct command and its report change behind a statement's back.
constexpr std::pair<Address, std::uint16_t> statement_state[] = {
    {sysvar::last_k, 1},
    {sysvar::defadd, 2},
    {sysvar::tvdata, 2},
    {sysvar::err_nr, 5},
    {sysvar::newppc, 6},
    {sysvar::curchl, 2},
    {sysvar::nxtlin, 2},
    {sysvar::ch_add, 2},
    {sysvar::breg, 3},
    {sysvar::oldppc, 4},
    {sysvar::attr_t, sysvar::nmiadd - sysvar::attr_t}};

/// The direct command, the workspace and the calculator stack, which lie above the variables and follow them.
class WorkAreas {
 public:
  explicit WorkAreas(const Memory& memory) : start_(memory.word(sysvar::e_line)) {
    for (auto& [pointer, value] : pointers_) value = memory.word(pointer);
    bytes_ = memory.text(start_, std::max(0, memory.word(sysvar::stkend) - start_));
  }

  void put_back(Memory& memory) const {
    const Address start = memory.word(sysvar::e_line);
    memory.set_text(start, bytes_);
    for (const auto& [pointer, value] : pointers_) memory.set_word(pointer, value - start_ + start);
  }

 private:
  Address start_;
  std::string bytes_;
  std::array<std::pair<Address, Address>, 3> pointers_{
      {{sysvar::worksp, 0}, {sysvar::stkbot, 0}, {sysvar::stkend, 0}}};
};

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
    Excerpt excerpt{label + detokenise(basic_.program.codes(*line), &columns)};
    const Address offset = address - line->start().address;
    if (offset < columns.size()) {
      excerpt.column =
          std::min(excerpt.text.find_first_not_of(' ', label.size() + columns[offset]), excerpt.text.size());
    }
    return excerpt;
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
      if (const Array& array = basic_.variables.array(letter); array.address != 0) {
        list.push_back({{letter}, 1, extents(array)});
      }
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
    std::string name(text);
    std::ranges::transform(name, name.begin(), to_lower);
    if (name.size() == 2 && name[1] == '$') return string_value(basic_.variables.text(name[0]), subscripts);
    if (subscripts.empty()) {
      const Scalar& scalar = basic_.variables.scalar(name);
      return scalar.address == 0 ? std::nullopt : std::optional(zx::print(scalar.value.as<Number>()).text);
    }
    const Array& array = basic_.variables.array(name[0]);
    if (name.size() > 1 || array.address == 0 || subscripts.size() != extents(array).size())
      return std::nullopt;
    const auto part = part_of(array, subscripts, Number::size);
    return part ? std::optional(zx::print(Number::load(memory_.at(part->first))).text) : std::nullopt;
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

  CpuRunner* cpu() override { return &basic_.machine.processor.cpu(); }
  std::string service_at(Address address) override {
    if (address >= spectrum::ram_start) return {};
    const auto& services = basic_.machine.processor.services();
    const auto service = services.find(address);
    return service == services.end() ? "" : "ROM: " + std::string(service->second.name);
  }

  void send_output() override { basic_.machine.mirror.flush(); }
  void pause() override { basic_.machine.mirror.finish(); }
  void unpause() override {}

  bool interject(const std::function<bool()>& command, bool in_machine_code) override {
    const vm::Position statement = basic_.current->statement;
    const auto footing = footing_of(statement);
    const std::vector<const Slot*> slots = slots_in_use();
    const std::vector<Address> addresses = addresses_of(slots);
    const WorkAreas areas(memory_);
    debugger::KeptBytes state(memory_);
    for (const auto& [address, length] : statement_state) state.keep(address, length);
    state.keep(basic_.machine.areas.stack_base(), 2);  // The error handler.
    const std::string strings(basic_.allocated_strings());
    const auto junk = basic_.junk;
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

    if (!wanted || footing_of(statement) != footing ||
        (in_machine_code && addresses_of(slots) != addresses)) {
      memory_.set_word(sysvar::defadd, 0);
      return false;
    }
    basic_.command = std::move(text);
    basic_.junk = junk;
    // That wipes the command's report off the lower screen.
    basic_.machine.output.begin_command();
    basic_.release_strings();
    basic_.make_string(strings);
    areas.put_back(memory_);
    state.put_back();
    return true;
  }

 private:
  std::vector<int> extents(const Slot& array) const {
    std::vector<int> list(memory_[array.address + 3]);
    for (std::size_t i = 0; i < list.size(); ++i) list[i] = memory_.word(array.address + 4 + 2 * i);
    return list;
  }

  /// The address and size of what an array's first subscripts select.
  std::optional<std::pair<Address, std::uint16_t>> part_of(const Slot& array, std::span<const int> subscripts,
                                                           unsigned size) const {
    const std::vector<int> highest = extents(array);
    if (subscripts.size() > highest.size()) return std::nullopt;
    unsigned address = array.address + 4 + 2 * highest.size();
    for (std::size_t i = subscripts.size(); i < highest.size(); ++i) size *= highest[i];
    unsigned stride = size;
    for (std::size_t i = subscripts.size(); i-- > 0; stride *= highest[i]) {
      if (subscripts[i] < 1 || subscripts[i] > highest[i]) return std::nullopt;
      address += (subscripts[i] - 1) * stride;
    }
    return std::pair<Address, std::uint16_t>(address, size);
  }

  std::optional<std::string> string_value(const Text& text, std::span<const int> subscripts) const {
    if (text.address == 0) return std::nullopt;
    std::string_view codes = memory_.text(text.address + 3, memory_.word(text.address + 1));
    if (basic_.variables.is_array(text)) {
      const auto part = part_of(text, subscripts, 1);
      if (!part || subscripts.size() + 1 < extents(text).size()) return std::nullopt;
      codes = memory_.text(part->first, part->second);
    } else if (!subscripts.empty()) {
      if (subscripts.size() > 1 || subscripts[0] < 1 || subscripts[0] > std::ssize(codes))
        return std::nullopt;
      codes = codes.substr(subscripts[0] - 1, 1);
    }
    return '"' + spectrum::to_escaped_text(codes) + '"';
  }

  /// What must stay as it is for a statement to go on.
  std::tuple<Address, Address, Address, std::string> footing_of(vm::Position statement) const {
    const Program::Line* line = basic_.program.find(statement.line);
    return {memory_.word(sysvar::vars), basic_.machine.areas.stack_base(),
            line == nullptr ? 0 : line->address,
            std::string(line == nullptr ? "" : basic_.program.codes(*line))};
  }

  /// The strings and arrays, which an unfinished statement may be pointing into.
  std::vector<const Slot*> slots_in_use() {
    std::vector<const Slot*> slots;
    for (char letter = 'a'; letter <= 'z'; ++letter) {
      slots.insert(slots.end(), {&basic_.variables.array(letter), &basic_.variables.text(letter)});
    }
    std::erase_if(slots, [](const Slot* slot) { return slot->address == 0; });
    return slots;
  }

  static std::vector<Address> addresses_of(const std::vector<const Slot*>& slots) {
    std::vector<Address> addresses(slots.size());
    std::ranges::transform(slots, addresses.begin(), &Slot::address);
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
