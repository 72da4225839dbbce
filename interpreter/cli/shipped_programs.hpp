// The programs that come with typein, which a name starts from any folder.
#pragma once

#include <string>

namespace typein {

/// The path of the shipped program of that name, unless a file has the name. Anything else stays as it is.
/// Throws FileError if the programs have not been installed.
std::string find_program(const std::string& name);
/// The same for an overlay.
std::string find_errata(const std::string& name);
/// The path of the page that `convert` puts a game in. Throws FileError if it has not been built.
std::string find_player();

/// A line for each, for --help.
std::string describe_shipped_programs();

}  // namespace typein
