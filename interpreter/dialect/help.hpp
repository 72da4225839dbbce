#pragma once

#include <string_view>

namespace typein {

/// What `.help` says of a keyword.
struct Help {
  std::string_view keyword;
  std::string_view syntax;
  std::string_view meaning;
  std::string_view example;  ///< A line of BASIC, without its number. Empty for a word that is only reserved.
};

}  // namespace typein
