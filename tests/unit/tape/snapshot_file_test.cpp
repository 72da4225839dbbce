#include "formats/snapshot_file.hpp"

#include <doctest/doctest.h>
#include <zlib.h>

#include "formats/snapshot_tape.hpp"
#include "unit/tape/spoiling.hpp"

namespace typein::spectrum {
namespace {

struct Taken {
  std::string ram;
  std::uint8_t a;
  std::uint16_t pc;

  std::string page(int index) const { return ram.substr(0x4000 * index, 0x4000); }
};

std::string with_z80_runs(std::string_view bytes) {
  std::string packed;
  while (!bytes.empty()) {
    std::size_t count = std::min({bytes.find_first_not_of(bytes[0]), bytes.size(), std::size_t{255}});
    if (count >= (bytes[0] == '\xED' ? 2 : 5)) {
      packed += {'\xED', '\xED', static_cast<char>(count), bytes[0]};
    } else {
      // What follows a lone ED never starts a run.
      count = std::min<std::size_t>(bytes[0] == '\xED' ? 2 : 1, bytes.size());
      packed += bytes.substr(0, count);
    }
    bytes.remove_prefix(count);
  }
  return packed;
}

std::string as_z80(const Taken& taken, unsigned added_size, bool is_packed) {
  std::string file(30, '\0');
  file[0] = static_cast<char>(taken.a);
  if (added_size == 0) {
    file.replace(6, 2, low_first(taken.pc, 2));
    file[12] = is_packed ? 0x20 : 0;
    return file + (is_packed ? with_z80_runs(taken.ram) + low_first(0xEDED00, 4) : taken.ram);
  }
  file += low_first(added_size, 2) + low_first(taken.pc, static_cast<int>(added_size));
  for (int index = 0; const int number : {8, 4, 5}) {
    const std::string page = is_packed ? with_z80_runs(taken.page(index++)) : taken.page(index++);
    file += low_first(is_packed ? page.size() : 0xFFFF, 2) + low_first(number, 1) + page;
  }
  return file;
}

/// The memory must start with the PC.
std::string as_sna(const Taken& taken) {
  return std::string(22, '\0') + low_first(taken.a, 1) + low_first(ram_start, 4) + taken.ram;
}

std::string as_szx(const Taken& taken, bool is_packed) {
  const auto chunk = [](const std::string& id, const std::string& bytes) {
    return id + low_first(bytes.size(), 4) + bytes;
  };
  std::string file =
      "ZXST\1\4" + low_first(1, 2) + chunk("Z80R", low_first(taken.a << 8, 22) + low_first(taken.pc, 15));
  for (int index = 0; const int number : {5, 2, 0}) {
    std::string page = taken.page(index++);
    if (is_packed) {
      std::vector<Bytef> packed(2 * page.size());
      uLongf size = packed.size();
      compress(packed.data(), &size, reinterpret_cast<const Bytef*>(page.data()), page.size());
      page.assign(packed.data(), packed.data() + size);
    }
    file += chunk("RAMP", low_first(is_packed ? 1 : 0, 2) + low_first(number, 1) + page);
  }
  return file;
}

TEST_CASE("A snapshot reads back from every format, whatever its name, but not when it is cut") {
  std::mt19937 random(48);
  for (int round = 0; round < 2; ++round) {
    const auto pc = static_cast<std::uint16_t>(random() | 1);
    const Taken taken{low_first(pc, 2) + random_contents(random, SavedState::ram_size - 2),
                      static_cast<std::uint8_t>(random()), pc};
    for (const std::string& file :
         {as_z80(taken, 0, false), as_z80(taken, 0, true), as_z80(taken, 23, true), as_z80(taken, 54, false),
          as_z80(taken, 55, true), as_sna(taken), as_szx(taken, false), as_szx(taken, true)}) {
      const SavedState state = read_snapshot("download", file);
      CHECK((state.ram() == taken.ram));
      CHECK(state.registers.a == taken.a);
      CHECK(state.registers.pc == taken.pc);
      CHECK_FALSE(foreign_snapshot(file));
      const std::string name = "f." + std::string(snapshot_format("", file));
      for (const std::size_t size :
           {std::size_t{10}, std::size_t{35}, std::size_t{86}, file.size() / 2, file.size() - 5})
        CHECK_THROWS_AS(read_snapshot(name, file.substr(0, size)), FileError);
      read_spoiled(random, file,
                   [&](std::string_view spoiled) { tape_of_snapshot(name, read_snapshot(name, spoiled)); });
    }
  }
}

TEST_CASE("An assembler's source is no snapshot, though it is called .z80") {
  CHECK(snapshot_format("game.z80", "\torg 32768\r\n\tret\r\n").empty());
}

}  // namespace
}  // namespace typein::spectrum
