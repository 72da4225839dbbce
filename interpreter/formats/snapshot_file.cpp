// libspectrum trusts the lengths in a snapshot, and accepts one that lacks pages. So it is given only the
// parts that a 48K needs, once they have been measured.
#include "formats/snapshot_file.hpp"

#include <fmt/core.h>
#include <libspectrum.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <memory>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/field_reader.hpp"
#include "formats/zlib_stream.hpp"

namespace typein {
namespace {

using spectrum::SavedState;

constexpr std::size_t ram_page_size = 0x4000;
constexpr std::array ram_pages{5, 2, 0};  ///< In the order of their addresses.
constexpr std::string_view of_128k = "a 128K snapshot";
constexpr std::string_view of_timex = "a Timex snapshot";

struct BadSnapshot {
  std::string_view cause;
};
constexpr BadSnapshot bad_page{"a page of its memory has the wrong size"};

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
std::string_view take_packed(FieldReader& fields, std::size_t size) {
  const std::string_view start = fields.rest();
  std::size_t unpacked = 0;
  while (unpacked < size) {
    const std::size_t literals = fields.rest().substr(0, size - unpacked + 1).find("\xED\xED");
    unpacked += fields.take(std::min(literals, size - unpacked)).size();
    if (unpacked == size) break;
    const std::size_t run = FieldReader::number_at(fields.take(4), 2);
    if (run == 0) throw bad_page;
    unpacked += run;
  }
  if (unpacked != size) throw bad_page;
  return start.substr(0, start.size() - fields.rest().size());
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

std::string essentials(std::string_view bytes) {
  FieldReader fields(bytes);
  std::string kept(fields.take(header_size));
  // The format asks for this, for the sake of its oldest files.
  if (kept[flags] == '\xFF') kept[flags] = 1;
  if (is_version_1(bytes)) {
    if (!(kept[flags] & is_packed)) return kept.append(fields.take(SavedState::ram_size));
    return kept.append(take_packed(fields, SavedState::ram_size)).append(end_mark);
  }
  if (!has_known_version(bytes)) throw BadSnapshot{"its header is of no known version"};
  kept += fields.take(2 + added_size(bytes));
  // The data of a game's later levels may follow the pages.
  while (!fields.rest().empty() && !fields.rest().starts_with(std::string_view("\0\0\0SLT", 6))) {
    const std::string_view head = fields.take(3);
    const unsigned size = FieldReader::number_at(head, 0, 2);
    const std::string_view page = fields.take(size == unpacked_page ? ram_page_size : size);
    if (head[2] != 4 && head[2] != 5 && head[2] != 8) continue;
    try {
      FieldReader packed(page);
      if (size != unpacked_page && take_packed(packed, ram_page_size).size() != size) throw bad_page;
    } catch (const FieldReader::Overrun&) {
      throw bad_page;
    }
    kept.append(head).append(page);
  }
  return kept;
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
  const unsigned interrupt_mode = FieldReader::number_at(bytes, 25);
  const unsigned border = FieldReader::number_at(bytes, 26);
  return ((bytes.size() == size_of_48k && has_stack) || has_128k_size(bytes)) && interrupt_mode <= 2 &&
         border <= 7;
}

std::string_view other_machine(std::string_view bytes) { return has_128k_size(bytes) ? of_128k : ""; }

std::string essentials(std::string_view bytes) {
  if (bytes.size() > size_of_48k)
    throw BadSnapshot{"it is too long for a 48K, and of the wrong size for a 128K"};
  return std::string(FieldReader(bytes).take(size_of_48k));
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

/// The same page, not compressed.
std::string plain_page(std::string_view chunk) {
  FieldReader fields(chunk);
  const bool is_compressed = fields.number(2) & 1;
  const std::string_view number = fields.take(1);
  const std::optional<std::string> page =
      is_compressed ? read_zlib_stream(fields.rest(), ram_page_size) : std::string(fields.rest());
  if (!page) throw BadSnapshot{"a page of its memory does not unpack"};
  if (page->size() != ram_page_size) throw bad_page;
  return std::string("RAMP\x03\x40\0\0\0\0", 10).append(number).append(*page);
}

std::string essentials(std::string_view bytes) {
  FieldReader fields(bytes);
  std::string kept(fields.take(8));
  std::string pages_taken;
  bool has_registers = false;
  while (!fields.rest().empty()) {
    const std::string_view head = fields.take(8);
    const std::string_view chunk = fields.take(FieldReader::number_at(head, 4, 4));
    has_registers = has_registers || head.starts_with("Z80R");
    // The creator's name tells of a release that exchanged A and F.
    const bool names_creator = head.starts_with("CRTR") && chunk.size() >= 36;
    if (head.starts_with("Z80R") || head.starts_with("SPCR") || names_creator)
      kept.append(head).append(chunk);
    if (!head.starts_with("RAMP") || std::ranges::count(ram_pages, FieldReader::number_at(chunk, 2)) == 0)
      continue;
    if (pages_taken.find(chunk[2]) != npos) throw BadSnapshot{"it has a page of memory twice"};
    pages_taken += chunk[2];
    kept += plain_page(chunk);
  }
  if (!has_registers) throw BadSnapshot{"it lacks the processor's registers"};
  return kept;
}

}  // namespace dot_szx

/// Its functions throw FieldReader::Overrun for a file that is cut.
struct SnapshotKind {
  std::string_view name;
  libspectrum_id_t id;
  bool (*fits)(std::string_view bytes);
  std::string_view (*other_machine)(std::string_view bytes);  ///< Empty for a 16K or a 48K.
  std::string (*essentials)(std::string_view bytes);          ///< Throws BadSnapshot.
  z80::Byte z80::Registers::*first_byte;  ///< The register that the file starts with, if any.
};

constexpr auto snapshot_kinds = std::to_array<SnapshotKind>({
    {"szx", LIBSPECTRUM_ID_SNAPSHOT_SZX, dot_szx::fits, dot_szx::other_machine, dot_szx::essentials, nullptr},
    {"sna", LIBSPECTRUM_ID_SNAPSHOT_SNA, dot_sna::fits, dot_sna::other_machine, dot_sna::essentials,
     &z80::Registers::i},
    {"z80", LIBSPECTRUM_ID_SNAPSHOT_Z80, dot_z80::fits, dot_z80::other_machine, dot_z80::essentials,
     &z80::Registers::a},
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

// ---- The library ----

void start_libspectrum() {
  static const bool has_started = [] {
    // The default handler prints, and may abort. The result of each call tells enough.
    libspectrum_error_function = [](libspectrum_error, const char*, va_list) {
      return LIBSPECTRUM_ERROR_NONE;
    };
    return libspectrum_init() == LIBSPECTRUM_ERROR_NONE;
  }();
  if (!has_started) throw FileError("libspectrum failed to start");
}

z80::Registers registers_in(libspectrum_snap* snap) {
  z80::Registers registers;
  registers.a = libspectrum_snap_a(snap);
  registers.f = libspectrum_snap_f(snap);
  registers.set_bc(libspectrum_snap_bc(snap));
  registers.set_de(libspectrum_snap_de(snap));
  registers.set_hl(libspectrum_snap_hl(snap));
  registers.alternate_af = z80::join(libspectrum_snap_a_(snap), libspectrum_snap_f_(snap));
  registers.alternate_bc = libspectrum_snap_bc_(snap);
  registers.alternate_de = libspectrum_snap_de_(snap);
  registers.alternate_hl = libspectrum_snap_hl_(snap);
  registers.ix = libspectrum_snap_ix(snap);
  registers.iy = libspectrum_snap_iy(snap);
  registers.sp = libspectrum_snap_sp(snap);
  registers.pc = libspectrum_snap_pc(snap);  // A processor that is halted has this at its HALT.
  registers.i = libspectrum_snap_i(snap);
  registers.r = libspectrum_snap_r(snap);
  registers.interrupt_mode = std::min<z80::Byte>(libspectrum_snap_im(snap), 2);
  registers.iff1 = libspectrum_snap_iff1(snap) != 0;
  registers.iff2 = libspectrum_snap_iff2(snap) != 0;
  return registers;
}

SavedState state_in(const SnapshotKind& kind, std::string file) {
  start_libspectrum();
  const std::unique_ptr<libspectrum_snap, decltype(&libspectrum_snap_free)> snap(libspectrum_snap_alloc(),
                                                                                 libspectrum_snap_free);
  // The library would try to unpack a file whose registers happen to spell an archive's signature.
  const char first = kind.first_byte != nullptr ? std::exchange(file[0], '\0') : '\0';
  if (libspectrum_snap_read(snap.get(), reinterpret_cast<const libspectrum_byte*>(file.data()), file.size(),
                            kind.id, nullptr) != LIBSPECTRUM_ERROR_NONE)
    throw BadSnapshot{"its header or its list of pages is not valid"};

  SavedState state{.registers = registers_in(snap.get())};
  if (kind.first_byte != nullptr) state.registers.*kind.first_byte = first;
  state.border = libspectrum_snap_out_ula(snap.get()) & 7;
  const bool is_16k = libspectrum_snap_machine(snap.get()) == LIBSPECTRUM_MACHINE_16;
  for (std::size_t at = 0; at < (is_16k ? 1 : ram_pages.size()); ++at) {
    const libspectrum_byte* page = libspectrum_snap_pages(snap.get(), ram_pages.at(at));
    if (page == nullptr) throw BadSnapshot{"a page of its memory is missing"};
    std::copy_n(page, ram_page_size, state.memory.at(spectrum::ram_start + at * ram_page_size));
  }
  return state;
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
    return state_in(*kind, kind->essentials(bytes));
  } catch (const FieldReader::Overrun&) {
    throw FileError(fmt::format("{}: the file ends before the snapshot does", name));
  } catch (const BadSnapshot& bad) {
    throw FileError(fmt::format("{}: the snapshot is damaged: {}", name, bad.cause));
  }
}

}  // namespace typein
