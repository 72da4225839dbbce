#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "dialect/microsoft/commodore/drives.hpp"
#include "dialect/microsoft/home_computer.hpp"
#include "machine/c64/petscii.hpp"
#include "machine/c64/screen.hpp"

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

  Output& screen() override { return video_; }
  const CharacterScreen* picture() const override { return &video_.picture; }
  std::string typed(std::string_view text) const override;
  std::optional<std::string> redirected_line() override;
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
  std::uint8_t& status() { return basic.memory[0x90]; }

  void open(int number, int device, int secondary, std::string_view name);
  void close(int number);
  void select_output(int number);
  /// Zero for the keyboard.
  void select_input(int number);
  /// For GET: a code from the input that is selected, if there is one.
  std::optional<char> get();

  Drives& drives() { return drives_; }

 private:
  class Channel;

  Channel& channel(int number);

  Video<C64Screen, CommodoreOutput> video_{basic};
  Drives drives_{basic.environment};
  std::map<int, std::unique_ptr<Channel>> channels_;
  Channel* input_ = nullptr;
  std::string loaded_lines_;
  std::string loaded_tail_;  ///< What followed them in their file, such as machine code.
  unsigned jiffy_offset_ = 0;
};

}  // namespace typein::microsoft
