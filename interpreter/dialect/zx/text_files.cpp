#include "dialect/zx/text_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.hpp"

namespace typein::zx {
namespace {

constexpr std::string_view start_heading = "Auto ";

/// What a text file has besides its numbered lines.
struct Margins {
  std::string heading;                       ///< The comments above every line.
  std::map<unsigned, std::string> comments;  ///< The others, by the number of the line that follows them.
  bool has_more = false;                     ///< Such as labels, variables or wrapped rows.
};

Margins margins_of(std::string_view text) {
  constexpr unsigned after_all = 0xFFFF;
  Margins margins;
  std::string comments;
  bool is_first = true;
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  for (const SourceLine& row : rows_in(text)) {
    if (const std::optional<unsigned> number = leading_number(row.text)) {
      (std::exchange(is_first, false) ? margins.heading : margins.comments[*number]) +=
          std::exchange(comments, {});
      margins.has_more = margins.has_more || bare_code(row.text).find('@') != npos;
    } else if (trim_front(row.text).starts_with('#')) {
      comments.append(trim_back(row.text, "\r")) += '\n';
    } else if (!row.text.starts_with(start_heading)) {
      margins.has_more = true;
    }
  }
  (is_first ? margins.heading : margins.comments[after_all]) += comments;
  return margins;
}

struct TextFile {
  std::string text;
  std::vector<NumberedLine> lines;
};

TextFile program_as_text(const Runtime& basic, const FileName& name, std::optional<unsigned> start_line,
                         const Margins& margins) {
  TextFile file;
  int rows = 0;
  const auto write = [&](const std::string& text) {
    file.text += text;
    rows += static_cast<int>(std::ranges::count(text, '\n'));
  };
  write(margins.heading);
  if (start_line) write(fmt::format("{}{}\n", start_heading, *start_line));
  auto comment = margins.comments.begin();
  for (const Program::Line& line : basic.program.lines()) {
    for (; comment != margins.comments.end() && basic.sources.renumbered(comment->first) <= line.number;
         ++comment)
      write(comment->second);
    const SourceLine* source = basic.sources.source_of(line);
    const std::string text =
        (source != nullptr && !source->file.empty() ? *source : basic.sources.listed(line)).text;
    write(text + '\n');
    file.lines.push_back({line.number, {name, rows, text}});
  }
  for (; comment != margins.comments.end(); ++comment) write(comment->second);
  return file;
}

}  // namespace

void save_text_file(Runtime& basic, const Storage::Path& path, std::optional<unsigned> start_line,
                    std::string_view heading) {
  Storage& storage = basic.environment.storage;
  const std::string old = storage.size(path) ? storage.read(path) : "";
  const bool is_text = old.find('\0') == npos;
  const bool is_own = old.empty() || basic.sources.came_from(path);
  const Margins margins = margins_of(is_text && is_own && !old.empty() ? old : heading);
  if (!is_text || !is_own || margins.has_more) {
    const std::string question =
        fmt::format("typein: {} {}. Replace it with a plain listing?", path.filename().string(),
                    !is_text  ? "is not plain text"
                    : !is_own ? "is not the file that this program came from"
                              : "has labels, variables or a layout that SAVE does not write");
    if (!basic.environment.console.confirm(question).value_or(true)) throw BasicError{Fault::DiskError};
  }
  const auto [text, lines] = program_as_text(basic, path.lexically_normal().string(), start_line, margins);
  storage.replace(path, text, basic.actor());
  basic.sources.saved_as(lines);
}

}  // namespace typein::zx
