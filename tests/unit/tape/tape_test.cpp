#include "machine/spectrum/tape.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "formats/tape_file.hpp"
#include "host/files.hpp"
#include "support/files.hpp"

namespace typein::spectrum {
namespace {

using namespace std::string_literals;
using Blocks = std::vector<TapeBlock>;
using Lines = std::vector<std::string>;

std::string sample(const std::string& name) {
  return read_file(test::project_path("tests/formats/sinclair/" + name));
}

TapeBlock header(TapeHeader::Type type, std::uint16_t length) {
  return TapeHeader{type, "name", length}.block();
}
TapeBlock data_block(std::string_view bytes) { return TapeBlock::record(TapeBlock::data_flag, bytes); }

TapeBlock spoiled(TapeBlock block) {
  ++block.bytes.back();
  return block;
}

const TapeBlock program = header(TapeHeader::Type::Program, 3);
const TapeBlock code = header(TapeHeader::Type::Code, 3);
const TapeBlock abc = data_block("abc");
const std::string tzx_start = "ZXTape!\x1A\x01\x14";

std::string error_of(std::string_view bytes) {
  try {
    read_tape_file("t", bytes);
  } catch (const FileError& error) {
    return error.what();
  }
  return "no error";
}

std::string error_of(const Blocks& blocks) { return error_of(write_tap(blocks)); }
Lines warnings_of(const Blocks& blocks) { return read_tape_file("t", write_tap(blocks)).warnings; }

TEST_CASE("A header is 17 bytes, with its name cut or padded to ten") {
  const std::string bytes = "\3screen    \0\x1B\0\x40\0\x80"s;
  CHECK(TapeHeader{TapeHeader::Type::Code, "screen", 6912, 16384, 32768}.bytes() == bytes);
  CHECK(TapeHeader::from_bytes(bytes) ==
        TapeHeader{TapeHeader::Type::Code, "screen    ", 6912, 16384, 32768});
  CHECK(TapeHeader{TapeHeader::Type::Code, "screen    too long", 6912, 16384, 32768}.bytes() == bytes);
  CHECK_FALSE(TapeHeader::from_bytes(bytes.substr(1)));
  CHECK(TapeHeader::from_block(code));
  CHECK_FALSE(TapeHeader::from_block(spoiled(code)));
  CHECK_FALSE(TapeHeader::from_block(data_block(bytes)));
}

TEST_CASE("A block is read only with the right flag, length and checksum, but a failure still loads bytes") {
  CHECK(abc.read(255, 3).succeeded);
  CHECK(abc.read(255, 3).data == "abc");
  CHECK(abc.read(0, 3).data.empty());
  CHECK(abc.read(255, 2).data == "ab");
  CHECK_FALSE(abc.read(255, 2).succeeded);
  CHECK_FALSE(abc.read(255, 4).succeeded);
  CHECK_FALSE(spoiled(abc).read(255, 3).succeeded);
  CHECK_FALSE(TapeBlock{}.read(255, 0).succeeded);
}

TEST_CASE("A tape wraps round, until a whole lap has found nothing") {
  Tape tape;
  CHECK(tape.next() == nullptr);
  tape.append(code);
  tape.append(abc);
  for (int lap = 0; lap < 2; ++lap) {
    CHECK(*tape.next() == code);
    CHECK(*tape.next() == abc);
  }
  SUBCASE("with nothing found") { CHECK(tape.next() == nullptr); }
  SUBCASE("with something found") { tape.found(); }
  CHECK(*tape.next() == code);
}

TEST_CASE("A .tap saved by the machine is written back byte for byte") {
  for (const char* name : {"autostart.tap", "data-arrays.tap", "hidden-number.tap", "loader-code.tap"}) {
    const TapeFile file = read_tape_file(name, sample(name));
    CHECK(file.warnings.empty());
    CHECK(write_tap(file.blocks) == sample(name));
  }
}

TEST_CASE("A .tzx gives the blocks of the same .tap") {
  CHECK(write_tap(read_tape_file("t", sample("loader-code.tzx")).blocks) == sample("loader-code.tap"));
}

TEST_CASE("A tape that is cut short or malformed is refused, by the number of the block") {
  const std::string tap = write_tap(Blocks{program, abc});
  CHECK(error_of(tap.substr(0, 1)) == "t: block 1: the file ends before the block does");
  CHECK(error_of(tap.substr(0, tap.size() - 1)) == "t: block 2: the file ends before the block does");
  CHECK(error_of(tzx_start + "\x30\2hi\x10\0\0\5\0ab"s) == "t: block 2: the file ends before the block does");
  CHECK(error_of(tzx_start + "\x30\2hi\x77..") == "t: block 2: its type, 77h, is not one that can be read");
  CHECK(error_of(tzx_start.substr(0, 9)) == "t: the file ends before its first block");
  CHECK(error_of(tzx_start) == "t: the tape holds nothing to load");
  CHECK(error_of("") == "t: the tape holds nothing to load");
}

TEST_CASE("Damage to the first program or its files is an error") {
  CHECK(error_of({spoiled(program), abc}) == "t: block 1: its checksum is wrong");
  CHECK(error_of({program, spoiled(abc)}) == "t: block 2: its checksum is wrong");
  CHECK(error_of({program, abc, code, spoiled(abc)}) == "t: block 4: its checksum is wrong");
  CHECK(error_of({program, data_block("ab")}) == "t: block 2: it holds 2 bytes, but its header announces 3");
  CHECK(error_of({program, code, abc}) ==
        "t: block 2: it is not the data that the header before it announces");
  CHECK(error_of(Blocks{program}) == "t: block 1: the tape ends without the data that its header announces");
}

TEST_CASE("An odd block that may never be loaded is only a warning") {
  CHECK(warnings_of({program, abc, spoiled(abc)}) == Lines{"t: block 3: its checksum is wrong"});
  CHECK(warnings_of({program, abc, program, spoiled(abc)}) == Lines{"t: block 4: its checksum is wrong"});
  CHECK(warnings_of({program, abc, code, data_block("abcd")}) ==
        Lines{"t: block 4: it holds 4 bytes, but its header announces 3"});
  CHECK(warnings_of({program, {}, abc}) == Lines{"t: block 2: it is empty, and is left out"});
  const std::string no_samples = "\x15\x4F\0\0\0\x08\0\0\0"s;
  CHECK(read_tape_file("t", tzx_start + no_samples + "\x10\0\0"s + write_tap(Blocks{abc})).warnings ==
        Lines{"t: block 1: it holds no bytes that the ROM could load"});
}

TEST_CASE("A block too long for a .tap is refused") {
  CHECK(write_tap(Blocks{data_block(std::string(65533, 'x'))}).size() == 65537);
  CHECK_THROWS_AS(write_tap(Blocks{data_block(std::string(65534, 'x'))}), FileError);
}

}  // namespace
}  // namespace typein::spectrum
