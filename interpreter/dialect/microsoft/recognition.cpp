#include "dialect/microsoft/recognition.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.hpp"
#include "dialect/microsoft/compiler.hpp"
#include "dialect/microsoft/saved_program.hpp"

namespace typein::microsoft {
namespace {

/// The lines of a saved program, after the file's header. Each starts with the address of the next.
class SavedLines {
 public:
  /// `lexicon` tells only whether a zero may be part of a constant.
  SavedLines(std::string_view bytes, const Lexicon& lexicon) {
    std::string padded(bytes.substr(0, Memory::size));
    const std::size_t size = padded.size();
    padded.append(16, '\0');
    const auto begin = reinterpret_cast<Cursor>(padded.data());
    for (Cursor line = begin; line + header_size < begin + size && word_at(line) != 0;) {
      const Cursor next = lexicon.end_of_line(line + header_size) + 1;
      const Address origin = word_at(line) - (next - begin);
      if (lines.empty()) start = origin;
      if (lines.empty()) is_linked = next < begin + size && word_at(next) == 0;
      if (lines.size() == 1) is_linked = origin == start;
      lines.emplace_back(line + header_size, next - 1);
      line = next;
    }
  }

  std::vector<std::string> lines;  ///< Their tokens.
  Address start = 0;               ///< Where the links say that the program lay.
  bool is_linked = false;          ///< The second link agrees with the first, or there is only one line.

