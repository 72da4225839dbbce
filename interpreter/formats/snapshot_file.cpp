#include "formats/snapshot_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/field_reader.hpp"
#include "formats/zlib_stream.hpp"

namespace typein {
namespace {

using spectrum::SavedState;

constexpr std::size_t ram_page_size = 0x4000;
constexpr std::string_view of_128k = "a 128K snapshot";
constexpr std::string_view of_timex = "a Timex snapshot";

struct BadSnapshot {
  std::string_view cause;
};
constexpr BadSnapshot bad_page{"a page of its memory has the wrong size"};
constexpr BadSnapshot bad_header{"its header or its list of pages is not valid"};

/// The pages of a file, each of which may come only once.
class RamPages {
 public:
  using Numbers = std::array<unsigned, 3>;  ///< In the order of their addresses.

  explicit RamPages(Numbers numbers) : numbers_(numbers) {}

  bool wants(unsigned number) const { return std::ranges::count(numbers_, number) != 0; }
  void add(unsigned number, std::string bytes) {
    if (bytes.size() != ram_page_size) throw bad_page;
    if (!pages_.emplace(number, std::move(bytes)).second) throw BadSnapshot{"it has a page of memory twice"};
  }
  void copy_to(Memory& memory, bool is_16k) const {
    for (std::size_t at = 0; at < (is_16k ? 1 : numbers_.size()); ++at) {
      const auto page = pages_.find(numbers_.at(at));
      if (page == pages_.end()) throw BadSnapshot{"a page of its memory is missing"};
      memory.set_text(spectrum::ram_start + at * ram_page_size, page->second);
    }
  }

