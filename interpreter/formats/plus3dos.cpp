#include "formats/plus3dos.hpp"

#include <fmt/core.h>

#include <numeric>

#include "base/error.hpp"
#include "formats/field_reader.hpp"

namespace typein {

bool is_plus3dos(std::string_view bytes) { return bytes.starts_with("PLUS3DOS\x1A"); }

Plus3File read_plus3dos(std::string_view name, std::string_view bytes) {
  using spectrum::TapeHeader;
  constexpr std::size_t header_size = 128;
  constexpr std::size_t basic_fields = 15;
  const auto refusal = [&](std::string_view cause) { return FileError(fmt::format("{}: {}", name, cause)); };
  if (bytes.size() < header_size) throw refusal("the file ends inside its +3DOS header");
  const std::string_view summed = bytes.substr(0, header_size - 1);
  if (static_cast<std::uint8_t>(std::accumulate(summed.begin(), summed.end(), 0)) !=
      FieldReader::number_at(bytes, summed.size()))
    throw refusal("the checksum of its +3DOS header is wrong");

  FieldReader fields(bytes.substr(basic_fields));
  const auto word = [&] { return static_cast<std::uint16_t>(fields.number(2)); };
  const TapeHeader header{static_cast<TapeHeader::Type>(fields.number(1)), "", word(), word(), word()};
  if (header.type > TapeHeader::Type::Code)
    throw refusal("its +3DOS header is not that of a program, an array or code");
  // A disk pads the file to a whole record.
  const std::string_view data = bytes.substr(header_size, header.length);
  if (data.size() < header.length)
    throw refusal(fmt::format("the file ends after {} of the {} bytes that its +3DOS header announces",
                              data.size(), header.length));
  return {header, std::string(data)};
}

}  // namespace typein
