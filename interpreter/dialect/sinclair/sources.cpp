#include "dialect/sinclair/sources.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "dialect/foreign.hpp"
#include "dialect/sinclair/compiler.hpp"

namespace typein::sinclair {
namespace {

constexpr unsigned highest_stored_number = 0x3FFF;

}  // namespace

Outcome refusal(const SourceLine& source, const TypedLine& line, const Rejection& rejection) {
  const std::string why =
      rejection.fault == Fault::Syntax ? "" : ": " + report_text(report_code({rejection.fault})).substr(2);
  return {Outcome::Kind::Failed, Diagnostic{"the Spectrum would not accept this line" + why, source,
                                            line.columns.at(rejection.offset)}};
}

Outcome Sources::store(const SourceLine& source, bool keeps_refused) {
  const TypedLine line = tokenise_line(source.text);
  if (!line.number)
    return {Outcome::Kind::Failed,
            Diagnostic{"this line has no number, and does not continue the one above", source}};
  if (*line.number > (line.verbatim ? highest_stored_number : highest_line_number))
    return {Outcome::Kind::Failed, Diagnostic{"line numbers end at 9999", source}};
  auto checked = stored_codes(basic_, line);
  const auto* rejection = std::get_if<Rejection>(&checked);
  if (rejection != nullptr && !keeps_refused) return refusal(source, line, *rejection);
  refused_.erase(*line.number);
  if (rejection != nullptr) {
    Outcome outcome = refusal(source, line, *rejection);
    Diagnostic& why = outcome.diagnostic.value();
    const std::optional<Clue> kin = statement_foreign_to_sinclair(source);
    const std::string note =
        fmt::format("note: {}, so a run stops there{}", why.message, kin ? "; it " + kin->what : "");
    basic_.environment.console.note(to_text({note, why.line, why.column}));
    checked = as_nonsense(line.codes);
    refused_.insert({*line.number, {std::get<std::string>(checked), std::move(why)}});
  }
  try {
    basic_.variables.flush();
    basic_.program.store(*line.number, std::get<std::string>(checked));
  } catch (const BasicError&) {
    return {Outcome::Kind::Failed, Diagnostic{report_text(report_code({Fault::NoRoomForLine})), source}};
  }
  basic_.variables.reload();
  basic_.invalidate();
  basic_.memory.set_word(sysvar::e_ppc, *line.number);
  lines_[*line.number] = source;
  return {};
}

Outcome Sources::add(std::span<const SourceLine> lines) {
  Outcome outcome;
  for (const SourceLine& line : lines) {
    Outcome next = store(line, true);
    if (next.kind == Outcome::Kind::Ended) continue;
    if (outcome.diagnostic) basic_.environment.console.note(to_text(*outcome.diagnostic));
    outcome = std::move(next);
  }
  return outcome;
}

void Sources::adopt(const Sources& other) {
  for (const auto& [number, line] : other.lines_) lines_[number] = line;
  for (const auto& [number, line] : other.refused_) refused_[number] = line;
}

std::vector<NumberedLine> Sources::listing() const {
  std::vector<NumberedLine> lines;
  for (const Program::Line& line : basic_.program.lines()) {
    const SourceLine* source = source_of(line);
    lines.push_back({line.number, source != nullptr ? *source : listed(line)});
  }
  return lines;
}

std::vector<NumberedLine> Sources::refused() const {
  std::vector<NumberedLine> lines;
  lines.reserve(refused_.size());
  for (const auto& [number, refused] : refused_) lines.push_back({number, refused.why.line.value()});
  return lines;
}

const Diagnostic* Sources::refusal_of(const Program::Line& line) const {
  const auto found = refused_.find(line.number);
  return found != refused_.end() && found->second.codes == basic_.program.codes(line) ? &found->second.why
                                                                                      : nullptr;
}

const SourceLine* Sources::source_of(const Program::Line& line) const {
  const auto known = lines_.find(line.number);
  if (known == lines_.end()) return nullptr;
  const SourceLine& source = known->second;
  if (refusal_of(line) != nullptr) return &source;
  return stores_as(basic_, tokenise_line(source.text), basic_.program.codes(line)) ? &source : nullptr;
}

SourceLine Sources::listed(const Program::Line& line, std::vector<std::size_t>* columns) const {
  return {tape_name, line.number,
          std::to_string(line.number) + ' ' + text_of(basic_, basic_.program.codes(line), columns)};
}

Diagnostic Sources::locate(const std::string& message) const {
  const Program::Line* line = basic_.program.find(basic_.current->statement.line);
  if (line == nullptr) return {message};
  if (const Diagnostic* why = refusal_of(*line)) return {message, why->line, why->column};
  const std::string_view codes = basic_.program.codes(*line);
  const std::size_t offset =
      std::min<std::size_t>(basic_.current->mark - line->start().address, codes.size());

  const SourceLine* source = source_of(*line);
  if (source == nullptr) {
    std::vector<std::size_t> columns;
    const SourceLine text = listed(*line, &columns);
    return {message, text, text.text.find(' ') + 1 + columns.at(offset)};
  }
  const TypedLine typed = tokenise_line(source->text);
  std::size_t typed_offset = 0;
  for (std::size_t at = 0; at < offset && typed_offset < typed.codes.size();) {
    const bool hidden = codes[at] != typed.codes[typed_offset];
    at += hidden ? hidden_size : 1;
    typed_offset += hidden ? 0 : 1;
  }
  return {message, *source, typed.columns.at(typed_offset)};
}

}  // namespace typein::sinclair
