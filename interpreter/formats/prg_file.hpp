// A Commodore's files as its tapes and disks hold them. A PRG opens with the address that it was saved from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace typein {

struct CommodoreFile {
  /// In the order of a directory's codes.
  enum class Type : std::uint8_t { Del, Seq, Prg, Usr, Rel };

  static constexpr std::size_t longest_name = 16;

  bool operator==(const CommodoreFile&) const = default;

  std::string name;  ///< In PETSCII.
  Type type = Type::Prg;
  std::string bytes = {};
  /// Why the bytes are not all there, such as "is cut short". Damage to one file spares the others.
  std::string fault = {};
};

namespace prg {

/// Whether a file of unknown kind is a BASIC program: its first link leads exactly to its second line.
bool is_linked(std::string_view file);
/// Whether a PRG is a BASIC program, and not code or data. Its links may be stale, since LOAD renews them.
bool is_basic(std::string_view file);
/// How much of the file the lines and their end mark take. More than its size if they stop short.
std::size_t basic_size(std::string_view file);
/// Whether it is a BASIC program that stops before its end.
bool is_cut(std::string_view file);

}  // namespace prg
}  // namespace typein
