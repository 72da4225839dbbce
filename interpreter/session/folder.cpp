#include "session/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "host/files.hpp"

namespace typein {
namespace {

namespace fs = std::filesystem;

/// A name that starts with a dot leads to another folder, or to a file of settings such as .profile.
bool is_plain(std::string_view name) {
  return !name.empty() && !name.starts_with('.') &&
         name.find_first_of(std::string_view("/\0", 2)) == std::string_view::npos;
}

/// Whether it is a file that really lies inside the folder, which a symbolic link's target may not.
bool is_file_inside(const fs::path& folder, const fs::path& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return false;
  if (!fs::is_symlink(path, error)) return true;
  const fs::path way = fs::relative(path, folder, error);
  return !way.empty() &&
         std::ranges::all_of(way, [](const fs::path& part) { return is_plain(part.native()); });
}

/// All of them, or those that are `wanted` but for their case.
std::vector<std::string> names_in(const fs::path& folder, std::string_view wanted = {}) {
  std::vector<std::string> names;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename();
    if (!wanted.empty() && upper_case(name) != upper_case(wanted)) continue;
    if (is_plain(name) && is_file_inside(folder, entry.path())) names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

std::optional<fs::path> find_in(const fs::path& folder, std::string_view name) {
  if (!is_plain(name)) return std::nullopt;
  if (is_file_inside(folder, folder / name)) return folder / name;
  const std::vector<std::string> others = names_in(folder, name);
  return others.empty() ? std::nullopt : std::optional(folder / others.front());
}

}  // namespace

Folder::Folder(Path folder, const Path& program) : folder_(std::move(folder)) {
  if (!program.empty()) program_folder_ = fs::absolute(program).parent_path();
}

std::optional<fs::path> Folder::find(std::string_view name, Actor actor) const {
  if (actor == Actor::Person && !is_plain(name)) {
    const fs::path path = folder_ / name;
    std::error_code error;
    if (fs::is_regular_file(path, error)) return path;
    return find_in(path.parent_path(), path.filename().string());
  }
  std::optional<fs::path> found = find_writable(name);
  return found || !program_folder_ ? found : find_in(*program_folder_, name);
}

std::optional<fs::path> Folder::find_writable(std::string_view name) const { return find_in(folder_, name); }

std::vector<fs::path> Folder::readable() const {
  std::vector<Path> paths;
  for (const std::string& name : names_in(folder_)) paths.push_back(folder_ / name);
  if (!program_folder_) return paths;
  for (const std::string& name : names_in(*program_folder_)) paths.push_back(*program_folder_ / name);
  return paths;
}

bool Folder::refuses(std::string_view name) const {
  std::error_code error;
  return !is_plain(name) ||
         (fs::exists(fs::symlink_status(folder_ / name, error)) && !is_file_inside(folder_, folder_ / name));
}

fs::path Folder::place(std::string_view name, Actor actor) const {
  if (const auto existing = find_writable(name)) return *existing;
  if (actor == Actor::Program && refuses(name)) throw BasicError{Fault::BadFileName};
  return folder_ / name;
}

std::vector<std::string> Folder::list() const { return names_in(folder_); }

std::string Folder::read(const Path& path) const {
  try {
    return read_file(path);
  } catch (const FileError&) {
    throw BasicError{Fault::DiskError};
  }
}

std::string Folder::read(const Path& path, std::size_t offset, std::size_t length) const {
  std::ifstream file(path, std::ios::binary);
  std::string bytes(length, '\0');
  file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(length));
  bytes.resize(file.gcount());
  return bytes;
}

std::optional<std::size_t> Folder::size(const Path& path) const {
  std::error_code error;
  const std::size_t size = fs::file_size(path, error);
  return error ? std::nullopt : std::optional(size);
}

bool Folder::is_older(const Path& first, const Path& second) const {
  std::error_code first_error;
  std::error_code second_error;
  return fs::last_write_time(first, first_error) < fs::last_write_time(second, second_error) &&
         !first_error && !second_error;
}

void Quota::allow(int files, std::ptrdiff_t bytes, Actor actor) {
  if (actor == Actor::Person) return;
  if (files_added_ + files > most_files) refuse(fmt::format("{} files", most_files));
  if (bytes_added_ + bytes > most_bytes) refuse(fmt::format("{} MiB", most_bytes >> 20));
}

void Quota::refuse(std::string_view limit) {
  if (!std::exchange(has_told_of_limit_, true))
    console_.note(fmt::format("typein: one run may add no more than {} to its folder", limit));
  throw BasicError{Fault::DiskFull};
}

void Quota::count(int files, std::ptrdiff_t bytes, Actor actor) {
  if (actor == Actor::Person) return;
  files_added_ += files;
  bytes_added_ += bytes;
}

}  // namespace typein
