#include "dialect/zx/inspector.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "dialect/sinclair/interpreter.hpp"
#include "dialect/sinclair/statements.hpp"

namespace typein::sinclair {
namespace {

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

class SinclairInspector final : public zx::Inspector {
 public:
  explicit SinclairInspector(Runtime& basic) : zx::Inspector(basic), basic_(basic) {}

  Time time() const override { return basic_.machine.clock.time(); }

  std::string_view continue_command() const override {
    return basic_.program.find(memory_.word(sysvar::oldppc)) != nullptr ||
                   basic_.machine.processor.suspended()
               ? "CONTINUE"
               : "";
  }

  CpuRunner* cpu() override { return &basic_.machine.processor.cpu(); }
  std::string service_at(Address address) override {
    const spectrum::Service* service = basic_.machine.processor.service_for(address);
    return service == nullptr ? "" : "ROM: " + std::string(service->name);
  }

  void send_output() override { basic_.machine.mirror.flush(); }
  void pause() override { basic_.machine.mirror.finish(); }

  bool interject(const std::function<bool()>& command, bool in_machine_code) override {
    const vm::Position statement = basic_.current->statement;
    const auto footing = footing_of(statement);
    const std::vector<Address> records = record_addresses();
    // The direct command, the workspace and the calculator stack lie above the variables, and move with them.
    const Address e_line = memory_.word(sysvar::e_line);
    const std::string work_areas(memory_.text(e_line, std::max(0, memory_.word(sysvar::stkend) - e_line)));
    debugger::KeptBytes state(memory_);
    for (const auto& [address, length] : statement_state) state.keep(address, length);
    state.keep(basic_.areas.stack_base(), 2);  // The error handler.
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

    if (!wanted || footing_of(statement) != footing || (in_machine_code && !records_stay(records))) {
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
  void refuse_effects_of(const LooseText& condition) const override {
    std::set<char> searched;
    const std::function<void(char)> search = [&](char letter) {
      if (!searched.insert(letter).second) return;
      const Cursor base = memory_.at(0);
      const Cursor limit = base + Memory::size;
      Address from = memory_.word(sysvar::prog) - 1;
      while (const std::optional<Address> found = search_program(memory_, from, Token::DefFn)) {
        const Cursor name = skip_blanks(base + *found, limit);
        const Cursor end = end_of_statement(name, limit);
        if (to_lower(static_cast<char>(*name)) == letter)
          refuse_effects(name, end, std::string("FN ") + letter, search);
        if (end == limit) return;
        from = end - base;
      }
    };
    refuse_effects(condition.begin(), condition.end(), "", search);
  }

  Cell try_out(vm::Chunk& code) override {
    struct Kept {
      Runtime& basic;
      TStates time = basic.machine.clock.now();
      std::optional<Runtime::Junk> junk = std::exchange(basic.junk, std::nullopt);
      // The run may be in the middle of a function.
      std::map<Address, Formula> functions = std::exchange(basic.functions, {});

      ~Kept() {
        basic.machine.clock.counter() = time;
        basic.junk = junk;
        basic.functions = std::move(functions);
      }
    };
    const Kept kept{basic_};
    return basic_.evaluate_aside(code);
  }

  Runtime& basic_;
};

}  // namespace

std::unique_ptr<debugger::Inspector> inspect(Runtime& basic) {
  return std::make_unique<SinclairInspector>(basic);
}

}  // namespace typein::sinclair
