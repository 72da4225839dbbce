#include "dialect/outline_builder.hpp"

#include <algorithm>
#include <cmath>

#include "dialect/analyser.hpp"

namespace typein::check {

void OutlineBuilder::add_line(std::size_t line, Cursor begin, Cursor end,
                              std::span<const std::size_t> columns) {
  line_ = line, begin_ = begin, end_ = end, columns_ = columns;
  const std::size_t before = outline.statements.size();
  const bool garbled = outline.lines[line].garbled;
  if (garbled) guess();

  const auto rule = [this](syntax::Parser& parser, Cursor& at) { return parse_statement(parser, at); };
  for (Cursor at = begin; at <= end; ++at) {
    at = skip_blanks(at);
    if (!garbled) count_words(1);
    if (at == end || *at == ':') continue;
    begin_statement(at);
    const auto [parser, parsed] = read(at, rule);
    if (!garbled) count_words(parser.tokens_passed());
    const Cursor stop = std::min(parser.furthest(), end);
    at = end_of_statement(stop, end);
    end_statement(at);
    const bool has_stray_then = at != end && *at != ':' && statement().kind != Statement::Kind::If;
    if (!parsed || at != stop || has_stray_then)
      statement().error = std::min(column_of(stop), statement().end);
  }
  if (outline.statements.size() == before) outline.statements.push_back({Statement::Kind::Passive, line});
}

/// In a line that does not parse, any name may be set, and any number may be a line to go to.
void OutlineBuilder::guess() {
  const auto expression = [](syntax::Parser& parser, Cursor& at) { return parser.expression(at); };
  outline.statements.push_back({.line = line_});
  guessing_ = true;
  for (Cursor at = skip_blanks(begin_); at < end_; at = skip_blanks(at)) {
    const syntax::Parser parser = read(at, expression).first;
    count_words(std::max<std::size_t>(parser.tokens_passed(), 1));
    at = parser.furthest() > at ? parser.furthest() : skip_token(at, end_);
  }
  count_words(1);
  guessing_ = false;
}

std::pair<syntax::Parser, bool> OutlineBuilder::read(Cursor at, const syntax::Rule& rule) {
  std::vector<Node> annotations;
  syntax::Parser parser(grammar_, at, end_ + 1, &annotations);
  const bool parsed = parser.parse_about(at, rule, at) && parser.intact(at);
  parser.peek(at);
  for (const Node& annotation : annotations) annotation.meaning(*this, annotation);
  return {std::move(parser), parsed};
}

/// Bounds the memory of an outline. A word takes at least a byte of the machine's 64K, so no program comes
/// near.
void OutlineBuilder::count_words(std::size_t count) {
  constexpr std::size_t most_words = 500'000;
  words_ += count;
  if (words_ > most_words) throw TooManyWords{line_};
}

void OutlineBuilder::begin_statement(Cursor at) {
  end_statement(at);
  statement_begin_ = skip_blanks(at);
  first_part_ = outline.statements.size();
  outline.statements.push_back({.line = line_, .column = column_of(statement_begin_)});
}

void OutlineBuilder::end_statement(Cursor at) {
  if (statement_begin_ != nullptr) {
    const std::size_t end = place_of({nullptr, statement_begin_, at}).end;
    for (Statement& part : std::span(outline.statements).subspan(first_part_)) part.end = end;
  }
  statement_begin_ = nullptr;
  parameters_.clear();
  operand_ = {};
}

void OutlineBuilder::add_name(const Node& name, std::string identity, std::string spelling) {
  using enum Mention::Use;
  operand_ = place_of(name);
  operand_.variable = identity;
  const bool is_parameter = parameters_.contains(identity);
  const Mention::Use use = guessing_ ? Set : is_parameter ? Neither : Read;
  statement().mentions.push_back({std::move(identity), std::move(spelling), operand_.column, use,
                                  std::nullopt, operand_.end, is_parameter});
}

void OutlineBuilder::add_constant(const Node& constant, double value) {
  operand_ = place_of(constant);
  if (value >= 0 && value <= 0xFFFF) operand_.constant = std::lround(value);
  statement().constants.push_back(operand_);
  if (guessing_ && operand_.constant) statement().references.push_back({Reference::Kind::Hint, operand_});
}

void OutlineBuilder::use_name(const Node& phrase, Mention::Use use) {
  std::vector<Mention>& mentions = statement().mentions;
  const std::size_t column = column_of(phrase.begin);
  const auto name = std::ranges::lower_bound(mentions, column, {}, &Mention::column);
  if (!guessing_ && name != mentions.end() && name->column == column) name->use = use;
}

void OutlineBuilder::add_parameter() {
  if (statement().mentions.empty()) return;
  Mention& name = statement().mentions.back();
  name.use = Mention::Use::Neither;
  name.is_parameter = true;
  parameters_.insert(name.identity);
}

void OutlineBuilder::add_reference(const Node& line, Reference::Kind kind) {
  if (line.begin != line.end) statement().references.push_back({kind, value_of(line)});
}

Value OutlineBuilder::value_of(const Node& expression) const {
  const Value whole = place_of(expression);
  return whole.column == operand_.column && whole.end == operand_.end ? operand_ : whole;
}

std::size_t OutlineBuilder::column_of(Cursor at) const {
  const std::size_t offset = at - begin_;
  return offset < columns_.size() ? columns_[offset] : outline.lines[line_].text.size();
}

Value OutlineBuilder::place_of(const Node& phrase) const {
  const std::size_t column = column_of(skip_blanks(phrase.begin));
  const std::string_view text = outline.lines[line_].text;
  return {
      .column = column,
      .end = std::max(column, trim_back(text.substr(0, column_of(skip_blanks(phrase.end))), " \t\n").size())};
}

}  // namespace typein::check