 private:
  Numbers numbers_;
  std::map<unsigned, std::string> pages_;
};

z80::Byte interrupt_mode(unsigned number) { return std::min(number, 2U); }

// ---- .z80 ----

namespace dot_z80 {

constexpr std::size_t header_size = 30;
constexpr std::size_t flags = 12;
constexpr unsigned is_packed = 0x20;
constexpr unsigned version_2 = 23;  ///< The size of the header that it adds.
constexpr unsigned unpacked_page = 0xFFFF;
constexpr std::string_view end_mark{"\0\xED\xED\0", 4};

bool is_version_1(std::string_view bytes) { return FieldReader::number_at(bytes, 6, 2) != 0; }
unsigned added_size(std::string_view bytes) { return FieldReader::number_at(bytes, header_size, 2); }
bool has_known_version(std::string_view bytes) {
  return added_size(bytes) == version_2 || added_size(bytes) == 54 || added_size(bytes) == 55;
}

/// Takes as much as unpacks to that size. ED ED starts a run.
std::string unpack(FieldReader& fields, std::size_t size) {
  std::string bytes;
  while (bytes.size() < size) {
    const std::size_t literals = fields.rest().substr(0, size - bytes.size() + 1).find("\xED\xED");
    bytes += fields.take(std::min(literals, size - bytes.size()));
    if (bytes.size() == size) break;
    const std::string_view run = fields.take(4);
    if (run[2] == 0) throw bad_page;
    bytes.append(static_cast<std::uint8_t>(run[2]), run[3]);
  }
  if (bytes.size() != size) throw bad_page;
  return bytes;
}

bool fits(std::string_view bytes) {
  const auto is_flip_flop = [&](std::size_t at) {
    const unsigned value = FieldReader::number_at(bytes, at);
    return value <= 1 || value == 0xFF;
  };
  if (!is_flip_flop(27) || !is_flip_flop(28)) return false;
  if (is_version_1(bytes))
    return bytes.size() == header_size + SavedState::ram_size ||
           (bytes[flags] & is_packed && bytes.ends_with(end_mark));
  constexpr unsigned smallest_page = 260;
  constexpr unsigned highest_page = 18;
  if (!has_known_version(bytes)) return false;
  const std::size_t first_page = header_size + 2 + added_size(bytes);
  return bytes.size() < first_page + 3 || (FieldReader::number_at(bytes, first_page, 2) >= smallest_page &&
                                           FieldReader::number_at(bytes, first_page + 2) <= highest_page);
}

std::string_view other_machine(std::string_view bytes) {
  if (is_version_1(bytes)) return {};
  const unsigned hardware = FieldReader::number_at(bytes, 34);
  if (hardware == 14 || hardware == 15 || hardware == 128) return of_timex;
  return hardware >= (added_size(bytes) == version_2 ? 3 : 4) && hardware <= 13 ? of_128k : "";
}

std::string unpack_page(std::string_view packed) {
  try {
    FieldReader fields(packed);
    std::string page = unpack(fields, ram_page_size);
    if (!fields.rest().empty()) throw bad_page;
    return page;
  } catch (const FieldReader::Overrun&) {
    throw bad_page;
  }
}

void read_pages(FieldReader& fields, bool is_16k, Memory& memory) {
  RamPages pages({8, 4, 5});
  // The data of a game's later levels may follow the pages.
  while (!fields.rest().empty() && !fields.rest().starts_with(std::string_view("\0\0\0SLT", 6))) {
    const unsigned size = fields.number(2);
    const unsigned number = fields.number(1);
    const std::string_view page = fields.take(size == unpacked_page ? ram_page_size : size);
    if (pages.wants(number)) pages.add(number, size == unpacked_page ? std::string(page) : unpack_page(page));
  }
  pages.copy_to(memory, is_16k);
}

SavedState read(std::string_view bytes) {
  FieldReader fields(bytes);
  SavedState state;
  z80::Registers& cpu = state.registers;
  cpu.a = fields.number(1);
  cpu.f = fields.number(1);
  cpu.set_bc(fields.number(2));
  cpu.set_hl(fields.number(2));
  cpu.pc = fields.number(2);
  cpu.sp = fields.number(2);
  cpu.i = fields.number(1);
  cpu.r = fields.number(1) & 0x7F;
  unsigned bits = fields.number(1);
  // The format asks for this, for the sake of its oldest files.
  if (bits == 0xFF) bits = 1;
  cpu.r |= (bits & 1) << 7;
  state.border = bits >> 1 & 7;
  cpu.set_de(fields.number(2));
  for (z80::Word* pair : {&cpu.alternate_bc, &cpu.alternate_de, &cpu.alternate_hl}) *pair = fields.number(2);
  cpu.alternate_af = fields.number(1) << 8;
  cpu.alternate_af |= fields.number(1);
  cpu.iy = fields.number(2);
  cpu.ix = fields.number(2);
  cpu.iff1 = fields.number(1) != 0;
  cpu.iff2 = fields.number(1) != 0;
  cpu.interrupt_mode = interrupt_mode(fields.number(1) & 3);
  if (is_version_1(bytes)) {
    state.memory.set_text(spectrum::ram_start, bits & is_packed
                                                   ? unpack(fields, SavedState::ram_size)
                                                   : std::string(fields.take(SavedState::ram_size)));
    return state;
  }
  if (!has_known_version(bytes)) throw BadSnapshot{"its header is of no known version"};
  const std::string_view added = fields.take(fields.number(2));
  cpu.pc = FieldReader::number_at(added, 0, 2);
  constexpr unsigned last_48k = 3;
  if (FieldReader::number_at(added, 2) > last_48k) throw bad_header;
  read_pages(fields, FieldReader::number_at(added, 5) & 0x80, state.memory);
  return state;
}

}  // namespace dot_z80

// ---- .sna ----

namespace dot_sna {

constexpr std::size_t size_of_48k = 27 + SavedState::ram_size;

bool has_128k_size(std::string_view bytes) {
  return bytes.size() == size_of_48k + 4 + 5 * ram_page_size ||
         bytes.size() == size_of_48k + 4 + 6 * ram_page_size;
}

bool fits(std::string_view bytes) {
  const bool has_stack = FieldReader::number_at(bytes, 23, 2) >= spectrum::ram_start;
  const unsigned mode = FieldReader::number_at(bytes, 25);
  const unsigned border = FieldReader::number_at(bytes, 26);
  return ((bytes.size() == size_of_48k && has_stack) || has_128k_size(bytes)) && mode <= 2 && border <= 7;
}

std::string_view other_machine(std::string_view bytes) { return has_128k_size(bytes) ? of_128k : ""; }

SavedState read(std::string_view bytes) {
  if (bytes.size() > size_of_48k)
    throw BadSnapshot{"it is too long for a 48K, and of the wrong size for a 128K"};
  FieldReader fields(bytes);
  SavedState state;
  z80::Registers& cpu = state.registers;
  cpu.i = fields.number(1);
  for (z80::Word* pair : {&cpu.alternate_hl, &cpu.alternate_de, &cpu.alternate_bc, &cpu.alternate_af})
    *pair = fields.number(2);
  cpu.set_hl(fields.number(2));
  cpu.set_de(fields.number(2));
  cpu.set_bc(fields.number(2));
  cpu.iy = fields.number(2);
  cpu.ix = fields.number(2);
  cpu.iff1 = cpu.iff2 = (fields.number(1) & 4) != 0;
  cpu.r = fields.number(1);
  cpu.f = fields.number(1);
  cpu.a = fields.number(1);
  cpu.sp = fields.number(2);
  cpu.interrupt_mode = interrupt_mode(fields.number(1) & 3);
  state.border = fields.number(1) & 7;
  state.memory.set_text(spectrum::ram_start, fields.take(SavedState::ram_size));
  // It was taken in an interrupt, so the PC is on the stack.
  if (cpu.sp < spectrum::ram_start || cpu.sp == 0xFFFF) throw bad_header;
  cpu.pc = state.memory.word(cpu.sp);
  cpu.sp += 2;
  return state;
}

}  // namespace dot_sna

// ---- .szx ----

namespace dot_szx {

bool fits(std::string_view bytes) {
  return bytes.starts_with("ZXST") && FieldReader::number_at(bytes, 4) < '\t';
}

std::string_view other_machine(std::string_view bytes) {
  constexpr unsigned ntsc_48k = 15;
  const unsigned machine = FieldReader::number_at(bytes, 6);
  if (machine == 8 || machine == 9 || machine == 12) return of_timex;
  return machine <= 1 || machine == ntsc_48k ? "" : of_128k;
}

void read_page(std::string_view chunk, RamPages& pages) {
  FieldReader fields(chunk);
  const bool is_compressed = fields.number(2) & 1;
  const unsigned number = fields.number(1);
  if (!pages.wants(number)) return;
  std::optional<std::string> page =
      is_compressed ? read_zlib_stream(fields.rest(), ram_page_size) : std::string(fields.rest());
  if (!page) throw BadSnapshot{"a page of its memory does not unpack"};
  pages.add(number, std::move(*page));
}

/// Releases of libspectrum up to 0.5.0 wrote A before F.
bool exchanges_af(std::string_view creator) {
  constexpr std::string_view name = "libspectrum: 0.";
  const std::size_t at = creator.find(name);
  const std::string_view release = at == npos ? "" : creator.substr(at + name.size());
  return release.starts_with("5.0") || (release.size() > 1 && release[0] < '5' && release[1] == '.');
}

z80::Registers read_registers(std::string_view chunk, bool has_a_first) {
  constexpr std::size_t size = 37;
  if (chunk.size() != size) throw bad_header;
  FieldReader fields(chunk);
  const auto read_af = [&] {
    const z80::Word pair = fields.number(2);
    return has_a_first ? z80::join(z80::low(pair), z80::high(pair)) : pair;
  };
  z80::Registers cpu;
  const z80::Word af = read_af();
  cpu.a = z80::high(af);
  cpu.f = z80::low(af);
  cpu.set_bc(fields.number(2));
  cpu.set_de(fields.number(2));
  cpu.set_hl(fields.number(2));
  cpu.alternate_af = read_af();
  // A processor that is halted has its PC at the HALT.
  for (z80::Word* pair :
       {&cpu.alternate_bc, &cpu.alternate_de, &cpu.alternate_hl, &cpu.ix, &cpu.iy, &cpu.sp, &cpu.pc})
    *pair = fields.number(2);
  cpu.i = fields.number(1);
  cpu.r = fields.number(1);
  cpu.iff1 = fields.number(1) != 0;
  cpu.iff2 = fields.number(1) != 0;
  cpu.interrupt_mode = interrupt_mode(fields.number(1));
  return cpu;
}

SavedState read(std::string_view bytes) {
  FieldReader fields(bytes);
  const std::string_view header = fields.take(8);
  if (!header.starts_with("ZXST")) throw bad_header;
  SavedState state;
  RamPages pages({5, 2, 0});
  bool has_registers = false;
  bool has_a_first = false;
  while (!fields.rest().empty()) {
    const std::string_view id = fields.take(4);
    const std::string_view chunk = fields.take(fields.number(4));
    if (id == "CRTR") has_a_first = exchanges_af(chunk);
    if (id == "Z80R") state.registers = read_registers(chunk, has_a_first), has_registers = true;
    if (id == "SPCR") state.border = FieldReader::number_at(chunk, 0) & 7;
    if (id == "RAMP") read_page(chunk, pages);
  }
  if (!has_registers) throw BadSnapshot{"it lacks the processor's registers"};
  pages.copy_to(state.memory, header[6] == 0);
  return state;
}

}  // namespace dot_szx

/// Its functions throw FieldReader::Overrun for a file that is cut.
struct SnapshotKind {
  std::string_view name;
  bool (*fits)(std::string_view bytes);
  std::string_view (*other_machine)(std::string_view bytes);  ///< Empty for a 16K or a 48K.
  SavedState (*read)(std::string_view bytes);                 ///< Throws BadSnapshot.
};

constexpr auto snapshot_kinds = std::to_array<SnapshotKind>({
    {"szx", dot_szx::fits, dot_szx::other_machine, dot_szx::read},
    {"sna", dot_sna::fits, dot_sna::other_machine, dot_sna::read},
    {"z80", dot_z80::fits, dot_z80::other_machine, dot_z80::read},
});

const SnapshotKind* snapshot_kind(std::string_view name, std::string_view bytes) {
  // Assemblers' sources are called .z80 too.
  const bool is_text =
      !bytes.empty() && std::ranges::all_of(bytes.substr(0, 64), [](std::uint8_t c) { return c >= '\t'; });
  const SnapshotKind* named = nullptr;
  for (const SnapshotKind& kind : snapshot_kinds) {
    if (!is_text && upper_case(name).ends_with('.' + upper_case(kind.name))) named = &kind;
    try {
      if (kind.fits(bytes)) return &kind;
    } catch (const FieldReader::Overrun&) {
      // It is too short to be known by its content.
    }
  }
  return named;
}

}  // namespace

std::string_view snapshot_format(std::string_view name, std::string_view bytes) {
  const SnapshotKind* kind = snapshot_kind(name, bytes);
  return kind != nullptr ? kind->name : "";
}

std::optional<std::string_view> foreign_snapshot(std::string_view bytes) {
  try {
    const SnapshotKind* kind = snapshot_kind("", bytes);
    if (kind != nullptr && !kind->other_machine(bytes).empty()) return kind->other_machine(bytes);
  } catch (const FieldReader::Overrun&) {
    // It is cut before it names its machine.
  }
  return std::nullopt;
}

SavedState read_snapshot(std::string_view name, std::string_view bytes) {
  const SnapshotKind* kind = snapshot_kind(name, bytes);
  if (kind == nullptr) throw FileError(fmt::format("{} is no snapshot", name));
  try {
    if (const std::string_view what = kind->other_machine(bytes); !what.empty())
      throw ForeignFile(std::string(name), std::string(what));
    return kind->read(bytes);
  } catch (const FieldReader::Overrun&) {
    throw FileError(fmt::format("{}: the file ends before the snapshot does", name));
  } catch (const BadSnapshot& bad) {
    throw FileError(fmt::format("{}: the snapshot is damaged: {}", name, bad.cause));
  }
}

}  // namespace typein
