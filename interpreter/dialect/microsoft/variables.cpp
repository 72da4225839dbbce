#include "dialect/microsoft/variables.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace typein::microsoft {
namespace {

constexpr std::string_view type_signs = "%!#$";
constexpr std::array signed_types{Type::Integer, Type::Real, Type::Double, Type::String};
constexpr int default_highest_subscript = 10;

}  // namespace

std::string Name::text() const {
  return (function ? "FN" : "") + letters +
         type_signs[std::ranges::find(signed_types, type) - signed_types.begin()];
}

Name DefaultTypes::name(std::string_view text, std::size_t significant) const {
  Name name{"", types_.at(text.front() - 'A')};
  for (const char c : text) {
    if (const std::size_t sign = type_signs.find(c); sign != std::string_view::npos) {
      name.type = signed_types[sign];
    } else if (!is_blank(c) && name.letters.size() < significant) {
      name.letters += c;
    }
  }
  return name;
}

Cell Variables::nothing(Type type) {
  return type == Type::String ? load(type, memory_.at(layout_.workspace.empty_string)) : Cell{};
}

Scalar& Variables::scalar(const Name& name) {
  const std::string header = format_.header(name);
  return scalar_slots_.try_emplace(header, Scalar{nothing(name.type), 0, name.type, name, header})
      .first->second;
}

Array& Variables::array(const Name& name) {
  const std::string header = format_.header(name);
  return array_slots_.try_emplace(header, Array{.name = name, .header = header}).first->second;
}

std::size_t Variables::value_size(const Scalar& scalar) const {
  return format_.scalar_size != 0 ? format_.scalar_size : size_of(scalar.type);
}

unsigned Variables::extent(unsigned address) const {
  return format_.extents_reversed ? memory_[address] << 8 | memory_[address + 1] : memory_.word(address);
}

void Variables::require_room(std::size_t size) {
  if (layout_.free + size > layout_.ceiling()) reclaim_();
  if (layout_.free + size > layout_.ceiling()) throw BasicError{Fault::OutOfMemory};
}

void Variables::create(Scalar& scalar) {
  const std::string record = scalar.header + std::string(value_size(scalar), '\0');
  require_room(record.size());
  memory_.move(layout_.arrays + record.size(), layout_.arrays, layout_.free - layout_.arrays);
  memory_.set_text(layout_.arrays, record);
  scalar.address = layout_.arrays + scalar.header.size();
  read(scalar);
  scalars_.push_back(&scalar);
  layout_.arrays += record.size();
  layout_.free += record.size();
  for (Array* array : arrays_) {
    array->rank += record.size();
    describe(*array);
  }
}

void Variables::dimension(Array& array, std::span<const int> highest) {
  for (const int subscript : highest) {
    if (subscript < base) throw BasicError{Fault::SubscriptOutOfRange};
  }
  if (array.rank != 0) throw BasicError{Fault::DuplicateDefinition};
  std::size_t size = encoding(array.name.type).size();
  for (const int subscript : highest) {
    size *= subscript + 1 - base;
    if (size >= Memory::size) throw BasicError{format_.too_large};
  }
  size += 1 + 2 * highest.size();
  const std::string& header = array.header;
  require_room(header.size() + 2 + size);

  memory_.set_text(layout_.free, header);
  array.rank = layout_.free + header.size() + 2;
  memory_.set_word(array.rank - 2, size + (format_.lengths_count_all ? header.size() + 2 : 0));
  memory_.fill(array.rank, size, 0);
  memory_[array.rank] = highest.size();
  for (std::size_t i = 0; i < highest.size(); ++i) {
    const std::uint16_t extent = highest[highest.size() - 1 - i] + 1 - base;
    memory_.set_word(array.rank + 1 + 2 * i, format_.extents_reversed ? std::rotl(extent, 8) : extent);
  }
  layout_.free = array.rank + size;
  arrays_.push_back(&array);
  describe(array);
}

void Variables::describe(Array& array) {
  const unsigned rank = memory_[array.rank];
  const unsigned last = extent(array.rank + 1);
  const unsigned first = rank == 2 ? extent(array.rank + 3) : 1;
  array.elements = memory_.at(array.rank + 1 + 2 * rank);
  array.element_size = encoding(array.name.type).size();
  array.base = base;
  array.origin = origin_at(base);
  const bool fits = std::size_t{first} * last * array.element_size < Memory::size;
  array.length = fits && rank == 1 ? last : 0;
  array.rows = fits && rank == 2 ? first : 0;
  array.columns = last;
}

std::size_t Variables::record_size(const Array& array) const {
  const std::size_t lead = array.header.size() + 2;
  const std::size_t size = memory_.word(array.rank - 2) + (format_.lengths_count_all ? 0 : lead);
  return std::clamp(size, lead, lead + std::max(0, layout_.free - array.rank));
}

