// Tools have written wrong counts and end addresses in these files, so the offsets are what is trusted.
#include "formats/t64_file.hpp"
#include "base/bytes.hpp"

#include <fmt/core.h>

#include <array>
#include <set>

#include "base/container.hpp"
#include "base/text.hpp"

namespace typein {
namespace {

constexpr std::size_t t64_header_size = 64;
constexpr std::size_t t64_entry_size = 32;

struct T64Entry {
  explicit T64Entry(std::string_view bytes)
      : kind(bytes[0]),
        start(word_in(bytes, 2)),
        end(word_in(bytes, 4)),
        offset(word_in(bytes, 8) | word_in(bytes, 10) << 16),
        name(trim_back(bytes.substr(16), std::string_view(" \xA0\0", 3))) {}

  bool is_free() const { return kind == 0; }
  /// The other kinds are an emulator's snapshots and recordings.
  bool is_file() const { return kind == 1 || kind == 2; }

  char kind;
  unsigned start;
  unsigned end;
  std::size_t offset;
  std::string_view name;
};

/// The wording of the signature varies, and a text may start with the same words.
bool is_t64(const std::string& name, std::string_view bytes) {
  const std::string header = upper_case(bytes.substr(0, t64_header_size));
  const bool is_named = extension_of(name) == ".T64";
  if (is_named && header.starts_with("C64")) return true;
  return (header.starts_with("C64 TAPE") || header.starts_with("C64S TAPE")) && header.find('\0') != npos;
}

/// The directory goes on until the first file's bytes.
std::vector<T64Entry> t64_directory(const std::string& name, std::string_view bytes) {
  const std::size_t counted_end = t64_header_size + t64_entry_size * std::max(1U, word_in(bytes, 34));
  std::vector<T64Entry> entries;
  std::size_t end = npos;
  for (std::size_t at = t64_header_size; at + t64_entry_size <= end; at += t64_entry_size) {
    if (at + t64_entry_size > bytes.size()) {
      if (at >= counted_end || !entries.empty()) break;
      throw FileError(name + ": it is cut short, inside its directory");
    }
    const T64Entry entry(bytes.substr(at, t64_entry_size));
    if (entry.is_free()) continue;
    const bool is_misplaced = entry.offset < at + t64_entry_size;
    if (at >= counted_end && (is_misplaced || entry.offset >= bytes.size())) break;
    if (is_misplaced) throw FileError(name + ": it is damaged: a file lies inside its directory");
    end = std::min(end, entry.offset);
    entries.push_back(entry);
  }
  return entries;
}

/// `room` is what lies between the file's offset and the next.
CommodoreFile t64_file(const T64Entry& entry, std::string_view room, bool is_last) {
  constexpr unsigned stock_end = 0xC3C6;  // One converter gave it to every file.
  constexpr std::size_t address_size = 2;
  const std::size_t stated = (entry.end - entry.start) & 0xFFFF;
  const auto taking = [&](std::size_t size) { return word_bytes(entry.start).append(room, 0, size); };
  CommodoreFile file{.name = std::string(entry.name), .bytes = taking(stated)};
  if (stated < address_size || prg::is_cut(file.bytes)) file.bytes = taking(0x10000 - entry.start);
  const bool lacks_bytes = is_last && entry.end != stock_end && stated > room.size() + address_size;
  if (prg::is_basic(file.bytes) ? prg::is_cut(file.bytes) : lacks_bytes || (room.empty() && stated > 0))
    file.fault = "is cut short";
  return file;
}

}  // namespace

std::optional<std::vector<CommodoreFile>> read_t64(const std::string& name, std::string_view bytes) {
  if (!is_t64(name, bytes)) return std::nullopt;
  const std::vector<T64Entry> entries = t64_directory(name, bytes);
  std::set<std::size_t> offsets{npos};
  for (const T64Entry& entry : entries) offsets.insert(entry.offset);
  std::vector<CommodoreFile> files;
  Tally tally(name);
  for (const T64Entry& entry : entries) {
    if (!entry.is_file()) continue;
    const std::size_t next = *offsets.upper_bound(entry.offset);
    const std::string_view room = bytes.substr(std::min(entry.offset, bytes.size()), next - entry.offset);
    files.push_back(t64_file(entry, room, next >= bytes.size()));
    tally.count({files.back().name, files.back().bytes});
  }
  if (files.empty() && !entries.empty())
    throw FileError(name + " holds only an emulator's snapshot, which typein cannot read");
  return files;
}

std::string write_t64(std::span<const CommodoreFile> files) {
  constexpr unsigned version = 0x0100;
  constexpr unsigned closed_prg = 0x8201;
  const std::string unused(2, '\0');
  const std::string count = word_bytes(files.size());
  std::string directory = "C64S tape image file";
  directory.resize(32);
  directory += word_bytes(version) + count + count + unused + fmt::format("{:24}", "TYPEIN");
  std::string contents;
  for (const CommodoreFile& file : files) {
    const unsigned start = word_in(file.bytes, 0);
    const std::size_t offset = t64_header_size + t64_entry_size * files.size() + contents.size();
    const std::size_t end = start + file.bytes.size() - 2;
    for (const std::size_t word : std::array<std::size_t, 8>{closed_prg, start, end, 0, offset, offset >> 16})
      directory += word_bytes(word);
    std::string title = file.name;
    title.resize(CommodoreFile::longest_name, ' ');
    directory += title;
    contents.append(file.bytes, 2);
  }
  return directory + contents;
}

}  // namespace typein
