#include "machine/spectrum/printer.hpp"

#include <string>

#include "machine/spectrum/characters.hpp"

namespace typein::spectrum {

void Printer::print_line() {
  std::string text;
  for (const std::uint8_t character : line_) text += character ? appearance(character) : " ";
  text.erase(text.find_last_not_of(' ') + 1);
  console_.print(text + '\n');
}

void Printer::copy(const Display& display, int rows) { console_.print(display.frame().text(rows)); }

}  // namespace typein::spectrum
