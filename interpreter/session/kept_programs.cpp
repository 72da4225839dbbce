#include "session/kept_programs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
#include <functional>
#include <optional>
#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "host/files.hpp"

namespace typein {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::system_clock;

/// A file has this line, the dialect, the summary, and then the bytes. Its name is the time in nanoseconds.
constexpr std::string_view signature = "typein unsaved program 1";
constexpr std::size_t name_length = 19;
constexpr std::size_t most_kept = 100;

std::string time_of(const fs::path& file) {
  const std::time_t seconds = std::stoll(file.filename().string().substr(0, name_length - 9));
  std::tm local{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%F %R", localtime_r(&seconds, &local))};
}

std::optional<KeptProgram> program_in(const fs::path& file) {
  try {
    std::istringstream lines(read_file(file));
    std::string first;
    KeptProgram program;
    std::getline(std::getline(std::getline(lines, first), program.dialect), program.summary);
    if (!lines.good() || first != signature) return std::nullopt;
    program.bytes = lines.str().substr(lines.tellg());
    return program;
  } catch (const FileError&) {
    return std::nullopt;
  }
}

}  // namespace

fs::path KeptPrograms::add(const KeptProgram& program) const {
  make_private_folder(folder_);
  const std::chrono::nanoseconds now = Clock::now().time_since_epoch();
  fs::path file = folder_ / fmt::format("{:0{}}", now.count(), name_length);
  replace_file(file,
               fmt::format("{}\n{}\n{}\n{}", signature, program.dialect, program.summary, program.bytes));
  const std::vector<fs::path> all = files();
  for (std::size_t old = most_kept; old < all.size(); ++old) {
    if (all[old] != file) remove(all[old]);
  }
  return file;
}

void KeptPrograms::remove(const fs::path& file) {
  std::error_code ignored;
  fs::remove(file, ignored);
}

std::vector<KeptPrograms::Entry> KeptPrograms::entries() const {
  std::vector<Entry> entries;
  for (const fs::path& file : files()) {
    if (std::optional<KeptProgram> program = program_in(file))
      entries.push_back({file, time_of(file), std::move(*program)});
  }
  return entries;
}

std::vector<fs::path> KeptPrograms::files() const {
  std::vector<fs::path> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
    const std::string name = entry.path().filename();
    if (name.size() == name_length && std::ranges::all_of(name, is_digit)) files.push_back(entry);
  }
  std::ranges::sort(files, std::greater{});
  return files;
}

}  // namespace typein