void Variables::erase(Array& array) {
  if (array.rank == 0) throw BasicError{Fault::InvalidArgument};
  const Address begin = array.rank - 2 - array.header.size();
  const std::size_t size = record_size(array);
  memory_.move(begin, begin + size, layout_.free - begin - size);
  layout_.free -= size;
  flush();
  bind();
}

std::uint8_t* Variables::element(Array& array, std::span<const int> subscripts) {
  if (array.rank == 0) dimension(array, std::vector(subscripts.size(), default_highest_subscript));
  if (memory_[array.rank] != subscripts.size()) throw BasicError{Fault::SubscriptOutOfRange};
  unsigned index = 0;
  unsigned extents = array.rank + 1;
  for (auto subscript = subscripts.rbegin(); subscript != subscripts.rend(); ++subscript, extents += 2) {
    const unsigned offset = *subscript - base;
    if (offset >= extent(extents)) throw BasicError{Fault::SubscriptOutOfRange};
    index = index * extent(extents) + offset;
  }
  return memory_.at(extents + index * array.element_size);
}

void Variables::read(Scalar& scalar) {
  scalar.value = scalar.recorded = encoding(scalar.type).load(memory_.at(scalar.address));
}

// A zero has many forms, and a program may be half way through poking a number into one. So a record is left
// alone unless its value has changed.
void Variables::flush() {
  for (Scalar* scalar : scalars_) {
    if (scalar->value == scalar->recorded) continue;
    encoding(scalar->type).store(scalar->value, memory_.at(scalar->address));
    scalar->recorded = scalar->value;
  }
  layout_.publish(memory_);
}

void Variables::lend() {
  flush();
  lent_.take(memory_, layout_.scalars, layout_.arrays);
}

bool Variables::reload() {
  const auto still_named = [&](const std::string& header, Address after) {
    return memory_.text(after - header.size(), header.size()) == header;
  };
  bool intact = true;
  if (!lent_.still_holds(memory_, layout_.scalars, layout_.arrays)) {
    for (Scalar* scalar : scalars_) {
      intact = intact && still_named(scalar->header, scalar->address);
      read(*scalar);
    }
  }
  for (Array* array : arrays_) {
    intact = intact && still_named(array->header, array->rank - 2);
    describe(*array);
  }
  if (!intact) bind();
  return intact;
}

void Variables::bind() {
  for (Scalar* old : std::exchange(scalars_, {})) {
    old->address = 0;
    old->value = nothing(old->type);
  }
  for (Array* old : std::exchange(arrays_, {})) *old = {.name = old->name, .header = old->header};

  for (unsigned at = layout_.scalars; at < layout_.arrays;) {
    Scalar& found = scalar(format_.name_at(memory_.at(at)));
    const unsigned address = at + found.header.size();
    at = address + value_size(found);
    if (found.address != 0 || at > layout_.arrays) continue;
    found.address = address;
    read(found);
    scalars_.push_back(&found);
  }
  for (unsigned at = layout_.arrays; at < layout_.free;) {
    Array& found = array(format_.name_at(memory_.at(at)));
    const unsigned rank = at + found.header.size() + 2;
    at = std::max(rank, (format_.lengths_count_all ? at : rank) + memory_.word(rank - 2));
    if (found.rank != 0 || at > layout_.free) continue;
    found.rank = rank;
    describe(found);
    arrays_.push_back(&found);
  }
}

void Variables::clear() { restore({}); }

Variables::Saved Variables::save(const std::function<bool(const Name&, bool)>& keep) {
  flush();
  Saved saved;
  for (const Scalar* scalar : scalars_) {
    if (!keep(scalar->name, false)) continue;
    (saved.scalars += scalar->header) += memory_.text(scalar->address, value_size(*scalar));
  }
  for (const Array* array : arrays_) {
    if (!keep(array->name, true)) continue;
    saved.arrays += memory_.text(array->rank - 2 - array->header.size(), record_size(*array));
  }
  return saved;
}

void Variables::restore(const Saved& saved) {
  const bool fits = layout_.scalars + saved.scalars.size() + saved.arrays.size() <= layout_.ceiling() + 1U;
  layout_.arrays = layout_.scalars + (fits ? saved.scalars.size() : 0);
  layout_.free = layout_.arrays + (fits ? saved.arrays.size() : 0);
  if (fits) memory_.set_text(layout_.scalars, saved.scalars + saved.arrays);
  bind();
  if (!fits) throw BasicError{Fault::OutOfMemory};
}

void Variables::list_strings(std::vector<String>& strings) {
  for (const Scalar* scalar : scalars_) {
    if (scalar->type == Type::String && !scalar->name.function) strings.push_back(scalar->value.as<String>());
  }
  for (const Array* array : arrays_) {
    if (array->name.type != Type::String) continue;
    const std::uint8_t* end = memory_.at(array->rank - 2 - array->header.size()) + record_size(*array);
    for (std::uint8_t* at = array->elements; at + sizeof(Descriptor) <= end; at += sizeof(Descriptor)) {
      strings.push_back({at});
    }
  }
}

}  // namespace typein::microsoft
