// Reading the text, its findings, and the way between its offsets and the outline's columns.
#include "tools/editor/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "base/visible.hpp"
#include "dialect/analyser.hpp"
#include "import/machine_code.hpp"
#include "tools/check/check_file.hpp"
#include "tools/program_file.hpp"
#include "tools/renumber/listing.hpp"

namespace typein::editor {

Document::Document(std::string name, std::string text, std::string dialect) {
  setup_.dialect = std::move(dialect);
  setup_.file = std::make_shared<const InputFile>(InputFile{std::move(name), std::move(text), {}});
  if (const Dialect* named = find_dialect(setup_.dialect)) dialect_ = named;
  try {
    try {
      read_lines();
    } catch (const FileError&) {
      // The check meets it again, and makes it a finding.
    }
    map_.emplace(this->text(), lines_);
  } catch (const FileError&) {
    lines_.clear();
  }
}

void Document::read_lines() {
  is_machine_code_ = holds_only_code(*setup_.file);
  if (is_machine_code_) return;
  QuietConsole console;
  const auto take = [&](const Loader& loader) {
    dialect_ = &loader.dialect();
    if (const std::optional<Listing>& listing = loader.reading().listing) lines_ = listing->lines;
  };
  try {
    const Loader loader(setup_, console);
    take(loader);
    if (!loader.reading().chosen_by_slip && !lines_.empty()) setup_.dialect = dialect_->name;
  } catch (const NoDialectFits& dispute) {
    take(Loader(as_dialect(setup_, *dispute.choices.front()), console));
  }
}

std::vector<Finding> Document::findings() const {
  std::vector<Finding> findings;
  if (extension_of(setup_.file->name) == ".ASM") return findings;
  try {
    QuietConsole console;
    const std::vector<Diagnostic> diagnostics = check_file(setup_, console);
    for (const Diagnostic& diagnostic : diagnostics) {
      if (findings.size() == most_findings) {
        findings.push_back({{}, fmt::format("only the first {} findings are shown", most_findings)});
        break;
      }
      findings.push_back(finding_for(diagnostic));
    }
  } catch (const FileError& error) {
    findings.push_back(finding_for(error));
  }
  return findings;
}

/// It covers the word at its column, or else one character.
Finding Document::finding_for(const Diagnostic& diagnostic) const {
  Finding finding{{}, visible(diagnostic.message), diagnostic.message.starts_with("syntax error")};
  if (!diagnostic.line || !map_) return finding;
  const std::string_view line = trim_back(diagnostic.line->text);
  Span columns{line.size() - trim_front(line).size(), line.size()};
  if (diagnostic.column) {
    columns.end = columns.begin = std::clamp(*diagnostic.column, columns.begin, line.size());
    while (columns.end < line.size() && is_alphanumeric(line[columns.end])) ++columns.end;
    if (columns.end == columns.begin && columns.end < line.size())
      columns.end += character_length(line[columns.end]);
  }
  finding.span = map_->align(*diagnostic.line).nearest(columns);
  return finding;
}

/// Its message is `name:row: cause`, or `name: cause`.
Finding Document::finding_for(const FileError& error) const {
  std::string_view message = error.what();
  Span span;
  if (const std::string prefix = setup_.file->name + ':'; message.starts_with(prefix)) {
    message.remove_prefix(prefix.size());
    if (!message.empty() && is_digit(message.front())) {
      const int row = static_cast<int>(leading_number(message).value());
      if (map_ && map_->rows().contains(row)) span = map_->rows().at(row);
      message = trim_front(message, "0123456789:");
    }
  }
  return {span, visible(trim_front(message)), true};
}

std::vector<TextEdit> Document::renumbering(Numbering numbering) const {
  if (lines_.empty()) return {};
  // A byte-order mark and whatever follows a Ctrl-Z are no part of the listing.
  const std::size_t mark = text().starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  std::vector<TextEdit> edits = renumber_text(setup_.file->name, setup_.file->text(), *dialect_, numbering);
  for (TextEdit& edit : edits) edit.span = {edit.span.begin + mark, edit.span.end + mark};
  return edits;
}

const check::Outline& Document::outline() {
  if (outline_) return *outline_;
  const std::unique_ptr<check::Analyser> analyser = dialect_->analyser();
  finds_keywords_in_names_ = analyser->finds_keywords_in_names();
  std::map<unsigned, const SourceLine*> latest;
  for (const SourceLine& line : lines_) {
    if (const std::optional<unsigned> number = analyser->number_of(line.text)) latest[*number] = &line;
  }
  check::Outline& outline = outline_.emplace();
  for (const auto& [number, line] : latest) outline.lines.push_back({number, line, line->text});
  try {
    analyser->fill(outline);
  } catch (const check::TooManyWords&) {
    outline = {};
  }
  return outline;
}

std::optional<Document::Place> Document::place_at(std::size_t offset) {
  const std::vector<check::Line>& lines = outline().lines;
  if (lines.empty()) return std::nullopt;
  const auto line = std::ranges::find(lines, map_.value().line_row_at(offset),
                                      [](const check::Line& each) { return each.source->row; });
  if (line == lines.end()) return std::nullopt;
  const std::optional<std::size_t> column = map_.value().align(*line->source).column_at(offset);
  if (!column) return std::nullopt;
  return Place{static_cast<std::size_t>(line - lines.begin()), {*column, *column}};
}

Span Document::span_of(const Place& place) const {
  return map_.value().align(*outline_.value().lines[place.line].source).nearest(place.columns);
}

const check::Statement* Document::statement_at(const Place& place) const {
  const std::vector<check::Statement>& statements = outline_.value().statements;
  const std::size_t column = place.columns.begin;
  const check::Statement* found = nullptr;
  for (auto each = std::ranges::lower_bound(statements, place.line, {}, &check::Statement::line);
       each != statements.end() && each->line == place.line && each->column <= column; ++each) {
    // The parts of a NEXT share a span, and each has one of its names.
    const bool is_later_part = found != nullptr && found->column == each->column;
    if (!is_later_part || (!each->mentions.empty() && each->mentions.front().column <= column))
      found = &*each;
  }
  return found;
}

}  // namespace typein::editor
