// A file that the user names, taken out of whatever it came in.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/container.hpp"
#include "dialect/dialect.hpp"

namespace typein {

struct InputFile {
  std::string name;  ///< For messages, such as `games.zip/chess.tap`. Empty for no file at all.
  std::string bytes;
  std::string encoding;  ///< Empty for UTF-8, or what a byte-order mark names.

  std::vector<std::string_view> containers = {};  ///< The formats round it, from the inside out.
  const Dialect* dialect = nullptr;               ///< If it was in one machine's own container.
  bool is_page = false;                           ///< It is the text of a web page.
  /// All that was in the containers, itself included. Those of its own folder come first.
  std::vector<Member> members = {};
  std::string others = {};  ///< Tells of the other programs that --program takes. Empty for none.

  /// The dialect in whose own format it is, or null for text.
  const Dialect* owner() const;
  /// In UTF-8. Throws FileError.
  std::string text() const;
};

/// The name for messages of one of InputFile::members. No such file exists on the host.
std::string path_of(const Member& member);

/// Takes the program of that number, from 1, out of an archive, a disk image or a tape, and the text out of a
/// web page. Any other file stays as it is. Throws FileError.
InputFile unpack(InputFile file, unsigned number = 1);
/// Reads the file, and unpacks it.
InputFile open_input(const std::string& path, const std::string& encoding, unsigned number = 1);

/// Whether unpack() would look inside it, which may then turn out to be damaged.
bool is_container(const std::string& name, const std::string& bytes);

/// The same as InputFile::owner(), for a file that came in nothing.
const Dialect* owner_of(std::string_view name, std::string_view bytes);

}  // namespace typein
