// The host's readers of archives and web pages. Each front end defines these. They throw FileError, for which
// `name` is given.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/container.hpp"

namespace typein {

/// "zip", "gzip" or "tar", if the bytes start as such an archive does. Otherwise it is empty.
std::string_view archive_format(std::string_view bytes);
/// Nothing for any other file.
std::optional<Container> read_archive(const std::string& name, std::string_view bytes);

/// What a browser shows of a page that is in UTF-8, with a blank row between paragraphs. Where it can, a
/// paragraph starts on the row that it has in the page's source.
std::string text_of_page(const std::string& name, std::string_view page);
/// What the page's `<meta>` says that its encoding is. Empty if it has none.
std::string encoding_of_page(const std::string& name, std::string_view page);

}  // namespace typein
