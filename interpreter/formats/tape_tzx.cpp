#include "formats/tape_tzx.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "base/bytes.hpp"
#include "formats/field_reader.hpp"
#include "formats/tape_pulses.hpp"
#include "formats/zlib_stream.hpp"

namespace typein::tzx {
namespace {

using spectrum::TapeBlock;
using Recordings = std::vector<TapeBlock>;

enum Id : std::uint8_t {
  Standard = 0x10,
  Turbo = 0x11,
  PureData = 0x14,
  Direct = 0x15,
  C64Standard = 0x16,
  C64Turbo = 0x17,
  Csw = 0x18,
  Generalised = 0x19,
  Jump = 0x23,
  LoopStart = 0x24,
  LoopEnd = 0x25,
  Call = 0x26,
  Return = 0x27,
  Select = 0x28,
  Snapshot = 0x40,
};

/// After its ID, a block has fixed fields, a count, and that many items.
struct Shape {
  std::uint8_t id;
  std::size_t fixed_size;
  std::size_t count_size = 0;
  std::size_t item_size = 1;
};

constexpr auto shapes = std::to_array<Shape>({
    {Standard, 2, 2}, {Turbo, 15, 3},      {0x12, 4},  // A tone.
    {0x13, 0, 1, 2},                                   // Pulses.
    {PureData, 7, 3}, {Direct, 5, 3},      {C64Standard, 0, 4}, {C64Turbo, 0, 4},
    {Csw, 0, 4},      {Generalised, 0, 4}, {0x20, 2},  // A pause.
    {0x21, 0, 1},                                      // The start of a group.
    {0x22, 0},                                         // Its end.
    {Jump, 2},        {LoopStart, 2},      {LoopEnd, 0},        {Call, 0, 2, 2},
    {Return, 0},      {Select, 0, 2},      {0x2A, 0, 4},  // Stop the tape on a 48K.
    {0x2B, 0, 4},                                         // The signal's level.
    {0x30, 0, 1},                                         // A description.
    {0x31, 1, 1},                                         // A message.
    {0x32, 0, 2},                                         // The title, the publisher and so on.
    {0x33, 0, 1, 3},                                      // The hardware that it needs.
    {0x34, 8},                                            // Settings for an emulator.
    {0x35, 16, 4},                                        // Custom information.
    {Snapshot, 1, 3}, {0x5A, 9},                          // The preamble of a file that was joined on.
});

std::uint8_t id_of(std::string_view block) { return block.front(); }

const Shape* shape_of(std::string_view block) {
  const auto* found = std::ranges::find(shapes, id_of(block), &Shape::id);
  return found == shapes.end() ? nullptr : found;
}

bool states_bytes(const Block& block) {
  return id_of(block) == Standard || id_of(block) == Turbo || id_of(block) == PureData;
}

std::string_view items_of(std::string_view block) {
  const Shape& shape = *shape_of(block);
  return block.substr(1 + shape.fixed_size + shape.count_size);
}

/// Writers disagree on whether the length of a C64's block counts itself. The length of its data tells.
bool counts_own_length(std::string_view block) {
  if (id_of(block) != C64Standard && id_of(block) != C64Turbo) return false;
  const std::size_t fields_size = id_of(block) == C64Standard ? 0x28 : 0x16;
  return block.size() > fields_size && FieldReader::number_at(block, 1, 4) ==
                                           fields_size + FieldReader::number_at(block, fields_size - 2, 3);
}

// ---- Sound ----

/// A bit for each sample.
Recordings hear_direct(const Block& block) {
  const std::string_view samples = items_of(block);
  const unsigned used_in_last = std::clamp(FieldReader::number_at(block, 5), 1U, 8U);
  const std::size_t count = samples.empty() ? 0 : 8 * (samples.size() - 1) + used_in_last;
  PulseDecoder decoder;
  std::uint32_t length = 0;
  bool level = false;
  for (std::size_t at = 0; at < count; ++at, ++length) {
    const bool sample = samples[at / 8] & 0x80 >> at % 8;
    if (sample != std::exchange(level, sample)) decoder.hear(std::exchange(length, 0));
  }
  decoder.hear(length);
  return std::move(decoder).finish();
}

/// A byte for the length of each pulse, or 0 and then four.
Recordings hear_csw(const Block& block, std::size_t& allowance) {
  constexpr unsigned plain = 1;
  constexpr unsigned compressed = 2;
  FieldReader fields(items_of(block));
  fields.take(5);  // The pause and the sampling rate.
  const unsigned compression = fields.number(1);
  fields.take(4);  // The number of pulses.
  if (compression != plain && compression != compressed) throw Flaw{"its compression is of no known kind"};
  std::optional<std::string> lengths(fields.rest());
  if (compression == compressed) {
    lengths = read_zlib_stream(fields.rest(), allowance);
    if (!lengths) throw Flaw{"its compressed sound is damaged, or far too long"};
    allowance -= lengths->size();
  }
  PulseDecoder decoder;
  for (FieldReader pulses(*lengths); !pulses.rest().empty();) {
    const std::uint32_t length = pulses.number(1);
    decoder.hear(length != 0 ? length : pulses.number(4));
  }
  return std::move(decoder).finish();
}

/// One of the two parts of a generalised block: the leader, and the data.
struct Stream {
  explicit Stream(FieldReader& fields)
      : length(fields.number(4)),
        most_pulses(fields.number(1)),
        symbols((fields.number(1) + 255) % 256 + 1) {}

