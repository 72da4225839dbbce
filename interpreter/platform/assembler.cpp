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
#include "formats/code_builder.hpp"
#include "host/files.hpp"
#include "platform/child_process.hpp"
#include "platform/file_use.hpp"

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
                                       {RLIMIT_FSIZE, largest_file},
                                       {RLIMIT_CORE, 0}}) {
    const rlimit limit{most, most};
    prlimit(assembler, resource, &limit, nullptr);
  }
}

/// Gives whether it succeeded.
bool run_pasmo(std::vector<std::string> arguments, const std::filesystem::path& working_folder,
               const NamelessFile& output, const NamelessFile& errors) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors.descriptor(), STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, working_folder.c_str());
  pid_t child = 0;
  const int error = posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw NoAssembler(
        fmt::format("cannot run the assembler pasmo: {}. Install it, as with `sudo apt install pasmo`",
                    std::strerror(error)));
  }
  restrain(child);
  const int status = wait_for(child);
  if (WIFSIGNALED(status))
    throw FileError(fmt::format("the assembler pasmo was stopped: {}", strsignal(WTERMSIG(status))));
  return status == 0;
}

/// Every kind of file that pasmo writes has zeros between two ORGs, so only its trace tells what the source
/// made. That has rows such as `8000:012A00<tab>LD BC, 002A`, but only the name of a file for INCBIN.
std::vector<std::pair<Address, std::string>> runs_in(const std::string& trace, const std::string& name,
                                                     const std::filesystem::path& working_folder,
                                                     const std::filesystem::path& folder) {
  constexpr std::string_view origin = "\t\tORG ";
  constexpr std::string_view inclusion = "\t\tINCBIN ";
  SparseMemory memory;
  std::size_t next = 0;
  std::istringstream rows(trace);
  for (std::string row; std::getline(rows, row);) {
    std::string bytes;
    if (row.starts_with(origin)) {
      next = number_in<Address>(row.substr(origin.size()), 16).value_or(0);
    } else if (row.starts_with(inclusion)) {
      const std::string file = row.substr(inclusion.size());
      bytes = read_file((std::filesystem::exists(working_folder / file) ? working_folder : folder) / file);
    } else if (row.find(':') == 4 && number_in<Address>(row.substr(0, 4), 16)) {
      bytes = from_hex(row.substr(5, row.find('\t') - 5)).value_or("");
    }
    if (bytes.empty()) continue;
    if (next + bytes.size() > Memory::size) throw FileError(name + ": the code runs past address 65535");
    memory.store(next, bytes);
    next += bytes.size();
  }
  std::vector<std::pair<Address, std::string>> runs;
  for (auto& [address, bytes] : memory.runs()) runs.emplace_back(address, std::move(bytes));
  return runs;
}

}  // namespace

Assembly assemble(const std::string& source_file, Includes includes) {
  report_use(FileUse::Kind::Read, source_file);
  const NamelessFile binary;
  const NamelessFile trace;
  const NamelessFile symbol_table;
  const NamelessFile messages;
  const std::filesystem::path source = std::filesystem::absolute(source_file);
  const std::filesystem::path working_folder =
      includes == Includes::BesideSource ? source.parent_path() : ".";
  const bool assembled =
      run_pasmo({"pasmo", "-d", "-I", source.parent_path(), source, binary.path(), symbol_table.path()},
                working_folder, trace, messages);
  const std::string log(trim_back(read_file(messages.path()), "\n"));
  const std::string said = source_file + ": pasmo says: " + log;
  if (!assembled) throw FileError(said);

  Assembly assembly{runs_in(read_file(trace.path()), source_file, working_folder, source.parent_path()),
                    {},
                    log.empty() ? "" : said};
  std::istringstream symbols(read_file(symbol_table.path()));
  std::string label;
  std::string equ;
  std::string suffix;
  for (unsigned value = 0; symbols >> label >> equ >> std::hex >> value >> suffix;)
    assembly.labels.emplace(value, label);
  return assembly;
}

}  // namespace typein
