#include "dialect/zx/inspector.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "dialect/zx81/interpreter.hpp"
#include "dialect/zx81/runtime.hpp"

namespace typein::zx81 {
namespace {

/// The system variables that a direct command and its report change behind a statement's back, as runs of
/// bytes from the one that is named.
constexpr auto statement_state =
    std::to_array<std::pair<Address, std::uint16_t>>({{sysvar::err_nr, 2},
                                                      {sysvar::ppc, 2},
                                                      {sysvar::breg, 5},
                                                      {sysvar::nxtlin, 9},
                                                      {sysvar::pr_cc, 3},
                                                      {sysvar::prbuff, program_start - sysvar::prbuff}});

class Zx81Inspector final : public zx::Inspector {
 public:
  explicit Zx81Inspector(Runtime& basic) : zx::Inspector(basic), basic_(basic) {}

  Time time() const override { return machine_.clock.time(); }

  std::string_view continue_command() const override {
    const unsigned line = memory_.word(sysvar::oldppc);
    return line != 0 && !basic_.program.lines_from(line).empty() ? "CONT" : "";
  }

  CpuRunner* cpu() override { return &machine_.processor.cpu(); }
  std::string service_at(Address address) override {
    const Service* service = Processor::service_for(address);
    return service == nullptr ? "" : "ROM: " + std::string(service->name);
  }

  void send_output() override { machine_.mirror.flush(); }
  void pause() override { machine_.mirror.finish(); }

  bool interject(const std::function<bool()>& command, bool in_machine_code) override {
    const Position statement = basic_.current->statement;
    const Footing footing = footing_of(statement);
    const std::vector<Address> records = record_addresses();
    debugger::KeptBytes state(memory_);
    for (const auto& [address, length] : statement_state) state.keep(address, length);
    // The command clears the screen, which the program may be about to read.
    const Address display = basic_.program.limit();
    const int display_size = std::max(0, basic_.areas.vars.get() - display);
    state.keep(display, display_size);
    state.keep(sysvar::df_cc, 2);
    const bool was_used = machine_.display.used_as_screen();
    // The workspace and the calculator stack lie above the variables, and move with them.
    const Address e_line = basic_.areas.e_line.get();
    const std::string work_areas(memory_.text(e_line, std::max(0, basic_.areas.stkend.get() - e_line)));
    const Address workspace_size = basic_.areas.stkbot.get() - e_line;
    const std::string strings(basic_.allocated_strings());
    if (statement.line != direct_mode) memory_.set_word(sysvar::oldppc, statement.line);

    bool wanted = false;
    zx::LooseText text = std::exchange(basic_.command, zx::LooseText());
    basic_.interject([&] { wanted = command(); });

    if (!wanted || footing_of(statement) != footing) return false;
    resize_display(display_size);
    state.put_back();
    machine_.display.set_used_as_screen(was_used);
    if (in_machine_code && !records_stay(records)) return false;
    basic_.command = std::move(text);
    basic_.release_strings();
    basic_.make_string(strings);
    const Address moved = basic_.areas.e_line.get();
    memory_.set_text(moved, work_areas);
    basic_.areas.stkbot.set(moved + workspace_size);
    basic_.areas.stkend.set(moved + work_areas.size());
    return true;
  }

 private:
  void resize_display(int size) {
    const Address display = basic_.program.limit();
    const int growth = size - (basic_.areas.vars.get() - display);
    if (growth > 0) {
      basic_.areas.make_room(display, growth);
    } else {
      basic_.areas.reclaim(display, -growth);
    }
    basic_.variables.follow(growth);
  }

  Runtime& basic_;
  Machine& machine_ = basic_.machine;
};

}  // namespace

std::unique_ptr<debugger::Inspector> inspect(Runtime& basic) {
  return std::make_unique<Zx81Inspector>(basic);
}

}  // namespace typein::zx81
