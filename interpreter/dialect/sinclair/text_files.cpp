#include "dialect/sinclair/text_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>

#include "base/text.hpp"
#include "dialect/sinclair/cassette.hpp"
#include "host/files.hpp"

namespace typein::sinclair {
namespace {

constexpr std::string_view start_heading = "Auto ";

/// What a text file has besides its numbered lines.
struct Margins {
  /// By the number of the line that follows them. Those above every line are at 0.
  std::map<unsigned, std::string> comments;
  bool has_more = false;  ///< Such as labels, variables or wrapped rows.
};

Margins margins_of(std::string_view text) {
  constexpr unsigned after_all = 0xFFFF;
  Margins margins;
  std::string comments;
  bool is_first = true;
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  for (const SourceLine& row : rows_in(text)) {
    if (const std::optional<unsigned> number = leading_number(row.text)) {
      margins.comments[std::exchange(is_first, false) ? 0 : *number] += std::exchange(comments, {});
      margins.has_more = margins.has_more || bare_code(row.text).find('@') != npos;
    } else if (trim_front(row.text).starts_with('#')) {
      comments.append(trim_back(row.text, "\r")) += '\n';
    } else if (!row.text.starts_with(start_heading)) {
      margins.has_more = true;
    }
  }
  margins.comments[after_all] += comments;
  return margins;
}

bool has_lines_from(const Runtime& basic, const Storage::Path& path) {
  std::set<std::string> files;
  for (const NumberedLine& line : basic.sources.listing()) files.insert(line.source.file.path());
  return std::ranges::any_of(files, [&](const std::string& file) { return is_same_file(file, path); });
}

std::string program_as_text(const Runtime& basic, std::optional<unsigned> start_line,
                            std::map<unsigned, std::string> comments) {
  std::string text = std::exchange(comments[0], {});
  if (start_line) text += fmt::format("{}{}\n", start_heading, *start_line);
  auto comment = comments.begin();
  for (const Program::Line& line : basic.program.lines()) {
    for (; comment != comments.end() && comment->first <= line.number; ++comment) text += comment->second;
    const SourceLine* source = basic.sources.source_of(line);
    text += (source != nullptr && !source->file.empty() ? *source : basic.sources.listed(line)).text + '\n';
  }
  for (; comment != comments.end(); ++comment) text += comment->second;
  return text;
}

}  // namespace

bool names_text(const TapeRequest& request) {
  return request.type == TapeRequest::Type::Program && extension_of(request.name) == ".BAS";
}

std::vector<spectrum::TapeBlock> read_text_file(Runtime& basic, const Storage::Path& path,
                                                const std::string& name) {
  const Environment& environment = basic.environment;
  const auto [lines, header] = environment.read_text(path.lexically_normal(), environment.storage.read(path));
  // On a machine of its own, so that a failure leaves the program as it was.
  const auto typist = std::make_unique<Runtime>(environment);
  if (const std::optional<Diagnostic> failure = typist->sources.add(lines).diagnostic) {
    environment.console.note(to_text(*failure));
    throw BasicError{Fault::TapeError};
  }
  if (!header.variables.empty()) typist->variables.merge(header.variables);
  basic.sources.adopt(typist->sources);
  return record_program(*typist, name, header.start_line);
}

void save_text_file(Runtime& basic, const Storage::Path& path, std::optional<unsigned> start_line) {
  Storage& storage = basic.environment.storage;
  const std::string old = storage.size(path) ? storage.read(path) : "";
  const bool is_text = old.find('\0') == npos;
  Margins margins = is_text && has_lines_from(basic, path) ? margins_of(old) : Margins{};
  if (!is_text || margins.has_more) {
    const std::string question = fmt::format(
        "typein: {} {}. Replace it with a plain listing?", path.filename().string(),
        is_text ? "has labels, variables or a layout that SAVE does not write" : "is not plain text");
    if (!basic.environment.console.confirm(question).value_or(true)) throw BasicError{Fault::DiskError};
  }
  storage.replace(path, program_as_text(basic, start_line, std::move(margins.comments)), basic.actor());
}

}  // namespace typein::sinclair
