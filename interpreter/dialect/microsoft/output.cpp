#include "dialect/microsoft/output.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace typein::microsoft {

void Output::write(std::string_view text) {
  for (const char c : text) {
    put(c);
    if (c == '\r') column = 0;
  }
}

void Output::new_line() {
  put('\r');
  put('\n');
  column = 0;
}

void Output::spaces(int count) {
  for (int i = 0; i < count; ++i) put(' ');
}

void Output::write_whole(std::string_view text) {
  if (width != unlimited && column != 0 && column + static_cast<int>(text.size()) > width) new_line();
  write(text);
}

int Output::within_line(int columns) const {
  if (width == 0) throw BasicError{Fault::DivisionByZero};
  return std::max(columns, 0) % (width == unlimited ? 256 : width);
}

void Output::tab(int position) {
  const int wanted = within_line(static_cast<std::int16_t>(position - 1));
  if (wanted >= column) return spaces(wanted - column);
  new_line();
  // The original takes the count as signed here.
  if (wanted <= 128) spaces(wanted);
}

void Output::next_zone() {
  // In eight bits, so a width of less than a zone has no last one.
  const std::uint8_t last_zone = width - width % zone_width - zone_width;
  if (column != unlimited && column >= last_zone) return new_line();
  spaces(zone_width - column % zone_width);
}

void Output::write_listed(std::string_view text) {
  for (const char c : text) {
    put(c);
    if (c == '\n') write("\r");
  }
}

bool Output::advance(char c) {
  if (c == '\t') {
    do put(' ');
    while (column % 8 != 0 && column != unlimited && width >= 8);
    return false;
  }
  if (c == '\b') {
    if (column == 0) return false;
    --column;
  } else if (!is_control(c)) {
    if (width != unlimited && column == width) new_line();
    column = std::min(column + 1, unlimited);
  }
  return true;
}

void Printer::count(char c) {
  if (c == '\b' && column != 0) --column;
  if (is_control(c)) return;
  if (width != unlimited && column >= width) new_line();
  column = (column + 1) % 256;
}

void Printer::next_zone() {
  if (!sends_every_code || width != unlimited) return Output::next_zone();
  spaces(zone_width - column % zone_width);
}

void Printer::put(char c) {
  if (sends_every_code) {
    count(c);
  } else if (!advance(c)) {
    return;
  }
  if (c == '\r') column = 0;
  if (on_printed && !(holding_return_ && c == '\n')) on_printed(c);
  // CR LF reaches the host as one '\n'.
  if (std::exchange(holding_return_, c == '\r') && c != '\n') console_.print("\r");
  if (c != '\r') console_.print(decode != nullptr ? decode({&c, 1}) : std::string{c});
}

}  // namespace typein::microsoft
