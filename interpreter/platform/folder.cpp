// A folder of the host as a machine's disk. The guard is asked before any file is touched.
#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "base/error.hpp"
#include "base/memory.hpp"
#include "platform/file_guard.hpp"
#include "platform/file_use.hpp"
#include "platform/host_file.hpp"
#include "session/folder.hpp"

namespace typein {
namespace {

namespace fs = std::filesystem;
using Change = FileGuard::Change;

[[noreturn]] void fail_as_disk(int cause = errno) {
  const bool full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
  throw BasicError{full ? Fault::DiskFull : Fault::DiskError};
}

class GuardedFolder final : public Folder {
 public:
  GuardedFolder(Console& console, Path folder, const Path& program, const StorageRules& rules)
      : Folder(std::move(folder), program), guard_(rules, program, console), quota_(console) {}

  bool is_own(const Path& path) const override { return guard_.is_own(path); }

  std::string read(const Path& path) const override {
    guard_.allow_use(path);
    report_use(FileUse::Kind::Read, path);
    return Folder::read(path);
  }

  std::string read(const Path& path, std::size_t offset, std::size_t length) const override {
    guard_.allow_use(path);
    // Anything less is a record of data, or a look at what kind of file it is.
    if (length >= Memory::size) report_use(FileUse::Kind::Read, path);
    return Folder::read(path, offset, length);
  }

  void claim(const Path& path, Actor actor) override {
    // Nobody should be asked about a change that would fail anyway.
    const int cause = check_writable(path);
    if (cause != 0 && cause != ENOENT) fail_as_disk(cause);
    if (cause == ENOENT) quota_.allow(1, 0, actor);
    guard_.allow_change(path, Change::Write, actor);
  }

  void write(const Path& path, std::size_t offset, std::string_view bytes, Actor actor) override {
    const std::optional<std::size_t> old_size = size(path);
    if (!old_size) fail_as_disk(ENOENT);
    const std::size_t new_size = std::max(*old_size, offset + bytes.size());
    if (offset + bytes.size() > largest_file) throw BasicError{Fault::DiskFull};
    quota_.allow(0, growth(*old_size, new_size), actor);
    claim(path, actor);
    if (const int cause = write_at(path, offset, bytes)) fail_as_disk(cause);
    quota_.count(0, growth(*old_size, new_size), actor);
  }

  void replace(const Path& path, std::string_view bytes, Actor actor) override {
    const std::optional<std::size_t> old_size = size(path);
    const std::ptrdiff_t added = growth(old_size.value_or(0), bytes.size());
    if (bytes.size() > largest_file) throw BasicError{Fault::DiskFull};
    quota_.allow(0, added, actor);
    claim(path, actor);
    FileReplacement file(path);
    file.write(bytes);
    file.commit();
    guard_.release(path);
    if (file.error() != 0) fail_as_disk(file.error());
    quota_.count(old_size ? 0 : 1, added, actor);
  }

  void remove(const Path& path, Actor actor) override {
    if (const int cause = check_writable(path)) fail_as_disk(cause);
    guard_.allow_change(path, Change::Delete, actor);
    const std::size_t freed = fs::is_symlink(path) ? 0 : size(path).value_or(0);
    if (std::remove(path.c_str()) != 0) fail_as_disk();
    quota_.count(-1, growth(freed, 0), actor);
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
  Quota quota_;
};

}  // namespace

std::unique_ptr<Storage> open_storage(Console& console, const Storage::Path& folder,
                                      const Storage::Path& program, const StorageRules& rules) {
  return std::make_unique<GuardedFolder>(console, folder, program, rules);
}

}  // namespace typein
