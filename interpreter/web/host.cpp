// The functions of host/, but for storage and archives. Files are in Emscripten's file system, in memory.
#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "host/assembler.hpp"
#include "host/encodings.hpp"
#include "host/files.hpp"
#include "host/pictures.hpp"
#include "host/unpacking.hpp"
#include "machine/pc/code_page.hpp"
#include "web/values.hpp"

namespace typein {
namespace {

std::string_view marked_encoding(std::string_view bytes) {
  if (bytes.starts_with(std::string_view("\xFF\xFE\0\0", 4))) return "UTF-32LE";
  return bytes.starts_with("\xFF\xFE") ? "UTF-16LE" : bytes.starts_with("\xFE\xFF") ? "UTF-16BE" : "UTF-8";
}

std::string_view well_formed_start(std::string_view bytes) {
  std::size_t length = 0;
  while (const std::optional<Character> next = first_character(bytes.substr(length))) length += next->length;
  return bytes.substr(0, length);
}

}  // namespace

// ---- Files ----

std::string read_file(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw FileError("cannot read " + path.string() + ": " + error.message());
  if (size > largest_file) throw FileError("cannot read " + path.string() + ": it is larger than 16 MiB");
  std::string bytes(size, '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size));
  return bytes;
}

void replace_file(const std::filesystem::path& path, std::string_view bytes) {
  if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush))
    throw FileError("cannot write " + path.string() + ": " + std::strerror(errno));
}

void make_private_folder(const std::filesystem::path& folder) {
  std::error_code ignored;
  std::filesystem::create_directories(folder, ignored);
}

// There are no links.
bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second) {
  return absolute(first).lexically_normal() == absolute(second).lexically_normal();
}

bool is_standard_stream(const std::filesystem::path& /*path*/) { return false; }

// ---- Encodings ----

// No file is large enough for `most_bytes` to matter.
Decoded to_utf8(std::string_view bytes, const std::string& encoding, std::size_t /*most_bytes*/) {
  const std::string source(encoding.empty() ? marked_encoding(bytes) : encoding);
  if (is_listed(upper_case(source), " UTF-8 UTF8 ")) {
    const std::string_view text = well_formed_start(bytes);
    return {std::string(text), source, text.size() == bytes.size()};
  }
  // Browsers lack this one.
  if (is_listed(upper_case(source), " CP437 IBM437 IBM-437 437 ")) return {pc::to_text(bytes), source, true};
  const web::Value decoded = web::Value::module_property("decodeText")(web::bytes_to_js(bytes), source);
  if (decoded.isUndefined()) throw FileError("no encoding is called " + source);
  return {decoded["text"].as<std::string>(), source, decoded["isWhole"].as<bool>()};
}

// ---- What only the command can do ----

Assembly assemble(const std::string& source_file, Includes /*includes*/) {
  throw NoAssembler(source_file + ": typein cannot assemble in a browser; give it the assembler's listing, " +
                    "or the .hex that `typein convert` makes of this file");
}

std::string text_of_page(const std::string& name, std::string_view /*page*/) {
  throw FileError(name + " is a web page, which typein cannot read here; paste its text instead");
}

std::string encoding_of_page(const std::string& /*name*/, std::string_view /*page*/) { return {}; }

std::string write_png(const Frame::Pixels& /*pixels*/) {
  throw FileError("only the page's canvas can make a .png in a browser");
}

}  // namespace typein
