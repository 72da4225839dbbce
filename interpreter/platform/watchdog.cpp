#include "platform/watchdog.hpp"

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <ctime>
#include <string_view>
#include <tuple>

#include "import/loader.hpp"
#include "platform/signals.hpp"

namespace typein::watchdog {
namespace {

constexpr int seconds_of_patience = 2;

std::atomic<int> seconds_unfed = 0;
std::atomic<const termios*> terminal_modes = nullptr;
std::atomic<const char*> terminal_reset = nullptr;
std::atomic<const std::function<void()>*> last_action = nullptr;

/// A reader that has stalled may be the very cause.
void write_unless_stalled(int descriptor, std::string_view bytes) {
  pollfd output{descriptor, POLLOUT, 0};
  if (poll(&output, 1, 0) > 0) std::ignore = write(descriptor, bytes.data(), bytes.size());
}

/// Whether the patience has run out. If so the files have been completed and the terminal restored.
bool count_second() {
  if (++seconds_unfed <= seconds_of_patience) return false;
  if (const auto* salvage = last_action.exchange(nullptr)) (*salvage)();
  if (const char* bytes = terminal_reset.exchange(nullptr)) write_unless_stalled(STDOUT_FILENO, bytes);
  if (const termios* modes = terminal_modes) tcsetattr(STDIN_FILENO, TCSANOW, modes);
  return true;
}

void after_time_limit(int /*signal*/) {
  if (!count_second()) return;
  write_unless_stalled(STDERR_FILENO, "typein: the time limit has passed\n");
  _exit(exit_status({Outcome::Kind::TimedOut}));
}

void after_signal(int /*signal*/) {
  const int waiting = signals::pending(SIGINT) ? SIGINT : signals::ending();
  if (waiting == 0) return;
  if (count_second()) signals::obey(waiting);
  alarm(1);
}

void mark_and_wait(int signal) {
  signals::mark(signal);
  signals::handle(SIGALRM, after_signal);
  alarm(1);
}

}  // namespace

void watch(int signal) { signals::handle(signal, mark_and_wait); }

void limit_time(std::chrono::nanoseconds limit) {
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGRTMIN;
  signals::handle(event.sigev_signo, after_time_limit);
  const itimerspec times{.it_interval = {1, 0},
                         .it_value = {limit.count() / std::nano::den, limit.count() % std::nano::den}};
  timer_t timer{};
  if (timer_create(CLOCK_MONOTONIC, &event, &timer) == 0) timer_settime(timer, 0, &times, nullptr);
}

void feed() { seconds_unfed = 0; }

void on_giving_up(const std::function<void()>* salvage) { last_action = salvage; }

void restore_terminal_to(const termios* modes) { terminal_modes = modes; }

void restore_terminal_with(const char* bytes) { terminal_reset = bytes; }

}  // namespace typein::watchdog
