// What PEEK and POKE reach on the Commodore: the system's variables, the ROMs and the chips.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ratio>

#include "dialect/microsoft/commodore/commodore_64.hpp"
#include "dialect/microsoft/commodore/kernal.hpp"
#include "number/cbm/functions.hpp"

namespace typein::microsoft {
namespace {

using Area = C64Banks::Area;

// Each chip's registers come round again and again, as far as the next chip.
constexpr Address sid_start = 54272;
constexpr Address keyboard_cia_start = 56320;
constexpr Address serial_cia_start = 56576;
constexpr Address expansion_start = 56832;

constexpr unsigned jiffies_in_a_day = 24 * 60 * 60 * 60;

struct Stretch {
  Address first;
  Address last;
};

/// The first 1K, less the ROMs' working storage, which typein has no use for.
constexpr auto kept_variables = std::to_array<Stretch>({
    {0, 6},       // The port, a free byte, and two vectors.
    {19, 19},     // INPUT's channel.
    {43, 52},     // The areas of BASIC.
    {55, 58},     // The top of those, and the current line.
    {61, 66},     // The current statement, and READ's place.
    {139, 147},   // RND's seed, ST and the STOP key.
    {150, 152},   // The count of files.
    {155, 162},   // The mode for messages, and the clock.
    {165, 171},   // For a tape or RS-232 that is at work.
    {176, 182},   // The same, and the tape's buffer.
    {186, 186},   // The last device.
    {197, 199},   // The keyboard, and reverse video.
    {201, 204},   // The start of an answer, the key, and the cursor's switch.
    {207, 207},   // The cursor's phase.
    {209, 214},   // Its place.
    {216, 244},   // The lines of the screen.
    {247, 254},   // RS-232's buffers, and free bytes.
    {512, 600},   // INPUT's line.
    {631, 646},   // The keyboard's buffer, the bounds of memory and the colour.
    {648, 650},   // The screen's page, and settings of the keyboard.
    {653, 676},   // The shift keys, and RS-232.
    {678, 1023},  // The television standard, the vectors, the tape's buffer and free bytes.
});

struct Setting {
  Address address;
  std::uint16_t word;
};

/// What power-on leaves in those that nothing else sets. Each has a zero after it, or is a word.
constexpr auto first_settings = std::to_array<Setting>({
    {3, 45482},
    {5, 45969},
    {kernal::tape_buffer, 828},
    {kernal::device, Drives::first_disk},
    {641, 2048},   // The bottom of memory.
    {643, 40960},  // Its top.
    {649, kernal::key_buffer_size},
    {655, 60232},  // The routine that decodes keys.
    {678, 1},      // PAL.
    {kernal::usr_jump, 76},
    {kernal::usr_jump + 1, 45640},
});

constexpr std::array<Address, 6> basic_routines{58251, 42115, 42364, 42778, 42980, 44678};
constexpr std::array<Address, 16> kernal_routines{59953, 65126, 65095, 62282, 62097, 61966, 62032, 62259,
                                                  61783, 61898, 63213, 61758, 62255, 65126, 62629, 62957};

void set_words(Memory& memory, Address address, std::span<const Address> words) {
  for (std::size_t index = 0; index < words.size(); ++index)
    memory.set_word(address + 2 * index, words[index]);
}

bool is_high_byte_of_vector(Address address) {
  return address % 2 == 1 && ((address >= kernal::basic_vectors && address < kernal::registers) ||
                              (address >= kernal::vectors && address < kernal::end_of_vectors));
}

bool is_in_word(Address address, Address word) { return address == word || address == word + 1; }

/// Whether the byte tells of a joystick, or of keys that type nothing.
bool is_set_by_hand(Address address) {
  return address == kernal::shift_keys || address == kernal::last_shift_keys ||
         address == kernal::stop_key_lines || address == keyboard_cia_start + Cia::PortA ||
         address == keyboard_cia_start + Cia::PortB;
}

int jiffy_shift(Address address) { return 8 * (kernal::jiffy_clock + 2 - address); }

}  // namespace

// ---- Time ----

C64Cycles Commodore64::now() {
  basic.settle_time();
  // The chips have been counting for a while, which is how a game seeds itself from them.
  const C64Cycles head_start = basic.environment.seed.value_or(basic.environment.uptime);
  // In lowest terms, so that the product does not overflow.
  using Rate = std::ratio<c64_cycles_per_second, MachineClock::t_states_per_second>;
  return head_start + basic.t_states * Rate::num / Rate::den;
}

unsigned Commodore64::jiffies() {
  basic.settle_time();
  return (basic.t_states / (MachineClock::t_states_per_second / 60) + jiffy_offset_) % jiffies_in_a_day;
}

void Commodore64::set_jiffies(unsigned count) {
  jiffy_offset_ = (jiffy_offset_ + count + jiffies_in_a_day - jiffies()) % jiffies_in_a_day;
}

void Commodore64::follow_beam() {
  if (vic_.has_sprites()) vic_.catch_up(now());
}

// ---- Setting up ----

void Commodore64::set_up_variables() {
  cbm::store(cbm::first_seed, basic.memory.at(cbm::seed_address));
  for (const auto [address, word] : first_settings) basic.memory.set_word(address, word);
  set_words(basic.memory, kernal::basic_vectors, basic_routines);
  reset_vectors();
}

void Commodore64::reset_vectors() { set_words(basic.memory, kernal::vectors, kernal_routines); }

void Commodore64::set_up_ports(C64Cycles time) {
  constexpr int cycles_in_a_jiffy = 16421;
  banks_.reset();
  for (Cia* cia : {&keyboard_cia_, &serial_cia_}) {
    cia->write(Cia::Interrupts, 127, time);
    cia->write(Cia::ControlA, 8, time);
    cia->write(Cia::ControlB, 8, time);
    cia->write(Cia::DirectionsB, 0, time);
  }
  keyboard_cia_.write(Cia::PortA, resting_key_lines, time);
  keyboard_cia_.write(Cia::DirectionsA, 255, time);
  keyboard_cia_.write(Cia::TimerALow, cycles_in_a_jiffy % 256, time);
  keyboard_cia_.write(Cia::TimerAHigh, cycles_in_a_jiffy / 256, time);
  keyboard_cia_.write(Cia::Interrupts, 129, time);
  keyboard_cia_.write(Cia::ControlA, 1, time);
  serial_cia_.write(Cia::PortA, 23, time);
  serial_cia_.write(Cia::DirectionsA, 63, time);
  vic_.select_bank(0);
}

void Commodore64::reset_ports() {
  constexpr Address volume = sid_start + 24;
  set_up_ports(now());
  write_sid(volume, 0);
}

void Commodore64::reset_video() {
  vic_.catch_up(now());
  vic_.reset();
}

void Commodore64::reset() {
  basic.program.clear();
  basic.edited = false;
  basic.layout.last_string = basic.profile.layout.last_string;
  basic.clear();
  basic.environment.storage.program_loaded({}, basic.actor());

  basic.memory.fill(0, kernal::end_of_variables, 0);
  basic.memory[C64Screen::screen_page] = C64Screen::first_page;
  poked_.reset();
  set_up_variables();
  set_jiffies(0);
  reset_ports();
  reset_video();
  video_.picture.reset();
}

// ---- PEEK and POKE ----

void Commodore64::fit_rom(const std::string& name, std::string_view bytes) { banks_.fit_rom(name, bytes); }

std::uint8_t Commodore64::peek(Address address) {
  if (address < kernal::end_of_variables) return read_variable(address);
  const Area area = banks_.area(address);
  if (area == Area::Devices) return read_device(address);
  if (const std::optional<std::uint8_t> byte = banks_.read(address)) return *byte;
  throw Halt{Halt::Cause::Unsupported,
             fmt::format("PEEK({}) reads the {} ROM, which typein does not have; --rom FILE supplies it",
                         address, area == Area::Basic ? "BASIC" : "KERNAL")};
}

void Commodore64::poke(Address address, std::uint8_t value) {
  follow_beam();
  if (address < kernal::end_of_variables) {
    write_variable(address, value);
  } else if (banks_.area(address) == Area::Devices) {
    write_device(address, value);
  } else {
    banks_.write(address, value);
  }
  video_.picture.note_poke(address);
  video_.column = video_.picture.column();
  // A sprite may be made of any byte, or touch it, so no POKE can then take the quick way.
  basic.layout.devices = vic_.has_sprites() ? 0 : C64Banks::devices;
}

bool Commodore64::watch(Address address, std::uint8_t mask, std::uint8_t inverted) {
  const auto is_ready = [&] { return ((peek(address) ^ inverted) & mask) != 0; };
  // A terminal cannot send all that a hand could, so any key will do.
  if (is_set_by_hand(address)) return is_ready() || poll_key();
  if (banks_.area(address) != Area::Devices) return is_ready();

  // A whole statement between one look and the next would miss what the beam does.
  constexpr int t_states_in_a_line = 255;
  basic.environment.console.keep_pace();
  for (int line = 0; line < vic::lines_in_a_frame; ++line) {
    if (is_ready()) return true;
    basic.t_states += t_states_in_a_line;
    basic.clock.spend(t_states_in_a_line);
  }
  return false;
}

void Commodore64::tell_once(Omission omission, const std::string& message) {
  if (told_.insert(omission).second) basic.environment.console.note("typein: " + message);
}

// ---- The first 1K ----

std::uint8_t Commodore64::read_variable(Address address) {
  const auto byte_of = [address](Address word, unsigned value) { return value >> 8 * (address - word); };
  switch (address) {
    case C64Banks::port: return banks_.port_lines();
    case kernal::current_line:
    case kernal::current_line + 1: return byte_of(kernal::current_line, statement().line);
    case kernal::current_statement:
    case kernal::current_statement + 1: return byte_of(kernal::current_statement, statement().part);
    case kernal::data_line:
    case kernal::data_line + 1: return byte_of(kernal::data_line, basic.data.line);
    case kernal::data_pointer:
    case kernal::data_pointer + 1: return byte_of(kernal::data_pointer, basic.data.address);
    case kernal::stop_key_lines: return read_device(keyboard_cia_start + Cia::PortB);
    case kernal::open_file_count: return channels_.size();
    case kernal::message_mode: return statement().line == direct_mode ? 128 : 0;
    case kernal::jiffy_clock:
    case kernal::jiffy_clock + 1:
    case kernal::jiffy_clock + 2: return jiffies() >> jiffy_shift(address);
    case kernal::key_count: return count_buffered_keys();
    case kernal::last_key:
    case kernal::current_key: return scanned_key();
    case kernal::shift_keys:
    case kernal::last_shift_keys: return shift_flags(live_keys());
    case kernal::colour_address:
    case kernal::colour_address + 1:
      return byte_of(kernal::colour_address,
                     Vic::colour_ram + basic.memory.word(kernal::line_address) % 1024);
    default: break;
  }
  const auto holds = [address](Stretch kept) { return address >= kept.first && address <= kept.last; };
  if (!poked_[address] && std::ranges::none_of(kept_variables, holds)) {
    tell_once(Omission::Variable,
              fmt::format("PEEK({}) gives {}, where the original's ROMs keep a value that typein does not",
                          address, basic.memory[address]));
  }
  return basic.memory[address];
}

void Commodore64::write_variable(Address address, std::uint8_t value) {
  Memory& memory = basic.memory;
  Layout& layout = basic.layout;
  memory.set_word(kernal::data_pointer, basic.data.address);
  memory.poke(address, value);
  poked_[address] = true;

  if (address <= C64Banks::port && banks_.area(C64Banks::basic_rom) == Area::Ram) {
    tell_once(
        Omission::BasicInRam,
        fmt::format("POKE {},{} switches BASIC's ROM out. The original would run the 6502 code beneath it; "
                    "typein goes on with the usual BASIC",
                    address, value));
  } else if (is_in_word(address, layout.workspace.program) &&
             memory.word(layout.workspace.program) != layout.program) {
    tell_once(
        Omission::MovedProgram,
        fmt::format("POKE {} moves the start of BASIC, which typein leaves at {}", address, layout.program));
  } else if (is_in_word(address, layout.workspace.string_top) &&
             memory.word(layout.workspace.string_top) > layout.free) {
    // Programs lower the top of BASIC's memory to make room for a character set, and then do a CLR.
    layout.last_string = std::min(memory.word(layout.workspace.string_top) - 1, 0x9FFF);
    layout.last_free = std::min(layout.last_free, layout.last_string);
  } else if (is_in_word(address, kernal::data_pointer)) {
    basic.data.address = memory.word(kernal::data_pointer);
  } else if (address >= kernal::jiffy_clock && address <= kernal::jiffy_clock + 2) {
    const int shift = jiffy_shift(address);
    set_jiffies((jiffies() & ~(0xFFU << shift)) | value << shift);
  } else if (address == kernal::key_count) {
    drop_character();
  } else if (is_high_byte_of_vector(address) && banks_.area(256 * value) == Area::Ram) {
    tell_once(Omission::Vector,
              fmt::format("POKE {} points a vector at the program's own 6502 code, which typein does not run",
                          address));
  }
}

// ---- The chips ----

std::uint8_t Commodore64::read_device(Address address) {
  if (address < sid_start) {
    const int number = address % Vic::address_count;
    if (number == vic::PenX || number == vic::PenY)
      tell_once(Omission::LightPen, fmt::format("PEEK({}) gives 0, since there is no light pen", address));
    return vic_.read(number, now());
  }
  if (address < Vic::colour_ram) return read_sid(address);
  if (address < keyboard_cia_start) return basic.memory[address] % 16;
  if (address >= expansion_start) {
    tell_once(Omission::Expansion,
              fmt::format("PEEK({}) gives 0, since nothing is in the expansion port", address));
    return 0;
  }

  const int number = address % Cia::RegisterCount;
  if (address < serial_cia_start) {
    follow_key_scan();
    return number <= Cia::PortB ? read_keyboard_port(number) : keyboard_cia_.read(number, now());
  }
  const std::uint8_t byte = serial_cia_.read(number, now());
  // Bits 4 and 5 pull down the serial bus's clock and data, which bits 6 and 7 read.
  return number == Cia::PortA ? byte & ~(byte << 2 & 0xC0) : byte;
}

void Commodore64::write_device(Address address, std::uint8_t value) {
  if (address < sid_start) {
    vic_.write(address % Vic::address_count, value, now());
  } else if (address < Vic::colour_ram) {
    write_sid(address, value);
  } else if (address < keyboard_cia_start) {
    basic.memory[address] = value;
  } else if (address < serial_cia_start) {
    follow_key_scan();
    keyboard_cia_.write(address % Cia::RegisterCount, value, now());
  } else if (address < expansion_start) {
    serial_cia_.write(address % Cia::RegisterCount, value, now());
    vic_.select_bank(3 - serial_cia_.read(Cia::PortA, now()) % 4);
  }
}

void Commodore64::follow_key_scan() {
  if (keyboard_cia_.take_interrupt(now())) keyboard_cia_.write(Cia::PortA, resting_key_lines, now());
}

std::uint8_t Commodore64::read_sid(Address address) {
  basic.settle_time();
  return sid_.read(address, basic.clock.time());
}

void Commodore64::write_sid(Address address, std::uint8_t value) {
  // Settling the time here would move the moments at which stored transcripts break in.
  sid_.write(address, value, basic.clock.time(basic.unsettled_time()));
}

}  // namespace typein::microsoft
