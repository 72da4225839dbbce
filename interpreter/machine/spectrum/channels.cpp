#include "machine/spectrum/channels.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"

namespace typein::spectrum {
namespace {

struct Channel {
  Address output;
  Address input;
  char letter;
};

constexpr unsigned record_size = 5;
constexpr std::array<Channel, 4> built_in{{{routine::print, routine::read_key, 'K'},
                                           {routine::print, routine::no_input, 'S'},
                                           {routine::insert_in_line, routine::no_input, 'R'},
                                           {routine::print, routine::no_input, 'P'}}};

/// The channels that the streams from -3 up start with.
constexpr std::string_view first_letters = "KSRKKSP";

/// What STRMS holds for a stream that is open to a built-in channel.
constexpr std::uint16_t entry_for(char letter) {
  return (std::ranges::find(built_in, letter, &Channel::letter) - built_in.begin()) * record_size + 1;
}

constexpr std::uint16_t first_entry(int number) {
  return number <= stream::printer ? entry_for(first_letters[number - stream::system_lower]) : 0;
}

constexpr bool can_be_opened(char letter) { return letter == 'K' || letter == 'S' || letter == 'P'; }

Address entry_address(int number) {
  if (number < stream::system_lower || number > stream::last) throw BasicError{Fault::InvalidStream};
  return sysvar::strms + 2 * (number - stream::system_lower);
}

void store_word(Memory& memory, Address address, std::uint16_t value) {
  store(memory, address, value);
  store(memory, address + 1, value >> 8);
}

}  // namespace

Address Channels::install() {
  Address record = first_channel;
  memory_.set_word(sysvar::chans, record);
  for (const Channel& channel : built_in) {
    memory_.set_word(record, channel.output);
    memory_.set_word(record + 2, channel.input);
    memory_[record + 4] = channel.letter;
    record += record_size;
  }
  memory_[record] = end_marker;
  for (int number = stream::system_lower; number <= stream::last; ++number) {
    memory_.set_word(entry_address(number), first_entry(number));
  }
  return record + 1;
}

void Channels::open(std::uint8_t number, std::string_view name) {
  const Address entry = entry_address(number);
  if (memory_.word(entry) != 0 && !can_be_opened(letter_of(record_of(number)))) {
    throw BasicError{Fault::InvalidStream};
  }
  const char capital = name.size() != 1 ? 0 : name.front() & ~0x20;
  if (!can_be_opened(capital)) throw BasicError{Fault::BadFileName};
  memory_.set_word(entry, entry_for(capital));
}

void Channels::close(std::uint8_t number) { memory_.set_word(entry_address(number), first_entry(number)); }

Address Channels::record_of(int number) const {
  const std::uint16_t entry = memory_.word(entry_address(number));
  if (entry == 0) throw BasicError{Fault::InvalidStream};
  return memory_.word(sysvar::chans) + entry - 1;
}

void Channels::set_output_routine(Address address) {
  store_word(memory_, memory_.word(sysvar::curchl), address);
}

void Channels::set_input_routine(Address address) {
  store_word(memory_, memory_.word(sysvar::curchl) + 2, address);
}

}  // namespace typein::spectrum
