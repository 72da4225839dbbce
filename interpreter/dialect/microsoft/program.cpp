#include "dialect/microsoft/program.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace typein::microsoft {

std::span<const Program::Line> Program::lines(unsigned first, unsigned last) const {
  const auto below_first = [&](const Line& line) { return line.number < first; };
  // The original searches from the top, which differs only where line numbers have been poked.
  const auto begin = in_order_ ? std::ranges::partition_point(lines_, below_first)
                               : std::ranges::find_if_not(lines_, below_first);
  return {begin, std::find_if(begin, lines_.end(), [&](const Line& line) { return line.number > last; })};
}

const Program::Line* Program::find(std::uint16_t number) const {
  const auto found = lines(number, number);
  return found.empty() ? nullptr : found.data();
}

const Program::Line& Program::line(std::uint16_t number) const {
  const Line* found = find(number);
  if (found == nullptr) throw BasicError{Fault::UndefinedLine};
  return *found;
}

Cursor Program::listed_tokens(const Line& line) const {
  const Cursor at = tokens(line);
  return line.number == 0 && *at == ' ' && lexicon_.rules.packing.keeps_blank_of_line_0 ? at + 1 : at;
}

std::string Program::text(const Line& line) const {
  return std::to_string(line.number) + (*tokens(line) == '\t' ? "" : " ") +
         detokenise(listed_tokens(line), lexicon_);
}

vm::Position Program::position_at(Address address, std::uint16_t line) const {
  const bool new_line = memory_[address] == 0 && memory_.word(address + 1) != 0;
  return {address, new_line ? memory_.word(address + 3) : line, address};
}

void Program::store(std::uint16_t number, std::string_view tokens) {
  std::string bytes{'\1', '\1', static_cast<char>(number), static_cast<char>(number >> 8)};
  bytes.append(tokens) += '\0';
  const auto old = lines(number, number);
  splice(old.data() - lines_.data(), std::min<std::size_t>(old.size(), 1), bytes);
}

void Program::erase(std::span<const Line> lines) { splice(lines.data() - lines_.data(), lines.size(), {}); }

Address Program::address_after(std::size_t count) const {
  return count < lines_.size() ? lines_[count].address : end_mark();
}

void Program::splice(std::size_t first, std::size_t count, std::string_view bytes) {
  const Address begin = address_after(first);
  const Address end = address_after(first + count);
  const std::size_t tail = layout_.scalars - end;
  if (begin + bytes.size() + tail > layout_.highest_ceiling()) throw BasicError{Fault::OutOfMemory};
  memory_.move(begin + bytes.size(), end, tail);
  memory_.set_text(begin, bytes);
  layout_.scalars = begin + bytes.size() + tail;
  if (!well_linked_ || !in_order_) {
    well_linked_ = well_linked_ || first == 0;
    link_from(begin);
    lines_.resize(first + 1, {0, begin});
    return index_from(first);
  }
  // The lines below have only moved, and need not be read again.
  const auto place = lines_.erase(lines_.begin() + first, lines_.begin() + first + count);
  const int distance = begin + bytes.size() - end;
  for (Line& line : std::span(place, lines_.end())) {
    line.address += distance;
    memory_.set_word(line.address, memory_.word(line.address) + distance);
  }
  if (bytes.empty()) return;
  memory_.set_word(begin, begin + bytes.size());
  lines_.insert(place, {memory_.word(begin + 2), begin});
}

bool Program::replace(std::string_view bytes, std::size_t surplus) {
  // Find the end first, so that the padding of a file takes no room and a failure changes nothing.
  std::string text(bytes.substr(0, Memory::size));
  const std::size_t size = text.size();
  const Cursor begin = with_end_zeros(text);
  Cursor end = begin;
  const auto is_end_mark = [&] { return (word_at(end) & lexicon_.rules.link_bits) == 0; };
  while (end + 4 < begin + size && !is_end_mark()) end = lexicon_.end_of_line(end + 4) + 1;
  const bool whole = end < begin + size && is_end_mark();
  const std::size_t length = end - begin;
  text.resize(length + 2 + surplus);
  text.replace(length, 2, 2, '\0');
  if (layout_.program + text.size() > layout_.highest_ceiling()) throw BasicError{Fault::OutOfMemory};

  memory_[layout_.program - 1] = 0;
  memory_.set_text(layout_.program, text);
  layout_.scalars = layout_.program + text.size();
  surplus_ = surplus;
  link_from(layout_.program);
  reindex();
  well_linked_ = true;
  return whole;
}

void Program::link_from(Address address) {
  const Cursor base = memory_.at(0);
  for (std::ptrdiff_t line = address; line < end_mark() && memory_.word(line) != 0;) {
    const std::ptrdiff_t next = lexicon_.end_of_line(base + line + 4) + 1 - base;
    memory_.set_word(line, next);
    line = next;
  }
}

void Program::index_from(std::size_t first) {
  Address address = first == 0 ? layout_.program : lines_[first].address;
  lines_.resize(first);
  in_order_ = in_order_ || first == 0;
  while (address < end_mark() && memory_.word(address) != 0) {
    const std::uint16_t number = memory_.word(address + 2);
    if (!lines_.empty() && number < lines_.back().number) in_order_ = false;
    lines_.push_back({number, address});
    if (memory_.word(address) <= address) break;
    address = memory_.word(address);
  }
}

void Program::watch() const {
  memory_.watch(layout_.program - 1, layout_.scalars);
  const Cursor base = memory_.at(0);
  const auto ignore = [&](Cursor begin, Cursor end) { memory_.watch(begin - base, end - base, false); };
  for (const Line& line : lines_) {
    // A poked link may lead into the text of the line before.
    memory_.watch(line.address, tokens(line) - base);
    for (Cursor at = tokens(line); *at != 0; at = lexicon_.end_of_word(at)) {
      const Token word = lexicon_.token(at);
      if (word == token::Rem || word == token::Data) ignore(at + 1, lexicon_.end_of_word(at));
      if (word == '"') ignore(at + 1, end_of_string(at + 1));
    }
  }
}

}  // namespace typein::microsoft
