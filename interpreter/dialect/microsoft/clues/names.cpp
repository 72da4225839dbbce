#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "dialect/foreign.hpp"
#include "dialect/microsoft/clues/clues.hpp"

namespace typein::microsoft::clues {
namespace {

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

/// Whether there is a keyword there that MBASIC needs parted from the name or the number after it.
bool takes_word(const Statement& statement, std::ptrdiff_t at) {
  const Word& keyword = statement[at];
  const int next = statement[at + 1].code;
  return keyword.code >= token::End && keyword.code < Word::Name && keyword.code != token::Fn &&
         !keyword.text.empty() && is_letter(keyword.text.back()) &&
         (next == Word::Name || next == Word::Number);
}

bool is_crunched(const Statement& statement, std::ptrdiff_t at) {
  return takes_word(statement, at) && statement[at].text.end() == statement[at + 1].text.begin();
}

/// Whether statements are crunched so often that the author can only have had such a machine.
bool is_crunched_throughout(const Words& words, const Words& whole) {
  constexpr std::size_t enough = 4;
  std::set<const SourceLine*> crunched;
  std::set<const SourceLine*> spaced;
  std::set<int> keywords;
  for (const Statement& statement : words.statements) {
    if (!takes_word(statement, 0)) continue;
    // The keyword may be the start of a long name, as in FORCE=1.
    if (!is_crunched(statement, 0)) {
      spaced.insert(statement.line);
    } else if (!whole.variable(statement.text(0, 1)).is_read) {
      crunched.insert(statement.line);
      keywords.insert(statement[0].code);
    }
  }
  return crunched.size() >= enough && crunched.size() > 2 * spaced.size() && keywords.size() > 1;
}

bool is_shortening(std::string_view one, std::string_view other) {
  one = trim_back(one, name_signs);
  other = trim_back(other, name_signs);
  return one.starts_with(other) || other.starts_with(one);
}

/// A longer or shorter spelling that is only read is another way to write the same variable.
void find_merged(const Words& words, Clues& clues) {
  std::map<std::string, std::string> first_spellings;
  std::set<std::string> seen;
  std::set<std::string> counters;
  for (const Use use : {Use::Set, Use::Read}) {
    words.for_each(Word::Name, [&](const Statement& statement, std::ptrdiff_t at) {
      const std::string name = statement.name(at);
      if (statement[at].use != use || !words.variable(name).is_set || !seen.insert(name).second) return;
      const std::string& first = first_spellings.try_emplace(words.identity(name), name).first->second;
      if (statement[0].code == token::For && at == 1) counters.insert(name);
      if (first == name || (use == Use::Read && is_shortening(first, name))) return;
      // Two loops can share a counter, and the machine complains if one is inside the other.
      clues.emplace_back(
          counters.contains(first) && counters.contains(name) ? Doubt : Objection, *statement.line,
          fmt::format("makes one variable of {} and {}", trim_back(first, "("), trim_back(name, "(")));
    });
  }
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
      if (name.find(keyword.text, name.starts_with("FN") ? 2 : 0) == npos) continue;
      clues.emplace_back(Objection, *statement.line,
                         fmt::format("has the keyword {} in the name {}", keyword.text, bare));
      return;
    }
  });
}

/// Blanks count for nothing, so `A MOD B` is one name, and `WHILE A=1` is an assignment.
void find_joined(const Words& whole, Clues& clues) {
  for (const Spelling& keyword : {Spelling{"MOD"}, {"XOR"}, {"EQV"}, {"IMP"}, {"WHILE"}}) {
    whole.for_each(keyword.token, [&](const Statement& statement, std::ptrdiff_t at) {
      const int before = statement[at - 1].code;
      const int after = statement[at + 1].code;
      const bool follows_operand = before >= Word::Name || before == ')';
      const bool is_in_place = keyword.token == token::While ? at == 0 : follows_operand;
      if (is_in_place && after != Word::None && after != ';' && after != ',')
        clues.emplace_back(Objection, *statement.line,
                           fmt::format("takes MBASIC's {} for part of a name", keyword.text));
    });
  }
}

/// `LTE T=1` sets LT.
void find_mistyped_keywords(const Words& words, Clues& clues) {
  for (const Statement& statement : words.statements) {
    if (statement[0].code != Word::Name || statement[0].use != Use::Set) continue;
    const std::size_t blank = statement[0].text.find(' ');
    if (blank != npos && blank > 1 && !words.variable(statement.name(0)).is_read)
      clues.emplace_back(Doubt, *statement.line, fmt::format("takes {} for one name", statement.text(0, 0)));
  }
}

/// PRINTT "A" prints a variable as well, and PRINTT I prints TI.
void find_stray_letters(const Words& words, Clues& clues) {
  for_each_unset(words, [&](const Statement& statement, std::ptrdiff_t at, const std::string& name) {
    if (at == 1 && is_crunched(statement, 0) && (name.size() == 1 || statement[at].text.find(' ') == 1))
      clues.emplace_back(Doubt, *statement.line, fmt::format("reads {}, which nothing sets", name));
  });
}

}  // namespace

void weigh_unset_names(const Words& words, Clues& clues, std::span<const std::string_view> own) {
  for_each_unset(words, [&](const Statement& statement, std::ptrdiff_t at, const std::string& name) {
    if (is_misread(words, name)) return;
    // Where blanks do not end a name, `CODE A$` is one, and so is `T I`.
    const std::string text = statement.text(at, at);
    const std::size_t blank = text.find(' ');
    if (blank == npos && std::ranges::count(own, name) != 0) {
      clues.emplace_back(Sign, *statement.line, fmt::format("reads the machine's {}", name));
      return;
    }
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
  find_joined(whole, clues);
  if (is_crunched_throughout(words, whole)) return;
  // An author who shortens one name knows that only two letters count.
  bool shortens = false;
  for_each_unset(whole, [&](const Statement& /*statement*/, std::ptrdiff_t /*at*/, const std::string& name) {
    shortens = shortens || whole.abbreviates(name);
  });
  if (!shortens) find_merged(words, clues);
  find_split(words, whole, clues);
  find_stray_letters(words, clues);
  find_mistyped_keywords(words, clues);
}

}  // namespace typein::microsoft::clues
