#include "dialect/zx/variables.hpp"

#include <algorithm>
#include <utility>

#include "base/short_text.hpp"

namespace typein::zx {
namespace {

constexpr std::uint8_t last_of_name = 0x80;

/// No more than this is read of a long name, whatever has been poked.
constexpr std::size_t longest_name = 0x8000;

constexpr bool is_scalar(std::uint8_t first) { return (first & 0x20) != 0; }

std::size_t name_length(const std::uint8_t* record) {
  if ((*record & record::kind) != record::long_name) return 1;
  return std::find_if(record + 1, record + longest_name, [](std::uint8_t c) { return c >= last_of_name; }) +
         1 - record;
}

}  // namespace

Variables::Variables(Memory& memory, Areas& areas, const Profile& profile)
    : memory_(memory), areas_(areas), profile_(profile) {
  for (std::size_t letter = 0; letter < arrays_.size(); ++letter)
    arrays_[letter].letter = texts_[letter].letter = letter;
}

std::size_t Variables::record_size(const std::uint8_t* record) const {
  switch (*record & record::kind) {
    case record::number:
    case record::long_name: return name_length(record) + Number::size;
    case record::loop: return 1 + Number::size + loop_fields_;
    default: return 3 + (record[1] | record[2] << 8);
  }
}

Scalar& Variables::scalar(const std::string& name) {
  Scalar& scalar = scalar_slots_[name];
  if (scalar.name.empty()) {
    scalar.name = name;
    scalar.letter = index_of(name.front());
  }
  return scalar;
}

Address Variables::append(Slot& slot, std::size_t size, int depth) {
  const Address end = areas_.e_line.get() - 1;
  // A poked E_LINE must not make a record where an address of 0 means none, or over the read-only font.
  if (end < ram_start) throw BasicError{Fault::OutOfMemory};
  areas_.make_room(end, size, areas_.stack_base() - depth);
  order_.push_back(&slot);
  return slot.address = end;
}

void Variables::shift_after(Address address, int distance) {
  for (auto slot = order_.rbegin(); slot != order_.rend() && (*slot)->address > address; ++slot) {
    (*slot)->address += distance;
  }
}

void Variables::create(Scalar& scalar) {
  std::string name;
  for (const char character : scalar.name) name += static_cast<char>(profile_.code_in_record(character));
  name.front() = static_cast<char>(scalar.letter | (name.size() == 1 ? record::number : record::long_name));
  if (name.size() > 1) name.back() |= static_cast<char>(last_of_name);
  const Address address = append(scalar, name.size() + Number::size);
  memory_.set_text(address, name);
  write(scalar);
  scalars_.push_back(&scalar);
}

void Variables::start_loop(Scalar& counter, Number limit, Number step, std::uint32_t start) {
  const Address fields = counter.address + 1 + Number::size;
  if (!is_loop(counter)) {
    areas_.make_room(fields, loop_fields_);
    shift_after(counter.address, static_cast<int>(loop_fields_));
    memory_[counter.address] |= record::loop;
  }
  counter.set_bounds(limit, step);
  counter.loop_start = start;
  std::uint8_t* const bytes = memory_.at(fields);
  profile_.model.stored(limit).store(bytes);
  profile_.model.stored(step).store(bytes + Number::size);
  for (std::size_t at = 2 * Number::size; at < loop_fields_; ++at, start >>= 8) bytes[at] = start;
}

void Variables::assign(Text& text, std::string_view value) {
  const Address old = text.address;
  const std::size_t size = 3 + value.size();
  const auto fill = [&](Address address) {
    copy_text(memory_.at(address) + 3, value);
    memory_[address] = record::string | text.letter;
    memory_.set_word(address + 1, value.size());
  };
  if (old == 0) return fill(append(text, size, 14));

  // The machine adds the new record and then removes the old one. Here that is one move.
  const std::size_t old_size = record_size(memory_.at(old));
  copy_text(spare_.data(), value);
  value = {spare_.data(), value.size()};
  const Address address = areas_.replace_variable(old, old_size, size);
  fill(address);
  auto slot = std::find(order_.rbegin(), order_.rend(), &text).base() - 1;
  for (; slot + 1 != order_.end(); ++slot) (*slot = slot[1])->address -= old_size;
  *slot = &text;
  text.address = address;
}

void Variables::remove(Slot& slot) {
  if (slot.address == 0) return;
  std::erase(order_, &slot);
  const Address address = std::exchange(slot.address, 0);
  const std::size_t size = record_size(memory_.at(address));
  areas_.reclaim(address, size);
  shift_after(address, -static_cast<int>(size));
  describe(arrays_.at(slot.letter));
}

// After the length of the rest come the rank, the extents, and the elements with the last subscript varying
// fastest.
void Variables::dimension(Slot& slot, std::uint8_t kind, std::span<const std::uint16_t> extents) {
  std::size_t size = kind == record::number_array ? Number::size : 1;
  for (const std::uint16_t extent : extents) {
    size *= extent;
    if (size >= Memory::size) throw BasicError{Fault::OutOfMemory};
  }
  const std::size_t header = 4 + 2 * extents.size();
  const Address address = append(slot, header + size, 16);
  memory_[address] = kind | slot.letter;
  memory_.set_word(address + 1, header + size - 3);
  memory_[address + 3] = extents.size();
  for (std::size_t i = 0; i < extents.size(); ++i) memory_.set_word(address + 4 + 2 * i, extents[i]);
  memory_.fill(address + header, size, kind == record::number_array ? 0 : profile_.code_in_record(' '));
  describe(arrays_.at(slot.letter));
}

void Variables::describe(Array& array) {
  const unsigned rank = array.address == 0 ? 0 : memory_[array.address + 3];
  const unsigned first = memory_.word(array.address + 4);
  array.columns = rank == 2 ? memory_.word(array.address + 6) : 1;
  const bool fits = std::size_t{first} * array.columns * Number::size < Memory::size - 16;
  array.length = fits && rank == 1 ? first : 0;
  array.rows = fits && rank == 2 ? first : 0;
}

void Variables::merge(std::string_view records) {
  flush();
  std::vector<std::uint8_t> padded(records.begin(), records.end());
  padded.resize(records.size() + longest_name + 1, end_marker);
  for (std::size_t at = 0; at < records.size() && padded[at] != end_marker;) {
    const std::string_view added = records.substr(at, record_size(&padded[at]));
    Slot* slot = slot_for(&padded[at]);
    if (slot == nullptr) break;
    remove(*slot);
    memory_.set_text(append(*slot, added.size()), added);
    at += added.size();
  }
  bind();
}

void Variables::clear() {
  const Address first = areas_.vars.get();
  areas_.reclaim(first, areas_.e_line.get() - 1 - first);
  bind();
}

void Variables::flush() {
  for (Scalar* scalar : scalars_) {
    if (scalar->value != scalar->recorded) write(*scalar);
  }
}

void Variables::lend() {
  flush();
  lent_.take(memory_, areas_.vars.get(), areas_.e_line.get());
}

void Variables::write(Scalar& scalar) {
  scalar.recorded = scalar.value;
  profile_.model.stored(scalar.value.as<Number>()).store(memory_.at(scalar.address + scalar.name.size()));
}

void Variables::read(Scalar& scalar) {
  const std::uint8_t* bytes = memory_.at(scalar.address + scalar.name.size());
  scalar.value = scalar.recorded = Cell::of(Number::load(bytes));
  std::uint32_t loop_start = 0;
  if (is_loop(scalar)) {
    bytes += 2 * Number::size;
    scalar.set_bounds(Number::load(bytes - Number::size), Number::load(bytes));
    for (unsigned at = 0; at < areas_.map.return_size; ++at) loop_start |= bytes[Number::size + at] << 8 * at;
  }
  if (std::exchange(scalar.loop_start, loop_start) != loop_start) scalar.body = nullptr;
}

bool Variables::reload() {
  if (lent_.still_holds(memory_, areas_.vars.get(), areas_.e_line.get())) return true;
  unsigned expected = areas_.vars.get();
  for (Slot* slot : order_) {
    if (slot->address != expected || (memory_[expected] & record::letter) != slot->letter) {
      expected = Memory::size;
      break;
    }
    expected += record_size(memory_.at(slot->address));
    if ((memory_[slot->address] & record::kind) == record::number_array) describe(arrays_.at(slot->letter));
  }
  if (expected >= Memory::size || memory_[expected] != end_marker) {
    bind();
    return false;
  }
  for (Scalar* scalar : scalars_) read(*scalar);
  return true;
}

Slot* Variables::slot_for(const std::uint8_t* record) {
  switch (*record & record::kind) {
    case record::number_array: return &arrays_.at(*record & record::letter);
    case record::string:
    case record::character_array: return &texts_.at(*record & record::letter);
    case record::number:
    case record::long_name:
    case record::loop: break;
    default: return nullptr;
  }
  std::string name(record, record + name_length(record));
  name.front() =
      static_cast<char>((*record & record::letter) | (profile_.code_in_record('a') & record::kind));
  name.back() &= ~last_of_name;
  for (char& character : name) character = profile_.character_in_record(character);
  return &scalar(name);
}

void Variables::bind() {
  forget_code();
  for (Slot* old : std::exchange(order_, {})) old->address = 0;
  scalars_.clear();
  const unsigned first = std::max(areas_.vars.get(), ram_start);
  for (unsigned at = first; at < Memory::size && memory_[at] != end_marker;
       at += record_size(memory_.at(at))) {
    Slot* slot = slot_for(memory_.at(at));
    if (slot == nullptr) break;
    if (slot->address != 0) continue;
    slot->address = at;
    order_.push_back(slot);
    if (is_scalar(memory_[at])) read(*scalars_.emplace_back(static_cast<Scalar*>(slot)));
  }
  for (Array& array : arrays_) describe(array);
}

void Variables::forget_code() {
  for (Scalar* scalar : scalars_) scalar->body = nullptr;
}

}  // namespace typein::zx
