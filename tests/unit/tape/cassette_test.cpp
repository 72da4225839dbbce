#include "formats/cassette.hpp"

#include <doctest/doctest.h>

#include <random>

#include "base/error.hpp"
#include "formats/trs80_disk.hpp"

namespace typein {
namespace {

std::vector<Cassette::Program> random_cassette_programs(std::mt19937& random) {
  std::vector<Cassette::Program> programs(1 + random() % 3);
  for (auto& [name, lines] : programs) {
    name = static_cast<char>(random());
    // A line may have any bytes, but never three zeros together.
    for (std::size_t size = random() % 60; lines.size() < size;) {
      lines.append(random() % 3, '\0');
      lines += static_cast<char>(1 + random() % 255);
    }
    lines.append(3, '\0');
  }
  return programs;
}

/// With so many more bits of leader.
std::string delayed_by(const std::string& tape, unsigned bits) {
  std::string later;
  unsigned carried = 0;
  for (const char byte : tape + '\0') {
    carried = carried << 8 | static_cast<std::uint8_t>(byte);
    later += static_cast<char>(carried >> bits);
  }
  return later;
}

TEST_CASE("A cassette reads back, under any name and from any bit") {
  std::mt19937 random(17);
  for (int round = 0; round < 200; ++round) {
    const std::vector<Cassette::Program> programs = random_cassette_programs(random);
    const std::optional<Cassette> read = read_cassette("f", delayed_by(write_cassette(programs), round % 8));
    CHECK((read && read->programs == programs));
  }
}

TEST_CASE("A cassette that is cut inside its program is refused") {
  std::mt19937 random(17);
  const std::string tape = write_cassette(std::vector{random_cassette_programs(random)[0]});
  for (std::size_t size = 1; size < tape.size(); ++size)
    CHECK_THROWS_AS(read_cassette("f.cas", tape.substr(0, size)), FileError);
}

TEST_CASE("A damaged cassette gives a result or a FileError, and is no disk") {
  std::mt19937 random(17);
  for (int round = 0; round < 500; ++round) {
    std::string tape = write_cassette(random_cassette_programs(random)).substr(250);
    for (int count = 0; count < 3; ++count) tape[random() % tape.size()] = static_cast<char>(random());
    CHECK_FALSE(trs80_disk_format("f.cas", tape));
    try {
      read_cassette("f.cas", tape);
    } catch (const FileError& error) {
      CHECK(std::string_view(error.what()).starts_with("f.cas"));
    }
  }
}

}  // namespace
}  // namespace typein
