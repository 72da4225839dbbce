#include "dialect/microsoft/gwbasic/devices/events.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "dialect/microsoft/gwbasic/pc.hpp"
#include "vm/operation.hpp"

namespace typein::microsoft {
namespace {

constexpr TStates look_interval = MachineClock::t_states_per_second / 50;

vm::Detour dispatch_events(Runtime& basic) { return pc_of(basic).events.dispatch(); }

}  // namespace

void PcEvents::clear() {
  traps_ = {};
  period_ = 0;
  basic_.interpose(nullptr);
}

void PcEvents::turn(Source source, Switch to) {
  Trap& trap = traps_.at(source);
  trap.is_stopped = to == Switch::Stop;
  if (to == Switch::Off) trap.is_on = trap.has_happened = false;
  if (to != Switch::On || source == Unattached || (source == Button && !joystick_.is_attached())) return;
  if (!trap.is_on && source == Timer) set_period(period_);
  if (!trap.is_on && source == Play) count_notes();
  if (!trap.is_on && source == Button) presses_ = joystick_.presses();
  trap.is_on = is_busy_ = true;
  basic_.interpose(&vm::operation<dispatch_events>);
}

void PcEvents::set_period(TStates period) {
  basic_.settle_time();
  period_ = period;
  timer_due_ = basic_.clock.now + period;
}

void PcEvents::count_notes() {
  const int before = std::exchange(notes_, speaker_.notes_waiting());
  if (before >= notes_wanted_ && notes_ < notes_wanted_) happen(traps_[Play]);
}

void PcEvents::define_key(int number, std::uint8_t shifts, std::uint8_t scan) {
  constexpr int first_chosen = 15;
  // A terminal tells neither which Shift is held, nor which locks are on.
  const int either_shift = (shifts & (pc::LeftShift | pc::RightShift)) != 0 ? pc::LeftShift : 0;
  if (number >= first_chosen && number <= std::ssize(keys_))
    keys_.at(number - 1) = {scan, static_cast<std::uint8_t>(either_shift | (shifts & (pc::Ctrl | pc::Alt)))};
}

PcEvents::Trap* PcEvents::trap_for(const pc::Keystroke& key) {
  if (key.key == 0 || !basic_.prompt.says_ok || basic_.in_direct_mode()) return nullptr;
  for (std::size_t index = 0; index < keys_.size(); ++index) {
    Trap& trap = traps_.at(index);
    if (trap.is_on && trap.handler && keys_.at(index).scan == key.key && keys_.at(index).shifts == key.shifts)
      return &trap;
  }
  return nullptr;
}

bool PcEvents::trap_key(const pc::Keystroke& key) {
  Trap* trap = trap_for(key);
  if (trap == nullptr) return false;
  trap->has_happened = is_busy_ = true;
  return true;
}

void PcEvents::look_for_events() {
  basic_.settle_time();
  const TStates now = basic_.clock.now;
  next_look_ = now + look_interval;
  if (std::ranges::none_of(traps_, &Trap::is_on)) return;
  basic_.environment.console.keep_pace();
  is_busy_ = true;
  if (period_ != 0 && now >= timer_due_) {
    happen(traps_[Timer]);
    timer_due_ = now + period_ - (now - timer_due_) % period_;
  }
  count_notes();
  if (traps_[Button].is_on) {
    joystick_.sample();
    if (presses_ != joystick_.presses()) happen(traps_[Button]);
    presses_ = joystick_.presses();
  }
  if (std::ranges::none_of(std::span(traps_).first(keys_.size()), &Trap::is_on)) return;
  // A script's key waits its turn, where a person's would be lost.
  keyboard_.listen([&](const pc::Keystroke& key) {
    const Trap* trap = trap_for(key);
    return trap != nullptr && !trap->has_happened;
  });
}

// However the frame went, by RETURN with a line or without, the stack is now above it.
void PcEvents::notice_returns() {
  for (Trap& trap : traps_) {
    if (!trap.frame || basic_.stack.pointer() <= *trap.frame) continue;
    trap.frame.reset();
    trap.is_stopped = false;
  }
}

vm::Detour PcEvents::dispatch() {
  if (basic_.in_direct_mode()) return {};
  if (basic_.clock.now + basic_.unsettled_time() >= next_look_) look_for_events();
  if (!is_busy_) return {};
  notice_returns();
  is_busy_ = std::ranges::any_of(traps_, [](const Trap& trap) { return trap.has_happened || trap.frame; });
  if (basic_.trapping.in_handler) return {};
  for (Trap& trap : traps_) {
    if (!trap.has_happened || trap.is_stopped || !trap.handler) continue;
    trap.has_happened = false;
    StackFrame& frame = basic_.stack.push(StackFrame::Kind::Gosub);
    frame.resume = basic_.current->statement;
    frame.code = nullptr;
    trap.frame = basic_.stack.pointer();
    trap.is_stopped = true;
    return {basic_.program.position_at(trap.handler->address, trap.handler->line)};
  }
  return {};
}

}  // namespace typein::microsoft
