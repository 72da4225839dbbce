#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "formats/d64_image.hpp"
#include "formats/p00_file.hpp"
#include "formats/t64_file.hpp"

namespace typein {
namespace {

class CommodoreSamples {
 public:
  std::size_t below(std::size_t limit) { return engine_() % limit; }

  /// A BASIC program, or else code.
  CommodoreFile file() {
    const bool is_basic = below(2) == 0;
    CommodoreFile file{.name = "F" + std::to_string(++count_),
                       .bytes = word_bytes(is_basic ? 0x801 : 0xC000)};
    for (unsigned line = 1, lines = 1 + below(12); line <= lines; ++line) {
      const std::string text(1 + below(80), static_cast<char>(1 + below(255)));
      file.bytes += word_bytes(0x801 + file.bytes.size() + text.size() + 3) + word_bytes(line) + text + '\0';
    }
    file.bytes += word_bytes(0);
    return file;
  }

  std::vector<CommodoreFile> files(std::size_t most) {
    std::vector<CommodoreFile> files(1 + below(most));
    std::ranges::generate(files, [this] { return file(); });
    return files;
  }

  /// Cut, or with some of the `span` bytes from `first` changed.
  std::string damaged(std::string bytes, std::size_t first, std::size_t span) {
    if (below(4) == 0) return bytes.substr(0, below(bytes.size()));
    for (int i = 0; i < 8; ++i)
      bytes[first + below(span)] = static_cast<char>(below(2) == 0 ? below(40) : below(256));
    return bytes;
  }

 private:
  std::mt19937 engine_{64};
  int count_ = 0;
};

std::vector<CommodoreFile> files_on(const D64Image& image) {
  std::vector<CommodoreFile> files;
  for (const D64Image::Entry& entry : image.entries()) files.push_back(image.file(entry));
  return files;
}

template <class Read>
void read_or_refuse(Read read) {
  try {
    read();
  } catch (const FileError& error) {
    CHECK(std::string_view(error.what()).starts_with("f."));
  }
}

TEST_CASE("A .p00 and a .t64 read back, and any damage gives files or a refusal") {
  CommodoreSamples samples;
  for (int round = 0; round < 300; ++round) {
    const std::vector<CommodoreFile> files = samples.files(5);
    const std::string single = write_p00(files[0]);
    const std::string tape = write_t64(files);
    CHECK((read_p00("f", single) == files[0]));
    CHECK((read_t64("f", tape) == files));
    read_or_refuse([&] { read_p00("f.p00", samples.damaged(single, 0, 32)); });
    read_or_refuse([&] { read_t64("f.t64", samples.damaged(tape, 32, 64)); });
  }
}

TEST_CASE("A .t64 reads the same with wrong counts and end addresses") {
  CommodoreSamples samples;
  for (int round = 0; round < 100; ++round) {
    const std::vector<CommodoreFile> files = samples.files(5);
    std::string tape = write_t64(files);
    tape.replace(34, 4, word_bytes(samples.below(40)) + word_bytes(samples.below(40)));
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (prg::is_basic(files[i].bytes))
        tape.replace(68 + 32 * i, 2, word_bytes(round % 2 == 0 ? 0xC3C6 : 0x810));
    }
    CHECK((read_t64("f", tape) == files));
  }
}

TEST_CASE("A .d64 reads back, and scratching its files frees all their blocks") {
  CommodoreSamples samples;
  for (int round = 0; round < 20; ++round) {
    const std::vector<CommodoreFile> files = samples.files(144);
    D64Image image = D64Image::blank("DISK");
    for (const CommodoreFile& file : files) REQUIRE(image.add(file));
    CHECK((files_on(D64Image::read("f", image.bytes()).value()) == files));
    for (const D64Image::Entry& entry : image.entries()) image.scratch(entry);
    CHECK(image.free_blocks() == 664);
  }
}

TEST_CASE("A .d64 takes 664 blocks and 144 files, and no more") {
  D64Image image = D64Image::blank("DISK");
  const std::string blank = image.bytes();
  CHECK_FALSE(image.add({.name = "A", .bytes = std::string(664UL * 254 + 1, 'x')}));
  CHECK((image.bytes() == blank));
  CHECK(D64Image(image).add({.name = "A", .bytes = std::string(664UL * 254, 'x')}));
  for (int count = 1; count <= 145; ++count) CHECK(image.add({.name = "A"}) == (count <= 144));
}

TEST_CASE("A damaged .d64 gives files or a refusal, and a wrong BAM costs no file") {
  constexpr std::size_t header = 0x16500;
  CommodoreSamples samples;
  const std::vector<CommodoreFile> files = samples.files(20);
  D64Image whole = D64Image::blank("DISK");
  for (const CommodoreFile& file : files) whole.add(file);
  for (int round = 0; round < 300; ++round) {
    read_or_refuse([&] {
      const std::size_t first = header - 256 * samples.below(22);
      D64Image image = D64Image::read("f.d64", samples.damaged(whole.bytes(), first, 512)).value();
      files_on(image);
      if (image.is_writable()) image.add(samples.file());
    });
  }
  const std::string all_free =
      std::string(whole.bytes()).replace(header, 144, D64Image::blank("").bytes(), header, 144);
  D64Image image = D64Image::read("f", all_free).value();
  REQUIRE(image.add(samples.file()));
  CHECK(std::ranges::equal(files, std::span<const CommodoreFile>(files_on(image)).first(files.size())));
}

}  // namespace
}  // namespace typein
