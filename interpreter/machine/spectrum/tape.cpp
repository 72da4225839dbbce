#include "machine/spectrum/tape.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace typein::spectrum {
namespace {

char checksum_of(std::string_view bytes) {
  return std::accumulate(bytes.begin(), bytes.end(), '\0', std::bit_xor<char>{});
}

std::size_t size_of(const TapeBlock& block) { return sizeof block + block.bytes.size(); }

}  // namespace

TapeBlock TapeBlock::record(std::uint8_t flag, std::string_view data) {
  std::string bytes(1, static_cast<char>(flag));
  bytes += data;
  bytes += checksum_of(bytes);
  return {bytes};
}

std::string_view TapeBlock::data() const {
  if (bytes.size() < 2) return {};
  return std::string_view(bytes).substr(1, bytes.size() - 2);
}

TapeBlock::Reading TapeBlock::read(std::uint8_t flag, std::size_t length) const {
  if (!has_flag(flag)) return {{}, false};
  const std::string_view heard = std::string_view(bytes).substr(0, length + 2);
  return {heard.substr(1, length), heard.size() == length + 2 && checksum_of(heard) == 0};
}

std::string TapeHeader::padded_name(std::string name) {
  name.resize(name_length, ' ');
  return name;
}

std::optional<TapeHeader> TapeHeader::from_bytes(std::string_view bytes) {
  if (bytes.size() != size) return std::nullopt;
  const auto word = [&](std::size_t at) { return static_cast<std::uint16_t>(word_in(bytes, at)); };
  return TapeHeader{static_cast<Type>(bytes[0]), std::string(bytes.substr(1, name_length)), word(11),
                    word(13), word(15)};
}

std::string TapeHeader::bytes() const {
  std::string result(1, static_cast<char>(type));
  result += padded_name(name);
  for (const std::uint16_t word : {length, start, program_length}) result += word_bytes(word);
  return result;
}

std::optional<TapeHeader> TapeHeader::from_block(const TapeBlock& block, std::optional<Type> wanted) {
  const TapeBlock::Reading reading = block.read(TapeBlock::header_flag, size);
  std::optional<TapeHeader> header = reading.succeeded ? from_bytes(reading.data) : std::nullopt;
  return header && header->type == wanted.value_or(header->type) ? header : std::nullopt;
}

void Tape::append(TapeBlock block) {
  constexpr std::size_t capacity = std::size_t{32} << 20;
  size_in_memory_ += size_of(block);
  if (size_in_memory_ > capacity) throw Halt{Halt::Cause::Unsupported, "the tape is full: it holds 32 MiB"};
  blocks_.push_back(std::move(block));
}

void Tape::erase(std::size_t first, std::size_t count) {
  const auto begin = blocks_.begin() + static_cast<std::ptrdiff_t>(first);
  for (const TapeBlock& block : std::span(begin, count)) size_in_memory_ -= size_of(block);
  blocks_.erase(begin, begin + static_cast<std::ptrdiff_t>(count));
  if (position_ > first) position_ -= std::min(position_ - first, count);
}

const TapeBlock* Tape::next() {
  if (position_ == blocks_.size()) {
    position_ = 0;
    const bool give_up = rewound_ || blocks_.empty();
    rewound_ = !give_up;
    if (give_up) return nullptr;
  }
  return &blocks_[position_++];
}

}  // namespace typein::spectrum
