#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "dialect/microsoft/layout.hpp"
#include "dialect/microsoft/values.hpp"
#include "machine/snapshot.hpp"

namespace typein::microsoft {

struct Name {
  std::string letters;  ///< Those that count.
  Type type;
  bool function = false;  ///< It follows FN.

  /// As it would be typed, with its type sign.
  std::string text() const;
  bool operator==(const Name&) const = default;
};

/// How a profile lays out its variables. A scalar is a header and a value. An array is a header, a length,
/// its rank, each extent from the last to the first, and its elements with the first subscript varying
/// fastest.
struct RecordFormat {
  std::string (*header)(const Name& name);
  Name (*name_at)(const std::uint8_t* header);
  NumberFormat numbers = NumberFormat::FourBytes;
  std::size_t scalar_size = 0;                   ///< Of every value, if they are padded to one size.
  bool lengths_count_all = false;                ///< An array's length includes its header and itself.
  bool extents_reversed = false;                 ///< Their high bytes come first.
  Fault too_large = Fault::SubscriptOutOfRange;  ///< For an array of more than 64K.
};

/// The type of a name without a type sign, by its first letter.
class DefaultTypes {
 public:
  DefaultTypes() { types_.fill(Type::Real); }
  Type& operator[](char letter) { return types_.at(letter - 'A'); }
  Name name(std::string_view text, std::size_t significant = std::string::npos) const;

 private:
  std::array<Type, 26> types_{};
};

struct Scalar {
  Cell value;           ///< A number's slot, which is ahead of the record until a flush; or a String.
  Address address = 0;  ///< Of the value in the record. Zero while there is no record.
  Type type;
  Name name;
  std::string header;
  Cell recorded = {};  ///< What the record holds.
};

/// What the bytecode needs to find an element quickly. The record is the truth.
struct Array {
  std::uint8_t* elements = nullptr;
  std::uint64_t length = 0;  ///< Zero unless it has one dimension.
  unsigned rows = 0;         ///< Zero unless it has two.
  unsigned columns = 0;
  unsigned element_size = 0;
  int base = 0;
  std::uint64_t origin = 0;  ///< origin_at(base).
  Address rank = 0;  ///< Where the record has its number of dimensions. Zero while there is no record.
  Name name;
  std::string header;
};

/// The records of scalars and arrays in memory, and the slots through which bytecode reaches them.
class Variables {
 public:
  /// `reclaim` is asked to free memory before it is declared full.
  Variables(Memory& memory, Layout& layout, const RecordFormat& format, std::function<void()> reclaim)
      : memory_(memory), layout_(layout), format_(format), reclaim_(std::move(reclaim)) {}

  // A slot is there from its first mention, and never moves.
  Scalar& scalar(const Name& name);
  Array& array(const Name& name);

  Encoding encoding(Type type) const { return {type, format_.numbers}; }
  /// The slots of those that have records.
  std::span<Scalar* const> scalars() const { return scalars_; }
  std::span<Array* const> arrays() const { return arrays_; }

  /// Gives a scalar its record.
  void create(Scalar& scalar);
  void dimension(Array& array, std::span<const int> highest);
  void erase(Array& array);
  /// Dimensions the array if need be, and checks the subscripts.
  std::uint8_t* element(Array& array, std::span<const int> subscripts);
  /// The one that an array's record has at that address.
  unsigned extent(unsigned address) const;
  bool has_arrays() const { return layout_.arrays != layout_.free; }

  /// Brings the records up to date, before anything looks at them.
  void flush();
  /// The same, before something may write to them. reload() must follow.
  void lend();
  /// Reads the records again after something may have written to them.
  /// Gives false if records have come, gone or moved.
  bool reload();

  void clear();
  /// The records of the variables that `keep` accepts, scalars first, for restore() to put at a new address.
  struct Saved {
    std::string scalars;
    std::string arrays;
  };
  Saved save(const std::function<bool(const Name&, bool array)>& keep);
  void restore(const Saved& saved);

  void list_strings(std::vector<String>& strings);

  int base = 0;  ///< The lowest subscript.

 private:
  /// Walks the records and ties the slots to them.
  void bind();
  void read(Scalar& scalar);
  void describe(Array& array);
  void require_room(std::size_t size);
  std::size_t record_size(const Array& array) const;
  std::size_t value_size(const Scalar& scalar) const;

  Cell nothing(Type type);

  Memory& memory_;
  Layout& layout_;
  const RecordFormat& format_;
  std::function<void()> reclaim_;
  std::unordered_map<std::string, Scalar> scalar_slots_;
  std::unordered_map<std::string, Array> array_slots_;
  Snapshot lent_;
  std::vector<Scalar*> scalars_;  ///< Those that have records, in order.
  std::vector<Array*> arrays_;
};

}  // namespace typein::microsoft