 private:
  static constexpr int header_size = 4;
};

// ---- MBASIC, Level II and GW-BASIC, whose files start with the same byte ----

constexpr std::uint8_t gw_basic_equal = 0xE7;
constexpr std::uint8_t level_2_equal = 0xD5;

/// How many statements assign with that token for `=`, which is another in each of the three.
int count_assignments(const SavedLines& program, std::uint8_t equal) {
  constexpr std::string_view name_characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.$%!# ";
  int count = 0;
  for (const std::string_view line : program.lines) {
    for (std::size_t at = 0; (at = line.find(static_cast<char>(equal), at)) != std::string_view::npos; ++at) {
      const std::string_view before = trim_back(line.substr(0, at), name_characters);
      const std::string_view name = trim_front(line.substr(before.size(), at - before.size()));
      if ((before.empty() || before.ends_with(':')) && !name.empty() && is_upper(name[0])) ++count;
    }
  }
  return count;
}

/// Above zero if a tokenised file suits Level II better than MBASIC, and below if it suits it worse.
int lead_of_level_2(std::string_view bytes) {
  constexpr std::array<Address, 2> level_2_starts{0x42E9, 0x43E9};  // Models I and III. A DOS moves them.
  const SavedLines as_level_2(bytes.substr(1), level_2.lexicon);
  const SavedLines as_mbasic(bytes.substr(1), mbasic.lexicon);
  const int by_assignments =
      count_assignments(as_level_2, level_2_equal) - count_assignments(as_mbasic, token::Equal);
  if (by_assignments != 0) return by_assignments;
  if (!as_level_2.is_linked && !as_mbasic.is_linked) return 0;
  if (std::ranges::count(level_2_starts, as_level_2.start) != 0) return 1;
  const auto count_sound = [](const SavedLines& program, const Profile& profile) {
    return std::ranges::count_if(program.lines,
                                 [&](const std::string& line) { return parses(line, profile); });
  };
  return static_cast<int>(count_sound(as_level_2, level_2) - count_sound(as_mbasic, mbasic));
}

bool is_tokenised_gw_basic(std::string_view bytes) {
  // On an 8080 the interpreter lies below the program. On a PC it has a segment of its own.
  constexpr Address lowest_pc_start = 0x0800;
  constexpr Address lowest_8080_start = 0x4000;
  const SavedLines program(bytes.substr(1), mbasic.lexicon);
  const int lead = count_assignments(program, gw_basic_equal) - count_assignments(program, token::Equal) -
                   count_assignments(program, level_2_equal);
  const bool lay_on_pc =
      program.is_linked && program.start >= lowest_pc_start && program.start < lowest_8080_start;
  return lead > 0 || (lead == 0 && lay_on_pc);
}

/// The cipher is MBASIC's, with other keys.
bool is_protected_gw_basic(std::string_view bytes) {
  constexpr std::array<std::uint8_t, 13> long_key{0x9A, 0xF7, 0x19, 0x83, 0x24, 0x63, 0x43,
                                                  0x83, 0x75, 0xCD, 0x8D, 0x84, 0xA9};
  constexpr std::array<std::uint8_t, 11> short_key{0x7C, 0x88, 0x59, 0x74, 0xE0, 0x97,
                                                   0x26, 0x77, 0xC4, 0x1D, 0x1E};
  std::string plain(bytes.substr(1, Memory::size));
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const std::size_t long_step = long_key.size() - i % long_key.size();
    const std::size_t short_step = short_key.size() - i % short_key.size();
    const std::size_t mixed = (plain[i] - short_step) ^ long_key[long_step - 1] ^ short_key[short_step - 1];
    plain[i] = static_cast<char>(mixed + long_step);
  }
  return SavedLines(plain, mbasic.lexicon).is_linked;
}

// ---- Commodore's later BASICs, whose tokens go on where V2's end ----

struct LaterCommodore {
  Address start;
  std::string_view version;
};

constexpr auto later_commodores = std::to_array<LaterCommodore>(
    {{0x0401, "4.0"}, {0x1001, "3.5"}, {0x1C01, "7.0"}, {0x2001, "10.0"}, {0x4001, "7.0"}});

bool has_token_beyond_v2(const std::string& line) {
  const Lexicon& lexicon = commodore.lexicon;
  for (auto at = reinterpret_cast<Cursor>(line.c_str()); *at != 0 && lexicon.token(at) != token::Rem;) {
    if (*at >= 0x80 + lexicon.spellings.size() && lexicon.token(at) != token::Pi) return true;
    if (lexicon.token(at) == token::Data) {
      at = lexicon.end_of_statement(at);
    } else if (*at++ == '"') {
      at = end_of_string(at);
      if (*at == '"') ++at;
    }
  }
  return false;
}

std::optional<std::string> later_commodore_format(std::string_view bytes) {
  if (bytes.size() < 2) return std::nullopt;
  const Address start = word_at(reinterpret_cast<Cursor>(bytes.data()));
  const auto* machine = std::ranges::find(later_commodores, start, &LaterCommodore::start);
  if (machine == later_commodores.end()) return std::nullopt;
  const SavedLines program(bytes.substr(2), commodore.lexicon);
  if (!program.is_linked || std::ranges::none_of(program.lines, has_token_beyond_v2)) return std::nullopt;
  return "a Commodore BASIC " + std::string(machine->version) + " program";
}

}  // namespace

std::string_view mbasic_format(std::string_view /*name*/, std::string_view bytes) {
  if (!is_binary(bytes)) return {};
  if (bytes.starts_with(protected_mark)) return "protected";
  return lead_of_level_2(bytes) <= 0 ? "tokenised" : "";
}

std::string_view level_2_format(std::string_view /*name*/, std::string_view bytes) {
  return is_binary(bytes) && bytes.starts_with(tokenised_mark) && lead_of_level_2(bytes) >= 0 ? "tokenised"
                                                                                              : "";
}

std::string_view commodore_format(std::string_view name, std::string_view /*bytes*/) {
  return upper_case(name).ends_with(".PRG") ? "prg" : "";
}

std::optional<std::string> foreign_format(std::string_view bytes) {
  if (!is_binary(bytes)) return later_commodore_format(bytes);
  if (bytes.starts_with(tokenised_mark) && is_tokenised_gw_basic(bytes))
    return "a tokenised GW-BASIC program";
  if (bytes.starts_with(protected_mark) && is_protected_gw_basic(bytes))
    return "a protected GW-BASIC program";
  return std::nullopt;
}

}  // namespace typein::microsoft
