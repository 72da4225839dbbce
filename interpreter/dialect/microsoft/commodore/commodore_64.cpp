#include "dialect/microsoft/commodore/commodore_64.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "dialect/microsoft/commodore/listings.hpp"
#include "dialect/microsoft/saved_program.hpp"
#include "machine/c64/petscii.hpp"
#include "number/cbm/functions.hpp"

namespace typein::microsoft {
namespace {

constexpr Address jiffy_clock = 160;
constexpr Address key_being_pressed = 197;
constexpr Address keys_in_buffer = 198;
constexpr Address raster_line = 53266;
constexpr Address noise = 54299;
constexpr Address joystick_2 = 56320;
constexpr Address joystick_1 = 56321;
constexpr std::uint8_t no_key = 64;
constexpr unsigned jiffies_in_a_day = 24 * 60 * 60 * 60;

constexpr int keyboard = 0;
constexpr int tape = Drives::tape;
constexpr int screen_device = 3;
constexpr int first_disk = Drives::first_disk;
constexpr int command_channel = 15;
constexpr std::size_t most_channels = 10;
constexpr std::uint8_t end_of_file = 64;
constexpr std::uint8_t nothing_to_read = 66;

/// The keys by the numbers that the keyboard's scan gives them.
constexpr std::string_view key_numbers(
    "\x14\r\x1D\x88\x85\x86\x87\x11"
    "3WA4ZSE\0"
    "5RD6CFTX7YG8BHUV9IJ0MKON+PL-.:@,\\*;\x13\0=^/1_\0"
    "2 \0Q\3",
    64);

/// The cursor keys and the space bar stand for a joystick and its button.
std::uint8_t joystick_lines(std::optional<char> key) {
  constexpr std::array switches{cursor_up, cursor_down, cursor_left, cursor_right, ' '};
  const auto* found = std::ranges::find(switches, key.value_or(0));
  return found == switches.end() ? 0 : 1 << (found - switches.begin());
}

}  // namespace

/// An open logical file. What is written is kept until it is closed.
class Commodore64::Channel final : public CommodoreOutput {
 public:
  Channel(Console& console, int device_number)
      : CommodoreOutput(' '), device(device_number), console_(console) {}

  void put(char c) override {
    column = c == '\r' ? 0 : column + 1;
    if (is_printer()) return console_.print(C64Screen::transcribe(c));
    if (bytes.size() >= disk_size) throw BasicError{Fault::DiskFull};
    bytes += c;
    if (c == '\r' && obey) obey(std::exchange(bytes, {}));
  }

  bool is_printer() const { return device > screen_device && device < first_disk; }

  int device;
  std::string bytes;
  std::size_t offset = 0;
  std::optional<PendingFile> destination;      ///< Of a file that is being written.
  std::function<void(std::string_view)> obey;  ///< For the disk drive's command channel.

