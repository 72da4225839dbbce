// The host's readers of archives and web pages. Each front end defines those that take a `name`, which is
// for the FileError that they throw.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/container.hpp"

namespace typein {

inline constexpr std::string_view gzip_signature = "\x1F\x8B\x08";

/// "zip", "gzip" or "tar", if the bytes start as such an archive does. Otherwise it is empty.
inline std::string_view archive_format(std::string_view bytes) {
  constexpr std::size_t tar_magic = 257;
  if (bytes.starts_with(gzip_signature)) return "gzip";
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6") || bytes.starts_with("PK00PK")) return "zip";
  const bool is_tar =
      bytes.size() > tar_magic && bytes[tar_magic - 1] == 0 && bytes.substr(tar_magic).starts_with("ustar");
  return is_tar ? "tar" : "";
}

/// Nothing for any other file.
std::optional<Container> read_archive(const std::string& name, std::string_view bytes);

/// What a browser shows of a page that is in UTF-8, with a blank row between paragraphs. Where it can, a
/// paragraph starts on the row that it has in the page's source.
std::string text_of_page(const std::string& name, std::string_view page);
/// What the page's `<meta>` says that its encoding is. Empty if it has none.
std::string encoding_of_page(const std::string& name, std::string_view page);

}  // namespace typein
