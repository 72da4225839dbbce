// A 48K TRS-80 Model I, as Level II and its programs find it.
#pragma once

#include <array>
#include <optional>

#include "dialect/microsoft/home_computer.hpp"
#include "dialect/microsoft/trs80/recorder.hpp"
#include "machine/trs80/screen.hpp"

namespace typein::microsoft {

/// PRINT as Level II lays it out.
struct Level2Output : Output {
  Level2Output() : Output(Trs80Screen::width) {}

  void new_line() override { put('\r'); }
  void write_listed(std::string_view text) override { write(text); }
  void print_string(std::string_view text) override { write(text); }
  void print_number(const std::string& digits) override;
  void tab(int position) override;
  void next_zone() override;
};

class ModelOne : public HomeComputer {
 public:
  static constexpr Address rom_end = 0x3000;
  static constexpr AddressRange work_area{0x4000, 0x42E7};
  /// Jumps for the words of Disk BASIC, and then its exits from the ROM.
  static constexpr AddressRange disk_hooks{0x4152, 0x41E4};
  static constexpr Address break_vector = 16396;
  static constexpr Address usr_vector = 16526;

  enum Routine : Address {
    ScanKeys = 0x002B,
    PrintCharacter = 0x0033,
    WaitForKey = 0x0049,
    Delay = 0x0060,
    ClearScreen = 0x01C9,
    PrintAndCount = 0x033A,
    ReportError = 0x19A2,
    Ready = 0x1A19,
    IllegalCall = 0x1E4A,
  };
  static constexpr std::array<Address, 7> routines{ScanKeys,    PrintCharacter, WaitForKey, Delay,
                                                   ClearScreen, PrintAndCount,  ReportError};

  explicit ModelOne(Runtime& runtime);

  Output& screen() override { return video; }
  const CharacterScreen* picture() const override { return &video.picture; }
  std::string typed(std::string_view text) const override;
  std::optional<char> poll_key() override;

  void fit_rom(const std::string& name, std::string_view bytes) override;
  std::uint8_t peek(Address address) override;
  std::uint8_t read(Address address) override;
  void poke(Address address, std::uint8_t value) override;
  std::uint8_t in(std::uint8_t port) override;
  void out(std::uint8_t port, std::uint8_t value) override;
  void publish() override;
  int free_bytes() override;
  bool serve(z80::Registers& registers) override;

  void load(const ProgramFile& file) override;

  void cls();

  Video<Trs80Screen, Level2Output> video{basic};
  Recorder recorder{basic};

 protected:
  /// After a saved program has been loaded, tells of the lines that this edition cannot run.
  virtual void note_lacking_words(const std::string& file_name);

 private:
  void set_up_work_area();
  std::string keys_down_for_code();
  /// What the matrix gives while these keys are down. Each bit of `rows` selects a row of eight.
  std::uint8_t key_lines(std::string_view down, unsigned rows) const;
  void count_printed(char c);

  std::optional<char> key_for_code_;
  TStates next_scan_ = 0;
  bool has_noted_redirection_ = false;
};

inline ModelOne& model_one(Runtime& basic) { return static_cast<ModelOne&>(*basic.computer); }

}  // namespace typein::microsoft
