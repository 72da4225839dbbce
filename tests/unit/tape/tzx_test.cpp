#include <doctest/doctest.h>

#include "formats/tape_file.hpp"
#include "formats/tape_tzx.hpp"
#include "unit/tape/spoiling.hpp"

namespace typein::spectrum {
namespace {

std::vector<unsigned> pulses_of(const TapeBlock& recording) {
  std::vector<unsigned> pulses(300, 2168);
  pulses.insert(pulses.end(), {667, 735});
  for (const std::uint8_t byte : recording.bytes) {
    for (int bit = 7; bit >= 0; --bit) pulses.insert(pulses.end(), 2, byte >> bit & 1 ? 1710 : 855);
  }
  return pulses;
}

tzx::Block direct_block(const TapeBlock& recording, unsigned period) {
  std::string samples;
  std::size_t count = 0;
  for (unsigned time = 0, level = 0; const unsigned pulse : pulses_of(recording)) {
    for (time += pulse, level ^= 0x80; count * period < time; ++count) {
      samples.resize(count / 8 + 1);
      samples.back() = static_cast<char>(samples.back() | level >> count % 8);
    }
  }
  return '\x15' + low_first(period, 4) + low_first((count - 1) % 8 + 1, 1) + low_first(samples.size(), 3) +
         samples;
}

tzx::Block csw_block(const TapeBlock& recording, unsigned period) {
  std::string lengths;
  for (const unsigned pulse : pulses_of(recording)) lengths += static_cast<char>(pulse / period);
  return '\x18' + low_first(10 + lengths.size(), 6) + low_first(3'500'000 / period, 3) + '\1' +
         low_first(lengths.size(), 4) + lengths;
}

tzx::Block generalised_block(const TapeBlock& recording) {
  const auto symbol = [](unsigned pulse) { return '\0' + low_first(pulse, 2) + low_first(pulse, 2); };
  const std::string body = low_first(0, 8) + low_first(8 * recording.bytes.size(), 4) + "\2\2" + symbol(855) +
                           symbol(1710) + recording.bytes;
  return '\x19' + low_first(body.size(), 4) + body;
}

TEST_CASE("Recordings read back from every kind of .tzx block that can hold them") {
  std::mt19937 random(120);
  for (int round = 0; round < 12; ++round) {
    std::vector<TapeBlock> recordings(4);
    for (TapeBlock& recording : recordings)
      recording = TapeBlock::record(TapeBlock::data_flag, random_contents(random, random() % 40));
    const unsigned period = 60 + random() % 200;
    const std::vector blocks{tzx::block_for(recordings[0]), direct_block(recordings[1], period),
                             csw_block(recordings[2], period), generalised_block(recordings[3])};
    const TapeFile file = read_tape_file("t", tzx::write(blocks));
    CHECK(file.blocks == recordings);
    CHECK(file.tzx_blocks == blocks);
    read_spoiled(random, tzx::write(blocks), [](std::string_view spoiled) { read_tape_file("t", spoiled); });
  }
}

TEST_CASE("Jumps, loops and calls decide the order of a .tzx") {
  using Order = std::vector<std::size_t>;
  const auto order_of = [](const std::vector<tzx::Block>& blocks) { return tzx::playing_order(blocks); };
  const auto jump = [](int distance) { return '\x23' + low_first(distance, 2); };
  const tzx::Block any(1, '\x22');
  const tzx::Block loop_end(1, '\x25');
  const tzx::Block go_back(1, '\x27');
  CHECK(order_of({jump(2), any, any}) == Order{0, 2});
  CHECK(order_of({any, jump(-1)}) == Order{0, 1, 0, 1});
  CHECK(order_of({'\x24' + low_first(2, 2), any, loop_end, any}) == Order{0, 1, 2, 1, 2, 3});
  CHECK(order_of({'\x26' + low_first(0x0002'0003'0002, 6), jump(3), any, go_back}) == Order{0, 3, 2, 3, 1});
  CHECK_THROWS_AS(order_of({jump(0)}), tzx::Flaw);
  CHECK_THROWS_AS(order_of({jump(-1)}), tzx::Flaw);
  CHECK_THROWS_AS(order_of({jump(2)}), tzx::Flaw);
}

}  // namespace
}  // namespace typein::spectrum
