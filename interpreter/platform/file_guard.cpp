#include "platform/file_guard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.hpp"
#include "platform/file_use.hpp"
#include "platform/host_file.hpp"

namespace typein {
namespace {

namespace fs = std::filesystem;

/// Lines that are piped to the prompt count as one program, so that a script can replace what it saved
/// before.
constexpr std::string_view piped_lines = "(standard input)";

constexpr std::array<std::string_view, 3> verbs{"change", "delete", "rename"};

/// A program that comes through a pipe is another each time.
std::string maker_at(const fs::path& program) {
  std::error_code error;
  return fs::is_regular_file(program, error) ? resolved(program).string() : "";
}

}  // namespace

FileGuard::FileGuard(StorageRules rules, const Path& program, Console& console)
    : rules_(std::move(rules)),
      console_(console),
      ledger_(rules_.state_folder),
      program_(program.empty() && !console.keyboard().live() ? std::string(piped_lines) : maker_at(program)) {
}

bool FileGuard::is_own(const Path& path) const {
  const auto has_made = [&](const std::string& maker) { return ledger_.has(maker, resolved(path)); };
  return std::ranges::any_of(makers(), has_made);
}

void FileGuard::allow_use(const Path& path) const {
  for (const OutputName& output : rules_.outputs) {
    if (is_same_file(path, output.path)) throw OutputClash(output);
  }
}

void FileGuard::allow_change(const Path& path, Change change, Actor actor) {
  allow_use(path);
  const Path file = resolved(path);
  if (actor == Actor::Person) report_use(FileUse::Kind::Changing, path);
  if (actor == Actor::Person || in_use_.contains(file)) return;
  std::vector<std::string> owners = makers();
  if (std::error_code error; fs::exists(file, error))
    std::erase_if(owners, [&](const std::string& maker) { return !ledger_.has(maker, file); });
  if (owners.empty() && !rules_.has_consent) {
    if (!asks_consent(path, change)) throw BasicError{Fault::DiskError};
    owners = makers();
  }
  for (const std::string& owner : owners) ledger_.open(owner, file);
  in_use_.emplace(file, std::move(owners));
  made_.insert(file);
  report_use(FileUse::Kind::Changing, path);
}

bool FileGuard::asks_consent(const Path& path, Change change) {
  if (refused_.contains(path)) return false;
  const std::string_view verb = verbs.at(static_cast<std::size_t>(change));
  const std::string name = path.filename();
  const std::optional<bool> answer = console_.confirm(fmt::format(
      "typein: the program wants to {} {}, which is not a file of its own. Allow it?", verb, name));
  if (answer.value_or(false)) return true;
  refused_.insert(path);
  if (!answer) {
    console_.note(fmt::format(
        "typein: the program may not {} {}, which is not a file of its own; `--dir .` allows it to change "
        "any file in this folder",
        verb, name));
  }
  return false;
}

void FileGuard::release(const Path& path) {
  report_use(FileUse::Kind::Changed, path);
  const auto entry = in_use_.extract(resolved(path));
  if (entry.empty()) return;
  for (const std::string& maker : entry.mapped()) ledger_.seal(maker, entry.key());
  if (std::error_code error; !fs::exists(entry.key(), error)) made_.erase(entry.key());
}

std::vector<std::string> FileGuard::makers() const {
  return chained_.empty() ? std::vector{program_} : std::vector{program_, chained_};
}

void FileGuard::program_loaded(const Path& path, Actor actor) {
  seal_files();
  chained_.clear();
  (actor == Actor::Person ? program_ : chained_) = maker_at(path);
  if (actor == Actor::Person) made_.clear();
}

void FileGuard::program_saved(const Path& path, Actor actor) {
  if (actor != Actor::Person) return;
  seal_files();
  const std::string before = std::exchange(program_, maker_at(path));
  for (const Path& file : made_) {
    if (ledger_.has(before, file)) ledger_.seal(program_, file);
  }
}

std::string FileGuard::program_name() const {
  return program_ == piped_lines ? "" : Path(program_).stem().string();
}

void FileGuard::seal_files() {
  for (const auto& [file, owners] : std::exchange(in_use_, {})) {
    for (const std::string& owner : owners) ledger_.seal(owner, file);
  }
}

void FileGuard::end_command() {
  seal_files();
  chained_.clear();
  refused_.clear();
}

}  // namespace typein
