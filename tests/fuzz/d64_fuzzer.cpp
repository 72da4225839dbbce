// A disk image is too large to mutate usefully, so an input is laid over a blank one, from its header on.
#include <string>

#include "formats/d64_image.hpp"
#include "fuzz/harness.hpp"

namespace typein::fuzz {

void try_input(std::string_view input) {
  constexpr std::size_t header = 0x16500;
  constexpr std::size_t blocks = 683;
  static const std::string blank = D64Image::blank("").bytes();
  unless_refused([&] { D64Image::read("input", input); });

  std::string bytes = blank;
  input = input.substr(0, blank.size() - header);
  bytes.replace(header, input.size(), input);
  // An input of odd length ends with the error bytes.
  if (input.size() % 2 == 1 && input.size() > blocks) bytes += input.substr(input.size() - blocks);
  unless_refused([&] {
    const D64Image image = D64Image::read("input.d64", bytes).value();
    image.free_blocks();
    image.raw_directory();
    for (const D64Image::Entry& entry : image.entries()) image.file(entry);
  });
}

}  // namespace typein::fuzz
