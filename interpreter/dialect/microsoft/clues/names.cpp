#include "dialect/microsoft/clues/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"
#include "dialect/foreign.hpp"

namespace typein::microsoft::clues {
namespace {

using enum Clue::Kind;
using Use = Word::Use;

constexpr std::size_t npos = std::string_view::npos;

/// Calls `visit(statement, at, name)` for each place where a name that nothing sets is read.
template <class Visit>
void for_each_unset(const Words& words, Visit visit) {
  words.for_each(Word::Name, [&](const Statement& statement, std::ptrdiff_t at) {
    const std::string name = statement.name(at);
    if (statement[at].use == Use::Read && !words.variable(name).is_set) visit(statement, at, name);
  });
}

/// In print, T1 and P1 look like TI and PI.
bool is_misread(const Words& words, std::string name) {
  std::transform(name.begin() + 1, name.end(), name.begin() + 1, as_digit);
  return words.variable(name).is_set;
}

/// Whether a name is an operator with variables or digits on either side.
bool is_run_together(const Words& words, std::string_view name) {
  const auto is_operand = [&](std::string_view part) {
    return !part.empty() && (std::ranges::all_of(part, is_digit) || words.variable(part).is_set);
  };
  const auto joins = [&](std::string_view word) {
    const std::size_t at = name.find(word);
    return at != npos && is_operand(name.substr(0, at)) && is_operand(name.substr(at + word.size()));
  };
  return joins("AND") || joins("OR") || (name.starts_with("NOT") && is_operand(name.substr(3))) ||
         words.variable("LET" + std::string(name)).is_set;
}

/// Whether the keyword there touches the name or the number after it.
bool is_crunched(const Statement& statement, std::ptrdiff_t at) {
  const Word& keyword = statement[at];
  const Word& next = statement[at + 1];
  return keyword.code >= token::End && keyword.code < Word::Name && keyword.code != token::Fn &&
         !keyword.text.empty() && is_letter(keyword.text.back()) && keyword.text.end() == next.text.begin() &&
         (next.code == Word::Name || next.code == Word::Number);
}

/// Whether so many lines start with a crunched statement that the author can only have had such a machine.
bool is_crunched_throughout(const Words& words, const Words& whole) {
  constexpr std::size_t enough = 4;
  std::set<const SourceLine*> lines;
  for (const Statement& statement : words.statements) {
    // The keyword may be the start of a long name, as in FORCE=1.
    const auto starts_name = [&] { return whole.variable(statement.text(0, 1)).is_read; };
    if (is_crunched(statement, 0) && !starts_name()) lines.insert(statement.line);
  }
  return lines.size() >= enough;
}

/// A spelling that is only read is another way to write the same variable, so both must be set.
void find_merged(const Words& words, Clues& clues) {
  std::map<std::string, std::string> first_spellings;
  std::set<std::string> seen;
  words.for_each(Word::Name, [&](const Statement& statement, std::ptrdiff_t at) {
    const std::string name = statement.name(at);
    if (statement[at].use != Use::Set || !seen.insert(name).second) return;
    const std::string& first = first_spellings.try_emplace(words.identity(name), name).first->second;
    if (first == name) return;
    clues.emplace_back(
        Objection, *statement.line,
        fmt::format("makes one variable of {} and {}", trim_back(first, "("), trim_back(name, "(")));
  });
}

/// Crunched text looks like long names too, but the same one is not both set and read.
void find_split(const Words& words, const Words& whole, Clues& clues) {
  std::set<std::string> seen;
  whole.for_each(Word::Name, [&](const Statement& statement, std::ptrdiff_t at) {
    const std::string name = statement.name(at);
    const Words::Variable& variable = whole.variable(name);
    if (!variable.is_set || !variable.is_read || !seen.insert(name).second) return;
    const std::string_view bare = trim_back(name, "(");
    for (const Spelling& keyword : words.profile.lexicon.spellings) {
      if (name.find(keyword.text) == npos) continue;
      clues.emplace_back(Objection, *statement.line,
                         fmt::format("has the keyword {} in the name {}", keyword.text, bare));
      return;
    }
  });
}

/// Blanks count for nothing, so `A MOD B` is one name, and `WHILE A=1` is an assignment.
void find_joined(const Words& whole, Clues& clues) {
  constexpr auto keywords = std::to_array<Spelling>({{"MOD", token::Mod},
                                                     {"XOR", token::Xor},
                                                     {"EQV", token::Eqv},
                                                     {"IMP", token::Imp},
                                                     {"WHILE", token::While}});
  for (const Spelling& keyword : keywords) {
    whole.for_each(keyword.token, [&](const Statement& statement, std::ptrdiff_t at) {
      const bool is_in_place = keyword.token == token::While ? at == 0 : statement[at - 1].code == Word::Name;
      if (is_in_place && statement[at + 1].code != Word::None)
        clues.emplace_back(Objection, *statement.line,
                           fmt::format("takes MBASIC's {} for part of a name", keyword.text));
    });
  }
}

/// PRINTT "A" prints a variable as well.
void find_stray_letters(const Words& words, Clues& clues) {
  for_each_unset(words, [&](const Statement& statement, std::ptrdiff_t at, const std::string& name) {
    if (at == 1 && is_crunched(statement, 0) && name.size() == 1)
      clues.emplace_back(Doubt, *statement.line, fmt::format("reads {}, which nothing sets", name));
  });
}

}  // namespace

void weigh_unset_names(const Words& words, Clues& clues, std::span<const std::string_view> own) {
  for_each_unset(words, [&](const Statement& statement, std::ptrdiff_t at, const std::string& name) {
    if (is_misread(words, name)) return;
    if (std::ranges::count(own, name) != 0) {
      clues.emplace_back(Sign, *statement.line, fmt::format("reads the machine's {}", name));
      return;
    }
    // Where blanks do not end a name, `CODE A$` is one.
    const std::string text = statement.text(at, at);
    const std::size_t blank = text.find(' ');
    if (std::optional<Clue> clue =
            foreign_keyword(blank == npos ? name : text.substr(0, blank), *statement.line))
      clues.push_back(std::move(*clue));
  });
}

void weigh_whole_names(const Words& words, Clues& clues) {
  for_each_unset(words, [&](const Statement& statement, std::ptrdiff_t /*at*/, const std::string& name) {
    const bool is_slice =
        name.size() == 3 && name.ends_with("$(") && words.variable(name.substr(0, 2)).is_set;
    if (is_slice || is_run_together(words, name) || words.abbreviates(name)) {
      clues.emplace_back(
          Doubt, *statement.line,
          fmt::format("reads {}, which nothing sets", is_slice ? "the array " + name.substr(0, 2) : name));
    }
  });
}

void weigh_short_names(const Words& words, const Words& whole, Clues& clues) {
  if (is_crunched_throughout(words, whole)) return;
  // An author who shortens one name knows that only two letters count.
  bool shortens = false;
  for_each_unset(whole, [&](const Statement& /*statement*/, std::ptrdiff_t /*at*/, const std::string& name) {
    shortens = shortens || whole.abbreviates(name);
  });
  if (!shortens) find_merged(words, clues);
  find_split(words, whole, clues);
  find_joined(whole, clues);
  find_stray_letters(words, clues);
}

}  // namespace typein::microsoft::clues
