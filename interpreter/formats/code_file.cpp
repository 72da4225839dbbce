#include "formats/code_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/hex.hpp>
#include <numeric>
#include <optional>
#include <span>

#include "base/text.hpp"
#include "formats/code_builder.hpp"

namespace typein {
namespace {

struct Record {
  enum class Type : std::uint8_t { Data, End, Segment, SegmentStart, UpperAddress, LinearStart };

  Type type;
  Address address;
  std::string data;
};

Record record_of(const CodeLine& line) {
  constexpr std::size_t frame_size = 5;  // The count, two bytes of address, the type and the checksum.
  if (!line.text.starts_with(':')) line.fail("an Intel HEX record starts with a colon");
  const std::optional<std::string> bytes = from_hex(line.text.substr(1));
  if (!bytes) line.fail("the record is not pairs of hex digits");
  if (bytes->size() < frame_size) line.fail("the record is cut short");
  const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>((*bytes)[index]); };
  if (byte(0) != bytes->size() - frame_size) {
    line.fail(
        fmt::format("the record holds {} bytes, but its count is {}", bytes->size() - frame_size, byte(0)));
  }
  const std::uint8_t checksum = -std::accumulate(bytes->begin(), bytes->end() - 1, 0);
  if (checksum != byte(bytes->size() - 1)) {
    line.fail(
        fmt::format("the checksum is {:02X}, but the bytes give {:02X}", byte(bytes->size() - 1), checksum));
  }
  return {static_cast<Record::Type>(byte(3)), static_cast<Address>(byte(1) << 8 | byte(2)),
          bytes->substr(4, byte(0))};
}

std::uint64_t sole_word(const CodeLine& line, const Record& record) {
  if (record.data.size() != 2) line.fail("a record of type 02 or 04 holds two bytes");
  return static_cast<std::uint8_t>(record.data[0]) << 8 | static_cast<std::uint8_t>(record.data[1]);
}

}  // namespace

Code::Segment as_one_segment(std::span<const Code::Segment> segments, Memory background) {
  const Address first = std::ranges::min(segments, {}, &Code::Segment::address).address;
  std::size_t end = first;
  for (const auto& [address, bytes] : segments) {
    background.set_text(address, bytes);
    end = std::max(end, address + bytes.size());
  }
  return {first, {background.at(first), background.at(0) + end}};
}

std::string write_intel_hex(std::span<const Code::Segment> segments) {
  constexpr std::size_t record_size = 16;
  std::string text;
  for (const Code::Segment& segment : segments) {
    for (std::size_t at = 0; at < segment.bytes.size(); at += record_size) {
      const std::string data = segment.bytes.substr(at, record_size);
      const std::size_t address = segment.address + at;
      std::string record{static_cast<char>(data.size()), static_cast<char>(address >> 8),
                         static_cast<char>(address), 0};
      record += data;
      record += static_cast<char>(-std::accumulate(record.begin(), record.end(), 0));
      text += ':' + boost::algorithm::hex(record) + "\r\n";
    }
  }
  return text + ":00000001FF\r\n";
}

bool is_intel_hex(std::string_view bytes) {
  constexpr std::size_t shortest_record = 11;
  if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  bytes = trim_front(bytes, " \t\r\n");
  const std::string_view record = trim(bytes.substr(0, bytes.find_first_of("\r\n")));
  return record.size() >= shortest_record && record[0] == ':' &&
         record.find_first_not_of("0123456789ABCDEFabcdef", 1) == npos;
}

Code read_intel_hex(std::string_view name, std::string_view text) {
  CodeBuilder builder;
  const std::vector<CodeLine> lines = code_lines_of(name, text);
  std::uint64_t base = 0;
  for (const CodeLine& line : lines) {
    const Record record = record_of(line);
    switch (record.type) {
      case Record::Type::Data:
        // CP/M's assemblers end with an empty data record.
        if (record.data.empty() && &line == &lines.back()) return builder.finish(name);
        if (base + record.address >= Memory::size)
          line.fail(fmt::format("the record is for address {:X}h, beyond the 64K", base + record.address));
        builder.place(line, base + record.address, record.data);
        break;
      case Record::Type::End: return builder.finish(name);
      case Record::Type::Segment: base = sole_word(line, record) << 4; break;
      case Record::Type::UpperAddress: base = sole_word(line, record) << 16; break;
      case Record::Type::SegmentStart:
      case Record::Type::LinearStart: break;
      default: line.fail(fmt::format("there is no record of type {:02X}", static_cast<int>(record.type)));
    }
  }
  if (!lines.empty()) lines.back().fail("the file stops without an end record");
  return builder.finish(name);
}

Code read_binary_code(std::string_view name, std::string_view bytes, Address address) {
  if (address + bytes.size() > Memory::size) {
    throw FileError(fmt::format("{}: {} bytes at {} run past address 65535", name, bytes.size(), address));
  }
  CodeBuilder builder;
  builder.place({name, 1, {}}, address, bytes);
  return builder.finish(name);
}

}  // namespace typein
