#include "dialect/microsoft/gwbasic/file_system.hpp"

#include <algorithm>
#include <array>

#include "dialect/microsoft/gwbasic/file_devices.hpp"
#include "dialect/microsoft/gwbasic/profile.hpp"
#include "dialect/microsoft/runtime.hpp"

namespace typein::microsoft {
namespace {

/// A file's block starts with its mode, its drive and its padded name. Number 0 is for programs.
Address dos_block(int number, bool /*is_random*/ = false) {
  constexpr Address first = 3435;
  constexpr int size = 322;
  return first + size * number;
}
constexpr int record_in_block = 188;

/// It is cut down, not rounded.
int dos_record_number(Runtime& /*basic*/, Single number) {
  constexpr double highest = 1 << 26;
  if (number.value < 1 || number.value > highest) throw BasicError{Fault::BadRecordNumber};
  return static_cast<int>(number.value);
}

std::vector<const DosFile*> files_on(const Files& files, const Storage::Path& path) {
  std::vector<const DosFile*> found;
  for (const File* file : files.all_open()) {
    if (file->path() != nullptr && *file->path() == path) found.push_back(static_cast<const DosFile*>(file));
  }
  return found;
}

/// The first kind of access that the file's other users allow, of those that would do.
Sharing::Rights access_granted(const std::vector<const DosFile*>& others, Sharing wish, File::Mode mode) {
  using enum Sharing::Rights;
  if (wish.access == None && mode != File::Mode::Random)
    wish.access = mode == File::Mode::Input ? Read : Write;
  for (const Sharing::Rights access : {Both, Write, Read}) {
    const auto allows = [&](const DosFile* file) {
      const Sharing& other = file->sharing();
      return other.is_stated == wish.is_stated && (other.denied & access) == 0 &&
             (other.access & wish.denied) == 0;
    };
    if ((wish.access == None || wish.access == access) && std::ranges::all_of(others, allows)) return access;
  }
  throw BasicError{permission_denied};
}

}  // namespace

std::unique_ptr<File> open_dos_file(Runtime& basic, const FileSystem::Request& request, Sharing sharing) {
  if (const std::optional<DosDevice> device = device_named(request.name))
    return open_device(basic, *device, request.mode);
  Backing backing = basic.files.prepare(request.name, request.mode, basic.actor());
  sharing.access = access_granted(files_on(basic.files, backing.path), sharing, request.mode);
  return std::make_unique<DosFile>(basic, std::move(backing), request, sharing);
}

DosFile::DosFile(Runtime& basic, Backing backing, const FileSystem::Request& request, Sharing sharing)
    : ByteFile(basic.memory, dos, std::move(backing), request.mode,
               {static_cast<Address>(dos_block(request.number) + record_in_block), request.record_length}),
      basic_(basic),
      block_(dos_block(request.number)),
      sharing_(sharing) {
  constexpr char drive_c = 3;
  const std::string head{static_cast<char>(1 << static_cast<int>(mode())), drive_c};
  basic.memory.set_text(block_, head + directory_form(within_folder(request.name)));
}

void DosFile::transfer(std::optional<int> number, Direction direction) {
  if ((sharing_.access & (direction == Direction::Read ? Sharing::Read : Sharing::Write)) == 0)
    throw BasicError{access_error};
  const int wanted = number.value_or(position() + 1);
  require_unlocked(bytes_of({wanted, wanted}), false);
  ByteFile::transfer(wanted, direction);
}

void DosFile::close() {
  basic_.memory[block_] = 0;
  ByteFile::close();
}

void DosFile::lock(Records records) {
  require_unlocked(bytes_of(records), true);
  constexpr std::size_t most_locks = 1'000;
  if (locks_.size() == most_locks) throw BasicError{permission_denied};
  locks_.push_back(bytes_of(records));
}

void DosFile::unlock(Records records) {
  if (std::erase(locks_, bytes_of(records)) == 0) throw BasicError{permission_denied};
}

DosFile::Bytes DosFile::bytes_of(Records records) const {
  if (mode() != Mode::Random) return {0, UINT64_MAX};
  const std::uint64_t size = record().length;
  return {size * (records.first - 1), size * records.last};
}

void DosFile::require_unlocked(Bytes bytes, bool even_own) const {
  const auto overlaps = [&](Bytes locked) { return locked.begin < bytes.end && bytes.begin < locked.end; };
  for (const DosFile* file : files_on(basic_.files, *path())) {
    if ((even_own || file != this) && std::ranges::any_of(file->locks_, overlaps))
      throw BasicError{permission_denied};
  }
}

constexpr FileSystem dos{
    .host_name = dos_host_name,
    .buffer = dos_block,
    .record_number = dos_record_number,
    .mode_letters = "IORA",
    .guards_open_files = true,
    .closes_any_number = true,
    .joins_line_feeds = true,
    .keyboard_is_zero = true,
    .unopened_for_items = Fault::BadFileNumber,
    .unopened_for_characters = Fault::BadFileMode,
    .saver = "gwbasic",
    .has_code_page = true,
    .chaining = {.checks_common = false,
                 .keeps_base = true,
                 .keeps_files = true,
                 .missing_line = Fault::InvalidArgument},
};

}  // namespace typein::microsoft
