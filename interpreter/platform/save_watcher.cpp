#include "platform/save_watcher.hpp"

#include <sys/inotify.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "dialect/assembled_file.hpp"
#include "platform/host_file.hpp"
#include "tools/outputs.hpp"

namespace typein {
namespace {

namespace fs = std::filesystem;

/// A save may take several steps, and so may a save of several files.
constexpr std::chrono::milliseconds pause_after_save{50};
/// For a writer that has not closed its file, and between looks at a folder that gives no events.
constexpr std::chrono::milliseconds longest_pause{1000};

/// With those that they include in turn. The assembler looks in the current folder, and then in the source's.
std::set<fs::path> files_included_by(const fs::path& source) {
  std::set<fs::path> found;
  for (std::vector<fs::path> unread{source}; !unread.empty();) {
    std::ifstream file(unread.back());
    unread.pop_back();
    for (std::string row; std::getline(file, row);) {
      const std::optional<Inclusion> inclusion = inclusion_in(row);
      if (!inclusion || inclusion->name.empty()) continue;
      const std::string& name = inclusion->name;
      std::error_code error;
      const fs::path path = fs::exists(name, error) ? fs::path(name) : source.parent_path() / name;
      if (found.insert(path).second && fs::is_regular_file(path, error)) unread.push_back(path);
    }
  }
  return found;
}

bool holds_program_or_code(const fs::path& path) {
  // An editor may just have emptied it.
  if (is_listed(extension_of(path.native()), " .BAS .ASM ")) return true;
  try {
    return work_in(path) != Work::None;
  } catch (const FileError&) {
    return false;
  }
}

}  // namespace

SaveWatcher::SaveWatcher() : inotify_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC), "cannot watch files") {}

void SaveWatcher::add(const Path& path) { add(path, FileVersion::of(path)); }

void SaveWatcher::add(const Path& path, FileVersion version) {
  const auto watch = [this](const Path& file, FileVersion known) {
    sources_.emplace(file, known);
    std::error_code error;
    // A symbolic link may be saved through, or be replaced.
    for (const Path& name : {fs::absolute(file, error), resolved(file)}) {
      const int folder = inotify_add_watch(inotify_.get(), name.parent_path().c_str(),
                                           IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_MOVED_TO | IN_ATTRIB);
      entries_.emplace(folder, name.filename());
    }
  };
  watch(path, version);
  if (extension_of(path.native()) != ".ASM") return;
  for (const Path& included : files_included_by(path)) watch(included, FileVersion::of(included));
}

void SaveWatcher::note(const FileUse& use) {
  switch (use.kind) {
    case FileUse::Kind::Read:
      if (sources_.contains(use.path) || data_.contains(use.path)) return;
      if (!holds_program_or_code(use.path)) {
        data_.insert(use.path);
        return;
      }
      return add(use.path, use.version);
    case FileUse::Kind::Changing: changing_.insert(resolved(use.path)); return;
    case FileUse::Kind::Changed:
      if (changing_.erase(resolved(use.path)) != 0) set_version(use.path, use.version);
  }
}

void SaveWatcher::end_changes() {
  for (const Path& path : std::exchange(changing_, {})) set_version(path, FileVersion::of(path));
}

void SaveWatcher::set_version(const Path& path, FileVersion version) {
  for (auto& [source, known] : sources_) {
    if (is_same_file(source, path)) known = version;
  }
}

void SaveWatcher::take_events() {
  alignas(inotify_event) std::array<char, 0x1000> bytes{};
  for (ssize_t size = 0; (size = read(inotify_.get(), bytes.data(), bytes.size())) > 0;) {
    for (const char* at = bytes.data(); at < bytes.data() + size;) {
      const auto& event = *reinterpret_cast<const inotify_event*>(at);
      at += sizeof event + event.len;
      if (event.len == 0 || !entries_.contains({event.wd, event.name})) continue;
      const bool is_unfinished = (event.mask & (IN_CREATE | IN_MODIFY)) != 0;
      settled_at_ = Clock::now() + (is_unfinished ? longest_pause : pause_after_save);
    }
  }
}

std::chrono::milliseconds SaveWatcher::patience() const {
  const auto rest = std::chrono::ceil<std::chrono::milliseconds>(settled_at_ - Clock::now());
  return rest.count() > 0 ? rest : longest_pause;
}

std::optional<fs::path> SaveWatcher::saved_file() {
  for (const auto& [path, known] : sources_) {
    const FileVersion version = FileVersion::of(path);
    if (version == known || version == FileVersion{} || changing_.contains(resolved(path))) continue;
    // The event of that change has been queued by now.
    take_events();
    // Some editors empty a file, and open it again to write.
    if (Clock::now() >= (version.size == 0 ? settled_at_ + longest_pause : settled_at_)) return path;
  }
  take_events();
  return std::nullopt;
}

}  // namespace typein
