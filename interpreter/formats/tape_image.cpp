#include "formats/tape_image.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "machine/spectrum/characters.hpp"

namespace typein {

using spectrum::TapeBlock;
using spectrum::TapeHeader;

std::vector<TapeBlock> code_blocks(const std::string& name, const Code::Segment& code) {
  const TapeHeader header{TapeHeader::Type::Code, name, static_cast<std::uint16_t>(code.bytes.size()),
                          code.address, TapeHeader::no_start_line};
  return {header.block(), TapeBlock::record(TapeBlock::data_flag, code.bytes)};
}

bool TapeImage::is_named(std::string_view name) {
  return upper_case(name).ends_with(".TAP") || upper_case(name).ends_with(".TZX");
}

bool TapeImage::is_tape(std::string_view name, std::string_view bytes) {
  constexpr std::size_t header_block_size = TapeHeader::size + 2;
  const bool starts_with_header = bytes.starts_with(std::string{header_block_size, 0}) &&
                                  TapeHeader::from_block({std::string(bytes.substr(2, header_block_size))});
  return is_named(name) || bytes.starts_with("ZXTape!") || starts_with_header;
}

std::string TapeImage::wound_to(std::size_t program) const {
  const std::span<const TapeBlock> blocks = file_.blocks;
  const std::size_t first = programs().at(program).block;
  return write_tap(blocks.subspan(first)) + write_tap(blocks.first(first));
}

std::vector<TapeImage::Program> TapeImage::programs() const {
  std::vector<Program> programs;
  for (auto block = file_.blocks.begin(); file_.blocks.end() - block >= 2; ++block) {
    const std::optional<TapeHeader> header = TapeHeader::from_block(*block, TapeHeader::Type::Program);
    if (!header) continue;
    const bool starts_itself = header->start < TapeHeader::no_start_line / 2;
    programs.push_back({header->name, spectrum::to_escaped_text(trim_back(header->name)),
                        starts_itself ? std::optional<unsigned>(header->start) : std::nullopt,
                        static_cast<std::size_t>(block - file_.blocks.begin())});
  }
  return programs;
}

Code TapeImage::code() const {
  const std::vector<TapeBlock>& blocks = file_.blocks;
  Code code;
  for (std::size_t at = 0; at < blocks.size(); ++at) {
    const std::optional<TapeHeader> header = TapeHeader::from_block(blocks[at], TapeHeader::Type::Code);
    if (!header) continue;
    if (++at == blocks.size()) throw FileError(name_ + ": the tape ends after a header");
    const TapeBlock::Reading reading = blocks[at].read(TapeBlock::data_flag, header->length);
    if (!reading.succeeded)
      throw FileError(fmt::format("{}: block {}: the code does not load", name_, at + 1));
    if (!reading.data.empty())
      code.segments.push_back(read_binary_code(name_, reading.data, header->start).segments.at(0));
  }
  if (code.segments.empty()) throw FileError(name_ + ": the tape holds no CODE file");
  return code;
}

bool TapeImage::has_only_code() const {
  for (std::size_t at = 0; at < file_.blocks.size(); at += 2) {
    if (!TapeHeader::from_block(file_.blocks[at], TapeHeader::Type::Code)) return false;
  }
  return true;
}

void TapeImage::replace_first_program(const TapeImage& other) {
  const auto first = std::ranges::find_if(file_.blocks, [](const TapeBlock& block) {
    return TapeHeader::from_block(block, TapeHeader::Type::Program).has_value();
  });
  std::copy_n(other.file_.blocks.begin(), 2, first);
}

void TapeImage::add(const std::vector<TapeBlock>& blocks) {
  file_.blocks.insert(file_.blocks.end(), blocks.begin(), blocks.end());
}

std::string TapeImage::bytes_for(std::string_view name) const {
  return upper_case(name).ends_with(".TZX") ? write_tzx(file_.blocks) : write_tap(file_.blocks);
}

}  // namespace typein