 private:
  static constexpr std::size_t disk_size = 664 * 254;
  Console& console_;
};

Commodore64::Commodore64(Runtime& runtime)
    : HomeComputer(runtime, {cursor_up, cursor_down, cursor_right, cursor_left}) {
  cbm::store(cbm::first_seed, basic.memory.at(cbm::seed_address));
  // The joysticks are at rest.
  basic.memory[joystick_2] = 127;
  basic.memory[joystick_1] = 255;
}

Commodore64::~Commodore64() = default;

// ---- Keys, clock and memory ----

// At a terminal, a letter is typed without SHIFT whatever its case.
std::string Commodore64::typed(std::string_view text) const {
  std::string codes = basic.environment.console.keyboard().live() ? upper_case(text) : std::string(text);
  // The screen editor does not see blanks at the end of a line.
  if (codes.size() > 1) codes.resize(trim_back(codes, " ").size());
  for (char& c : codes) c = c == '\x7F' ? '\x14' : static_cast<char>(petscii::from_key(c));
  return codes;
}

unsigned Commodore64::jiffies() {
  basic.settle_time();
  return (basic.t_states / (MachineClock::t_states_per_second / 60) + jiffy_offset_) % jiffies_in_a_day;
}

void Commodore64::set_jiffies(unsigned count) {
  jiffy_offset_ = (jiffy_offset_ + count + jiffies_in_a_day - jiffies()) % jiffies_in_a_day;
}

std::uint8_t Commodore64::peek(Address address) {
  switch (address) {
    case jiffy_clock:
    case jiffy_clock + 1:
    case jiffy_clock + 2: return jiffies() >> 8 * (jiffy_clock + 2 - address);
    case keys_in_buffer: return has_character() ? 1 : 0;
    case key_being_pressed:
    case key_being_pressed + 6: {
      const std::optional<char> key = key_down();
      return key ? std::min<std::size_t>(key_numbers.find(static_cast<char>(*key & 0x7F)), no_key) : no_key;
    }
    case joystick_2:
    case joystick_1:
      // A script's keys are meant for GET and INPUT.
      return basic.memory[address] &
             ~(basic.environment.console.keyboard().live() ? joystick_lines(key_down()) : 0);
    case raster_line:
    case noise: return basic.chance();
    default: return basic.memory[address];
  }
}

void Commodore64::poke(Address address, std::uint8_t value) {
  basic.memory.poke(address, value);
  video_.picture.note_poke(address);
  video_.column = video_.picture.column();
  if (address == keys_in_buffer && value == 0) drop_character();
  if (address == jiffy_clock + 2) set_jiffies((jiffies() & ~0xFFU) | value);
  // Programs lower the top of BASIC's memory to make room for a character set, and then do a CLR.
  const Address top = basic.layout.workspace.string_top;
  if ((address == top || address == top + 1) && basic.memory.word(top) > basic.layout.free) {
    basic.layout.last_string = std::min(basic.memory.word(top) - 1, 0x9FFF);
    basic.layout.last_free = std::min(basic.layout.last_free, basic.layout.last_string);
  }
}

int Commodore64::free_bytes() {
  basic.strings.collect_garbage();
  return static_cast<std::int16_t>(basic.layout.last_free + 1 - basic.layout.free);
}

// ---- Programs. A file opens with the address that it was saved from. ----

void Commodore64::load(const ProgramFile& file) {
  if (file.bytes.size() < 4) throw FileError("a .prg file needs an address and at least two bytes more");
  load_tokens(basic, file.name, file.bytes.substr(2));
  basic.edited = false;
  loaded_lines_ = basic.program.bytes();
  loaded_tail_ = file.bytes.substr(std::min(prg::basic_size(file.bytes), file.bytes.size()));
  if (loaded_tail_.find_first_not_of('\0') == npos) loaded_tail_.clear();

  std::vector<SourceLine> lines;
  for (const Program::Line& line : basic.program.lines()) lines.push_back(basic.sources[line.number]);
  keep_shifted_letters(lines);
  for (const SourceLine& line : lines) basic.sources[line.row] = line;
}

std::string Commodore64::save() {
  const std::string lines(basic.program.bytes());
  return word_bytes(basic.layout.program) + lines + (lines == loaded_lines_ ? loaded_tail_ : "");
}

// ---- Channels ----

void Commodore64::open(int number, int device, int secondary, std::string_view name) {
  if (number == 0) fail(KernalError::NotInputFile);
  if (channels_.contains(number)) throw BasicError{Fault::FileAlreadyOpen};
  if (channels_.size() == most_channels) fail(KernalError::TooManyFiles);
  if (device == 2 || device > Drives::last_disk) fail(KernalError::DeviceNotPresent);
  auto channel = std::make_unique<Channel>(basic.environment.console, device);
  status() = 0;

  if (device >= first_disk && secondary == command_channel) {
    channel->obey = [this, device](std::string_view command) {
      drives_.obey(device, command, basic.actor());
    };
    if (!name.empty()) channel->obey(name);
  } else if (device == tape || device >= first_disk) {
    Drives::OpenFile file = drives_.open(device, secondary, name, basic.actor());
    channel->bytes = std::move(file.bytes);
    channel->destination = std::move(file.destination);
  }
  channels_[number] = std::move(channel);
}

void Commodore64::close(int number) {
  const auto closed = channels_.extract(number);
  if (closed.empty()) return;
  const Channel& channel = *closed.mapped();
  if (basic.output == &channel) basic.output = &video_;
  if (input_ == &channel) input_ = nullptr;
  if (channel.destination) drives_.close(*channel.destination, channel.bytes);
}

void Commodore64::close_files() {
  while (!channels_.empty()) close(channels_.begin()->first);
}

void Commodore64::salvage_files() const noexcept {
  for (const auto& [number, channel] : channels_) {
    // An image cannot be rebuilt in a signal handler, and stays whole without the file.
    if (channel->destination && !channel->destination->is_in_image)
      basic.environment.storage.salvage(channel->destination->path, 0, channel->bytes, true);
  }
}

void Commodore64::on_error() {
  input_ = nullptr;
  basic.continuation.reset();
}

Commodore64::Channel& Commodore64::channel(int number) {
  const auto found = channels_.find(number);
  if (found == channels_.end()) fail(KernalError::FileNotOpen);
  return *found->second;
}

void Commodore64::select_output(int number) {
  Channel& chosen = channel(number);
  const bool is_disk = chosen.device >= first_disk;
  if (chosen.device == keyboard || (chosen.device == tape && !chosen.destination))
    fail(KernalError::NotOutputFile);
  if (is_disk && !chosen.destination && !chosen.obey) chosen.offset = std::string::npos;
  basic.output = chosen.device == screen_device ? static_cast<Output*>(&video_) : &chosen;
}

void Commodore64::select_input(int number) {
  input_ = number == 0 ? nullptr : &channel(number);
  if (input_ != nullptr && input_->device == tape && input_->destination) fail(KernalError::NotInputFile);
}

std::optional<char> Commodore64::get() {
  if (input_ == nullptr || input_->device == keyboard || input_->device == screen_device) return poll_key();
  if (input_->obey) {
    const char c = drives_.read_status();
    status() = c == '\r' ? end_of_file : 0;
    return c;
  }
  const bool has_more = !input_->destination && input_->offset < input_->bytes.size();
  const char c = has_more ? input_->bytes[input_->offset++] : '\r';
  status() = !has_more ? nothing_to_read : input_->offset == input_->bytes.size() ? end_of_file : 0;
  return c == 0 ? std::nullopt : std::optional(c);
}

std::optional<std::string> Commodore64::redirected_line() {
  constexpr std::size_t buffer_size = 88;
  if (input_ == nullptr) return std::nullopt;
  if (input_->device == keyboard || input_->device == screen_device)
    return typed(basic.editor.read_answer(true));
  // Empty lines are passed over. A file that a host's editor wrote has line feeds.
  std::string line;
  do {
    const char c = get().value_or(' ');
    if (c != '\r' && c != '\n') {
      line += c;
    } else if (!line.empty()) {
      break;
    }
    if (line.size() > buffer_size) throw BasicError{Fault::StringTooLong};
  } while (status() == 0);
  return line;
}

}  // namespace typein::microsoft
