#include "dialect/microsoft/clues/clues.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "dialect/landmark.hpp"
#include "dialect/microsoft/clues/names.hpp"
#include "dialect/microsoft/clues/random_calls.hpp"
#include "machine/c64/petscii.hpp"

namespace typein::microsoft::clues {
namespace {

using enum Clue::Kind;
using Argument = RandomCall::Argument;
using Expects = RandomCall::Expects;

/// The largest constant among the terms of the expression that starts there. The rest are offsets from it.
float base_address(const Words& words, const Statement& statement, std::ptrdiff_t at) {
  float base = 0;
  for (; at < statement.size() && statement[at].code != ',' && statement[at].code != ')'; ++at) {
    const int before = statement[at - 1].code;
    const int after = statement[at + 1].code;
    if (statement[at].code == '(') {
      at = statement.closing(at);
    } else if (before != token::Minus && before != token::Times && after != token::Times) {
      base = std::max(base, words.constant(statement, at).value_or(0));
    }
  }
  return base;
}

void weigh_addresses(const Words& words, std::span<const Landmark> landmarks, Clues& clues) {
  const auto weigh = [&](const Statement& statement, std::ptrdiff_t at) {
    const std::ptrdiff_t first = statement[at + 1].code == '(' ? at + 2 : at + 1;
    if (std::optional<Clue> clue =
            landmark_at(landmarks, base_address(words, statement, first), *statement.line))
      clues.push_back(std::move(*clue));
  };
  for (const int code : {int{token::Poke}, int{token::Wait}, Word::function(token::Peek)})
    words.for_each(code, weigh);
}

bool has_equal(const Statement& statement) {
  return std::ranges::count(statement.words, token::Equal, &Word::code) != 0;
}

// ---- MBASIC ----

/// RND(0) repeats the last number, so some other call must draw a new one.
void weigh_repeated_random(const Words& words, Clues& clues) {
  const std::vector<RandomCall> calls = random_calls(words);
  const auto draws = [](const RandomCall& call) {
    return call.argument == Argument::Dummy || call.argument == Argument::Range;
  };
  if (std::ranges::any_of(calls, draws)) return;
  for (const RandomCall& call : calls) {
    if (call.argument == Argument::Zero &&
        (call.expects == Expects::Fraction || call.expects == Expects::Scale))
      clues.emplace_back(Objection, *call.line,
                         fmt::format("gets the same number from {} every time", call.text));
  }
}

// ---- Commodore ----

constexpr auto commodore_landmarks = std::to_array<Landmark>({
    {160, 162, "the Commodore's clock"},
    {197, 199, "the Commodore's keyboard"},
    {203, 204, "the Commodore's keyboard"},
    {211, 211, "the Commodore's cursor"},
    {214, 214, "the Commodore's cursor"},
    {631, 640, "the Commodore's keyboard buffer"},
    {646, 646, "the Commodore's text colour"},
    {649, 653, "the Commodore's keyboard"},
    {828, 830, "the Commodore's cassette buffer"},
    {1024, 2047, "the C64's screen"},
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
  if (has_equal(statement)) return;
  if (statement[0].code == token::Open && (second == Word::Number || second == Word::Name) &&
      !is_string(statement, 1))
    clues.emplace_back(Sign, *statement.line, "opens a device by its number");
  if (statement[0].code == token::Get && is_string(statement, second == '#' ? 4 : 1))
    clues.emplace_back(Sign, *statement.line, "reads a character with GET");
  if (statement[0].code == token::Sys && second == Word::Number)
    clues.emplace_back(Sign, *statement.line, "calls machine code with SYS");
}

/// Only TI$ can be set, and only to a time. Any name that starts as one of these does is the same variable.
void weigh_reserved_name(const Words& words, const Statement& statement, std::ptrdiff_t at, Clues& clues) {
  constexpr std::size_t quoted_time = 8;
  const std::string name = statement.name(at);
  const std::string identity = words.identity(name);
  if (statement[at].use != Word::Use::Set || (identity != "TI" && identity != "ST" && identity != "TI$"))
    return;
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
  words.for_each(Word::function(token::Chr), [&](const Statement& statement, std::ptrdiff_t at) {
    if (statement[at - 1].code == token::Print && statement[at + 2].value == clear_screen &&
        statement[at + 3].code == ')')
      clues.emplace_back(weight, *statement.line, "clears the screen with CHR$(147)");
  });
}

// ---- Level II ----

constexpr auto level_2_landmarks = std::to_array<Landmark>({
    {14312, 14312, "the TRS-80's printer"},
    {14336, 14336, "the TRS-80's keyboard", Hint},
    {14337, 14591, "the TRS-80's keyboard"},
    {15360, 16383, "the TRS-80's screen"},
    {16396, 16396, "the TRS-80's BREAK key"},
    {16412, 16417, "the TRS-80's cursor"},
    {16526, 16527, "the TRS-80's USR vector"},
    {16561, 16562, "the TRS-80's memory size"},
});

void weigh_level_2_words(const Words& words, const Words& whole, Clues& clues) {
  words.for_each(token::Print, [&](const Statement& statement, std::ptrdiff_t at) {
    if (statement[at + 1].code == '@') clues.emplace_back(Sign, *statement.line, "has PRINT @");
  });
  for (const Statement& statement : words.statements) {
    const bool plots = statement[0].code == token::Set || statement[0].code == token::Reset;
    if (plots && statement[1].code == '(' && statement.closing(1) == statement.size() - 1)
      clues.emplace_back(Sign, *statement.line, "draws with " + statement.text(0, 0));
  }
  whole.for_each(Word::Name, [&](const Statement& statement, std::ptrdiff_t at) {
    const std::string name = statement.name(at);
    // A Spectrum has POINT too, and lists it with a blank before the bracket.
    const bool is_own = name == "MEM" || (name == "POINT(" && statement.text(at, at + 1) == name);
    if (is_own && !whole.variable(name).is_set)
      clues.emplace_back(name == "MEM" ? Sign : Hint, *statement.line,
                         "reads the machine's " + statement.text(at, at));
  });
}

/// RND(n) is a whole number from 1 to n, and only RND(0) is a fraction.
void weigh_level_2_random(const Words& words, Clues& clues) {
  // Where something else shows a TRS-80, an author may print RND(1) to see what it gives.
  const bool is_likely = std::ranges::any_of(clues, &Clue::is_for);
  for (const auto& [line, text, argument, expects] : random_calls(words)) {
    if (argument == Argument::Range && (expects == Expects::Itself || expects == Expects::Whole)) {
      clues.emplace_back(Sign, *line, fmt::format("uses {} as a whole number", text));
    } else if (argument == Argument::Negative) {
      clues.emplace_back(Doubt, *line, fmt::format("cannot seed with {}", text));
    } else if (argument != Argument::Zero && expects == Expects::Fraction) {
      clues.emplace_back(Objection, *line,
                         fmt::format("wants a fraction from {}, which gives a whole number", text));
    } else if (text == "RND(1)" && (expects == Expects::Scale || !is_likely)) {
      clues.emplace_back(Objection, *line, "gets 1 from RND(1) every time");
    }
  }
}

}  // namespace

Clues for_mbasic(std::string_view /*text*/, std::span<const SourceLine> lines) {
  const Words words(lines, mbasic);
  Clues clues;
  weigh_unset_names(words, clues);
  weigh_whole_names(words, clues);
  weigh_repeated_random(words, clues);
  return clues;
}

Clues for_commodore(std::string_view /*text*/, std::span<const SourceLine> lines) {
  const Words words(lines, commodore);
  const Words whole(lines, mbasic);
  Clues clues;
  weigh_commodore_screen(words, clues);
  for (const Statement& statement : words.statements) weigh_commodore_statement(statement, clues);
  weigh_addresses(words, commodore_landmarks, clues);
  if (!whole.has(token::Usr) && !whole.has(token::Call)) weigh_addresses(words, commodore_chips, clues);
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

Clues for_level_2(std::string_view /*text*/, std::span<const SourceLine> lines) {
  const Words words(lines, level_2);
  const Words whole(lines, mbasic);
  Clues clues;
  weigh_level_2_words(words, whole, clues);
  weigh_addresses(words, level_2_landmarks, clues);
  weigh_level_2_random(words, clues);
  weigh_unset_names(words, clues);
  weigh_short_names(words, whole, clues);
  return clues;
}

}  // namespace typein::microsoft::clues
