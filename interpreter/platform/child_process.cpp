#include "platform/child_process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "base/error.hpp"
#include "platform/host_file.hpp"

namespace typein {
namespace {

/// Never unwinds into its caller, whose objects belong to the parent.
[[noreturn]] void serve(const std::function<std::string()>& work, int pipe) noexcept {
  // A parent that is killed has no chance to end it.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  _exit(write_all(pipe, work()) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

[[noreturn]] void fail_to_start(int cause) {
  throw FileError(std::string("cannot start a process: ") + std::strerror(cause));
}

}  // namespace

int wait_for(pid_t child) {
  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

ChildProcess::ChildProcess(const std::function<std::string()>& work) {
  // Where it is ignored, a child leaves no status to wait for.
  std::signal(SIGCHLD, SIG_DFL);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_start(errno);
  const auto [reader, writer] = ends;
  id_ = fork();
  const int cause = errno;
  // Both processes make it a group of its own, since either may run first.
  if (id_ >= 0) setpgid(id_, id_);
  if (id_ <= 0) close(reader);
  if (id_ == 0) serve(work, writer);
  close(writer);
  if (id_ < 0) fail_to_start(cause);
  pipe_ = reader;
}

ChildProcess::~ChildProcess() {
  if (id_ != 0) {
    kill(-id_, SIGKILL);
    wait_for(id_);
  }
  close(pipe_);
}

std::string ChildProcess::answer() {
  std::string bytes;
  std::array<char, 0x4000> block{};
  for (ssize_t count = 0; (count = read(pipe_, block.data(), block.size())) != 0;) {
    if (count > 0) {
      bytes.append(block.data(), count);
    } else if (errno != EINTR) {
      throw FileError(std::string("cannot hear from its process: ") + std::strerror(errno));
    }
  }
  const int status = wait_for(std::exchange(id_, 0));
  if (WIFSIGNALED(status))
    throw FileError(std::string("its process was stopped: ") + strsignal(WTERMSIG(status)));
  if (status != 0) throw FileError("its process failed");
  return bytes;
}

}  // namespace typein
