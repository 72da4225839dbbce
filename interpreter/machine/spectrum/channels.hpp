#pragma once

#include <cstdint>
#include <string_view>

#include "base/memory.hpp"
#include "machine/spectrum/system_variables.hpp"

namespace typein::spectrum {

/// Stream numbers. Those up to the printer's are open from the start.
namespace stream {
inline constexpr int system_lower = -3;  ///< The machine's own, which a program cannot redirect.
inline constexpr int system_upper = -2;
inline constexpr int input = 1;
inline constexpr int screen = 2;
inline constexpr int printer = 3;
inline constexpr int last = 15;
}  // namespace stream

/// The addresses that a channel's record holds for its output and its input.
namespace routine {
inline constexpr Address print = 0x09F4;
inline constexpr Address first_of_two_operands = 0x0A6D;
inline constexpr Address last_operand = 0x0A87;
inline constexpr Address insert_in_line = 0x0F81;
inline constexpr Address read_key = 0x10A8;
inline constexpr Address read_key_operand = 0x110D;
inline constexpr Address no_input = 0x15C4;
}  // namespace routine

/// The table of streams at STRMS and the channel records at CHANS. Output::select() puts one to use.
class Channels {
 public:
  explicit Channels(Memory& memory) : memory_(memory) {}

  /// Writes the records of K, S, R and P, opens the first streams, and gives the address after the records.
  Address install();

  /// OPEN #. Throws Fault::InvalidStream (report O) or Fault::BadFileName (report F).
  void open(std::uint8_t number, std::string_view name);
  /// CLOSE #. Streams 0 to 3 go back to their first channels. Throws report O.
  void close(std::uint8_t number);

  /// The record of a stream from -3 up. Throws report O if it is closed.
  Address record_of(int number) const;
  std::uint8_t letter_of(Address record) const { return memory_[record + 4]; }

  Address output_routine() const { return memory_.word(memory_.word(sysvar::curchl)); }
  Address input_routine() const { return memory_.word(memory_.word(sysvar::curchl) + 2); }
  void set_output_routine(Address address);
  void set_input_routine(Address address);

 private:
  Memory& memory_;
};

}  // namespace typein::spectrum
