// A running machine acts on the time limit and on signals by itself, and tidies up. While a file is being
// read or assembled nothing looks at them, so the watchdog ends a process that overlooks one for seconds.
#pragma once

#include <termios.h>

#include <chrono>
#include <functional>

namespace typein::watchdog {

/// From now on the signal leaves its mark, and must be acted on.
void watch(int signal);
/// From then on any blocked call is cut short each second.
void limit_time(std::chrono::nanoseconds limit);
/// Says that the signals and the time limit are being looked at.
void feed();
/// What to do last if it does end the process, or null for nothing. It must be safe in a signal handler.
void on_giving_up(const std::function<void()>* salvage);
/// The modes to put the terminal back in, or null for none.
void restore_terminal_to(const termios* modes);
/// What to send to the terminal before that, or null for nothing.
void restore_terminal_with(const char* bytes);

}  // namespace typein::watchdog
