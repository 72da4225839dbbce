#include "dialect/microsoft/gwbasic/pc.hpp"

namespace typein::microsoft {

Pc::Pc(Runtime& runtime)
    : Computer(runtime),
      time_of_day(basic.clock,
                  std::chrono::seconds(basic.environment.seed.value_or(basic.environment.uptime))) {
  basic.own_editor = &keys;
  basic.on_break = [this] { speaker.silence(); };
  keyboard.intercept = [this](const pc::Keystroke& key) {
    return events.trap_key(key) || joystick.takes(key);
  };
}

}  // namespace typein::microsoft