  std::size_t symbol_size() const { return 1 + 2 * most_pulses; }

  std::uint64_t length;
  std::size_t most_pulses;  ///< In a symbol.
  std::size_t symbols;      ///< In the alphabet.
};

/// The bits that each symbol stands for, if all are made of as many short or long pairs of pulses.
std::optional<std::vector<std::vector<bool>>> read_alphabet(FieldReader& fields, const Stream& stream) {
  std::vector<unsigned> pairs;
  std::optional<std::size_t> pulse_count;
  for (std::size_t symbol = 0; symbol < stream.symbols; ++symbol) {
    FieldReader pulses(fields.take(stream.symbol_size()).substr(1));
    std::size_t count = 0;
    for (unsigned length = 0; !pulses.rest().empty() && (length = pulses.number(2)) != 0; ++count) {
      if (count % 2 == 0) pairs.push_back(0);
      pairs.back() += length;
    }
    if (count == 0 || count % 2 != 0 || count != pulse_count.value_or(count)) return std::nullopt;
    pulse_count = count;
  }
  const auto [shortest, longest] = std::ranges::minmax(pairs);
  if (shortest == longest) return std::nullopt;
  std::vector<std::vector<bool>> alphabet(stream.symbols);
  for (std::size_t at = 0; at < pairs.size(); ++at)
    alphabet[at * stream.symbols / pairs.size()].push_back(2 * pairs[at] > shortest + longest);
  return alphabet;
}

std::optional<Recordings> hear_generalised(const Block& block) {
  constexpr std::size_t run_size = 3;
  FieldReader fields(items_of(block));
  fields.take(2);  // The pause.
  const Stream leader(fields);
  const Stream data(fields);
  if (leader.length > 0) fields.take(leader.symbols * leader.symbol_size() + leader.length * run_size);
  if (data.length == 0) return Recordings{};
  const auto alphabet = read_alphabet(fields, data);
  const std::size_t width = std::bit_width(data.symbols - 1);
  // A symbol that stands for more bits than it takes would let a small block fill the memory.
  if (!alphabet || alphabet->front().size() > width) return std::nullopt;
  const std::string_view packed = fields.take((data.length * width + 7) / 8);
  std::vector<bool> bits;
  for (std::size_t at = 0; at < data.length * width;) {
    std::size_t symbol = 0;
    for (const std::size_t end = at + width; at < end; ++at)
      symbol = symbol << 1 | (packed[at / 8] >> (7 - at % 8) & 1);
    if (symbol >= data.symbols) throw Flaw{"it uses a symbol that it does not define"};
    for (const bool bit : (*alphabet)[symbol]) bits.push_back(bit);
  }
  return Recordings{{bytes_of_bits(bits)}};
}

// On a ZX81's tape, a 0 is four waves and a 1 is nine. The last pulse of each is a long one.
constexpr std::size_t zx81_pulses_for_0 = 8;
constexpr std::size_t zx81_pulses_for_1 = 18;

/// Takes the fields of a generalised block as far as its data, and gives their length in bits. Nothing
/// unless its two symbols are a ZX81's.
std::optional<std::uint64_t> take_zx81_heading(FieldReader& fields) {
  constexpr std::size_t run_size = 3;
  if (fields.number(1) != Generalised) return std::nullopt;
  fields.take(6);  // The length and the pause.
  const Stream leader(fields);
  const Stream data(fields);
  if (data.length == 0 || data.symbols != 2) return std::nullopt;
  if (leader.length > 0) fields.take(leader.symbols * leader.symbol_size() + leader.length * run_size);
  for (const std::size_t wanted : {zx81_pulses_for_0, zx81_pulses_for_1}) {
    std::size_t count = 0;
    for (FieldReader pulses(fields.take(data.symbol_size()).substr(1));
         !pulses.rest().empty() && pulses.number(2) != 0;)
      ++count;
    if (count != wanted) return std::nullopt;
  }
  return data.length;
}

// ---- Flow ----

/// Neither loops nor calls can be nested, though either can be inside the other.
class Player {
 public:
  explicit Player(std::span<const Block> blocks) : blocks_(blocks), has_jumped_(blocks.size()) {}

