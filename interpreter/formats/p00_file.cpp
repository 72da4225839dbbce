#include "formats/p00_file.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace typein {
namespace {

constexpr std::string_view p00_signature("C64File\0", 8);

}  // namespace

std::optional<CommodoreFile::Type> p00_type(std::string_view name) {
  const std::string extension = upper_case(name.substr(std::min(name.rfind('.'), name.size())));
  // A .d64, .d71 or .d81 is no deleted file.
  const std::size_t type = extension.size() == 4 ? std::string_view("SPUR").find(extension[1]) : npos;
  if (type == npos || !is_digit(extension[2]) || !is_digit(extension[3])) return std::nullopt;
  return static_cast<CommodoreFile::Type>(type + 1);
}

std::optional<CommodoreFile> read_p00(const std::string& name, std::string_view bytes) {
  const bool may_be_cut = p00_type(name) && !bytes.empty() && p00_signature.starts_with(bytes);
  if (!bytes.starts_with(p00_signature) && !may_be_cut) return std::nullopt;
  if (bytes.size() < p00_header_size) throw FileError(name + ": it is cut short, inside its header");
  const std::string_view title = bytes.substr(p00_signature.size(), CommodoreFile::longest_name);
  CommodoreFile file{std::string(trim_back(title.substr(0, title.find('\0')), "\xA0")),
                     p00_type(name).value_or(CommodoreFile::Type::Prg),
                     std::string(bytes.substr(p00_header_size))};
  if (file.type == CommodoreFile::Type::Prg && prg::is_cut(file.bytes)) file.fault = "is cut short";
  return file;
}

std::string write_p00(const CommodoreFile& file) {
  std::string header = std::string(p00_signature) + file.name.substr(0, CommodoreFile::longest_name);
  header.resize(p00_header_size);
  return header + file.bytes;
}

}  // namespace typein
