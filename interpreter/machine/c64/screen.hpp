// The Commodore 64's text screen and the output side of its screen editor. The editor's state is in memory
// at the original's addresses, so a program may PEEK and POKE it.
#pragma once

#include <cstdint>
#include <string>

#include "base/memory.hpp"
#include "machine/character_screen.hpp"

namespace typein {

class C64Screen final : public CharacterScreen {
 public:
  static constexpr int width = 40;
  static constexpr int height = 25;

  /// As at power-on: blank, light blue on blue, capitals and graphics, and not used as a screen.
  explicit C64Screen(Memory& memory);

  /// Prints a PETSCII character or obeys a control code.
  void put(std::uint8_t code);
  /// What `code` adds to the running transcript: cursor right is a space, other control codes are nothing,
  /// and graphics are `#`.
  static std::string transcribe(std::uint8_t code);

  /// The cursor's place in its logical line of up to 80 characters, for POS, TAB and the comma.
  int column() const;

  /// To be called for every POKE. Screen and colour memory, the three colours and the cursor's row count as
  /// use.
  void note_poke(Address address);

  Cell cell(int row, int column) const override;
  Rgb border() const override;
  Place cursor() const override;
  std::string fingerprint() const override;

 private:
  void show(std::uint8_t screen_code);
  void obey(std::uint8_t code);
  void change_mode(std::uint8_t code);

  void advance();
  void step_right();
  bool step_left();
  void step_down();
  void step_up();
  void next_line();
  void home();
  void find_line();

  void clear();
  void erase();
  void insert();
  void link_row();
  void open_row();
  void scroll();

  bool starts_line(int row) const;
  void mark_row(int row, bool starts_line);
  void clear_row(int row);
  void copy_row(int to, int from);
  void write(int column, std::uint8_t screen_code, std::uint8_t colour);
  void copy(int to_column, int from_column);
};

}  // namespace typein
