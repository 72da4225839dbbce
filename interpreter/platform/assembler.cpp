// Runs pasmo.
#include "host/assembler.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <sstream>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "host/files.hpp"
#include "platform/child_process.hpp"

namespace typein {
namespace {

/// A file that is in no folder, so that nothing is left behind however typein ends. A child inherits it.
class NamelessFile {
 public:
  NamelessFile() {
    if (!file_) throw FileError(fmt::format("cannot make a temporary file: {}", std::strerror(errno)));
  }

  int descriptor() const { return fileno(file_.get()); }
  std::string path() const { return fmt::format("/dev/fd/{}", descriptor()); }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

/// A macro may repeat itself for ever.
void restrain(pid_t assembler) {
  constexpr rlim_t mebibyte = 1 << 20;
  for (const auto& [resource, most] : {std::pair{RLIMIT_CPU, rlim_t{5}},
                                       {RLIMIT_AS, 256 * mebibyte},
                                       {RLIMIT_FSIZE, mebibyte},
                                       {RLIMIT_CORE, 0}}) {
    const rlimit limit{most, most};
    prlimit(assembler, resource, &limit, nullptr);
  }
}

/// Gives whether it succeeded. All that it prints goes to `log`.
bool run_pasmo(std::vector<std::string> arguments, const NamelessFile& log) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, log.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw FileError(
        fmt::format("cannot run the assembler pasmo: {}. Install it, as with `sudo apt install pasmo`",
                    std::strerror(error)));
  }
  restrain(child);
  const int status = wait_for(child);
  if (WIFSIGNALED(status))
    throw FileError(fmt::format("the assembler pasmo was stopped: {}", strsignal(WTERMSIG(status))));
  return status == 0;
}

}  // namespace

Assembly assemble(const std::string& source_file) {
  const NamelessFile hex;
  const NamelessFile symbol_table;
  const NamelessFile messages;
  const std::filesystem::path source = std::filesystem::absolute(source_file);
  const bool assembled = run_pasmo(
      {"pasmo", "--hex", "-I", source.parent_path(), source, hex.path(), symbol_table.path()}, messages);
  const std::string log(trim_back(read_file(messages.path()), "\n"));
  const std::string said = source_file + ": pasmo says: " + log;
  if (!assembled) throw FileError(said);

  Assembly assembly{read_file(hex.path()), {}, log.empty() ? "" : said};
  std::istringstream symbols(read_file(symbol_table.path()));
  std::string label;
  std::string equ;
  std::string suffix;
  for (unsigned value = 0; symbols >> label >> equ >> std::hex >> value >> suffix;)
    assembly.labels.emplace(value, label);
  return assembly;
}

}  // namespace typein
