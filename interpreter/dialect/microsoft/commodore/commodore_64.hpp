#pragma once

#include <bitset>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "dialect/microsoft/commodore/drives.hpp"
#include "dialect/microsoft/commodore/kernal.hpp"
#include "dialect/microsoft/home_computer.hpp"
#include "machine/c64/cia.hpp"
#include "machine/c64/petscii.hpp"
#include "machine/c64/screen.hpp"
#include "machine/c64/sid.hpp"

namespace typein::microsoft {

/// The numbers of the errors that only this machine has.
enum class KernalError : std::uint8_t {
  TooManyFiles = 1,
  FileNotOpen = 3,
  DeviceNotPresent = 5,
  NotInputFile,
  NotOutputFile,
  MissingFileName,
  Verify = 28,
};
[[noreturn]] inline void fail(KernalError error) {
  throw BasicError{Fault::Numbered, static_cast<std::uint8_t>(error)};
}

inline constexpr char cursor_up = '\x91';
inline constexpr char cursor_down = '\x11';
inline constexpr char cursor_left = '\x9D';
inline constexpr char cursor_right = '\x1D';

/// PRINT as Commodore lays it out, on whichever device. Lines end in RETURN alone.
class CommodoreOutput : public Output {
 public:
  /// `gap` is the code with which it leaves a space.
  explicit CommodoreOutput(char gap = cursor_right) : Output(unlimited), gap_(gap) {}

  void new_line() override { put('\r'); }
  void echo(char key) override { put(static_cast<char>(petscii::from_key(key))); }
  void write_listed(std::string_view text) override {
    for (const char c : text) echo(c);
  }
  void print_number(const std::string& digits) override { write(digits + gap_); }
  void tab(int position) override { skip(std::max(0, to_byte(position) - column)); }
  void skip(int count) override { write(std::string(to_byte(count), gap_)); }
  void next_zone() override { skip(10 - column % 10); }

 private:
  char gap_;
};

/// A Commodore 64 with a disk drive and a printer, and without its 6502.
class Commodore64 final : public HomeComputer {
 public:
  explicit Commodore64(Runtime& runtime);
  ~Commodore64() override;

  static Commodore64& of(Runtime& basic) { return static_cast<Commodore64&>(*basic.computer); }

  Output& screen() override { return video_; }
  const CharacterScreen* picture() const override { return &video_.picture; }
  std::string typed(std::string_view text) const override;
  std::optional<char> poll_key() override;
  std::string ask(std::string_view marks) override;
  std::optional<std::string> redirected_line() override;
  void fit_rom(const std::string& name, std::string_view bytes) override;
  std::uint8_t peek(Address address) override;
  void poke(Address address, std::uint8_t value) override;
  int free_bytes() override;
  void load(const ProgramFile& file) override;
  std::string save() override;
  void close_files() override;
  void salvage_files() const noexcept override;
  void on_error() override;

  /// TI, in sixtieths of a second.
  unsigned jiffies();
  void set_jiffies(unsigned count);
  /// ST.
  std::uint8_t& status() { return basic.memory[kernal::status]; }

  C64Screen& editor() { return video_.picture; }
  bool is_ram(Address address) const { return banks_.area(address) == C64Banks::Area::Ram; }
  /// For WAIT: gives whether any bit of `mask` differs from `inverted`'s. A chip is watched for a whole
  /// frame.
  bool watch(Address address, std::uint8_t mask, std::uint8_t inverted);
  /// The statement that is running. The body of a function has none of its own, so a call must say `caller`.
  vm::Position statement() const {
    return basic.current->statement.address != 0 ? basic.current->statement : caller;
  }
  /// To be called before anything changes that a sprite may touch.
  void follow_beam();

  // The parts of a reset, and the whole, which loses the program.
  void reset_vectors();
  void reset_ports();
  void reset_video();
  void reset();

  void open(int number, int device, int secondary, std::string_view name);
  void close(int number);
  void select_output(int number);
  /// Zero for the keyboard.
  void select_input(int number);
  /// For GET: a code from the input that is selected, if there is one.
  std::optional<char> get();
  /// The same, but the keyboard gives the characters of a line once that has been entered.
  char read_character();

