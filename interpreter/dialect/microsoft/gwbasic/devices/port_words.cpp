// INP, OUT and WAIT, and the game port's STICK and STRIG.
#include <fmt/core.h>

#include "dialect/microsoft/gwbasic/devices/groups.hpp"
#include "dialect/microsoft/gwbasic/pc.hpp"
#include "dialect/microsoft/keywords/rules.hpp"

namespace typein::microsoft {
namespace {

constexpr std::uint16_t timer_count_port = 0x40;
constexpr std::uint16_t keyboard_port = 0x60;
constexpr std::uint16_t printer_status_port = 0x379;
constexpr std::uint8_t printer_ready = 0xDF;

Integer read_pc_port(Runtime& basic, Word port) {
  Pc& pc = pc_of(basic);
  basic.settle_time();
  switch (port.value) {
    case timer_count_port: return {basic.chance() & 0xFF};
    case keyboard_port: return {pc.keyboard.read_port()};
    case pc::Speaker::Control: return {pc.speaker.control()};
    case printer_status_port: return {printer_ready};
    default: return {pc.video.in(port.value).value_or(floating_bus)};
  }
}

void write_pc_port(Runtime& basic, Word port, Byte value) {
  using pc::Speaker;
  if (pc_of(basic).video.out(port.value, value.value)) return;
  if (port.value != Speaker::Divisor && port.value != Speaker::TimerMode && port.value != Speaker::Control)
    return;
  basic.settle_time();
  pc_of(basic).speaker.out(static_cast<Speaker::Port>(port.value), value.value);
}

void wait_for_pc_port(Runtime& basic, Word port, Byte mask, Byte inverted) {
  // Only the keyboard can take more than a second to change. The step is prime, so as to fall out of step.
  constexpr TStates step = 397;
  for (TStates waited = 0;; waited += step) {
    const int value = read_pc_port(basic, port).value;
    if (((value ^ inverted.value) & mask.value) != 0) return;
    if (port.value != keyboard_port && waited > MachineClock::t_states_per_second)
      throw Halt{Halt::Cause::Unsupported,
                 fmt::format("WAIT would never end: port {} stays at {}", port.value, value)};
    basic.wait(step);
  }
}

/// Null if none is attached.
pc::Joystick* sampled_joystick(Runtime& basic) {
  pc::Joystick& joystick = pc_of(basic).joystick;
  if (!joystick.is_attached()) return nullptr;
  basic.settle_time();
  joystick.sample();
  return &joystick;
}

/// The second joystick, at 2 and 3, is at rest.
Integer stick_position(Runtime& basic, Byte axis) {
  if (axis.value > 3) throw BasicError{Fault::InvalidArgument};
  const pc::Joystick* joystick = sampled_joystick(basic);
  if (joystick == nullptr) return {0};
  return {axis.value > 1 ? pc::Joystick::centre
                         : joystick->position(static_cast<pc::Joystick::Axis>(axis.value))};
}

/// Each button has two numbers: whether it has been pressed since the last time, and whether it is down.
Integer stick_button(Runtime& basic, Byte number) {
  if (number.value > 7) throw BasicError{Fault::InvalidArgument};
  pc::Joystick* joystick = sampled_joystick(basic);
  if (joystick == nullptr || number.value > 1) return {0};
  return truth(number.value == 0 ? joystick->take_press() : joystick->is_button_down());
}

}  // namespace

void add_pc_ports(Vocabulary& words) {
  words.add_function({"INP", "INP(port)", "Reads a port.", "PRINT INP(&H60)"},
                     rule(argument >> does<read_pc_port>()));
  words.add_function(
      {"STICK", "STICK(0 to 3)", "Where a joystick points, across or down. The cursor keys work the first.",
       "PRINT STICK(0)"},
      rule(argument >> does<stick_position>()));
  words.add_function({"STRIG", "STRIG(0 to 7)  or  STRIG[(button)] ON or OFF",
                      "Whether a joystick's button has been pressed, or is down. The space bar is the first.",
                      "PRINT STRIG(0)"},
                     rule(argument >> does<stick_button>()));
  words.add_statement({"OUT", "OUT port,byte", "Writes to a port.", "OUT &H61,INP(&H61) AND 252"},
                      rule(number >> ',' >> number >> does<write_pc_port>()));
  words.add_statement(
      {"WAIT", "WAIT port,mask[,inverted]", "Waits until a port has one of those bits set.", "WAIT &H3DA,8"},
      rule(number >> ',' >> number >> (',' >> number | implied_number<0>()) >> does<wait_for_pc_port>()));
}

}  // namespace typein::microsoft
