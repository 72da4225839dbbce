#include "dialect/microsoft/commodore/commodore_64.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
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
constexpr int tape = 1;
constexpr int screen_device = 3;
constexpr int first_disk = 8;
constexpr int last_disk = 11;
constexpr int command_channel = 15;
constexpr std::size_t most_channels = 10;
constexpr std::uint8_t end_of_file = 64;
constexpr std::uint8_t nothing_to_read = 66;

constexpr std::string_view disk_is_well = "00, OK,00,00\r";
constexpr std::string_view no_such_file = "62,FILE NOT FOUND,00,00\r";
constexpr std::string_view file_exists = "63,FILE EXISTS,00,00\r";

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

/// A run that went on without these would read nothing, and lose what it wrote.
[[noreturn]] void not_served(std::string_view what) {
  throw Halt{Halt::Cause::Unsupported, "typein's disk drive does not serve " + std::string(what)};
}

void refuse_unserved_file(std::string_view name) {
  if (name.starts_with('$')) not_served("its directory");
  if (name.starts_with('#')) not_served("direct access to blocks");
  if (name.find(",L") != std::string_view::npos) not_served("relative files");
}

}  // namespace

/// An open logical file. What is written is kept until it is closed.
class Commodore64::Channel final : public CommodoreOutput {
 public:
  Channel(Console& console, int device_number, Actor actor)
      : CommodoreOutput(' '), device(device_number), opener(actor), console_(console) {}

  void put(char c) override {
    column = c == '\r' ? 0 : column + 1;
    if (is_printer()) return console_.print(C64Screen::transcribe(c));
    if (bytes.size() >= disk_size) throw BasicError{Fault::DiskFull};
    bytes += c;
    if (c == '\r' && obey) obey(std::exchange(bytes, {}));
  }

  bool is_printer() const { return device > screen_device && device < first_disk; }

  int device;
  Actor opener;
  std::string bytes;
  std::size_t offset = 0;
  std::optional<Storage::Path> destination;    ///< Of a file that is being written.
  std::function<void(std::string_view)> obey;  ///< For the disk drive's command channel.

 private:
  static constexpr std::size_t disk_size = 664 * 254;
  Console& console_;
};

Commodore64::Commodore64(Runtime& runtime)
    : HomeComputer(runtime, {cursor_up, cursor_down, cursor_right, cursor_left}), disk_status_(disk_is_well) {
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
}

std::string Commodore64::save() {
  const Address start = basic.layout.program;
  return std::string{static_cast<char>(start), static_cast<char>(start >> 8)}.append(basic.program.bytes());
}

// ---- Channels ----

std::string Commodore64::host_name(std::string_view name) {
  name.remove_prefix(name.find(':') + 1);
  return petscii::to_text(name.substr(0, name.find(',')));
}

void Commodore64::open(int number, int device, int secondary, std::string_view name) {
  if (number == 0) fail(KernalError::NotInputFile);
  if (channels_.contains(number)) throw BasicError{Fault::FileAlreadyOpen};
  if (channels_.size() == most_channels) fail(KernalError::TooManyFiles);
  if (device == 2 || device > last_disk) fail(KernalError::DeviceNotPresent);
  auto channel = std::make_unique<Channel>(basic.environment.console, device, basic.actor());
  status() = 0;

  if (device >= first_disk && secondary == command_channel) {
    channel->obey = [this](std::string_view command) { obey_disk_command(command); };
    if (!name.empty()) obey_disk_command(name);
  } else if (device == tape || device >= first_disk) {
    if (device != tape) refuse_unserved_file(name);
    Storage& storage = basic.environment.storage;
    const std::string file = name.empty() ? "TAPE" : host_name(name);
    const std::optional<Storage::Path> existing = storage.find(file, Actor::Program);
    const auto has_mode = [&](std::string_view mode) { return name.find(mode) != std::string_view::npos; };
    const bool appends = device != tape && has_mode(",A");
    const bool writes = secondary == 1 || (device == tape ? secondary == 2 : has_mode(",W"));
    disk_status_ = disk_is_well;
    if (!writes && !existing) {
      if (device == tape) throw BasicError{Fault::FileNotFound};
      disk_status_ = no_such_file;
    } else if (writes && existing && device != tape && !name.starts_with('@')) {
      disk_status_ = file_exists;
    } else {
      if (!writes) channel->bytes = storage.read(*existing);
      if (writes || appends)
        storage.claim(channel->destination.emplace(storage.place(file, Actor::Program)), channel->opener);
    }
  }
  channels_[number] = std::move(channel);
}

/// S scratches a file, and R renames one. To initialise, validate or reset the drive changes nothing here.
void Commodore64::obey_disk_command(std::string_view command) {
  Storage& storage = basic.environment.storage;
  command = trim_back(command, "\r");
  disk_status_ = disk_is_well;
  if (command.starts_with('S')) {
    const std::optional<Storage::Path> path = storage.find_writable(host_name(command));
    if (path) storage.remove(*path, basic.actor());
    disk_status_ = path ? "01, FILES SCRATCHED,01,00\r" : "01, FILES SCRATCHED,00,00\r";
  } else if (const std::size_t equals = command.find('=');
             command.starts_with('R') && equals != std::string_view::npos) {
    const std::optional<Storage::Path> path = storage.find_writable(host_name(command.substr(equals + 1)));
    const std::string name = host_name(command.substr(0, equals));
    disk_status_ = !path ? no_such_file : storage.find_writable(name) ? file_exists : disk_is_well;
    if (disk_status_ == disk_is_well)
      storage.rename(*path, storage.place(name, Actor::Program), basic.actor());
  } else if (constexpr std::array<std::string_view, 7> harmless{"I", "V", "R", "UI", "UJ", "U9", "U:"};
             !command.empty() && std::ranges::none_of(harmless, [&](std::string_view start) {
               return command.starts_with(start);
             })) {
    not_served("the command " + petscii::to_text(command));
  }
}

void Commodore64::close(int number) {
  const auto closed = channels_.extract(number);
  if (closed.empty()) return;
  const Channel& channel = *closed.mapped();
  if (basic.output == &channel) basic.output = &video_;
  if (input_ == &channel) input_ = nullptr;
  if (channel.destination)
    basic.environment.storage.replace(*channel.destination, channel.bytes, channel.opener);
}

void Commodore64::close_files() {
  while (!channels_.empty()) close(channels_.begin()->first);
}

void Commodore64::salvage_files() const noexcept {
  for (const auto& [number, channel] : channels_) {
    if (channel->destination)
      basic.environment.storage.salvage(*channel->destination, 0, channel->bytes, true);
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
    const char c = disk_status_.front();
    disk_status_ = c == '\r' ? std::string(disk_is_well) : disk_status_.substr(1);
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
