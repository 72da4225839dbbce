// Definitions of lines, variables and functions, and references to them.
#include <algorithm>

#include "base/text.hpp"
#include "tools/editor/document.hpp"

namespace typein::editor {

using check::Mention;
using check::Reference;
using check::Statement;

Document::Place Document::number_of(std::size_t line) const {
  const std::string_view text = outline_.value().lines[line].text;
  const std::string_view number = trim_front(text);
  return {line, {text.size() - number.size(), text.size() - trim_front(number, "0123456789").size()}};
}

std::optional<std::size_t> Document::target_of(const Reference& reference) const {
  const std::optional<unsigned> number = reference.line.constant;
  if (!number) return std::nullopt;
  const check::Outline& outline = outline_.value();
  const auto line = std::ranges::lower_bound(outline.lines, *number, {}, &check::Line::number);
  if (line == outline.lines.end() || (line->number != number && !outline.jumps_to_following_line))
    return std::nullopt;
  return line - outline.lines.begin();
}

Document::Symbol Document::line_symbol(std::size_t line) const {
  Symbol symbol{number_of(line), {number_of(line)}};
  for (const Statement& statement : outline_.value().statements) {
    for (const Reference& reference : statement.references) {
      if (target_of(reference) == line)
        symbol.uses.push_back({statement.line, {reference.line.column, reference.line.end}});
    }
  }
  return symbol;
}

Document::Symbol Document::name_symbol(const Statement& home, const Mention& name) const {
  Symbol symbol;
  for (const Statement& statement :
       name.is_parameter ? std::span(&home, 1) : std::span(outline_.value().statements)) {
    for (const Mention& mention : statement.mentions) {
      if (mention.identity != name.identity || mention.is_parameter != name.is_parameter) continue;
      const Place& place = symbol.uses.emplace_back(Place{statement.line, {mention.column, mention.end}});
      // Where a DIM does not count as setting an array, it still declares it.
      const bool declares =
          mention.use == Mention::Use::Neither && (name.is_parameter || name.identity.ends_with(')'));
      if (!symbol.definition && (mention.use == Mention::Use::Set || declares)) symbol.definition = place;
    }
  }
  return symbol;
}

/// A cursor that is just after a word is still on it.
std::optional<Document::Symbol> Document::symbol_at(std::size_t offset) {
  const std::optional<Place> place = place_at(offset);
  if (!place) return std::nullopt;
  const std::size_t column = place->columns.begin;
  const Statement* statement = statement_at(*place);
  if (statement == nullptr)
    return column <= number_of(place->line).columns.end ? std::optional(line_symbol(place->line))
                                                        : std::nullopt;
  for (const Mention& mention : statement->mentions) {
    if (mention.column <= column && column <= mention.end) return name_symbol(*statement, mention);
  }
  for (const Reference& reference : statement->references) {
    const std::optional<std::size_t> line = target_of(reference);
    if (line && reference.line.column <= column && column <= reference.line.end) return line_symbol(*line);
  }
  return std::nullopt;
}

std::optional<Span> Document::definition(std::size_t offset) {
  const std::optional<Symbol> symbol = symbol_at(offset);
  return symbol && symbol->definition ? std::optional(span_of(*symbol->definition)) : std::nullopt;
}

std::vector<Span> Document::references(std::size_t offset, bool with_definition) {
  const Symbol symbol = symbol_at(offset).value_or(Symbol{});
  std::vector<Span> spans;
  std::optional<Alignment> alignment;  // Of the line of the use before, which is often the same.
  for (std::size_t line = npos; const Place& use : symbol.uses) {
    if (std::exchange(line, use.line) != use.line)
      alignment = map_.value().align(*outline().lines[line].source);
    if (with_definition || use != symbol.definition) spans.push_back(alignment.value().nearest(use.columns));
  }
  std::ranges::sort(spans, {}, &Span::begin);
  return spans;
}

}  // namespace typein::editor
