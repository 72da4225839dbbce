#include "import/mounted_storage.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "base/visible.hpp"

namespace typein {
namespace {

class MountedStorage final : public Storage {
 public:
  MountedStorage(std::shared_ptr<const InputFile> program, std::unique_ptr<Storage> folder, bool has_consent,
                 Console& console)
      : program_(std::move(program)),
        folder_(std::move(folder)),
        has_consent_(has_consent),
        console_(console) {
    for (const Member& member : program_->members) members_.emplace(path_of(member), &member);
  }

  std::optional<Path> find(std::string_view name, Actor actor) const override {
    const auto member = std::ranges::find(program_->members, upper_case(name),
                                          [](const Member& each) { return upper_case(each.name); });
    if (member == program_->members.end()) return folder_->find(name, actor);
    std::optional<Path> written = find_writable(name);
    // What could be written over must also be what is read.
    if (written &&
        (has_consent_ || actor == Actor::Person || written_.contains(*written) || is_own(*written)))
      return written;
    if (written && hidden_.insert(*written).second)
      console_.note(visible(path_of(*member) + ": note: read this, and not the folder's " +
                            written->filename().string()));
    return path_of(*member);
  }

  std::vector<Path> mounted() const override {
    std::vector<Path> paths;
    paths.reserve(program_->members.size());
    for (const Member& member : program_->members) paths.emplace_back(path_of(member));
    return paths;
  }

  std::optional<Image> image() const override {
    const std::vector<Member>& members = program_->members;
    const auto started = std::ranges::find_if(members, [&](const Member& each) {
      return each.image && path_of(each) == program_->name && each.bytes == program_->bytes;
    });
    if (started == members.end()) return std::nullopt;
    const std::string name = started->folder.substr(0, started->folder.size() - 1);
    const auto before = std::ranges::count(members.begin(), started, started->image, &Member::image);
    return Image{name, *started->image, program_->containers.size() == 1 && folder_->size(name),
                 static_cast<std::size_t>(before)};
  }

  std::vector<Path> readable() const override {
    std::vector<Path> paths = mounted();
    std::ranges::copy(folder_->readable(), std::back_inserter(paths));
    return paths;
  }

  std::string read(const Path& path) const override {
    const Member* member = member_at(path);
    if (member != nullptr && !member->fault.empty()) throw Halt{Halt::Cause::Unsupported, member->fault};
    return member != nullptr ? member->bytes : folder_->read(path);
  }

  std::string read(const Path& path, std::size_t offset, std::size_t length) const override {
    const Member* member = member_at(path);
    if (member == nullptr) return folder_->read(path, offset, length);
    return member->bytes.substr(std::min(offset, member->bytes.size()), length);
  }

  std::optional<std::size_t> size(const Path& path) const override {
    const Member* member = member_at(path);
    return member != nullptr ? member->bytes.size() : folder_->size(path);
  }

  void close(const Path& path) override {
    if (member_at(path) == nullptr) folder_->close(path);
  }

  // To the rules on files, all that came in one container is one program.
  void program_loaded(const Path& path, Actor actor) override {
    const bool is_member = member_at(path) != nullptr;
    folder_->program_loaded(is_member ? "" : path, is_member ? Actor::Program : actor);
  }

  // The rest is about places that are written in, which are the folder's.

  std::optional<Path> find_writable(std::string_view name) const override {
    return folder_->find_writable(name);
  }
  bool is_own(const Path& path) const override { return folder_->is_own(path); }
  bool is_older(const Path& first, const Path& second) const override {
    return folder_->is_older(first, second);
  }
  bool refuses(std::string_view name) const override { return folder_->refuses(name); }
  Path place(std::string_view name, Actor actor) const override { return folder_->place(name, actor); }
  std::vector<std::string> list() const override { return folder_->list(); }
  void claim(const Path& path, Actor actor) override { folder_->claim(path, actor); }
  void write(const Path& path, std::size_t offset, std::string_view bytes, Actor actor) override {
    folder_->write(path, offset, bytes, actor);
  }
  void replace(const Path& path, std::string_view bytes, Actor actor) override {
    folder_->replace(path, bytes, actor);
    written_.insert(path);
  }
  void remove(const Path& path, Actor actor) override { folder_->remove(path, actor); }
  void rename(const Path& from, const Path& to, Actor actor) override { folder_->rename(from, to, actor); }
  void salvage(const Path& path, std::size_t offset, std::string_view bytes,
               bool ends_file) const noexcept override {
    folder_->salvage(path, offset, bytes, ends_file);
  }
  void program_saved(const Path& path, Actor actor) override { folder_->program_saved(path, actor); }
  std::string program_name() const override { return folder_->program_name(); }
  void end_command() override { folder_->end_command(); }

 private:
  const Member* member_at(const Path& path) const {
    const auto found = members_.find(path.string());
    return found == members_.end() ? nullptr : found->second;
  }

  std::shared_ptr<const InputFile> program_;
  std::unique_ptr<Storage> folder_;
  bool has_consent_;
  Console& console_;
  std::map<std::string, const Member*> members_;  ///< By their paths.
  std::set<Path> written_;
  mutable std::set<Path> hidden_;  ///< The folder's files that have been told of.
};

}  // namespace

std::unique_ptr<Storage> mount(std::shared_ptr<const InputFile> program, std::unique_ptr<Storage> folder,
                               bool has_consent, Console& console) {
  if (program->members.empty()) return folder;
  return std::make_unique<MountedStorage>(std::move(program), std::move(folder), has_consent, console);
}

}  // namespace typein
