#include "tools/page/media.hpp"

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "formats/tape_image.hpp"
#include "host/files.hpp"
#include "host/unpacking.hpp"

namespace typein {
namespace {

std::vector<Member> unarchived(Member file, Tally& tally, int depth_left = 4) {
  tally.count(file);
  const bool may_be_archive = depth_left > 0 && extension_of(file.name) != ".BIN";
  std::optional<Container> archive = may_be_archive ? read_archive(file.name, file.bytes) : std::nullopt;
  if (!archive) return {std::move(file)};
  std::vector<Member> files;
  for (Member& member : archive->members) {
    if (member.name.starts_with('.') || !member.fault.empty()) continue;
    std::ranges::move(unarchived(std::move(member), tally, depth_left - 1), std::back_inserter(files));
  }
  return files;
}

}  // namespace

std::vector<Member> files_in(const std::string& path) {
  Tally tally(path);
  return unarchived({std::filesystem::path(path).filename(), read_file(path)}, tally);
}

bool is_recording(const Member& file) {
  return TapeImage::is_tape(file.name, file.bytes) && !TapeImage::is_snapshot(file.name, file.bytes);
}

std::optional<unsigned> number_on(const Member& medium, const InputFile& program) {
  try {
    for (unsigned number = 1;; ++number) {
      const InputFile each = unpack({medium.name, medium.bytes, ""}, number);
      if (each.bytes == program.bytes &&
          std::filesystem::path(each.name).filename() == std::filesystem::path(program.name).filename())
        return number;
    }
  } catch (const FileError&) {
    return std::nullopt;
  }
}

}  // namespace typein
