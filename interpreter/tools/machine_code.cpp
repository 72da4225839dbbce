#include "tools/machine_code.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/assembler_article.hpp"
#include "formats/assembler_listing.hpp"
#include "formats/tape_file.hpp"
#include "formats/text.hpp"
#include "machine/storage.hpp"

namespace typein {
namespace {

namespace fs = std::filesystem;
using spectrum::TapeHeader;

Address parse_address(const std::string& argument, std::string_view text) {
  const bool hexadecimal = upper_case(text).starts_with("0X");
  text.remove_prefix(hexadecimal ? 2 : 0);
  Address address = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), address, hexadecimal ? 16 : 10);
  if (error != std::errc{} || end != text.end()) {
    throw FileError(argument + ": the address must be from 0 to 65535, or from 0x0 to 0xFFFF");
  }
  return address;
}

Code read_tape_code(const std::string& name, std::string_view bytes, Console& console) {
  const std::vector<spectrum::TapeBlock> blocks = read_tape_file(name, bytes).blocks;
  Code code;
  Changes changes;
  for (std::size_t at = 0; at < blocks.size(); ++at) {
    const std::optional<TapeHeader> header = TapeHeader::from_block(blocks[at]);
    if (!header || header->type != TapeHeader::Type::Code) {
      changes.add("took only the CODE files");
      continue;
    }
    if (++at == blocks.size()) throw FileError(name + ": the tape ends after a header");
    const auto reading = blocks[at].read(spectrum::TapeBlock::data_flag, header->length);
    if (!reading.succeeded)
      throw FileError(fmt::format("{}: block {}: the code does not load", name, at + 1));
    if (!reading.data.empty())
      code.segments.push_back(read_binary_code(name, reading.data, header->start).segments.at(0));
  }
  if (code.segments.empty()) throw FileError(name + ": the tape holds no CODE file");
  if (const std::string note = changes.note(name); !note.empty()) console.note(note);
  return code;
}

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
  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (WIFSIGNALED(status))
    throw FileError(fmt::format("the assembler pasmo was stopped: {}", strsignal(WTERMSIG(status))));
  return status == 0;
}

Code assemble(const std::string& name, Console& console) {
  const NamelessFile hex;
  const NamelessFile symbol_table;
  const NamelessFile messages;
  const fs::path source = fs::absolute(name);
  const bool assembled = run_pasmo(
      {"pasmo", "--hex", "-I", source.parent_path(), source, hex.path(), symbol_table.path()}, messages);
  const std::string log(trim_back(read_file(messages.path()), "\n"));
  if (!assembled) throw FileError(name + ": pasmo says: " + log);
  if (!log.empty()) console.note(to_text({name + ": pasmo says: " + log}));

  Code code = read_intel_hex(name, read_file(hex.path()));
  std::istringstream symbols(read_file(symbol_table.path()));
  std::string label;
  std::string equ;
  std::string suffix;
  for (unsigned value = 0; symbols >> label >> equ >> std::hex >> value >> suffix;)
    code.labels.emplace(value, label);
  return code;
}

void note_lost_rows(std::span<const Code::Row> rows, Changes& changes) {
  for (std::size_t at = 1; at < rows.size(); ++at) {
    const Code::Row& above = rows[at - 1];
    const std::size_t due = above.address + above.bytes.size();
    const Code::Row& row = rows[at];
    if (!above.bytes.empty() && !row.bytes.empty() && row.address > due &&
        row.address <= due + longest_lost_row)
      changes.add(fmt::format("found no row for address {}", due), static_cast<int>(above.line));
  }
}

}  // namespace

Code read_article_code(const std::string& name, std::string_view text, Console& console) {
  const std::vector<SourceLine> rows = find_assembler_rows(name, text);
  if (rows.empty()) {
    throw FileError(name +
                    ": found no assembler listing in it; code comes from an article, or a .lst, .hex, .bin, "
                    ".tap or .asm file");
  }
  Code code = read_assembler_listing(name, rows);
  Changes changes;
  changes.add(fmt::format("took {} lines of assembler listing, and left out the rest", rows.size()));
  note_lost_rows(code.rows, changes);
  console.note(changes.note(name));
  return code;
}

std::string extension_of(const std::string& name) { return upper_case(fs::path(name).extension().string()); }

Code read_code(const std::string& argument, const std::string& encoding, Console& console) {
  const std::size_t at = fs::exists(argument) ? std::string::npos : argument.rfind('@');
  const std::string name = argument.substr(0, at);
  const std::string extension = extension_of(name);
  const std::string bytes = read_file(name);
  if (extension == ".BIN") {
    if (at == std::string::npos)
      throw FileError(name + " does not say where it goes: use " + name + "@ADDRESS");
    return read_binary_code(name, bytes, parse_address(argument, std::string_view(argument).substr(at + 1)));
  }
  if (at != std::string::npos)
    throw FileError(name + " has its own addresses: leave out " + argument.substr(at));
  if (extension == ".TAP" || extension == ".TZX") return read_tape_code(name, bytes, console);
  if (extension == ".ASM") return assemble(name, console);
  const std::string text = decode_text(name, bytes, encoding);
  if (extension == ".HEX") return read_intel_hex(name, text);
  return extension == ".LST" ? read_assembler_listing(name, text) : read_article_code(name, text, console);
}

}  // namespace typein
