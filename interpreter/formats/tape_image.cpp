#include "formats/tape_image.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/plus3dos.hpp"
#include "formats/snapshot_file.hpp"
#include "formats/snapshot_tape.hpp"
#include "machine/spectrum/characters.hpp"

namespace typein {

using spectrum::TapeBlock;
using spectrum::TapeHeader;

namespace {

std::vector<tzx::Block> tzx_blocks_of(const TapeFile& file) {
  std::vector<tzx::Block> blocks = file.tzx_blocks;
  if (blocks.empty()) {
    for (const TapeBlock& recording : file.blocks) blocks.push_back(tzx::block_for(recording));
  }
  return blocks;
}

}  // namespace

std::vector<TapeBlock> code_blocks(const std::string& name, const Code::Segment& code) {
  const TapeHeader header{TapeHeader::Type::Code, name, static_cast<std::uint16_t>(code.bytes.size()),
                          code.address, TapeHeader::no_start_line};
  return {header.block(), TapeBlock::record(TapeBlock::data_flag, code.bytes)};
}

std::vector<Code::Segment> joined_for_tape(std::span<const Code::Segment> segments) {
  constexpr std::size_t widest_gap = 1024;
  constexpr std::size_t system_variables = 23552;
  constexpr std::size_t program = 23755;
  std::vector<Code::Segment> joined;
  for (const Code::Segment& segment : segments) {
    const std::size_t end = joined.empty() ? 0 : joined.back().address + joined.back().bytes.size();
    const bool would_wreck_basic = end <= program && segment.address > system_variables;
    if (joined.empty() || segment.address - end > widest_gap || would_wreck_basic) {
      joined.push_back(segment);
    } else {
      joined.back().bytes.append(segment.address - end, '\0') += segment.bytes;
    }
  }
  return joined;
}

bool TapeImage::is_named(std::string_view name) {
  return extension_of(name) == ".TAP" || extension_of(name) == ".TZX";
}

std::string_view TapeImage::format_of(std::string_view name, std::string_view bytes) {
  constexpr std::size_t header_block_size = TapeHeader::size + 2;
  if (bytes.starts_with("ZXTape!")) return tzx::is_zx81_tape(bytes) ? "" : "tzx";
  if (is_plus3dos(bytes)) return "+3DOS";
  if (bytes.starts_with(std::string{header_block_size, 0}) &&
      TapeHeader::from_block({std::string(bytes.substr(2, header_block_size))}))
    return "tap";
  const std::string_view snapshot = snapshot_format(name, bytes);
  return snapshot.empty() && is_named(name) ? "tap" : snapshot;
}

bool TapeImage::is_snapshot(std::string_view name, std::string_view bytes) {
  const std::string_view snapshot = snapshot_format(name, bytes);
  return !snapshot.empty() && snapshot == format_of(name, bytes);
}

TapeImage::TapeImage(std::string_view name, std::string_view bytes) : name_(name) {
  if (is_snapshot(name, bytes)) {
    file_ = tape_of_snapshot(name, read_snapshot(name, bytes));
    loader_size_ = file_.blocks.size() - 2;
  } else {
    file_ = read_tape_file(name, bytes);
  }
}

bool TapeImage::has_own_block(std::size_t recording) const {
  return !file_.tzx_blocks.empty() && std::ranges::count(file_.origins, file_.origins.at(recording)) == 1;
}

std::string TapeImage::wound_to(std::size_t program) const {
  const std::size_t first = programs().at(program).block;
  const bool keeps_blocks = has_own_block(first) && std::ranges::none_of(file_.tzx_blocks, tzx::is_flow);
  if (!keeps_blocks) {
    const std::span<const TapeBlock> blocks = file_.blocks;
    return write_tap(blocks.subspan(first)) + write_tap(blocks.first(first));
  }
  // The blocks that lead up to the program may hold its description, and its leader tone.
  const std::size_t start = first == 0 ? 0 : file_.origins[first - 1] + 1;
  std::vector<tzx::Block> blocks = file_.tzx_blocks;
  std::rotate(blocks.begin(), blocks.begin() + static_cast<std::ptrdiff_t>(start), blocks.end());
  return tzx::write(blocks);
}

std::vector<TapeImage::Program> TapeImage::programs() const {
  std::vector<Program> programs;
  for (auto block = file_.blocks.begin() + static_cast<std::ptrdiff_t>(loader_size_);
       file_.blocks.end() - block >= 2; ++block) {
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
  const std::size_t first = programs().front().block;
  if (!has_own_block(first) || !has_own_block(first + 1)) file_.tzx_blocks.clear();
  for (std::size_t at = first; at < first + 2; ++at) {
    file_.blocks[at] = other.file_.blocks.at(at - first);
    if (file_.tzx_blocks.empty()) continue;
    tzx::Block& stored = file_.tzx_blocks[file_.origins[at]];
    stored = tzx::block_for(file_.blocks[at], stored);
  }
}

void TapeImage::add(const TapeImage& other) {
  file_.tzx_blocks = tzx_blocks_of(file_);
  std::ranges::move(tzx_blocks_of(other.file_), std::back_inserter(file_.tzx_blocks));
  std::ranges::copy(other.file_.blocks, std::back_inserter(file_.blocks));
}

void TapeImage::add(const std::vector<TapeBlock>& blocks) {
  TapeImage other;
  other.file_.blocks = blocks;
  add(other);
}

std::string TapeImage::bytes_for(std::string_view name) const {
  return extension_of(name) == ".TZX" ? tzx::write(tzx_blocks_of(file_)) : write_tap(file_.blocks);
}

}  // namespace typein
