// How a file is known to be meant for Level II, or for its Disk BASIC.
#include <fmt/core.h>

#include <algorithm>

#include "dialect/microsoft/clues/clues.hpp"
#include "dialect/microsoft/compiler.hpp"
#include "dialect/microsoft/gwbasic/profile.hpp"
#include "dialect/microsoft/interpreter.hpp"
#include "dialect/microsoft/mbasic/profile.hpp"
#include "dialect/microsoft/recognition.hpp"
#include "dialect/microsoft/saved_program.hpp"
#include "dialect/microsoft/trs80/disk_system.hpp"
#include "dialect/microsoft/trs80/profile.hpp"
#include "dialect/microsoft/trs80/recorder.hpp"
#include "formats/cassette.hpp"
#include "formats/trs80_disk.hpp"

namespace typein::microsoft {
namespace clues {
namespace {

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

/// The rest of Disk BASIC's words are MBASIC's too. These are read as Disk BASIC divides them or as Level II
/// does.
void weigh_trsdos_words(const Words& words, Clues& clues) {
  for (const Statement& statement : words.statements) {
    const std::string keyword = statement.text(0, 0);
    if (keyword == "CMD" && statement[1].code == Word::String)
      clues.emplace_back(Sign, *statement.line, "has Disk BASIC's " + statement.text(0, 1));
    if (!is_listed(keyword, " OPEN LOAD RUN MERGE SAVE KILL ")) continue;
    for (const Word& word : statement.words) {
      const std::string_view name = trim(word.text, "\"");
      // Elsewhere NAME/EXT would be a path, which in BASIC is written otherwise.
      if (word.code == Word::String && is_filespec(name) && name.find_first_of("/:") != npos &&
          std::ranges::none_of(name, is_lower) && name.find(':') != 1)
        clues.emplace_back(Sign, *statement.line, fmt::format("names the TRSDOS file {}", name));
    }
  }
}

template <const Profile& profile>
Clues for_model_one(std::string_view /*text*/, std::span<const SourceLine> lines) {
  const Words words(lines, profile);
  const Words whole(lines, mbasic);
  Clues clues;
  weigh_level_2_words(words, whole, clues);
  weigh_addresses(words, level_2_landmarks, clues);
  weigh_trsdos_words(words, clues);
  weigh_level_2_random(words, clues);
  weigh_unset_names(words, clues);
  weigh_short_names(words, whole, clues);
  return clues;
}

/// Only a listing that is the TRS-80's on other grounds is weighed for this, so its TIME$ is not the PC's.
Clues for_disk_basic(std::string_view text, std::span<const SourceLine> lines) {
  Clues clues = for_model_one<disk_basic>(text, lines);
  for (const SourceLine& line : lines) {
    if (bare_code(line.text).find("TIME$") != npos)
      clues.emplace_back(Sign, line, "reads Disk BASIC's TIME$");
  }
  return clues;
}

}  // namespace
}  // namespace clues

namespace {

bool has_only_system_files(std::string_view name, std::string_view bytes) {
  try {
    const std::optional<Cassette> cassette = read_cassette(std::string(name), bytes);
    return cassette && cassette->programs.empty();
  } catch (const FileError&) {
    return false;  // Unpacking reports it.
  }
}

std::string_view level_2_format(std::string_view name, std::string_view bytes) {
  if (has_only_system_files(name, bytes)) return "SYSTEM tape";
  const bool is_own = is_binary(bytes) && bytes.starts_with(tokenised_mark) && lead_of_level_2(bytes) >= 0;
  return is_own && !gwbasic_dialect.owns(name, bytes) ? "tokenised" : "";
}

// ---- Which edition ----

/// A reserved word in a name, as in NAME$, is a slip in either edition.
bool is_disk_line(const std::string& tokens) {
  return !parses(tokens, level_2) && parses(tokens, disk_basic);
}

bool file_needs_disk(std::string_view bytes) {
  return is_binary(bytes) &&
         std::ranges::any_of(SavedLines(bytes.substr(1), level_2.lexicon).lines, is_disk_line);
}

bool is_sound(const SourceLine& line, const Profile& profile) {
  const std::optional<TokenisedLine> tokenised = try_tokenise(line.text, profile.lexicon);
  return tokenised && parses(tokenised->tokens, profile);
}

/// With CLS and the words of a disk, it is for a TRS-80 or a PC.
bool suits_no_pc(std::span<const SourceLine> lines) {
  const auto clears = [](const SourceLine& line) { return bare_code(line.text).find("CLS") != npos; };
  const auto is_sound_in = [&](const Profile& profile) {
    return std::ranges::all_of(lines, [&](const SourceLine& line) { return is_sound(line, profile); });
  };
  if (std::ranges::none_of(lines, clears) || !is_sound_in(disk_basic)) return false;
  return !is_sound_in(gwbasic) ||
         std::ranges::count(gwbasic_dialect.clues({}, lines), clues::Objection, &Clue::kind) != 0;
}

bool listing_needs_disk(std::span<const SourceLine> lines, bool is_level_2) {
  return (is_level_2 || suits_no_pc(lines)) && std::ranges::any_of(lines, [](const SourceLine& line) {
           const std::optional<TokenisedLine> tokenised = try_tokenise(line.text, level_2.lexicon);
           return tokenised && is_disk_line(tokenised->tokens);
         });
}

constexpr LargerEdition with_disks{"trs80-disk", listing_needs_disk, file_needs_disk};

void note_disk_words(Draft& draft, Interpreter& /*basic*/) {
  for (const SourceLine& row : draft.rows) {
    if (leading_number(row.text) && has_disk_word(row.text)) draft.changes.add(needs_disk_basic, row.row);
  }
}

std::optional<Container> unpack_level_2(const std::string& name, std::string_view bytes) {
  if (const std::optional<std::string_view> what = trs80_disk_format(name, bytes))
    throw ForeignFile(name, std::string(*what));
  return unpack_cassette(name, bytes);
}

}  // namespace

int lead_of_level_2(std::string_view bytes) {
  constexpr std::array<Address, 2> level_2_starts{0x42E9, 0x43E9};  // Models I and III. A DOS moves them.
  const SavedLines as_level_2(bytes.substr(1), level_2.lexicon);
  const SavedLines as_mbasic(bytes.substr(1), mbasic.lexicon);
  const int by_assignments = count_assignments(as_level_2, level_2.lexicon.find("=")->code) -
                             count_assignments(as_mbasic, mbasic.lexicon.find("=")->code);
  if (by_assignments != 0) return by_assignments;
  // A zero inside one of MBASIC's packed numbers would end a line of Level II's.
  if (!as_level_2.is_linked || !as_mbasic.is_linked)
    return static_cast<int>(as_level_2.is_linked) - static_cast<int>(as_mbasic.is_linked);
  if (std::ranges::count(level_2_starts, as_level_2.start) != 0) return 1;
  const auto count_sound = [](const SavedLines& program, const Profile& profile) {
    return std::ranges::count_if(program.lines,
                                 [&](const std::string& line) { return parses(line, profile); });
  };
  return static_cast<int>(count_sound(as_level_2, level_2) - count_sound(as_mbasic, mbasic));
}

constexpr Dialect level_2_dialect{
    .name = "trs80",
    .title = "TRS-80 Level II BASIC",
    .switch_on = switch_on<level_2>,
    .format = level_2_format,
    .clues = clues::for_model_one<level_2>,
    .analyser = analyser<level_2>,
    .help = help<level_2>,
    .saved_extension = ".cas",
    .unpack = unpack_level_2,
    .packed_extensions = ".CAS",
    .pack = pack_cassette,
    .tidy = note_disk_words,
    .strings_hold_utf8 = false,
    .larger = &with_disks,
};

constexpr Dialect disk_basic_dialect{
    .name = with_disks.name,
    .title = "TRS-80 Disk BASIC",
    .switch_on = switch_on<disk_basic>,
    .format = level_2_format,
    .clues = clues::for_disk_basic,
    .analyser = analyser<disk_basic>,
    .help = help<disk_basic>,
    .strings_hold_utf8 = false,
    .is_larger_edition = true,
};

}  // namespace typein::microsoft
