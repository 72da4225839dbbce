#include "dialect/zx/sources.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "dialect/zx/typed_text.hpp"
#include "host/files.hpp"

namespace typein::zx {
namespace {

/// The new number of that line, or of the next that there is.
unsigned following(const std::map<unsigned, unsigned>& new_numbers, unsigned number) {
  const auto found = new_numbers.lower_bound(number);
  return found != new_numbers.end() ? found->second : highest_stored_number + 1;
}

}  // namespace

Outcome Sources::refusal(const SourceLine& source, const TypedLine& line, const Rejection& rejection) const {
  const std::string why = rejection.fault == Fault::Syntax
                              ? std::string(rejection.cause)
                              : basic_.profile.report_text({rejection.fault}).substr(2);
  return {Outcome::Kind::Failed, Diagnostic{fmt::format("the {} would not accept this line{}{}",
                                                        basic_.profile.machine, why.empty() ? "" : ": ", why),
                                            source, line.columns.at(rejection.offset)}};
}

Outcome Sources::store(const SourceLine& source, bool keeps_refused) {
  const TypedLine line = basic_.profile.tokenise_line(source.text);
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
    const std::optional<Clue> kin = basic_.profile.foreign_statement(source);
    const std::string note =
        fmt::format("note: {}, so a run stops there{}", why.message, kin ? "; it " + kin->what : "");
    basic_.environment.console.note(to_text({note, why.line, why.column}));
    checked = basic_.profile.as_nonsense(line.codes);
    refused_.insert({*line.number, {std::get<std::string>(checked), std::move(why)}});
  }
  try {
    if (basic_.program.lines().empty()) files_.clear(), new_numbers_.clear();
    basic_.variables.flush();
    const std::string& codes = std::get<std::string>(checked);
    switch (line.placing) {
      case Placing::ByNumber: basic_.program.store(*line.number, codes); break;
      case Placing::AtEnd: basic_.program.append(*line.number, codes); break;
      case Placing::AsBytes: basic_.program.append_bytes(codes); break;
    }
  } catch (const BasicError&) {
    return {Outcome::Kind::Failed, Diagnostic{basic_.profile.report_text({Fault::NoRoomForLine}), source}};
  }
  basic_.variables.reload();
  basic_.invalidate();
  basic_.memory.set_word(basic_.areas.map.e_ppc, *line.number);
  lines_[*line.number] = source;
  if (!source.file.empty()) files_.insert(source.file.path());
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
  files_.insert(other.files_.begin(), other.files_.end());
  new_numbers_.clear();
}

void Sources::renumber(std::span<const unsigned> numbers) {
  std::map<unsigned, SourceLine> lines;
  std::map<unsigned, RefusedLine> refused;
  std::map<unsigned, unsigned> changes;
  for (std::size_t at = 0; const Program::Line& line : basic_.program.lines()) {
    const unsigned number = changes[line.number] = numbers[at++];
    if (const SourceLine* source = source_of(line)) {
      const std::string_view rest = trim_front(trim_front(source->text), "0123456789");
      lines[number] = {source->file, source->row, std::to_string(number).append(rest)};
    }
    if (refusal_of(line) != nullptr) refused.emplace(number, refused_.at(line.number));
    basic_.memory[line.address] = number >> 8;
    basic_.memory[line.address + 1] = number & 0xFF;
  }
  for (auto& [first, latest] : new_numbers_) latest = following(changes, latest);
  if (new_numbers_.empty()) new_numbers_ = std::move(changes);
  lines_ = std::move(lines);
  refused_ = std::move(refused);
  basic_.program.reindex();
  basic_.invalidate();
}

void Sources::saved_as(std::span<const NumberedLine> lines) {
  for (const auto& [number, source] : lines) {
    lines_[number] = source;
    files_ = {source.file.path()};
  }
  new_numbers_.clear();
}

bool Sources::came_from(const Storage::Path& path) const {
  return std::ranges::any_of(files_, [&](const std::string& file) { return is_same_file(file, path); });
}

unsigned Sources::renumbered(unsigned number) const {
  return new_numbers_.empty() ? number : following(new_numbers_, number);
}

std::vector<NumberedLine> Sources::listing() const {
  std::vector<NumberedLine> lines;
  for (const Program::Line& line : basic_.program.lines()) lines.push_back(numbered(line));
  return lines;
}

NumberedLine Sources::numbered(const Program::Line& line) const {
  const SourceLine* source = source_of(line);
  return {line.number, source != nullptr ? *source : listed(line)};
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
  return stores_as(basic_, basic_.profile.tokenise_line(source.text), basic_.program.codes(line)) ? &source
                                                                                                  : nullptr;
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
  const TypedLine typed = basic_.profile.tokenise_line(source->text);
  std::size_t typed_offset = 0;
  for (std::size_t at = 0; at < offset && typed_offset < typed.codes.size();) {
    const bool hidden = codes[at] != typed.codes[typed_offset];
    at += hidden ? hidden_size : 1;
    typed_offset += hidden ? 0 : 1;
  }
  return {message, *source, typed.columns.at(typed_offset)};
}

}  // namespace typein::zx
