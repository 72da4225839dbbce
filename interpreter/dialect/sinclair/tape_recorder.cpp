#include "dialect/sinclair/tape_recorder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/tape_file.hpp"
#include "machine/spectrum/characters.hpp"

namespace typein::sinclair {
namespace {

using spectrum::TapeBlock;
using spectrum::TapeHeader;
using FileType = TapeHeader::Type;

bool are_namesakes(const TapeHeader& first, const TapeHeader& second) {
  return first.type == second.type &&
         TapeHeader::padded_name(first.name) == TapeHeader::padded_name(second.name);
}

/// Whether two files are the same program, the same array, or bytes from the same part of memory.
bool are_versions(const TapeHeader& first, const TapeHeader& second) {
  if (!are_namesakes(first, second)) return false;
  if (first.type == FileType::Program || first.start == second.start) return true;
  if (first.type != FileType::Code) return first.start >> 8 == second.start >> 8;
  return first.start < second.start + second.length && second.start < first.start + first.length;
}

/// A header, and its data if that follows.
std::size_t blocks_in_file(const std::vector<TapeBlock>& blocks, std::size_t header) {
  return header + 1 < blocks.size() && !TapeHeader::from_block(blocks[header + 1]) ? 2 : 1;
}

}  // namespace

std::string host_stem(std::string name, std::size_t longest) {
  name = trim_back(name.substr(0, longest), " ");
  if (name.empty() || (name[0] == '.' && name.find('/') == std::string::npos)) name.replace(0, 1, "_");
  std::replace(name.begin() + 1, name.end(), '/', '_');
  return spectrum::to_escaped_text(name);
}

void TapeRecorder::save(const Storage::Path& path, const TapeHeader& header, std::string_view data,
                        Actor actor) {
  const TapeBlock block = TapeBlock::record(TapeBlock::data_flag, data);
  write_file(path, header, block, actor);
  // Otherwise LOAD and VERIFY would come to the old version first.
  if (const std::optional<std::size_t> old = find_replaced(tape_.blocks(), header))
    tape_.erase(*old, blocks_in_file(tape_.blocks(), *old));
  tape_.append(header.block());
  tape_.append(block);
  remember(header);
}

void TapeRecorder::save_block(const TapeBlock& block) {
  const std::optional<TapeHeader> header = std::exchange(waiting_, TapeHeader::from_block(block));
  if (block.bytes.size() > longest_tap_block) {
    console_.note("typein: a block that is too long for a .tap file is kept only until the run ends");
  } else if (header && waiting_) {
    write_nameless(header->block());
  } else if (header) {
    std::string name = host_stem(header->name);
    std::ranges::replace(name, '/', '_');
    if (name.starts_with('.')) name[0] = '_';
    write_file(storage_.place(name + ".tap", Actor::Program), *header, block, Actor::Program);
    remember(*header);
  } else if (!waiting_) {
    write_nameless(block);
  }
  tape_.append(block);
}

// Programs often save a screen and some code, or several arrays, one after the other under one name. None of
// those replaces another.
std::optional<std::size_t> TapeRecorder::find_replaced(const Blocks& blocks, const TapeHeader& header) const {
  std::optional<std::size_t> namesake;
  for (std::size_t at = 0; at < blocks.size(); ++at) {
    const std::optional<TapeHeader> old = TapeHeader::from_block(blocks[at]);
    if (!old || !are_namesakes(*old, header)) continue;
    if (are_versions(*old, header)) return at;
    const auto is_old = [&](const TapeHeader& saved) { return are_versions(saved, *old); };
    if (!namesake && std::ranges::none_of(saved_, is_old)) namesake = at;
  }
  return namesake;
}

void TapeRecorder::write_file(const Storage::Path& path, const TapeHeader& header, const TapeBlock& data,
                              Actor actor) {
  const std::string name = path.filename();
  std::optional<Blocks> blocks = storage_.size(path) ? split_tap(storage_.read(path)) : Blocks{};
  if (!blocks) {
    console_.note(fmt::format("typein: {} is damaged or is no .tap, so nothing can be saved in it", name));
    throw BasicError{Fault::DiskError};
  }
  const std::optional<std::size_t> old = find_replaced(*blocks, header);
  const auto starts_program = [](const TapeBlock& block) {
    return TapeHeader::from_block(block, FileType::Program).has_value();
  };
  const bool is_behind_program =
      !old && header.type == FileType::Program && std::ranges::any_of(*blocks, starts_program);
  auto place = blocks->end();
  if (old) {
    place = blocks->begin() + static_cast<std::ptrdiff_t>(*old);
    place = blocks->erase(place, place + static_cast<std::ptrdiff_t>(blocks_in_file(*blocks, *old)));
  }
  blocks->insert(place, {header.block(), data});
  storage_.replace(path, write_tap(*blocks), actor);
  if (is_behind_program)
    console_.note(
        fmt::format("{}: note: the program has been saved after another of a different name", name));
}

// Nothing tells whether such a block is a new version of another, so all are kept.
void TapeRecorder::write_nameless(const TapeBlock& block) {
  const std::string program = storage_.program_name();
  const Storage::Path path =
      storage_.place(program.empty() ? "blocks.tap" : program + "-blocks.tap", Actor::Program);
  if (!storage_.size(path)) storage_.replace(path, {}, Actor::Program);
  storage_.write(path, storage_.size(path).value_or(0), write_tap({&block, 1}), Actor::Program);
  if (!std::exchange(has_told_of_nameless_, true))
    console_.note(path.filename().string() +
                  ": note: what the program saves without a name is added to this");
}

void TapeRecorder::remember(const TapeHeader& header) {
  std::erase_if(saved_, [&](const TapeHeader& saved) { return are_versions(saved, header); });
  saved_.push_back(header);
}

}  // namespace typein::sinclair
