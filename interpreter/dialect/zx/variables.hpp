#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "dialect/zx/profile.hpp"
#include "dialect/zx/values.hpp"
#include "machine/snapshot.hpp"
#include "machine/zx/areas.hpp"

namespace typein::zx {

/// The top three bits of a record's first byte. The rest are the first letter of its name.
namespace record {
inline constexpr std::uint8_t string = 0x40;
inline constexpr std::uint8_t number = 0x60;
inline constexpr std::uint8_t number_array = 0x80;
inline constexpr std::uint8_t long_name = 0xA0;
inline constexpr std::uint8_t character_array = 0xC0;
inline constexpr std::uint8_t loop = 0xE0;
inline constexpr std::uint8_t kind = 0xE0;
inline constexpr std::uint8_t letter = 0x1F;
}  // namespace record

/// The slot through which bytecode reaches a variable's record.
struct Slot {
  Address address = 0;  ///< Of the record. Zero while there is none.
  std::uint8_t letter = 0;
};

struct Scalar : Slot {
  Cell value;                   ///< Ahead of the record until a flush.
  Cell recorded;                ///< What the record holds.
  std::string name;             ///< In lower case, without spaces.
  bool begins_another = false;  ///< Its record would also answer to a longer name that has a space in it.

  // A copy of what the record holds if a FOR has made it a loop's counter.
  Number limit;
  Number step;
  // The small integers for which NEXT goes round again. There are none unless the limit and step are small.
  std::int64_t lowest_inside = 0;
  std::uint64_t count_inside = 0;
  std::uint32_t loop_start = 0;     ///< The line, and above it any statement.
  vm::Instruction* body = nullptr;  ///< The bytecode there, if it is known.

  void set_bounds(Number new_limit, Number new_step) {
    limit = new_limit;
    step = new_step;
    lowest_inside = step.is_negative() ? limit.small() : -Number::largest_small;
    const int highest = step.is_negative() ? Number::largest_small : limit.small();
    count_inside = limit.is_small() && step.is_small() ? highest - lowest_inside + 1 : 0;
  }
};

struct Array : Slot {
  unsigned length = 0;  ///< Zero unless it has one dimension.
  unsigned rows = 0;    ///< Zero unless it has two.
  unsigned columns = 0;
};

/// A string, or an array of characters: one name cannot be both.
struct Text : Slot {};

/// The records from VARS to E_LINE. Whatever adds to them throws Fault::OutOfMemory.
class Variables {
 public:
  Variables(Memory& memory, Areas& areas, const Profile& profile);

  // A slot is there from its first mention, and never moves.
  Scalar& scalar(const std::string& name);
  Array& array(char letter) { return arrays_.at(index_of(letter)); }
  Text& text(char letter) { return texts_.at(index_of(letter)); }

  /// Gives a scalar its record.
  void create(Scalar& scalar);
  bool is_loop(const Scalar& scalar) const {
    return (memory_[scalar.address] & record::kind) == record::loop;
  }
  /// Makes a scalar that has a record the counter of a loop.
  void start_loop(Scalar& counter, Number limit, Number step, std::uint32_t start);

  bool is_array(const Text& text) const { return memory_[text.address] >= record::character_array; }
  /// For one that is not an array. As on the machine, the record moves to the end.
  void assign(Text& text, std::string_view value);

  void remove(Slot& slot);
  /// Adds the record of an array that has none. `kind` is from `record`.
  void dimension(Slot& slot, std::uint8_t kind, std::span<const std::uint16_t> extents);
  /// Adds records from a tape, replacing those of the same names.
  void merge(std::string_view records);
  void clear();

  /// Brings the records up to date, before anything looks at them.
  void flush();
  /// The same, before something may write to them. reload() must follow.
  void lend();
  /// Reads the records again after something may have written to them.
  /// Gives false if any has come, gone or moved.
  bool reload();
  /// Walks the records and ties the slots to them, after they have all been replaced.
  void bind();
  void forget_code();
  /// For when something below the records has grown or shrunk, and they have all moved.
  void follow(int distance) { shift_after(0, distance); }

  /// The slots of the scalars that have records.
  std::span<Scalar* const> scalars() const { return scalars_; }

 private:
  std::uint8_t index_of(char letter) const { return profile_.code_in_record(letter) & record::letter; }
  std::size_t record_size(const std::uint8_t* record) const;
  /// `depth` is how far down the machine's stack is at that moment.
  Address append(Slot& slot, std::size_t size, int depth = 10);
  void shift_after(Address address, int distance);
  Slot* slot_for(const std::uint8_t* record);
  void read(Scalar& scalar);
  void write(Scalar& scalar);
  void describe(Array& array);

  Memory& memory_;
  Areas& areas_;
  const Profile& profile_;
  const std::size_t loop_fields_ = 2 * Number::size + areas_.map.return_size;
  std::unordered_map<std::string, Scalar> scalar_slots_;
  std::array<Array, 32> arrays_;
  std::array<Text, 32> texts_;
  std::vector<Slot*> order_;              ///< The slots that have records, by address.
  std::array<char, Memory::size> spare_;  ///< For a value that lies among the records which make way for it.
  Snapshot lent_;
  std::vector<Scalar*> scalars_;
};

}  // namespace typein::zx
