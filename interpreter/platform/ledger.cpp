#include "platform/ledger.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <fstream>

#include "base/error.hpp"
#include "host/files.hpp"

namespace typein {
namespace {

namespace fs = std::filesystem;

/// In place of a fingerprint.
const std::string any_contents = "open";

unsigned long checksum_of(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::optional<std::string> contents_of(const fs::path& file) {
  try {
    return read_file(file);
  } catch (const FileError&) {
    return std::nullopt;
  }
}

/// Empty if it cannot be read.
std::string fingerprint_of(const fs::path& file) {
  const std::optional<std::string> bytes = contents_of(file);
  return bytes ? fmt::format("{} {:08x}", bytes->size(), checksum_of(*bytes)) : "";
}

/// An entry's file holds this, and then the fingerprint.
std::string key_of(const std::string& maker, const fs::path& file) {
  return maker + '\n' + file.string() + '\n';
}

std::string fingerprint_in(const fs::path& entry_file, const std::string& key) {
  const std::string entry = contents_of(entry_file).value_or("");
  return entry.starts_with(key) ? entry.substr(key.size()) : "";
}

}  // namespace

bool Ledger::has(const std::string& maker, const Path& file) const {
  const auto fits = [&](const std::string& contents) {
    return !contents.empty() && (contents == any_contents || contents == fingerprint_of(file));
  };
  const std::string key = key_of(maker, file);
  // Another run of the same program may have written the file since this one did.
  return (entries_.contains(key) && fits(entries_.at(key))) ||
         (!folder_.empty() && fits(fingerprint_in(entry_file(key), key)));
}

void Ledger::open(const std::string& maker, const Path& file) { enter(maker, file, any_contents); }

void Ledger::seal(const std::string& maker, const Path& file) { enter(maker, file, fingerprint_of(file)); }

void Ledger::enter(const std::string& maker, const Path& file, const std::string& contents) {
  const std::string key = key_of(maker, file);
  const bool lasts = !folder_.empty() && !maker.empty();
  if (contents.empty()) {
    entries_.erase(key);
    std::error_code ignored;
    if (lasts) fs::remove(entry_file(key), ignored);
    return;
  }
  entries_[key] = contents;
  if (!lasts) return;
  // An entry that is lost or torn only costs a question.
  make_private_folder(folder_);
  std::ofstream(entry_file(key), std::ios::binary) << key << contents;
}

// A file for each entry keeps runs that are side by side out of each other's way.
Ledger::Path Ledger::entry_file(const std::string& key) const {
  return folder_ / fmt::format("{:08x}", checksum_of(key));
}

}  // namespace typein
