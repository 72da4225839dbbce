#include "dialect/sinclair/named_files.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <iterator>

#include "base/text.hpp"
#include "dialect/assembled_file.hpp"
#include "dialect/sinclair/cassette.hpp"
#include "dialect/zx/text_files.hpp"
#include "formats/tape_image.hpp"
#include "host/unpacking.hpp"

namespace typein::sinclair {
namespace {

using spectrum::TapeBlock;

bool is_tape_file(const Runtime& basic, const Storage::Path& path) {
  constexpr std::size_t telling_size = 128;
  return holds_recordings(path, basic.environment.storage.read(path, 0, telling_size));
}

std::optional<Storage::Path> find_tape_file(const Runtime& basic, const TapeRequest& request) {
  for (const std::string_view extension : {".tap", ".tzx", "", ".bas", ".bin", ".scr"}) {
    std::optional<Storage::Path> path = find_file(basic, request, extension);
    if (path && is_tape_file(basic, *path)) return path;
  }
  return std::nullopt;
}

/// The tapes in an archive of that name, one after the other.
std::vector<TapeBlock> read_archived_tapes(Runtime& basic, const TapeRequest& request) {
  std::vector<TapeBlock> blocks;
  for (const std::string_view extension : {"", ".zip", ".tap.zip", ".tzx.zip", ".tap.gz", ".tzx.gz"}) {
    const std::optional<Storage::Path> path = find_file(basic, request, extension);
    const std::optional<Container> archive =
        path ? read_archive(*path, basic.environment.storage.read(*path)) : std::nullopt;
    if (!archive) continue;
    // Each may take 24 MiB.
    constexpr std::size_t most_tapes = 4;
    for (std::size_t tapes = 0; const Member& member : archive->members) {
      if (member.name.starts_with('.') || !holds_recordings(member.name, member.bytes) ||
          ++tapes > most_tapes)
        continue;
      std::ranges::move(read_tape(basic, *path / member.name, member.bytes).blocks,
                        std::back_inserter(blocks));
    }
    break;
  }
  return blocks;
}

/// A tape, Intel HEX or plain bytes.
std::optional<Storage::Path> find_build(const Runtime& basic, const TapeRequest& request,
                                        const NamedFiles& files) {
  std::optional<Storage::Path> path = files.tape;
  for (const std::string_view extension : {".hex", ".bin", "", ".scr"}) {
    if (!path) path = find_file(basic, request, extension);
  }
  return path;
}

std::vector<TapeBlock> read_code_file(Runtime& basic, const TapeRequest& request, const NamedFiles& files) {
  // Gaps between the segments keep what the memory has there.
  const auto recording = [&](const Code& code) {
    return code_blocks(request.name, as_one_segment(code.segments, basic.memory));
  };
  std::optional<Storage::Path> build = find_build(basic, request, files);
  const bool names_source = build && extension_of(build->string()) == ".ASM";
  if (const auto source =
          names_source ? std::exchange(build, std::nullopt) : find_file(basic, request, ".asm")) {
    if (const auto code = assemble_unless_built(basic.environment.storage, basic.environment.console, *source,
                                                build, basic.actor()))
      return recording(*code);
  }
  if (!build) return {};
  const std::string name = build->string();
  const std::string bytes = basic.environment.storage.read(*build);
  if (is_tape_file(basic, *build)) return read_tape(basic, name, bytes).blocks;
  if (is_listed(extension_of(name), " .HEX .IHX ")) return recording(read_intel_hex(name, bytes));
  if (request.start == 0) throw FileError(name + " does not say where it goes: give an address after CODE");
  return recording(read_binary_code(name, bytes, request.start));
}

}  // namespace

bool names_text(const TapeRequest& request) {
  return request.type == TapeRequest::Type::Program && extension_of(request.name) == ".BAS";
}

bool is_path(const Runtime& basic, const TapeRequest& request) {
  return request.name.find('/') != std::string::npos && basic.actor() == Actor::Person;
}

std::string host_name(const Runtime& basic, const TapeRequest& request) {
  std::string name = request.name;
  if (!is_path(basic, request)) return name.empty() ? name : host_stem(name);
  if (extension_of(name) == ".TAP") name.resize(name.rfind('.'));
  return spectrum::to_escaped_text(name);
}

std::optional<Storage::Path> find_file(const Runtime& basic, const TapeRequest& request,
                                       std::string_view extension) {
  constexpr std::size_t longest_file_name = 255;
  const auto find = [&](const std::string& stem) {
    const bool is_too_long = stem.size() + extension.size() > longest_file_name && !is_path(basic, request);
    return is_too_long ? std::nullopt
                       : basic.environment.storage.find(stem + std::string(extension), basic.actor());
  };
  const std::optional<Storage::Path> whole =
      is_path(basic, request) ? std::nullopt : find(host_stem(request.name, npos));
  return whole ? whole : find(host_name(basic, request));
}

NamedFiles find_named_files(const Runtime& basic, const TapeRequest& request) {
  if (request.name.empty()) return {};
  const std::optional<Storage::Path> tape = find_tape_file(basic, request);
  const std::optional<Storage::Path> text =
      names_text(request) ? find_file(basic, request, "") : std::nullopt;
  // A program that saves itself under such a name makes a tape.
  const bool is_wanted =
      text && !is_tape_file(basic, *text) && !(tape && basic.environment.storage.is_older(*text, *tape));
  return {tape, is_wanted ? text : std::nullopt};
}

bool holds_recordings(const Storage::Path& path, std::string_view bytes) {
  return TapeImage::is_tape(path.string(), bytes) && !TapeImage::is_snapshot(path.string(), bytes);
}

TapeFile read_tape(Runtime& basic, const std::string& name, std::string_view bytes) {
  TapeFile file = read_tape_file(name, bytes, Damage::Keep);
  for (const std::string& warning : file.warnings) basic.environment.console.note(warning);
  return file;
}

std::vector<TapeBlock> read_named_file(Runtime& basic, const TapeRequest& request, const NamedFiles& files) {
  const auto& [tape, text] = files;
  if (text) {
    const auto [other, header] = type_in(basic, *text);
    return record_program(*other, request.name, header.start_line);
  }
  const Storage& storage = basic.environment.storage;
  if (!tape && !is_path(basic, request) && storage.refuses(host_name(basic, request) + ".tap"))
    throw BasicError{Fault::BadFileName};
  // Code may start with any bytes, those of an archive too.
  if (request.type == TapeRequest::Type::Code) return read_code_file(basic, request, files);
  return tape ? read_tape(basic, tape->string(), storage.read(*tape)).blocks
              : read_archived_tapes(basic, request);
}

std::size_t version_of_code(const Runtime& basic, const TapeRequest& request, const NamedFiles& files) {
  const Storage& storage = basic.environment.storage;
  std::size_t version = 0;
  for (const auto& path : {find_build(basic, request, files), find_file(basic, request, ".asm")}) {
    if (!path) continue;
    const bool is_source = extension_of(path->string()) == ".ASM";
    for (const Storage::Path& file : is_source ? ingredients_of(storage, *path).files : std::set{*path})
      boost::hash_combine(version, storage.read(file));
  }
  return version;
}

}  // namespace typein::sinclair
