#include "dialect/zx/program.hpp"

#include <algorithm>
#include <string>

#include "base/bytes.hpp"

namespace typein::zx {

std::span<const Program::Line> Program::lines_from(unsigned number) const {
  const auto earlier = [&](const Line& line) { return line.number < number; };
  // The original searches from the top, which differs only where line numbers have been poked.
  return {
      in_order_ ? std::ranges::partition_point(lines_, earlier) : std::ranges::find_if_not(lines_, earlier),
      lines_.end()};
}

const Program::Line* Program::find(std::uint16_t number) const {
  const auto found = lines_from(number);
  return !found.empty() && found.front().number == number ? found.data() : nullptr;
}

Address Program::address_of(unsigned number) const {
  const auto found = lines_from(number);
  return found.empty() ? end_ : found.front().address;
}

std::span<const Program::Line> Program::lines_after(Address address) const {
  return {std::ranges::upper_bound(lines_, address, {}, &Line::address), lines_.end()};
}

unsigned Program::end_of_line(Address statement) const {
  const auto later = lines_after(statement);
  const unsigned indexed = later.empty() ? end_ : later.front().address;
  const bool fits = end_ == limit() || (statement < indexed && is_enter(indexed - 1));
  if (fits && later.size() < lines_.size() && statement < indexed) return indexed;
  // A POKE has broken the chain from PROG. The original does not look back, and runs on.
  unsigned by_lengths = start();
  while (by_lengths <= statement) by_lengths += 4 + memory_.word(by_lengths + 2);
  if (by_lengths <= limit() && is_enter(by_lengths - 1)) return by_lengths;
  // The lengths are broken too.
  unsigned at = statement;
  while (at < Memory::size && !is_enter(at)) at += memory_[at] == profile_.number_mark ? hidden_size : 1;
  return std::min<unsigned>(at, Memory::size) + 1;
}

std::optional<Program::Line> Program::line_at(unsigned address) const {
  if (address >= Memory::size - 4 || ends_at(memory_[address])) return std::nullopt;
  return Line{static_cast<std::uint16_t>(memory_[address] << 8 | memory_[address + 1]),
              static_cast<Address>(address)};
}

std::string_view Program::codes(const Line& line) const {
  const unsigned length = std::min<unsigned>(memory_.word(line.address + 2), Memory::size - line.address);
  return memory_.text(line.address + 4, std::max(length, 1U) - 1);
}

void Program::store(std::uint16_t number, std::string_view codes) {
  const std::size_t index = lines_from(number).data() - lines_.data();
  const Address address = address_of(number);
  const Line* old = find(number);
  const std::size_t old_size = old == nullptr ? 0 : 5 + this->codes(*old).size();
  const bool sound = in_order_ && end_ == limit() && !ends_at(number >> 8);
  if (!codes.empty()) open_and_write(address + old_size, as_line(number, codes));
  areas_.reclaim(address, old_size);
  if (!sound) return index_from(index, address);
  // The lines below have only moved, and need not be read again.
  const auto place = lines_.erase(lines_.begin() + index, lines_.begin() + index + (old != nullptr ? 1 : 0));
  const int distance = (codes.empty() ? 0 : 5 + codes.size()) - old_size;
  for (Line& line : std::span(place, lines_.end())) line.address += distance;
  indexed_limit_ = end_ += distance;
  if (!codes.empty()) lines_.insert(place, {number, address});
}

std::string Program::as_line(std::uint16_t number, std::string_view codes) const {
  std::string line{static_cast<char>(number >> 8), static_cast<char>(number)};
  return line.append(word_bytes(codes.size() + 1)).append(codes) +=
         static_cast<char>(profile_.alphabet.enter);
}

void Program::insert_bytes(Address address, std::string_view bytes) {
  open_and_write(address, bytes);
  reindex();
}

void Program::open_and_write(Address address, std::string_view bytes) {
  const Address program = start();
  // Opened a byte early, the room takes the pointers along even at the end of the program.
  areas_.make_room(address - 1, bytes.size());
  if (areas_.map.prog != 0) memory_.set_word(areas_.map.prog, program);
  memory_.set_text(address, bytes);
}

void Program::index_from(std::size_t first, unsigned address) {
  lines_.resize(first);
  in_order_ = in_order_ || first == 0;
  while (const std::optional<Line> line = line_at(address)) {
    if (!lines_.empty() && line->number < lines_.back().number) in_order_ = false;
    lines_.push_back(*line);
    address += 4 + memory_.word(address + 2);
  }
  end_ = address;
  indexed_limit_ = limit();
}

}  // namespace typein::zx
