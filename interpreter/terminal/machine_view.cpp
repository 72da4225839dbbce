#include "terminal/machine_view.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "dialect/microsoft/runtime.hpp"
#include "dialect/microsoft/tokens.hpp"
#include "dialect/sinclair/runtime.hpp"
#include "machine/c64/screen.hpp"
#include "machine/trs80/screen.hpp"
#include "session/session.hpp"
#include "terminal/spectrum_picture.hpp"
#include "terminal/text_filters.hpp"

namespace typein {
namespace {

template <class Runtime>
Runtime* runtime_of(Session& session) {
  return dynamic_cast<Runtime*>(&session.basic().vm());
}

// The clock is reported when a jump lands, so in an empty loop the current instruction is its NEXT.

bool in_empty_loop(sinclair::Runtime& basic) {
  const vm::Position position = basic.current->statement;
  const auto* const end = basic.text_end(position);
  if (position.address >= end - basic.text_begin(position)) return false;
  const auto* const first = std::find_if(basic.text_begin(position) + position.address, end,
                                         [](std::uint8_t code) { return code != ' '; });
  if (first == end || *first != spectrum::Token::Next) return false;
  const auto* const letter = std::find_if(first + 1, end, is_letter);
  return letter != end &&
         basic.variables.scalar(std::string(1, to_lower(static_cast<char>(*letter)))).body == basic.current;
}

bool in_empty_loop(microsoft::Runtime& basic) {
  constexpr int line_header_size = 5;
  const microsoft::Frame& loop = basic.stack.top();
  if (loop.kind != microsoft::Frame::Kind::For || loop.code != basic.current) return false;
  for (unsigned at = loop.resume.address; at < Memory::size;) {
    const std::uint8_t byte = basic.memory[at];
    if (byte != 0 && byte != ' ' && byte != ':') return basic.lexicon.tokens[byte] == microsoft::token::Next;
    at += byte == 0 ? line_header_size : 1;
  }
  return false;
}

std::string_view codes_of(const CharacterScreen* screen) {
  if (const auto* c64 = dynamic_cast<const C64Screen*>(screen)) return c64->codes();
  const auto* trs80 = dynamic_cast<const Trs80Screen*>(screen);
  return trs80 != nullptr ? trs80->codes() : "";
}

/// A cell loses ink when it becomes a space, or when a block of its graphics goes out.
bool keeps_ink(char was, char is) {
  const bool are_graphics = (was & is & 0x80) != 0;
  return are_graphics ? (was & ~is) == 0 : was == ' ' || is != ' ';
}

Picture::Colour to_colour(Rgb rgb) { return Picture::colour(rgb.red, rgb.green, rgb.blue); }

/// The machine hears nothing of a line until it is whole, so what has been typed is shown at its cursor,
/// in the capitals that it will become.
void show_typing(Picture& picture, CharacterScreen::Place place, const Typing& typing, bool flashed) {
  const Picture::Cell start = picture.rows[place.row][place.column];
  const Picture::Row blank(picture.rows.front().size(), {" ", start.ink, start.paper});
  const std::string text = typing.text + ' ';
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (continues_character(text[at])) continue;
    if (place.column == std::ssize(blank)) place = {place.row + 1, 0};
    if (place.row == std::ssize(picture.rows)) {
      *std::shift_left(picture.rows.begin(), picture.rows.end(), 1) = blank;
      --place.row;
    }
    Picture::Cell& cell = picture.rows[place.row][place.column++];
    cell = {{is_printable(text[at]) ? to_upper(text[at]) : '?'}, start.ink, start.paper};
    if (at == typing.cursor && flashed) std::swap(cell.ink, cell.paper);
  }
}

Picture draw(const CharacterScreen& screen, const std::optional<Typing>& typing, bool flashed) {
  Picture picture{std::vector<Picture::Row>(screen.rows()), to_colour(screen.border())};
  for (int row = 0; row < screen.rows(); ++row) {
    for (int column = 0; column < screen.columns(); ++column) {
      CharacterScreen::Cell cell = screen.cell(row, column);
      picture.rows[row].push_back({std::move(cell.glyph), to_colour(cell.ink), to_colour(cell.paper)});
    }
  }
  if (typing) show_typing(picture, screen.cursor(), *typing, flashed);
  return picture;
}

}  // namespace

struct MachineView::Past {
  std::optional<SpectrumPicture> spectrum;
  std::optional<Picture> characters;
  std::string codes;
  bool magnified = false;
  std::array<std::uint64_t, spectrum::Display::width * spectrum::Display::height / 64> ink{};
};

MachineView::MachineView(Session& session) : session_(session) { forget(); }
MachineView::~MachineView() = default;

void MachineView::forget() { past_ = std::make_unique<Past>(); }

bool MachineView::uses_screen() const {
  if (const auto* basic = runtime_of<sinclair::Runtime>(session_))
    return basic->machine.display.used_as_screen();
  const CharacterScreen* screen = session_.basic().character_screen();
  return screen != nullptr && screen->used_as_screen();
}

bool MachineView::asks_for_answer() const {
  if (const auto* basic = runtime_of<sinclair::Runtime>(session_)) {
    return basic->memory[spectrum::sysvar::flagx] & spectrum::flagx::input;
  }
  // The prompt is owed from the start of a command to its end.
  const auto* basic = runtime_of<microsoft::Runtime>(session_);
  return basic != nullptr && basic->prompt.says_ok;
}

bool MachineView::retells_screen() const {
  const auto* basic = runtime_of<sinclair::Runtime>(session_);
  return (basic != nullptr && basic->machine.mirror.is_writing()) || asks_for_answer();
}

bool MachineView::counts_idly() const {
  if (auto* basic = runtime_of<sinclair::Runtime>(session_)) return in_empty_loop(*basic);
  auto* basic = runtime_of<microsoft::Runtime>(session_);
  return basic != nullptr && in_empty_loop(*basic);
}

bool MachineView::has_rubbed_out() {
  const auto* basic = runtime_of<sinclair::Runtime>(session_);
  if (basic == nullptr) {
    const std::string_view codes = codes_of(session_.basic().character_screen());
    if (codes == past_->codes) return false;
    const std::string before = std::exchange(past_->codes, codes);
    return !before.empty() && !std::ranges::equal(before, codes, keeps_ink);
  }
  const char* const display = basic->machine.display.bytes().data();
  if (std::memcmp(past_->ink.data(), display, sizeof past_->ink) == 0) return false;
  const auto before = past_->ink;
  std::memcpy(past_->ink.data(), display, sizeof past_->ink);
  return !std::ranges::equal(before, past_->ink, [](auto was, auto is) { return (was & ~is) == 0; });
}

std::optional<Picture> MachineView::picture(const Window& window, const std::optional<Typing>& typing,
                                            bool flashed, bool afresh) {
  if (const auto* basic = runtime_of<sinclair::Runtime>(session_)) {
    const SpectrumPicture now(basic->machine, typing, flashed);
    if (std::exchange(past_->spectrum, now) == now && !afresh) return std::nullopt;
    return now.draw(window, basic->memory, past_->magnified);
  }
  const CharacterScreen* screen = session_.basic().character_screen();
  if (screen == nullptr) return std::nullopt;
  const Picture now = draw(*screen, typing, flashed);
  if (std::exchange(past_->characters, now) == now && !afresh) return std::nullopt;
  return now;
}

}  // namespace typein
