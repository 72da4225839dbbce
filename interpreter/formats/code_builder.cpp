#include "formats/code_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/hex.hpp>
#include <iterator>

#include "base/rows.hpp"
#include "base/text.hpp"

namespace typein {

void CodeLine::fail(std::string_view cause) const {
  throw FileError(fmt::format("{}:{}: {}", file, number, cause));
}

std::vector<CodeLine> code_lines_of(std::string_view name, std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  text = text.substr(0, text.find('\x1A'));
  const char separator = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  std::vector<CodeLine> lines;
  for (std::size_t start = 0, number = 1; start < text.size(); ++number) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    const std::string_view line = trim(text.substr(start, end - start));
    if (!is_blank_row(line)) {
      check_length(name, number, line.size());
      lines.push_back({name, number, line});
    }
    start = end + 1;
  }
  return lines;
}

std::optional<std::string> from_hex(std::string_view digits) {
  std::string bytes;
  try {
    boost::algorithm::unhex(digits, std::back_inserter(bytes));
  } catch (const boost::algorithm::hex_decode_error&) {
    return std::nullopt;
  }
  return bytes;
}

void SparseMemory::store(Address address, std::string_view bytes) {
  std::ranges::copy(bytes, cells_.begin() + address);
}

std::vector<Code::Segment> SparseMemory::runs() const {
  std::vector<Code::Segment> runs;
  for (std::size_t at = 0; at < cells_.size(); ++at) {
    if (!cells_[at]) continue;
    if (at == 0 || !cells_[at - 1]) runs.push_back({static_cast<Address>(at), {}});
    runs.back().bytes += *cells_[at];
  }
  return runs;
}

void CodeBuilder::place(const CodeLine& line, Address address, std::string_view bytes) {
  if (bytes.empty()) return;
  if (address + bytes.size() > Memory::size) line.fail("the code runs past address 65535");
  for (std::size_t at = address; at < address + bytes.size(); ++at) {
    if (const auto [owner, is_new] = owners_.emplace(at, line.number); !is_new)
      line.fail(fmt::format("address {} is already filled by line {}", at, owner->second));
  }
  std::vector<Code::Segment>& segments = code.segments;
  if (segments.empty() || segments.back().address + segments.back().bytes.size() != address) {
    segments.push_back({address, {}});
  }
  segments.back().bytes += bytes;
}

Code CodeBuilder::finish(std::string_view name) {
  if (code.segments.empty()) throw FileError(fmt::format("{}: the file holds no code", name));
  return std::move(code);
}

}  // namespace typein
