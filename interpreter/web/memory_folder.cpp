#include "web/memory_folder.hpp"

#include <algorithm>
#include <fstream>
#include <utility>

#include "host/files.hpp"
#include "session/folder.hpp"

namespace typein {
namespace {

bool has_folder_changed = false;

/// The folder holds only the program's own files, so no change needs consent. Since no other folder is kept,
/// not even a person may give a path.
class MemoryFolder final : public Folder {
 public:
  // At the prompt too, the files that the page was given can be read.
  MemoryFolder(Console& console, const Path& folder, const Path& program)
      : Folder(folder, program.empty() ? "./" : program), home_(folder), program_(program), quota_(console) {}

  std::optional<Path> find(std::string_view name, Actor /*actor*/) const override {
    return Folder::find(name, Actor::Program);
  }
  Path place(std::string_view name, Actor /*actor*/) const override {
    return Folder::place(name, Actor::Program);
  }
  bool is_own(const Path& path) const override { return path.parent_path() == home_ && size(path); }

  void claim(const Path& path, Actor actor) override {
    if (path.parent_path() != home_) throw BasicError{Fault::DiskError};
    if (!size(path)) quota_.allow(1, 0, actor);
  }

  void write(const Path& path, std::size_t offset, std::string_view bytes, Actor actor) override {
    const std::optional<std::size_t> old_size = size(path);
    if (!old_size) throw BasicError{Fault::DiskError};
    if (offset > largest_file) throw BasicError{Fault::DiskFull};
    resize(path, std::max(*old_size, offset + bytes.size()), actor);
    std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
    if (!(file.seekp(static_cast<std::streamoff>(offset)) << bytes << std::flush))
      throw BasicError{Fault::DiskError};
  }

  void replace(const Path& path, std::string_view bytes, Actor actor) override {
    resize(path, bytes.size(), actor);
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) throw BasicError{Fault::DiskError};
  }

  void remove(const Path& path, Actor actor) override {
    if (!is_own(path)) throw BasicError{Fault::DiskError};
    quota_.count(-1, growth(size(path).value_or(0), 0), actor);
    std::filesystem::remove(path);
    has_folder_changed = true;
  }

  void rename(const Path& from, const Path& to, Actor /*actor*/) override {
    if (size(to)) throw BasicError{Fault::FileExists};
    if (!is_own(from) || to.parent_path() != home_) throw BasicError{Fault::DiskError};
    std::filesystem::rename(from, to);
    has_folder_changed = true;
  }

  void program_loaded(const Path& path, Actor actor) override {
    if (actor == Actor::Person) program_ = path;
  }
  void program_saved(const Path& path, Actor actor) override { program_loaded(path, actor); }
  std::string program_name() const override { return program_.stem(); }

  void close(const Path& /*path*/) override {}
  void end_command() override {}
  void salvage(const Path& /*path*/, std::size_t /*offset*/, std::string_view /*bytes*/,
               bool /*ends_file*/) const noexcept override {}

 private:
  /// Accounts for a file that is about to have that size.
  void resize(const Path& path, std::size_t new_size, Actor actor) {
    if (new_size > largest_file) throw BasicError{Fault::DiskFull};
    const std::optional<std::size_t> old_size = size(path);
    const std::ptrdiff_t added = growth(old_size.value_or(0), new_size);
    quota_.allow(0, added, actor);
    claim(path, actor);
    quota_.count(old_size ? 0 : 1, added, actor);
    has_folder_changed = true;
  }

  const Path home_;
  Path program_;
  Quota quota_;
};

}  // namespace

bool web::take_folder_change() { return std::exchange(has_folder_changed, false); }

std::unique_ptr<Storage> open_storage(Console& console, const Storage::Path& folder,
                                      const Storage::Path& program, const StorageRules& /*rules*/) {
  return std::make_unique<MemoryFolder>(console, folder, program);
}

}  // namespace typein
