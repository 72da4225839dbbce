// The statements for modes, colours and the cursor.
#include <algorithm>

#include "dialect/microsoft/gwbasic/profile.hpp"
#include "dialect/microsoft/gwbasic/screen_rules.hpp"

namespace typein::microsoft::screen_rules {
namespace {

using pc::TextScreen;
using pc::VideoMode;

void refuse_argument() { throw BasicError{Fault::InvalidArgument}; }
void check_byte(Runtime& basic, Omissible argument) { within(basic, argument, 0, 255, 0); }

// ---- Modes and pages ----

void choose_screen(Runtime& basic, Omissible mode_number, Omissible burst, Omissible active,
                   Omissible shown) {
  PcScreen& screen = video(basic);
  const VideoMode* mode =
      pc::find_video_mode(within(basic, mode_number, 0, 255, screen.mode().number), screen.width);
  require(mode != nullptr);
  // The switch is for colour in text, and against it in SCREEN 1.
  bool has_burst = screen.has_colour_burst || mode->number > 1;
  const bool is_switched = within(basic, burst, 0, 255, 0) != 0;
  if (burst && mode->number <= 1) has_burst = is_switched == mode->is_text();
  const int active_page = within(basic, active, 0, 255, screen.adapter.active_page);
  const int shown_page =
      within(basic, shown, 0, 255, active ? active_page : screen.adapter.registers.shown_page);
  require(active_page < mode->pages && shown_page < mode->pages);

  screen.choose_pages(active_page, shown_page);
  if (std::exchange(screen.has_colour_burst, has_burst) != has_burst || mode != &screen.mode())
    screen.set_mode(*mode);
  if (mode != &pc::video_modes.front()) screen.use();
}

void choose_width(Runtime& basic, Omissible columns, Omissible rows) {
  const int wanted = within(basic, columns, 0, 255, video(basic).width);
  within(basic, rows, VideoMode::rows, VideoMode::rows, 0);
  video(basic).set_width(wanted);
}

void copy_page(Runtime& basic, Byte from, Byte to) {
  PcScreen& screen = video(basic);
  require(from.value < screen.mode().pages && to.value < screen.mode().pages);
  screen.adapter.copy_page(from.value, to.value);
  screen.use();
  constexpr int byte_cost = 20;
  basic.clock.spend(std::int64_t{byte_cost} * screen.mode().page_size);
}

void clear_screen(Runtime& basic, Omissible what) {
  enum Part : std::uint8_t { Everything, Viewport, TextRows, Usual };
  PcScreen& screen = video(basic);
  GraphicsPen& pen = screen.pen;
  const int part = within(basic, what, Everything, TextRows, Usual);
  if (!screen.mode().is_text()) screen.use();
  if (part == Viewport || (part == Usual && pen.has_view())) {
    pen.canvas.colour = 0;
    if (!screen.mode().is_text()) pen.canvas.fill(pen.canvas.viewport);
  } else {
    screen.clear_text(part == Everything || (part == Usual && !screen.text.is_confined()));
  }
  if (part != TextRows) pen.reset();
}

// ---- Colours ----

void choose_text_colours(Runtime& basic, Omissible ink, Omissible paper, Omissible border) {
  PcScreen& screen = video(basic);
  require(ink || paper || border);
  const int old = screen.text.attribute;
  const int foreground = within(basic, ink, 0, 31, (old & 0x0F) | (old & 0x80) >> 3);
  const int background = within(basic, paper, 0, 15, old >> 4);
  if (border) screen.adapter.select_colours(0x30 | within(basic, border, 0, 15, 0));
  screen.text.attribute = (foreground & 0x0F) | (background & 0x07) << 4 | (foreground & 0x10) << 3;
  if (screen.text.attribute != pc::Adapter::plain_attribute || screen.adapter.registers.border != 0)
    screen.use();
}

void choose_colours(Runtime& basic, Omissible first, Omissible second, Omissible third) {
  PcScreen& screen = video(basic);
  const VideoMode& mode = screen.mode();
  if (mode.is_text()) return choose_text_colours(basic, first, second, third);
  for (const Omissible argument : {first, second, third}) check_byte(basic, argument);
  require(mode.number != 2);
  if (mode.number == 1) {
    const int old = screen.adapter.registers.colour_select;
    const int background = within(basic, first, 0, 255, old) & 0x0F;
    screen.adapter.select_colours(background | (within(basic, second, 0, 255, old >> 5) & 1) << 5);
  } else {
    const int foreground = within(basic, first, 1, mode.highest_colour(), screen.text.attribute);
    if (second) screen.adapter.set_palette(0, within(basic, second, 0, mode.hues - 1, 0));
    screen.text.attribute = foreground;
  }
  screen.use();
}

/// As a hue, -1 leaves the colour as it is.
constexpr std::uint8_t same_hue = 0xFF;

void set_palette(Runtime& basic, Integer colour, Integer hue) {
  PcScreen& screen = video(basic);
  require(colour.value >= 0 && colour.value <= screen.mode().highest_colour());
  const std::uint8_t low_byte = hue.value;
  if (low_byte == same_hue) return;
  require(low_byte < screen.mode().hues);
  screen.adapter.set_palette(colour.value, low_byte);
  screen.use();
}

void set_whole_palette(Runtime& basic, Place first) {
  const int count = video(basic).mode().highest_colour() + 1;
  const std::uint8_t* last = first.bytes + std::ptrdiff_t{2} * (count - 1);
  require(std::ranges::any_of(basic.variables.arrays(), [&](const Array* array) {
    return array->name.type == Type::Integer && array->elements <= first.bytes &&
           last < array->elements + bytes_of(basic, *array).size();
  }));
  for (int colour = 0; colour < count; ++colour)
    set_palette(basic, {colour},
                {static_cast<std::int16_t>(word_at(first.bytes + std::ptrdiff_t{2} * colour))});
}

void refuse_palette_type() { throw BasicError{Fault::TypeMismatch}; }

void compile_whole_palette(Compiler& compiler) {
  if (compiler.peek().type == Type::Integer) return compiler.apply(operation<set_whole_palette>);
  compiler.pop();
  compiler.apply(operation<refuse_palette_type>);
}

void reset_palette(Runtime& basic) { video(basic).adapter.reset_palette(); }

// ---- The cursor ----

/// Gives a row from 0. The last one is out of bounds while others are confined.
int row_within_view(const Runtime& basic, const TextScreen& text, Omissible row) {
  return within(basic, row, text.top + 1, text.is_confined() ? text.bottom + 1 : VideoMode::rows,
                text.next_row() + 1) -
         1;
}

void locate_cursor(Runtime& basic, Omissible row, Omissible column, Omissible shown) {
  PcScreen& screen = video(basic);
  const int to_row = row_within_view(basic, screen.text, row);
  require(!row || to_row != TextScreen::last_row || !screen.shows_keys());
  screen.move_cursor(to_row, within(basic, column, 1, screen.width, screen.text.next_column() + 1) - 1);
  if (shown) screen.text.shows_cursor = within(basic, shown, 0, 1, 0) != 0;
}

/// The cursor is always drawn as a block.
void check_cursor_lines(Runtime& basic, Omissible first, Omissible last) {
  require(first || !last);
  for (const Omissible line : {first, last}) within(basic, line, 0, 31, 0);
}

void confine_text(Runtime& basic, Byte top, Byte bottom) {
  PcScreen& screen = video(basic);
  require(top.value >= 1 && top.value <= bottom.value && bottom.value < VideoMode::rows);
  screen.text.top = top.value - 1;
  screen.text.bottom = bottom.value - 1;
  if (screen.text.is_confined()) screen.use();
  screen.move_cursor(screen.text.top, 0);
}

Integer cursor_row(Runtime& basic) { return {video(basic).text.next_row() + 1}; }
Integer cursor_column(Runtime& basic) { return {video(basic).text.next_column() + 1}; }

void use_up_argument(Runtime& basic, String unused) { basic.strings.take(unused); }
void drop_argument(Compiler& compiler) {
  const Operand unused = compiler.pop();
  if (unused.type == Type::String) compiler.emit(operation<use_up_argument>, {unused});
}

Integer read_cell(Runtime& basic, Byte row, Byte column, Omissible wants_attribute) {
  const TextScreen& text = video(basic).text;
  // Either of the two may be 0, which stands for 1.
  require((row.value != 0 || column.value != 0) && column.value <= text.columns());
  const int at_row = row_within_view(basic, text, {Single::from_int(std::max<int>(row.value, 1))});
  const int at_column = std::max<int>(column.value, 1) - 1;
  return {within(basic, wants_attribute, 0, 255, 0) != 0 ? text.attribute_at(at_row, at_column)
                                                         : text.code_at(at_row, at_column)};
}

// ---- Syntax ----

/// Matches nothing, before a name that has subscripts.
Cursor scan_before_element(const Profile& profile, Cursor at) {
  const Cursor name_end = profile.lexicon.end_of_name(at);
  if (name_end == nullptr) return nullptr;
  const std::uint8_t next = *skip_blanks(name_end);
  return next == '(' || next == '[' ? at : nullptr;
}

/// Arguments that are too many are all read before they are refused.
constexpr auto no_more = -(+(',' >> first_option >> does<check_byte>()) >> does<refuse_argument>());
/// LOCATE and WIDTH do not mind a comma at the end.
constexpr auto idle_option = ',' >> (end >> omitted | first_option) | omitted;
/// The original reads SCREEN's arguments, and those of COLOR and LOCATE, as it does the function's.
constexpr auto spare_bracket = -lit(')');

}  // namespace
}  // namespace typein::microsoft::screen_rules