  bool has_tape() const { return drives_.has_tape(); }
  FoundFile read_program(int device, const std::string& name);
  /// Gives the host's file, or nothing if the drive would not write it.
  std::optional<Storage::Path> write_program(int device, const std::string& name, std::string_view bytes);

  vm::Position caller;

 private:
  class Channel;

  /// Lets the sprites meet what is on the screen before PRINT changes it.
  class Screen final : public Video<C64Screen, CommodoreOutput> {
   public:
    explicit Screen(Commodore64& computer) : Video(computer.basic, computer.vic_), computer_(computer) {}

    void print_string(std::string_view text) override {
      computer_.follow_beam();
      Video::print_string(text);
    }
    void print_number(const std::string& digits) override {
      computer_.follow_beam();
      Video::print_number(digits);
    }

   private:
    Commodore64& computer_;
  };

  /// Shows the typing of an answer to the console alone. The screen gets what is left after the editing.
  class Echo final : public CommodoreOutput {
   public:
    explicit Echo(Teletype& teletype) : teletype_(teletype) {}
    void put(char c) override {
      teletype_.write(C64Screen::transcribe(c));
      if (shown.size() < longest_line) shown += c;
    }

    std::string shown;

   private:
    Teletype& teletype_;
  };

  /// What the original has and typein lacks, but can go on without.
  enum class Omission : std::uint8_t { Variable, MovedProgram, BasicInRam, Vector, LightPen, Expansion };

  /// The lines of port A between scans of the keyboard.
  static constexpr std::uint8_t resting_key_lines = 127;

  // In memory_map.cpp
  C64Cycles now();
  void set_up_variables();
  void set_up_ports(C64Cycles time);
  std::uint8_t read_variable(Address address);
  void write_variable(Address address, std::uint8_t value);
  std::uint8_t read_device(Address address);
  void write_device(Address address, std::uint8_t value);
  std::uint8_t read_sid(Address address);
  void write_sid(Address address, std::uint8_t value);
  /// Each interrupt scans the keyboard, which undoes a POKE to port A.
  void follow_key_scan();
  void tell_once(Omission omission, const std::string& message);

  // In keys.cpp
  std::optional<char> function_key(int number) const override;
  /// The keys that are down, without taking any of a script's.
  std::string live_keys();
  /// The number of the key that the KERNAL's scan would find.
  std::uint8_t scanned_key();
  /// The bits of SHIFT, the Commodore key and CTRL, while these keys are down.
  std::uint8_t shift_flags(std::string_view keys) const;
  std::uint8_t read_keyboard_port(int port);
  std::uint8_t count_buffered_keys();
  std::optional<char> take_buffered_key();
  /// The codes of a line that a person or a script types.
  std::string read_keys(bool stay_on_line);
  /// Lets the buffer's keys, and then a person, type over the screen. Gives what is there at RETURN.
  std::string read_line(bool stay_on_line);

  Channel& channel(int number);
  bool reads_keyboard() const;

  C64Banks banks_{basic.memory};
  Vic vic_{basic.memory, banks_};
  Cia keyboard_cia_;
  Cia serial_cia_;
  Screen video_{*this};
  Echo echo_{basic.teletype};
  LineEditor answers_{basic.environment.console.keyboard(), basic.teletype, echo_};
  std::string rest_of_line_;                     ///< For read_character().
  std::bitset<kernal::end_of_variables> poked_;  ///< A program may keep its own bytes among the system's.
  std::set<Omission> told_;
  Sid sid_{basic.environment.console.audio(), basic.environment.seed.value_or(basic.environment.uptime)};
  Drives drives_{basic.environment};
  std::map<int, std::unique_ptr<Channel>> channels_;
  Channel* input_ = nullptr;
  std::string loaded_lines_;
  std::string loaded_tail_;  ///< What followed them in their file, such as machine code.
  unsigned jiffy_offset_ = 0;
};

}  // namespace typein::microsoft
