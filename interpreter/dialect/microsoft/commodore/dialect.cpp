// How a file is known to be meant for a Commodore.
#include <fmt/core.h>

#include <algorithm>

#include "dialect/microsoft/clues/clues.hpp"
#include "dialect/microsoft/commodore/containers.hpp"
#include "dialect/microsoft/commodore/listings.hpp"
#include "dialect/microsoft/commodore/profile.hpp"
#include "dialect/microsoft/interpreter.hpp"
#include "dialect/microsoft/mbasic/profile.hpp"
#include "machine/c64/banks.hpp"
#include "machine/c64/petscii.hpp"

namespace typein::microsoft {
namespace clues {
namespace {

constexpr auto commodore_landmarks = std::to_array<Landmark>({
    {160, 162, "the Commodore's clock"},
    {197, 199, "the Commodore's keyboard"},
    {203, 204, "the Commodore's keyboard"},
    {211, 211, "the Commodore's cursor"},
    {214, 214, "the Commodore's cursor"},
    {631, 640, "the Commodore's keyboard buffer"},
    {646, 646, "the Commodore's text colour"},
    {649, 657, "the Commodore's keyboard"},
    {780, 783, "the C64's registers for SYS"},
    {828, 830, "the Commodore's cassette buffer"},
    {1024, 2047, "the C64's screen"},
    {2048, 2049, "the start of the C64's BASIC program", Hint},
    {12288, 13311, "the C64's usual place for a character set", Hint},
    {36864, 36879, "the VIC-20's video chip", Hint},
});

/// On CP/M this is free memory, where a program may keep its machine code.
constexpr auto commodore_chips = std::to_array<Landmark>({
    {53248, 53294, "the C64's video chip"},
    {54272, 54300, "the C64's sound chip"},
    {55296, 56295, "the C64's colour memory"},
    {56320, 56335, "the C64's keyboard and joystick ports"},
    {56576, 56591, "the C64's user port"},
});

constexpr std::array<std::string_view, 6> commodore_names{"TI", "TIME", "TI$", "TIME$", "ST", "STATUS"};

bool is_string(const Statement& statement, std::ptrdiff_t at) {
  return statement[at].code == Word::String || statement[at].text.ends_with('$');
}

/// MBASIC has OPEN and GET too, but with a string first and with numbers only.
void weigh_commodore_statement(const Statement& statement, Clues& clues) {
  const int second = statement[1].code;
  if (std::ranges::count(statement.words, token::Equal, &Word::code) != 0) return;
  if (statement[0].code == token::Open && (second == Word::Number || second == Word::Name) &&
      !is_string(statement, 1))
    clues.emplace_back(Sign, *statement.line, "opens a device by its number");
  if (statement[0].code == token::Get && is_string(statement, second == '#' ? 4 : 1))
    clues.emplace_back(Sign, *statement.line, "reads a character with GET");
  if (statement[0].code == token::Sys && second == Word::Number)
    clues.emplace_back(Sign, *statement.line, "calls machine code with SYS");
}

/// CP/M has a jump at 1, which programs read but do not change.
void weigh_commodore_banks(const Words& words, const Statement& statement, Clues& clues) {
  if (statement[0].code != token::Poke || statement[2].code != ',') return;
  if (statement[1].code == Word::Number && statement[1].value == C64Banks::port)
    clues.emplace_back(Sign, *statement.line, "switches the C64's ROMs with POKE 1");
  // On any other machine this would change nothing.
  const bool pokes_what_is_there = statement.size() == 7 && statement[3].code == token::Peek &&
                                   statement[1].code == Word::Name && statement.name(1) == statement.name(5);
  const float start = words.constant(statement, 1).value_or(0);
  if (pokes_what_is_there && (start == C64Banks::basic_rom || start == C64Banks::kernal_rom))
    clues.emplace_back(Sign, *statement.line, "copies a C64's ROM to the RAM beneath it");
}

/// The loop of a loader, which leaves the SYS to the person. A lone POKE there could be meant for any
/// machine.
void weigh_commodore_loader(const Words& words, Clues& clues) {
  constexpr float free_memory = 49152;
  words.for_each(token::For, [&](const Statement& statement, std::ptrdiff_t at) {
    if (statement[at + 3].value == free_memory && words.has(token::Poke))
      clues.emplace_back(Hint, *statement.line, "fills the C64's free memory at 49152");
  });
}

/// Only TI$ can be set, and only to a time. Any name that starts as one of these does is the same variable.
void weigh_reserved_name(const Words& words, const Statement& statement, std::ptrdiff_t at, Clues& clues) {
  constexpr std::size_t quoted_time = 8;
  const std::string name = statement.name(at);
  const std::string identity = words.identity(name);
  if (statement[at].use != Use::Set || (identity != "TI" && identity != "ST" && identity != "TI$")) return;
  const Word& value = statement[at + 2];
  const bool is_clock = identity == "TI$" && std::ranges::count(commodore_names, name) != 0;
  if (!is_clock) {
    clues.emplace_back(Objection, *statement.line,
                       fmt::format("takes {} for the machine's own {}", name, identity));
  } else if (value.text.size() == quoted_time && std::ranges::all_of(trim(value.text, "\""), is_digit)) {
    clues.emplace_back(Sign, *statement.line, "sets the machine's clock");
  }
}

void weigh_commodore_screen(const Words& words, Clues& clues) {
  constexpr float clear_screen = 147;
  words.for_each(Word::String, [&](const Statement& statement, std::ptrdiff_t at) {
    if (petscii::has_escape(statement[at].text))
      clues.emplace_back(Sign, *statement.line, "has one of petcat's escapes");
  });
  // On a TRS-80, that character is a graphic.
  const Clue::Kind weight = words.has('@') ? Hint : Sign;
  words.for_each(token::Chr, [&](const Statement& statement, std::ptrdiff_t at) {
    if (statement[at - 1].code == token::Print && statement[at + 2].value == clear_screen &&
        statement[at + 3].code == ')')
      clues.emplace_back(weight, *statement.line, "clears the screen with CHR$(147)");
  });
}

Clues for_commodore(std::string_view text, std::span<const SourceLine> lines) {
  const Words words(lines, commodore);
  const Words whole(lines, mbasic);
  Clues clues;
  weigh_commodore_tools(text, clues);
  weigh_commodore_screen(words, clues);
  for (const Statement& statement : words.statements) {
    weigh_commodore_statement(statement, clues);
    weigh_commodore_banks(words, statement, clues);
  }
  weigh_addresses(words, commodore_landmarks, clues);
  if (!whole.has(token::Usr) && !whole.has(token::Call)) {
    weigh_addresses(words, commodore_chips, clues);
    weigh_commodore_loader(words, clues);
  }
  words.for_each(Word::Name, [&](const Statement& statement, std::ptrdiff_t at) {
    weigh_reserved_name(words, statement, at, clues);
  });
  // MBASIC has more ways to set a variable, such as SWAP.
  std::vector<std::string_view> own(commodore_names.begin(), commodore_names.end());
  std::erase_if(own, [&](std::string_view name) { return whole.variable(name).is_set; });
  weigh_unset_names(words, clues, own);
  weigh_short_names(words, whole, clues);
  return clues;
}

}  // namespace
}  // namespace clues

namespace {

std::string_view commodore_format(std::string_view name, std::string_view bytes) {
  return extension_of(name) == ".PRG" || prg::is_linked(bytes) ? "prg" : "";
}

}  // namespace

constexpr Dialect commodore_dialect{
    .name = "cbm",
    .title = "Commodore BASIC V2",
    .switch_on = switch_on<commodore>,
    .format = commodore_format,
    .clues = clues::for_commodore,
    .analyser = analyser<commodore>,
    .help = help<commodore>,
    .saved_extension = ".prg",
    .unpack = unpack_commodore,
    .packed_extensions = ".D64 .T64 .P00",
    .pack = pack_commodore,
    .tidy = tidy_commodore_listing,
    .strings_hold_utf8 = false,
};

}  // namespace typein::microsoft