  /// The block that follows that one.
  std::size_t after(std::size_t at) {
    switch (id_of(blocks_[at])) {
      case Jump:
        if (repeats_ == 0 && !call_) {
          if (has_jumped_[at]) return blocks_.size();
          has_jumped_[at] = true;
        }
        return target(at, FieldReader::number_at(blocks_[at], 1, 2));
      case LoopStart: repeats_ = FieldReader::number_at(blocks_[at], 1, 2); return loop_ = at + 1;
      case LoopEnd: return repeats_ > 0 && --repeats_ > 0 ? loop_ : at + 1;
      case Call:
        if (call_) throw Flaw{"it is a call inside a call", at};
        call_ = at;
        targets_ = FieldReader(items_of(blocks_[at]));
        return next_call(at);
      case Return: return call_ ? next_call(*call_) : at + 1;
      // That includes a menu: with no choice made, all that it offers is played.
      default: return at + 1;
    }
  }

 private:
  std::size_t target(std::size_t from, std::uint16_t distance) const {
    const std::size_t to = from + static_cast<std::int16_t>(distance);
    if (to > blocks_.size()) throw Flaw{"it leads to a block that is not in the file", from};
    if (to == from) throw Flaw{"it leads to itself", from};
    return to;
  }

  std::size_t next_call(std::size_t call) {
    if (!targets_.rest().empty()) return target(call, targets_.number(2));
    call_.reset();
    return call + 1;
  }

