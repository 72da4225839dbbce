#include "machine/c64/screen.hpp"

#include <algorithm>
#include <array>

#include "machine/c64/petscii.hpp"

namespace typein {
namespace {

constexpr int cells = C64Screen::width * C64Screen::height;
constexpr int last_row = C64Screen::height - 1;
constexpr int longest_line = 2 * C64Screen::width;

// The editor's variables. A line is one row, or two that have been linked.
constexpr Address reverse_mode = 199;
constexpr Address line_address = 209;
constexpr Address line_column = 211;
constexpr Address quote_mode = 212;
constexpr Address last_column = 213;
constexpr Address cursor_row = 214;
constexpr Address open_inserts = 216;
constexpr Address row_links = 217;  ///< For each row its page, plus 128 if it starts a line.
constexpr Address ink_colour = 646;
constexpr Address screen_page = 648;

constexpr Address screen = 1024;
constexpr Address colours = 55296;
constexpr Address character_set = 53272;
constexpr Address border_colour = 53280;
constexpr Address paper_colour = 53281;

constexpr std::uint8_t small_letters_bit = 2;
constexpr std::uint8_t top_bit = 128;

enum Control : std::uint8_t {
  Return = 13,
  SmallLetters = 14,
  Down = 17,
  ReverseOn = 18,
  Home = 19,
  Delete = 20,
  Right = 29,
  ShiftedReturn = 141,
  Capitals = 142,
  Up = 145,
  ReverseOff = 146,
  Clear = 147,
  Insert = 148,
  Left = 157,
  ShiftedSpace = 160,
};

struct Colour {
  std::uint8_t code;
  Rgb rgb;
};

constexpr std::array<Colour, 16> palette{{
    {144, {0, 0, 0}},
    {5, {255, 255, 255}},
    {28, {129, 51, 56}},
    {159, {117, 206, 200}},
    {156, {142, 60, 151}},
    {30, {86, 172, 77}},
    {31, {46, 44, 155}},
    {158, {237, 241, 113}},
    {129, {142, 80, 41}},
    {149, {85, 56, 0}},
    {150, {196, 108, 113}},
    {151, {74, 74, 74}},
    {152, {123, 123, 123}},
    {153, {169, 255, 159}},
    {154, {112, 109, 235}},
    {155, {178, 178, 178}},
}};
constexpr std::uint8_t blue = 6;
constexpr std::uint8_t light_blue = 14;

Rgb rgb_of(std::uint8_t colour) { return palette[colour % palette.size()].rgb; }

/// Screen codes 64 to 127 in the set that has no small letters.
constexpr std::array<std::string_view, 64> graphics{
    "─",    "♠",    "│",    "─", "🭷", "🭶", "🭺", "🭱",
    "🭴", "╮",    "╰",    "╯", "🭼", "╲",    "╱",    "🭽",  //
    "🭾", "●",    "🭻", "♥", "🭰", "╭",    "╳",    "○",
    "♣",    "🭵", "♦",    "┼", "🮌", "│",    "π",    "◥",  //
    " ",    "▌",    "▄",    "▔", "▁",    "▏",    "▒",    "▕",
    "🮏", "◤",    "🮇", "├", "▗",    "└",    "┐",    "▂",  //
    "┌",    "┴",    "┬",    "┤", "▎",    "▍",    "🮈", "🮂",
    "🮃", "▃",    "🭿", "▖", "▝",    "┘",    "▘",    "▚",
};

std::string text_of(int ascii_code) { return {static_cast<char>(ascii_code)}; }

std::string glyph_of(int screen_code, bool small_letters) {
  if (small_letters) {
    if (screen_code >= 1 && screen_code <= 26) return text_of('a' + screen_code - 1);
    if (screen_code >= 'A' && screen_code <= 'Z') return text_of(screen_code);
    if (screen_code == 94) return "🮖";
    if (screen_code == 95) return "🮘";
    if (screen_code == 105) return "🮙";
    if (screen_code == 122) return "✓";
  }
  if (screen_code == 28) return "£";
  if (screen_code == 30) return "↑";
  if (screen_code == 31) return "←";
  if (screen_code >= 64) return std::string(graphics[screen_code - 64]);
  return text_of(screen_code < ' ' ? '@' + screen_code : screen_code);
}

bool is_control(std::uint8_t code) { return code % 128 < ' '; }

/// A control code has the look that it takes between quotes: a letter or graphic in reverse.
std::uint8_t screen_code_of(std::uint8_t code) {
  constexpr std::array<std::uint8_t, 8> first_of_block{128, 32, 0, 64, 192, 96, 64, 96};
  return code == petscii::pi ? 94 : first_of_block[code / 32] + code % 32;
}

}  // namespace

C64Screen::C64Screen(Memory& memory) : CharacterScreen(memory, screen, width, height) {
  memory_[reverse_mode] = memory_[quote_mode] = memory_[open_inserts] = 0;
  memory_[ink_colour] = memory_[border_colour] = light_blue;
  memory_[paper_colour] = blue;
  memory_[screen_page] = screen >> 8;
  memory_[character_set] = 20;
  clear();
  used_ = false;
}

void C64Screen::put(std::uint8_t code) {
  const bool quoted = memory_[quote_mode] != 0;
  const bool inserting = memory_[open_inserts] != 0;
  if (code == Return || code == ShiftedReturn) {
    memory_[reverse_mode] = memory_[quote_mode] = memory_[open_inserts] = memory_[line_column] = 0;
    next_line();
  } else if (!is_control(code) || (quoted && code != Delete) || (inserting && code != Insert)) {
    if (code == '"') memory_[quote_mode] ^= 1;
    show(screen_code_of(code));
  } else {
    obey(code);
  }
  if (memory_[open_inserts] != 0) memory_[quote_mode] >>= 1;
}

std::string C64Screen::transcribe(std::uint8_t code) {
  if (code == Return || code == ShiftedReturn) return "\n";
  if (code == Right || code == ShiftedSpace) return " ";
  if (is_control(code)) return {};
  if (code < 127) return text_of(code);
  if (code >= 192 && code <= 222) return text_of(code - 96);
  return code == petscii::pi ? "~" : "#";
}

int C64Screen::column() const { return memory_[line_column]; }

std::string C64Screen::fingerprint() const {
  return std::string(codes())
      .append(memory_.text(colours, cells))
      .append(memory_.text(character_set, paper_colour + 1 - character_set));
}

void C64Screen::note_poke(Address address) {
  const auto within = [address](Address first) { return address >= first && address < first + cells; };
  used_ |= within(screen) || within(colours) || address == border_colour || address == paper_colour ||
           address == ink_colour || address == cursor_row;
}

CharacterScreen::Cell C64Screen::cell(int row, int column) const {
  const int offset = row * width + column;
  const std::uint8_t code = memory_[screen + offset];
  const bool small_letters = (memory_[character_set] & small_letters_bit) != 0;
  Cell shown{glyph_of(code % top_bit, small_letters), rgb_of(memory_[colours + offset]),
             rgb_of(memory_[paper_colour])};
  if (code >= top_bit) std::swap(shown.ink, shown.paper);
  return shown;
}

Rgb C64Screen::border() const { return rgb_of(memory_[border_colour]); }

CharacterScreen::Place C64Screen::cursor() const {
  const int offset = std::clamp(memory_.word(line_address) + column() - screen, 0, cells - 1);
  return {offset / width, offset % width};
}

void C64Screen::show(std::uint8_t screen_code) {
  if (memory_[open_inserts] != 0) --memory_[open_inserts];
  write(column(), memory_[reverse_mode] != 0 ? screen_code | top_bit : screen_code, memory_[ink_colour]);
  advance();
}

void C64Screen::obey(std::uint8_t code) {
  switch (code) {
    case Right: step_right(); return;  // No use of the screen, since PRINT sends it after every number.
    case Delete: erase(); return;
    case Insert: insert(); return;
    case Left: step_left(); break;
    case Down: step_down(); break;
    case Up: step_up(); break;
    case Home: home(); break;
    case Clear: clear(); break;
    default: change_mode(code); return;
  }
  used_ = true;
}

void C64Screen::change_mode(std::uint8_t code) {
  if (code == SmallLetters) memory_[character_set] |= small_letters_bit;
  if (code == Capitals) memory_[character_set] &= ~small_letters_bit;
  if (code == ReverseOff) memory_[reverse_mode] = 0;
  if (code == ReverseOn) memory_[reverse_mode] = code;
  const auto* colour = std::ranges::find(palette, code, &Colour::code);
  if (colour != palette.end()) memory_[ink_colour] = colour - palette.begin();
  used_ |= code == ReverseOn || colour != palette.end();
}

/// Moves past a character. A line of one row takes in the next when it is full.
void C64Screen::advance() {
  if (column() != width - 1 || memory_[last_column] != width - 1) return step_right();
  ++memory_[line_column];
  if (++memory_[cursor_row] > last_row) scroll();
  link_row();
}

void C64Screen::step_right() {
  if (column() >= memory_[last_column]) {
    memory_[line_column] = 0;
    next_line();
  } else if (++memory_[line_column] == width) {
    ++memory_[cursor_row];
  }
}

/// Gives false at the top left, where there is no step to take.
bool C64Screen::step_left() {
  if (column() > 0) {
    if (memory_[line_column]-- == width) --memory_[cursor_row];
  } else if (memory_[cursor_row] > 0) {
    --memory_[cursor_row];
    find_line();
    memory_[line_column] = memory_[last_column];
  } else {
    return false;
  }
  return true;
}

void C64Screen::step_down() {
  if (column() + width <= memory_[last_column]) {
    memory_[line_column] += width;
    ++memory_[cursor_row];
  } else {
    memory_[line_column] %= width;
    next_line();
  }
}

void C64Screen::step_up() {
  if (memory_[cursor_row] == 0) return;
  --memory_[cursor_row];
  if (column() >= width) {
    memory_[line_column] -= width;
  } else {
    find_line();
  }
}

void C64Screen::next_line() {
  // A program may have poked the row before the first.
  std::uint8_t& row = memory_[cursor_row];
  do {
    if (++row > last_row) scroll();
  } while (row > 0 && !starts_line(row));
  find_line();
}

void C64Screen::home() {
  memory_[cursor_row] = memory_[line_column] = 0;
  find_line();
}

/// Finds the line that holds the cursor's row, and counts the column from the start of that.
void C64Screen::find_line() {
  int first = std::min<int>(memory_[cursor_row], last_row);
  for (; first > 0 && !starts_line(first); --first) memory_[line_column] += width;
  int rows = 1;
  while (!starts_line(first + rows)) ++rows;
  memory_.set_word(line_address, screen + first * width);
  memory_[last_column] = rows * width - 1;
}

void C64Screen::clear() {
  for (int row = 0; row < height; ++row) clear_row(row);
  home();
}

void C64Screen::erase() {
  if (!step_left()) return;
  const int last = memory_[last_column];
  for (int place = column(); place < last; ++place) copy(place, place + 1);
  write(last, ' ', memory_[ink_colour]);
}

void C64Screen::insert() {
  const bool full = memory_[memory_.word(line_address) + memory_[last_column]] != ' ';
  if (full || column() == memory_[last_column]) {
    if (memory_[last_column] >= longest_line - 1) return;
    open_row();
  }
  for (int place = memory_[last_column]; place > column(); --place) copy(place, place - 1);
  write(column(), ' ', memory_[ink_colour]);
  ++memory_[open_inserts];
}

/// Joins the cursor's row to the line above.
void C64Screen::link_row() {
  const int row = std::clamp<int>(memory_[cursor_row], 1, last_row);
  mark_row(row, false);
  if (row < last_row) mark_row(row + 1, true);
  memory_[last_column] = longest_line - 1;
  memory_.set_word(line_address, screen + (row - 1) * width);
}

/// Gives the cursor's line a second row, pushing the rest down, or itself up if it is the last.
void C64Screen::open_row() {
  if (++memory_[cursor_row] > last_row) scroll();
  const int opened = memory_[cursor_row];
  for (int row = last_row; row > opened; --row) copy_row(row, row - 1);
  clear_row(opened);
  link_row();
  --memory_[cursor_row];
}

/// Drops the top line, when the cursor's row has left the screen.
void C64Screen::scroll() {
  int row = height;
  do {
    for (int to = 0; to < last_row; ++to) copy_row(to, to + 1);
    clear_row(last_row);
    --row;
  } while (!starts_line(0));
  memory_[cursor_row] = row;
}

bool C64Screen::starts_line(int row) const { return row > last_row || memory_[row_links + row] >= top_bit; }

void C64Screen::mark_row(int row, bool starts_line) {
  memory_[row_links + row] = (screen + row * width) >> 8 | (starts_line ? top_bit : 0);
}

void C64Screen::clear_row(int row) {
  memory_.fill(screen + row * width, width, ' ');
  memory_.fill(colours + row * width, width, memory_[ink_colour]);
  mark_row(row, true);
}

void C64Screen::copy_row(int to, int from) {
  for (const Address base : {screen, colours}) memory_.move(base + to * width, base + from * width, width);
  mark_row(to, starts_line(from));
}

void C64Screen::write(int column, std::uint8_t screen_code, std::uint8_t colour) {
  const Address line = memory_.word(line_address);
  // A poked line address can point into the program.
  memory_.poke(line + column, screen_code);
  memory_[colours + line % 1024 + column] = colour;
}

void C64Screen::copy(int to_column, int from_column) {
  const Address line = memory_.word(line_address);
  write(to_column, memory_[line + from_column], memory_[colours + line % 1024 + from_column]);
}

}  // namespace typein
