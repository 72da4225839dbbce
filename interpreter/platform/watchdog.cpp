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
std::atomic<const std::function<void()>*> last_action = nullptr;

/// Whether the patience has run out. If so the files have been completed and the terminal restored.
bool count_second() {
  if (++seconds_unfed <= seconds_of_patience) return false;
  if (const auto* salvage = last_action.exchange(nullptr)) (*salvage)();
  if (const termios* modes = terminal_modes) tcsetattr(STDIN_FILENO, TCSANOW, modes);
  return true;
}

void after_time_limit(int /*signal*/) {
  if (!count_second()) return;
  constexpr std::string_view message = "typein: the time limit has passed\n";
  // A reader that has stalled may be the very cause.
  pollfd errors{STDERR_FILENO, POLLOUT, 0};
  if (poll(&errors, 1, 0) > 0) std::ignore = write(STDERR_FILENO, message.data(), message.size());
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

}  // namespace typein::watchdog