namespace typein::microsoft {

void add_pc_text(Vocabulary& words) {
  using namespace screen_rules;
  words.add_form("SCREEN", rule(first_option >> next_option >> next_option >> next_option >> no_more >>
                                does<choose_screen>() >> spare_bracket));
  words.add_function(
      {"SCREEN", "SCREEN [mode][,[burst][,[active page][,shown page]]]  or  SCREEN(row,column[,attribute])",
       "Chooses text (0) or graphics (1, 2, 7, 8 or 9). The function reads a character's code, or its "
       "colours.",
       "SCREEN 1"},
      rule('(' >> number >> ',' >> number >> next_option >> ')' >> does<read_cell>()));
  words.add_first_form("WIDTH", rule(!word("LPRINT") >> !lit('#') >> !before_string >> first_option >>
                                     idle_option >> -lit(',') >> end >> does<choose_width>()));
  words.explain(
      {"WIDTH", "WIDTH columns  or  WIDTH LPRINT columns  or  WIDTH #file,columns  or  WIDTH device,columns",
       "Gives the screen 40 or 80 columns, or sets where other lines wrap; 255 is never.", "WIDTH 40"});
  words.add_statement({"PCOPY", "PCOPY from,to", "Copies one page of the screen to another.", "PCOPY 0,1"},
                      rule(number >> ',' >> number >> does<copy_page>()));
  words.add_statement(
      {"CLS", "CLS [part]",
       "Clears the screen: 0 is all of it, 1 the graphics viewport and 2 the rows that scroll.", "CLS"},
      rule((end >> omitted | first_option) >> does<clear_screen>() >> -lit(',')));
  words.add_statement(
      {"COLOR", "COLOR [foreground][,[background][,border]]",
       "Sets colours, from 0 to 15; adding 16 makes text blink. SCREEN 1 takes a background and a palette.",
       "COLOR 14,1"},
      rule((end >> omitted | first_option) >> next_option >> next_option >> no_more >>
           does<choose_colours>() >> spare_bracket));
  words.add_statement(
      {"PALETTE", "PALETTE [colour,hue]  or  PALETTE USING array%(start)",
       "Changes how a colour looks, all over the screen. By itself it restores them all.", "PALETTE 1,4"},
      rule(end >> does<reset_palette>() |
           word("USING") >> Term{scan_before_element} >> reads[target] >> compiles<compile_whole_palette>() |
           number >> ',' >> number >> does<set_palette>()));
  words.add_statement(
      {"LOCATE", "LOCATE [row][,[column][,[cursor][,first line,last line]]]",
       "Moves the cursor, counting from 1, and shows (1) or hides (0) it.", R"(LOCATE 12,35:PRINT "HELLO")"},
      rule((end >> omitted | first_option) >> idle_option >> idle_option >> does<locate_cursor>() >>
           idle_option >> idle_option >> does<check_cursor_lines>() >> -lit(',') >> spare_bracket));
  words.add_form("VIEW",
                 rule(word("PRINT") >> (end >> implied_number<1>() >> implied_number<TextScreen::last_row>() |
                                        number >> word("TO") >> number) >>
                      does<confine_text>()));
  words.add_function({"CSRLIN", "CSRLIN", "The cursor's row.", "LOCATE CSRLIN+1,10"},
                     rule(does<cursor_row>()));
  words.remove("POS");
  words.add_function(
      {"POS", "POS(anything)", "The cursor's column, counting from 1.", "IF POS(0)>30 THEN PRINT"},
      rule(dummy_argument >> compiles<drop_argument>() >> does<cursor_column>()));
}

}  // namespace typein::microsoft
