// Signals only leave a mark, which the console acts on where that is safe.
#pragma once

#include <array>
#include <csignal>

namespace typein::signals {

inline std::array<volatile std::sig_atomic_t, NSIG> marks{};

/// The signal will also cut short any wait.
inline void handle(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

inline void mark(int signal) { marks[signal] = 1; }
inline void watch(int signal) { handle(signal, mark); }

inline bool pending(int signal) { return marks[signal] != 0; }

inline bool take(int signal) {
  if (!pending(signal)) return false;
  marks[signal] = 0;
  return true;
}

/// Does what the signal would have done if it had not been watched.
inline void obey(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  watch(signal);
}

/// Those that end the process, once it has tidied up.
inline constexpr std::array fatal{SIGTERM, SIGHUP, SIGQUIT};

/// The fatal signal that has come, or 0.
inline int ending() {
  for (const int signal : fatal) {
    if (pending(signal)) return signal;
  }
  return 0;
}

}  // namespace typein::signals
