// A folder of the host as a machine's disk. The guard is asked before any file is touched.
#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>

#include "base/error.hpp"
#include "base/memory.hpp"
#include "base/text.hpp"
#include "host/storage.hpp"
#include "platform/file_guard.hpp"
#include "platform/file_use.hpp"
#include "platform/host_file.hpp"

namespace typein {
namespace {

namespace fs = std::filesystem;
using Change = FileGuard::Change;

[[noreturn]] void fail_as_disk(int cause = errno) {
  const bool full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
  throw BasicError{full ? Fault::DiskFull : Fault::DiskError};
}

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

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename();
    if (is_plain(name) && is_file_inside(folder, entry.path())) names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

std::optional<fs::path> find_in(const fs::path& folder, std::string_view name) {
  if (!is_plain(name)) return std::nullopt;
  if (is_file_inside(folder, folder / name)) return folder / name;
  for (const std::string& other : names_in(folder)) {
    if (upper_case(other) == upper_case(name)) return folder / other;
  }
  return std::nullopt;
}

/// By how much a file grows, or shrinks.
std::ptrdiff_t growth(std::size_t from, std::size_t to) {
  return static_cast<std::ptrdiff_t>(to) - static_cast<std::ptrdiff_t>(from);
}

class Folder final : public Storage {
 public:
  Folder(Console& console, Path folder, const Path& program, const StorageRules& rules)
      : guard_(rules, program, console), folder_(std::move(folder)) {
    if (!program.empty()) program_folder_ = fs::absolute(program).parent_path();
  }

  std::optional<fs::path> find(std::string_view name, Actor actor) const override {
    if (actor == Actor::Person && !is_plain(name)) {
      const fs::path path = folder_ / name;
      std::error_code error;
      if (fs::is_regular_file(path, error)) return path;
      return find_in(path.parent_path(), path.filename().string());
    }
    std::optional<fs::path> found = find_writable(name);
    return found || !program_folder_ ? found : find_in(*program_folder_, name);
  }

  std::optional<fs::path> find_writable(std::string_view name) const override {
    return find_in(folder_, name);
  }

  std::vector<Path> readable() const override {
    std::vector<Path> paths;
    for (const std::string& name : names_in(folder_)) paths.push_back(folder_ / name);
    if (!program_folder_) return paths;
    for (const std::string& name : names_in(*program_folder_)) paths.push_back(*program_folder_ / name);
    return paths;
  }

  bool is_own(const Path& path) const override { return guard_.is_own(path); }

  bool refuses(std::string_view name) const override {
    std::error_code error;
    return !is_plain(name) || (fs::exists(fs::symlink_status(folder_ / name, error)) &&
                               !is_file_inside(folder_, folder_ / name));
  }

  fs::path place(std::string_view name, Actor actor) const override {
    if (const auto existing = find_writable(name)) return *existing;
    if (actor == Actor::Program && refuses(name)) throw BasicError{Fault::BadFileName};
    return folder_ / name;
  }

  std::vector<std::string> list() const override { return names_in(folder_); }

  std::string read(const Path& path) const override {
    guard_.allow_use(path);
    report_use(FileUse::Kind::Read, path);
    try {
      return read_file(path);
    } catch (const FileError&) {
      throw BasicError{Fault::DiskError};
    }
  }

  std::string read(const Path& path, std::size_t offset, std::size_t length) const override {
    guard_.allow_use(path);
    // Anything less is a record of data, or a look at what kind of file it is.
    if (length >= Memory::size) report_use(FileUse::Kind::Read, path);
    std::ifstream file(path, std::ios::binary);
    std::string bytes(length, '\0');
    file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(length));
    bytes.resize(file.gcount());
    return bytes;
  }

  std::optional<std::size_t> size(const Path& path) const override {
    std::error_code error;
    const std::size_t size = fs::file_size(path, error);
    return error ? std::nullopt : std::optional(size);
  }

  bool is_older(const Path& first, const Path& second) const override {
    std::error_code first_error;
    std::error_code second_error;
    return fs::last_write_time(first, first_error) < fs::last_write_time(second, second_error) &&
           !first_error && !second_error;
  }

  void claim(const Path& path, Actor actor) override {
    // Nobody should be asked about a change that would fail anyway.
    const int cause = check_writable(path);
    if (cause != 0 && cause != ENOENT) fail_as_disk(cause);
    if (cause == ENOENT) guard_.allow_growth(1, 0, actor);
    guard_.allow_change(path, Change::Write, actor);
  }

  void write(const Path& path, std::size_t offset, std::string_view bytes, Actor actor) override {
    const std::optional<std::size_t> old_size = size(path);
    if (!old_size) fail_as_disk(ENOENT);
    const std::size_t new_size = std::max(*old_size, offset + bytes.size());
    if (offset + bytes.size() > largest_file) throw BasicError{Fault::DiskFull};
    guard_.allow_growth(0, growth(*old_size, new_size), actor);
    claim(path, actor);
    if (const int cause = write_at(path, offset, bytes)) fail_as_disk(cause);
    guard_.count_growth(0, growth(*old_size, new_size), actor);
  }

  void replace(const Path& path, std::string_view bytes, Actor actor) override {
    const std::optional<std::size_t> old_size = size(path);
    const std::ptrdiff_t added = growth(old_size.value_or(0), bytes.size());
    if (bytes.size() > largest_file) throw BasicError{Fault::DiskFull};
    guard_.allow_growth(0, added, actor);
    claim(path, actor);
    FileReplacement file(path);
    file.write(bytes);
    file.commit();
    guard_.release(path);
    if (file.error() != 0) fail_as_disk(file.error());
    guard_.count_growth(old_size ? 0 : 1, added, actor);
  }

  void remove(const Path& path, Actor actor) override {
    if (const int cause = check_writable(path)) fail_as_disk(cause);
    guard_.allow_change(path, Change::Delete, actor);
    const std::size_t freed = fs::is_symlink(path) ? 0 : size(path).value_or(0);
    if (std::remove(path.c_str()) != 0) fail_as_disk();
    guard_.count_growth(-1, growth(freed, 0), actor);
    guard_.release(path);
  }

  void rename(const Path& from, const Path& to, Actor actor) override {
    if (size(to)) throw BasicError{Fault::FileExists};
    guard_.allow_change(from, Change::Rename, actor);
    guard_.allow_change(to, Change::Write, actor);
    if (std::rename(from.c_str(), to.c_str()) != 0) fail_as_disk();
    guard_.release(from);
    guard_.release(to);
  }

  void close(const Path& path) override { guard_.release(path); }

  void salvage(const Path& path, std::size_t offset, std::string_view bytes,
               bool ends_file) const noexcept override {
    write_at(path, offset, bytes, ends_file);
  }

  void program_loaded(const Path& path, Actor actor) override { guard_.program_loaded(path, actor); }
  void program_saved(const Path& path, Actor actor) override { guard_.program_saved(path, actor); }
  std::string program_name() const override { return guard_.program_name(); }
  void end_command() override { guard_.end_command(); }

 private:
  FileGuard guard_;
  Path folder_;
  std::optional<Path> program_folder_;
};

}  // namespace

std::unique_ptr<Storage> open_storage(Console& console, const Storage::Path& folder,
                                      const Storage::Path& program, const StorageRules& rules) {
  return std::make_unique<Folder>(console, folder, program, rules);
}

}  // namespace typein
