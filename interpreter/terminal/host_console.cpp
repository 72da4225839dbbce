#include "terminal/host_console.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <thread>
#include <utility>

#include "base/error.hpp"
#include "base/visible.hpp"
#include "platform/signals.hpp"
#include "platform/watchdog.hpp"

namespace typein {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t buffer_size = 0x4000;
/// No wait is longer, so a signal that comes just before one begins is not overlooked.
constexpr auto longest_wait = 50ms;
/// While a chip plays on by itself, the device is fed this often.
constexpr auto sound_interval = 10ms;
/// For how long the last note may delay the exit.
constexpr auto longest_ring_out = 2s;

bool is_flat_out(std::optional<double> speed) { return speed && !std::isfinite(*speed); }

}  // namespace

HostConsole::HostConsole(const ConsoleSettings& settings, bool audible)
    : to_terminal_(isatty(STDOUT_FILENO) != 0),
      speed_(settings.speed),
      sound_(audible && !is_flat_out(speed_), [this] { keep_pace(); }) {
  if (settings.timeout) {
    const auto limit = std::chrono::round<Clock::duration>(std::chrono::duration<double>(*settings.timeout));
    deadline_ = Clock::now() + limit;
    watchdog::limit_time(limit);
  }
  watchdog::watch(SIGINT);
  for (const int signal : signals::fatal) {
    // What nohup has ignored stays ignored.
    if (std::signal(signal, SIG_IGN) != SIG_IGN) watchdog::watch(signal);
  }
  std::signal(SIGPIPE, SIG_IGN);
}

HostConsole::~HostConsole() { flush(); }

void HostConsole::open_files(const ConsoleSettings& settings) {
  if (!settings.printer.empty()) printer_.emplace(settings.printer).check();
  if (!settings.wav.empty()) sound_.record_in(settings.wav);
}

void HostConsole::salvage_files() noexcept {
  if (printer_) printer_->salvage();
  sound_.salvage();
}

void HostConsole::finish() {
  if (!sound_.finish()) note("typein: --wav has recorded only the first hour");
  if (printer_) printer_->commit();
  if (printer_) printer_->check();
  sound_.check();
  const bool reader_left = !flush() && (output_error_ == EPIPE || to_terminal_);
  if (output_error_ != 0 && !reader_left)
    throw FileError(std::string("cannot write to standard output: ") + std::strerror(output_error_));
  ring_out();
}

void HostConsole::ring_out() {
  const Clock::time_point end = Clock::now() + longest_ring_out;
  for (Clock::time_point since = Clock::now(); sound_.is_ringing() && since < end; linger(since)) {
    if (is_overdue() || signals::ending() != 0 || signals::pending(SIGINT)) return;
    watchdog::feed();
    std::this_thread::sleep_for(sound_interval);
  }
}

void HostConsole::linger(Clock::time_point& since) {
  const Clock::time_point now = Clock::now();
  // A longer gap means that the process was suspended.
  sound_.linger(std::min<Time>(now - std::exchange(since, now), 2 * longest_wait));
}

// Output

void HostConsole::write(std::string_view text) {
  to_terminal_ ? send(filter_.pass(text)) : send(text);
  if (unsent_.size() >= buffer_size) attend();
}

bool HostConsole::flush() {
  for (std::string_view rest = unsent_; !rest.empty() && output_error_ == 0;) {
    const ssize_t count = ::write(STDOUT_FILENO, rest.data(), rest.size());
    rest.remove_prefix(std::max<ssize_t>(count, 0));
    if (count < 0 && errno != EINTR && errno != EAGAIN) {
      output_error_ = errno;
    } else if (!rest.empty() && !await_reader()) {
      output_error_ = EPIPE;
    }
  }
  unsent_.clear();
  return output_error_ == 0;
}

bool HostConsole::await_reader() {
  pollfd output{STDOUT_FILENO, POLLOUT, 0};
  for (auto patience = 1000ms; patience > 0ms;) {
    watchdog::feed();
    if (poll(&output, 1, longest_wait.count()) > 0) return true;
    if (signals::ending() != 0 || is_overdue()) patience -= longest_wait;
  }
  return false;
}

void HostConsole::note(std::string_view message) {
  flush();
  std::fprintf(stderr, "%s\n", visible(message, "\n").c_str());
}

void HostConsole::print(std::string_view text) {
  if (printer_) {
    printer_->write(text);
  } else if (!std::exchange(dropped_printing_, true)) {
    note("typein: what the program sends to the printer is dropped; --printer FILE keeps it");
  }
}

// Time

void HostConsole::attend() {
  attended_at_ = Clock::now();
  watchdog::feed();
  const bool is_read = flush();
  if (is_overdue()) throw Halt{Halt::Cause::TimedOut, "the time limit has passed"};
  if (!is_read || signals::ending() != 0) throw Halt{Halt::Cause::Exit};
}

void HostConsole::advance(Time now) {
  if (sound_.chip_sounds()) keep_pace();
  const bool paced = speed_ ? !is_flat_out(speed_) : wants_pace(now);
  sound_.advance(now, paced);
  if (!paced || now < now_) stop_clock();
  if (paced) sleep_until(now);
  // At full speed a frame, or even a second, may take little longer than reading the host's clock does.
  const bool hurried = !paced && now - now_ < 2s && ++advances_ % 16 != 0;
  now_ = now;
  if (!hurried && Clock::now() >= attended_at_ + 20ms) attend();
}

void HostConsole::sleep_until(Time now) {
  const std::optional<Clock::time_point> due = metronome_.due(now_, now, speed_.value_or(1));
  if (!due) return;
  do {
    attend();
    std::this_thread::sleep_until(std::min(*due, Clock::now() + longest_wait));
  } while (Clock::now() < *due && !signals::pending(SIGINT));
}

// Input

bool HostConsole::take_break() {
  if (!signals::take(SIGINT)) return false;
  sound_.hush();
  return true;
}

bool HostConsole::input_within(std::chrono::milliseconds patience) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, static_cast<int>(patience.count())) > 0;
}

bool HostConsole::await_input() {
  Clock::time_point since = Clock::now();
  for (bool ready = false; !ready; linger(since)) {
    attend();
    ready = signals::pending(SIGINT) || input_within(sound_.is_ringing() ? sound_interval : longest_wait);
  }
  return !signals::pending(SIGINT);
}

std::optional<char> PipeConsole::wait_key() {
  if (taken_ == received_.size()) {
    if (!await_input()) return std::nullopt;
    received_.resize(buffer_size);
    received_.resize(std::max<ssize_t>(read(STDIN_FILENO, received_.data(), received_.size()), 0));
    taken_ = 0;
  }
  return taken_ < received_.size() ? std::optional(received_[taken_++]) : std::nullopt;
}

}  // namespace typein