  std::span<const Block> blocks_;
  std::vector<bool> has_jumped_;
  std::size_t loop_ = 0;
  unsigned repeats_ = 0;
  std::optional<std::size_t> call_;
  FieldReader targets_{{}};  ///< Those of the call that are still to be played.
};

}  // namespace

std::size_t block_size(std::string_view bytes) {
  FieldReader fields(bytes.substr(1));
  const Shape* const known = shape_of(bytes);
  // Any block that a later version adds starts with its length.
  const Shape shape = known != nullptr ? *known : Shape{id_of(bytes), 0, 4};
  try {
    fields.take(shape.fixed_size);
    fields.take(std::uint64_t{fields.number(shape.count_size)} * shape.item_size -
                (counts_own_length(bytes) ? shape.count_size : 0));
  } catch (const FieldReader::Overrun&) {
    if (known != nullptr) throw;
    throw Flaw{fmt::format("its type, {:02X}h, is not one that can be read", shape.id)};
  }
  return bytes.size() - fields.rest().size();
}

bool is_flow(const Block& block) { return id_of(block) >= Jump && id_of(block) <= Select; }

std::vector<std::size_t> playing_order(std::span<const Block> blocks) {
  constexpr std::size_t most_played = 2'000'000;
  std::vector<std::size_t> order;
  Player player(blocks);
  for (std::size_t at = 0; at < blocks.size(); at = player.after(at)) {
    if (order.size() == most_played) throw Flaw{"the tape's loops and calls go on too long", at};
    order.push_back(at);
  }
  return order;
}

std::optional<Recordings> recordings_in(const Block& block, std::size_t& allowance) {
  const auto if_any = [](Recordings heard) {
    return heard.empty() ? std::nullopt : std::optional(std::move(heard));
  };
  if (states_bytes(block)) return Recordings{{std::string(items_of(block))}};
  if (shape_of(block) == nullptr) return std::nullopt;
  try {
    switch (id_of(block)) {
      case Direct: return if_any(hear_direct(block));
      case Csw: return if_any(hear_csw(block, allowance));
      case Generalised: return hear_generalised(block);
      case C64Standard:
      case C64Turbo:
      case Snapshot: return std::nullopt;
      default: return Recordings{};
    }
  } catch (const FieldReader::Overrun&) {
    throw Flaw{"it is shorter than its contents"};
  }
}

Block block_for(const TapeBlock& recording, const Block& model) {
  constexpr std::size_t longest_standard = 0xFFFF;
  const std::size_t size = recording.bytes.size();
  // Both have the ROM's timings, and a pause of 1000 ms.
  const Block standard = "\x10\xE8\x03";
  const Block turbo = "\x11\x78\x08\x9B\x02\xDF\x02\x57\x03\xAE\x06\x97\x0C\x08\xE8\x03";
  Block block = !model.empty() && states_bytes(model) ? model : standard;
  if (id_of(block) == Standard && size > longest_standard) block = turbo;
  const Shape& shape = *shape_of(block);
  block.resize(1 + shape.fixed_size);
  for (std::size_t at = 0; at < shape.count_size; ++at) block += static_cast<char>(size >> 8 * at);
  return block + recording.bytes;
}

std::string write(std::span<const Block> blocks) {
  return fmt::format("{}\x01\x14{}", signature, fmt::join(blocks, ""));
}

bool is_zx81_tape(std::string_view file) {
  constexpr int most_blocks_before = 32;
  if (!file.starts_with(signature) || file.size() < preamble_size) return false;
  try {
    FieldReader blocks(file.substr(preamble_size));
    for (int count = 0;
         count < most_blocks_before && !blocks.rest().empty() && id_of(blocks.rest()) != Generalised;
         ++count) {
      if (id_of(blocks.rest()) < Generalised) return false;
      blocks.take(block_size(blocks.rest()));
    }
    return take_zx81_heading(blocks).has_value();
  } catch (const FieldReader::Overrun&) {
    return false;
  } catch (const Flaw&) {
    return false;
  }
}

std::optional<std::string_view> zx81_recording_in(std::string_view block) {
  FieldReader fields(block);
  const std::optional<std::uint64_t> bits = take_zx81_heading(fields);
  return bits ? std::optional(fields.take(*bits / 8)) : std::nullopt;
}

Block zx81_block_for(std::string_view recording) {
  constexpr unsigned pause = 5000;  // In milliseconds.
  const auto long_bytes = [](std::size_t value) {
    return word_bytes(value & 0xFFFF) + word_bytes(value >> 16);
  };
  std::string body = word_bytes(pause) + std::string(6, '\0') + long_bytes(8 * recording.size()) +
                     std::string{zx81_pulses_for_1, 2};
  for (const std::size_t count : {zx81_pulses_for_0, zx81_pulses_for_1}) {
    body += '\3';  // Each starts high.
    for (std::size_t pulse = 1; pulse <= zx81_pulses_for_1; ++pulse)
      body += word_bytes(pulse > count ? 0 : pulse == count ? 4689 : pulse % 2 == 0 ? 520 : 530);
  }
  body += recording;
  return static_cast<char>(Generalised) + long_bytes(body.size()) + body;
}

}  // namespace typein::tzx
