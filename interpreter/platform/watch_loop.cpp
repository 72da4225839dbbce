#include "platform/watch_loop.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <termios.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>

#include "base/error.hpp"
#include "base/visible.hpp"
#include "import/loader.hpp"
#include "platform/repeated_input.hpp"
#include "platform/save_watcher.hpp"
#include "platform/signals.hpp"

namespace typein {
namespace {

/// While this lasts, the signals that concern the watch wait in a queue.
class SignalQueue {
 public:
  SignalQueue() {
    // Where it is ignored, a child leaves no status to wait for.
    std::signal(SIGCHLD, SIG_DFL);
    sigset_t queued{};
    sigemptyset(&queued);
    for (const int signal : {SIGINT, SIGTSTP, SIGCHLD}) sigaddset(&queued, signal);
    for (const int signal : signals::fatal) {
      // What nohup has ignored stays ignored.
      struct sigaction action {};
      sigaction(signal, nullptr, &action);
      if (action.sa_handler != SIG_IGN) sigaddset(&queued, signal);
    }
    queue_ = {signalfd(-1, &queued, SFD_NONBLOCK | SFD_CLOEXEC), "cannot wait for signals"};
    sigprocmask(SIG_BLOCK, &queued, &usual_);
  }
  SignalQueue(const SignalQueue&) = delete;
  SignalQueue& operator=(const SignalQueue&) = delete;
  ~SignalQueue() { release(); }

  void release() const { sigprocmask(SIG_SETMASK, &usual_, nullptr); }
  int descriptor() const { return queue_.get(); }

  std::optional<signalfd_siginfo> take() const {
    signalfd_siginfo signal{};
    return read(queue_.get(), &signal, sizeof signal) > 0 ? std::optional(signal) : std::nullopt;
  }

  /// Lets the signal end or suspend the process.
  static void obey(int signal) {
    sigset_t one{};
    sigemptyset(&one);
    sigaddset(&one, signal);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    sigprocmask(SIG_UNBLOCK, &one, nullptr);
    sigprocmask(SIG_BLOCK, &one, nullptr);
  }

 private:
  sigset_t usual_{};
  OwnedDescriptor queue_;
};

class WatchLoop {
 public:
  explicit WatchLoop(const WatchedCommand& command) : command_(command) {}

  int run() {
    start_run();
    while (child_ != 0 || !status_) {
      await_event();
      take_signals();
      if (child_ != 0) follow_child();
      take_reports();
      look_for_save();
      if (child_ == 0 && saved_ && !status_) start_again();
    }
    if (last_signal_ != 0) SignalQueue::obey(last_signal_);
    return *status_;
  }

 private:
  static void say(const std::string& message) {
    std::fprintf(stderr, "typein: %s\n", visible(message).c_str());
  }

  void start_run() {
    watcher_.emplace();
    for (const std::string& file : command_.files) watcher_->add(file);
    input_.rewind();
    // The child stays in this process group, which is the one that the terminal serves.
    child_ = fork();
    if (child_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
    if (child_ != 0) return;
    std::signal(SIGTERM, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    signals_.release();
    input_.attach();
    reports_.start_reporting();
    std::exit(command_.run());
  }

  void start_again() {
    say(std::exchange(saved_, std::nullopt)->lexically_normal().string() + " has changed; running again");
    // Keys that were meant for the last run are no answers to this one.
    if (tcgetpgrp(STDIN_FILENO) == getpgrp()) tcflush(STDIN_FILENO, TCIFLUSH);
    start_run();
  }

  void await_event() {
    std::array awaited{input_.awaited(), pollfd{status_ ? -1 : STDOUT_FILENO, 0, 0},
                       pollfd{watcher_->descriptor(), POLLIN, 0}, pollfd{reports_.descriptor(), POLLIN, 0},
                       pollfd{signals_.descriptor(), POLLIN, 0}};
    poll(awaited.data(), awaited.size(), static_cast<int>(watcher_->patience().count()));
    if (awaited[0].revents != 0) input_.pump();
    // Nobody is reading the output any more.
    if (awaited[1].revents != 0) leave(EXIT_SUCCESS);
  }

  void take_signals() {
    while (const std::optional<signalfd_siginfo> info = signals_.take()) {
      const int signal = static_cast<int>(info->ssi_signo);
      if (signal == SIGCHLD) continue;
      const bool is_for_child =
          child_ != 0 && (signal == SIGTSTP || (signal == SIGINT && command_.has_prompt));
      if (is_for_child) {
        // The terminal's own signals have reached it already.
        if (info->ssi_code != SI_KERNEL) kill(child_, signal);
      } else if (signal == SIGTSTP) {
        SignalQueue::obey(signal);
      } else {
        last_signal_ = signal;
        leave(EXIT_FAILURE);
      }
    }
  }

  void follow_child() {
    int status = 0;
    if (waitpid(child_, &status, WNOHANG | WUNTRACED) <= 0) return;
    if (WIFSTOPPED(status)) {
      // Only now has it restored the terminal, so that the shell may have it.
      if (WSTOPSIG(status) != SIGTSTP) return;
      SignalQueue::obey(SIGTSTP);
      kill(child_, SIGCONT);
      return;
    }
    child_ = 0;
    take_reports();
    watcher_->end_changes();
    if (saved_ || status_) return;
    const int interrupted = exit_status({Outcome::Kind::Interrupted});
    if (WIFEXITED(status) ? WEXITSTATUS(status) == interrupted : WTERMSIG(status) == SIGINT) {
      last_signal_ = SIGINT;
      leave(interrupted);
    } else if (command_.has_prompt && status == 0) {
      leave(EXIT_SUCCESS);
    } else {
      if (WIFSIGNALED(status)) say(std::string("the run was stopped: ") + strsignal(WTERMSIG(status)));
      say("waiting for a save; Ctrl-C leaves");
    }
  }

  void take_reports() {
    while (const std::optional<FileUse> use = reports_.receive()) watcher_->note(*use);
  }

  void look_for_save() {
    if (!watcher_->saved_file() || saved_) return;
    // The run reports a change before it makes it, so this settles whose it was.
    take_reports();
    saved_ = watcher_->saved_file();
    if (saved_) stop_child();
  }

  void leave(int status) {
    status_ = status;
    stop_child();
  }

  void stop_child() const {
    if (child_ == 0) return;
    kill(child_, SIGTERM);
    kill(child_, SIGCONT);
  }

  const WatchedCommand& command_;
  SignalQueue signals_;
  RepeatedInput input_;
  FileUseChannel reports_;
  std::optional<SaveWatcher> watcher_;
  pid_t child_ = 0;
  std::optional<std::filesystem::path> saved_;  ///< The next run is due once the child has ended.
  std::optional<int> status_;                   ///< The same for the end of the watch.
  int last_signal_ = 0;
};

}  // namespace

int watch_and_run(const WatchedCommand& command) {
  for (const std::string& file : command.files) {
    std::error_code error;
    if (std::filesystem::is_other(file, error) || file == "/dev/stdin")
      throw FileError("--watch cannot read " + file + " again, since it is a pipe or a device");
  }
  return WatchLoop(command).run();
}

}  // namespace typein
