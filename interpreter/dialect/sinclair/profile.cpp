#include "dialect/foreign.hpp"
#include "dialect/sinclair/runtime.hpp"
#include "dialect/sinclair/vocabulary.hpp"

namespace typein::sinclair {

constexpr Profile profile{
    .machine = "Spectrum",
    .model = spectrum_model,
    .map = spectrum::memory_map,
    .alphabet = spectrum::alphabet,
    .vocabulary = []() -> const zx::Vocabulary& { return vocabulary(); },
    .costs = {.statement = 2'400,
              .node = 1'000,
              .line_search = 250,
              .next = 9'800,
              .subscript = 3'400,
              .string_assignment = 6'500,
              .add = 1'100,
              .multiply = 6'800,
              .divide = 9'000,
              .compare = 2'500,
              .power = 390'000,
              .join = 3'400,
              .simple = 1'500,
              .floor = 4'000,
              .series = 145'000,
              .tangent = 290'000,
              .logarithm = 230'000,
              .root = 394'000,
              .arcsine = 624'000,
              .random = 47'000},
    .largest_extent = 0xFFFF,
    .number_mark = code::number,
    .reading_of = [](std::string_view codes) { return std::string(codes); },
    .code_in_record = [](char character) -> std::uint8_t { return character; },
    .character_in_record = [](std::uint8_t character) { return static_cast<char>(character); },
    .keyword = spectrum::keyword,
    .tokenise_line = [](std::string_view text) { return tokenise_line(text); },
    .spell = spell_with,
    .to_text = spectrum::to_escaped_text,
    .as_nonsense = as_nonsense,
    .foreign_statement = statement_foreign_to_sinclair,
    .report_text = [](BasicError error) { return report_text(report_code(error)); },
};

}  // namespace typein::sinclair
