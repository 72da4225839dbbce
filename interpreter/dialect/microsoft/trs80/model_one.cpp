#include "dialect/microsoft/trs80/model_one.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "dialect/microsoft/keywords/rules.hpp"
#include "dialect/microsoft/saved_program.hpp"
#include "dialect/microsoft/trs80/profile.hpp"
#include "number/trs80/functions.hpp"

namespace typein::microsoft {
namespace {

/// Nothing answers here. The disk controller and the rest of the expansion interface would be at its end.
constexpr AddressRange vacant_space{ModelOne::rom_end, 0x37FF};
constexpr AddressRange printer_port{0x37E8, 0x37EB};
constexpr AddressRange keyboard_matrix{0x3800, 0x3BFF};
constexpr std::uint8_t video_port = 0xFF;

// In the work area.
constexpr Address page_length = 0x4028;
constexpr Address printed_lines = 0x4029;
constexpr AddressRange scanned_rows{0x4036, 0x403C};  ///< The matrix, as the keyboard's driver last saw it.
constexpr Address waiting_key = 0x4099;
constexpr Address last_error = 0x409A;
constexpr Address printer_column = 0x409B;
constexpr Address stack_top_pointer = 0x40A0;
constexpr Address input_line_pointer = 0x40A7;
constexpr Address temporary_pointer = 0x40B3;

/// The parts of the work area that the ROM copies from itself when it starts.
struct RomCopy {
  AddressRange to;
  Address from;
};
constexpr std::array rom_copies{RomCopy{{0x4000, 0x4035}, 0x06D2}, RomCopy{{0x4080, 0x40A6}, 0x18F7}};

struct KnownByte {
  Address address;
  std::uint8_t value;
};

/// Programs tell a Model I from the later ones by these, and Level II from Disk BASIC by the last.
constexpr auto model_signs =
    std::to_array<KnownByte>({{84, 1}, {125, 0}, {293, 32}, {ModelOne::break_vector, 201}});

/// The start of a device's control block.
struct DeviceBlock {
  Address address;
  std::uint8_t type;
  Address driver;
};
constexpr auto device_blocks =
    std::to_array<DeviceBlock>({{16405, 1, 0x03E3}, {16413, 7, 0x0458}, {16421, 6, 0x058D}});

/// Programs poke these to exchange PRINT and LPRINT: the two drivers' addresses, and the device in use.
constexpr auto redirections = std::to_array<Address>({16414, 16415, 16422, 16423, 16540});

}  // namespace

void Level2Output::print_number(const std::string& digits) {
  if (column + static_cast<int>(digits.size()) >= width) new_line();
  write(digits + ' ');
}

void Level2Output::tab(int position) { spaces(to_byte(position) % width - column); }

void Level2Output::next_zone() {
  constexpr int zone = 16;
  column >= width - zone ? new_line() : spaces(zone - column % zone);
}

ModelOne::ModelOne(Runtime& runtime) : HomeComputer(runtime, {'[', '\n', '\t', '\b'}) {
  basic.memory.fill(vacant_space.first, vacant_space.last - vacant_space.first + 1, floating_bus);
  set_up_work_area();
  basic.printer.on_printed = [this](char c) { count_printed(c); };
}

void ModelOne::set_up_work_area() {
  MappedMemory& memory = basic.memory;
  for (const RomCopy& copy : rom_copies) memory.mark(copy.to, MappedMemory::Kind::Absent);
  // Level II leaves these to a disk system, so programs keep short routines there.
  memory.mark({0x403E, 0x407F}, MappedMemory::Kind::Present);
  for (const AddressRange range : Trs80Screen::variables) memory.mark(range, MappedMemory::Kind::Present);
  for (const Address word : {usr_vector, stack_top_pointer, input_line_pointer, temporary_pointer})
    memory.keep(word, 2);
  memory.keep(trs80::seed_address, 3);
  for (const Address byte : {page_length, printed_lines, waiting_key, last_error, printer_column})
    memory.keep(byte, 1);

  memory[page_length] = 67;
  memory.set_word(usr_vector, IllegalCall);
  memory.set_word(input_line_pointer, basic.layout.workspace.input_line);
  for (const DeviceBlock& block : device_blocks) {
    memory[block.address] = block.type;
    memory.set_word(block.address + 1, block.driver);
  }

  // The hooks for Disk BASIC: its words lead to ?L3 ERROR, and the rest return.
  constexpr Address first_exit = 0x41A6;
  constexpr Address needs_disk = 0x012D;
  memory.mark(disk_hooks, MappedMemory::Kind::Present);
  for (Address hook = disk_hooks.first; hook < disk_hooks.last; hook += 3) {
    memory[hook] = hook < first_exit ? 0xC3 : 0xC9;
    if (hook < first_exit) memory.set_word(hook + 1, needs_disk);
  }
}

void ModelOne::fit_rom(const std::string& name, std::string_view bytes) {
  constexpr std::size_t start_vector = 3;
  constexpr std::string_view cold_start = "\x74\x06";
  if (bytes.size() != rom_end || bytes.substr(start_vector, 2) != cold_start)
    throw FileError(name + " is not a Model I's Level II ROM, which has 12288 bytes and starts at 0674H");
  basic.memory.supply(0, bytes);
  for (const auto [to, from] : rom_copies)
    basic.memory.supply(to.first, bytes.substr(from, to.last - to.first + 1));
}

// ---- Keys ----

// Its keyboard gives capitals. A script's text is taken as it is.
std::string ModelOne::typed(std::string_view text) const {
  return basic.environment.console.keyboard().live() ? upper_case(text) : std::string(text);
}

std::optional<char> ModelOne::poll_key() {
  const auto key = static_cast<char>(std::exchange(basic.memory[waiting_key], 0));
  return key != 0 ? key : HomeComputer::poll_key();
}

// Machine code may look many thousands of times in a second, and BASIC's own clock stands still meanwhile.
std::string ModelOne::keys_down_for_code() {
  constexpr TStates scan_time = MachineClock::t_states_per_second / 50;
  constexpr TStates hold_time = 6 * scan_time;
  if (basic.clock.now >= next_scan_) {
    host_keyboard().note_scan();
    key_for_code_ = key_for_code_ ? std::nullopt : HomeComputer::poll_key();
    if (key_for_code_ && held_codes().find(*key_for_code_) != npos) key_for_code_.reset();
    next_scan_ = basic.clock.now + (key_for_code_ ? hold_time : scan_time);
  }
  return key_for_code_ ? held_codes() + *key_for_code_ : held_codes();
}

std::uint8_t ModelOne::key_lines(std::string_view down, unsigned rows) const {
  constexpr unsigned shift_row = 0x80;
  constexpr std::string_view keys(
      "@ABCDEFGHIJKLMNOPQRSTUVWXYZ\0\0\0\0\0"
      "0123456789:;,-./\r\x1F\1[\n\b\t ",
      56);
  std::uint8_t lines = (rows & shift_row) != 0 && is_shift_held() ? 1 : 0;
  for (const char key : down) {
    const std::size_t place = keys.find(to_upper(key));
    if (place != npos && (rows >> place / 8 & 1) != 0) lines |= 1 << place % 8;
  }
  return lines;
}

// ---- Memory and ports ----

std::uint8_t ModelOne::peek(Address address) {
  if (keyboard_matrix.holds(address)) return key_lines(keys_down(), address);
  if (scanned_rows.holds(address)) return key_lines(keys_down(), 1 << (address - scanned_rows.first));
  // The original scans its keyboard before each statement.
  if (address == waiting_key) basic.memory[waiting_key] = poll_key().value_or(0);
  return read(address);
}

std::uint8_t ModelOne::read(Address address) {
  constexpr std::uint8_t printer_ready = 63;
  if (keyboard_matrix.holds(address)) return key_lines(keys_down_for_code(), address);
  if (printer_port.holds(address)) return printer_ready;
  if (basic.memory.kind(address) == MappedMemory::Kind::Absent) {
    const auto* sign = std::ranges::find(model_signs, address, &KnownByte::address);
    if (sign != model_signs.end()) return sign->value;
  }
  return Computer::peek(address);
}

void ModelOne::poke(Address address, std::uint8_t value) {
  if (printer_port.holds(address))
    basic.environment.console.print(std::string(1, value == '\r' ? '\n' : static_cast<char>(value)));
  if (address <= keyboard_matrix.last) return;
  if (value != basic.memory[address] && std::ranges::count(redirections, address) != 0 &&
      !std::exchange(has_noted_redirection_, true)) {
    basic.environment.console.note(fmt::format(
        "typein: writing to {} redirects nothing; PRINT stays on the screen, and LPRINT on the printer",
        address));
  }
  Computer::poke(address, value);
  video.picture.note_poke(address);
}

// Bit 7 of the one port is the cassette's signal, of which there is none. Bit 6 is clear for wide characters.
std::uint8_t ModelOne::in(std::uint8_t port) {
  if (port != video_port) return floating_bus;
  return video.picture.shows_wide() ? 0x3F : 0x7F;
}

void ModelOne::out(std::uint8_t port, std::uint8_t value) {
  if (port == video_port) video.picture.show_wide((value & 8) != 0);
}

void ModelOne::count_printed(char c) {
  std::uint8_t& lines = basic.memory[printed_lines];
  if (c == '\r' || c == '\n') {
    if (++lines == basic.memory[page_length]) lines = 0;
  } else if (c == '\f' && basic.memory[page_length] != 0) {
    lines = 0;
  }
}

void ModelOne::publish() {
  basic.memory[last_error] = std::max(basic.trapping.number - 1, 0) * basic.wording.error_step;
  basic.memory[printer_column] = basic.printer.column;
  basic.memory.set_word(stack_top_pointer, basic.layout.stack_top);
  basic.memory.set_word(temporary_pointer, basic.layout.workspace.temporaries +
                                               basic.strings.temporary_count() * sizeof(Descriptor));
}

int ModelOne::free_bytes() {
  constexpr int in_use_while_asking = 14;
  return basic.stack.pointer() - basic.layout.free - in_use_while_asking;
}

bool ModelOne::serve(z80::Registers& registers) {
  switch (registers.pc) {
    case 0: throw Halt{Halt::Cause::Exit};
    case ScanKeys: registers.a = poll_key().value_or(0); return true;
    case PrintCharacter:
    case PrintAndCount: video.put(static_cast<char>(registers.a)); return true;
    case WaitForKey: registers.a = typed(std::string(1, basic.teletype.read_key())).front(); return true;
    case Delay:
      basic.clock.spend(std::int64_t{58} * registers.bc());
      registers.set_bc(0);
      return true;
    case ClearScreen: cls(); return true;
    case ReportError: throw BasicError{Fault::Numbered, static_cast<std::uint8_t>(registers.e / 2 + 1)};
    case IllegalCall: throw BasicError{Fault::InvalidArgument};
    // The ROM's own prompt would run a second interpreter.
    case Ready: basic.cpu.refuse("BASIC's prompt at 1A19H");
    default: return serve_helper(basic, registers);
  }
}

void ModelOne::load(const ProgramFile& file) {
  if (!is_binary(file.bytes)) throw FileError(file.name + std::string(is_system_tape));
  load_program(basic, file);
  recorder.start_after(file.name);
  // A nameless one is the person's own, back from being set aside.
  if (!file.name.empty()) note_lacking_words(file.name);
}

void ModelOne::note_lacking_words(const std::string& file_name) {
  Changes changes;
  for (const Program::Line& line : basic.program.lines()) {
    if (has_disk_word(basic.program.text(line))) changes.add(needs_disk_basic, line.number);
  }
  if (const std::string note = changes.note(file_name); !note.empty()) basic.environment.console.note(note);
}

void ModelOne::cls() {
  video.picture.cls();
  video.column = 0;
}

}  // namespace typein::microsoft
