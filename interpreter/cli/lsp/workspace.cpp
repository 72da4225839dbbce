#include "cli/lsp/workspace.hpp"

#include <filesystem>
#include <stdexcept>

#include "base/text.hpp"
#include "base/visible.hpp"
#include "cli/lsp/positions.hpp"
#include "host/assembler.hpp"
#include "host/files.hpp"
#include "platform/scratch_folder.hpp"

namespace typein::lsp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view local_scheme = "file://";

fs::path path_in(std::string_view uri) {
  if (uri.starts_with(local_scheme)) uri.remove_prefix(local_scheme.size());
  std::string path;
  while (!uri.empty()) {
    const auto escaped =
        uri[0] == '%' && uri.size() >= 3 ? number_in<std::uint8_t>(uri.substr(1, 2), 16) : std::nullopt;
    path += escaped ? static_cast<char>(*escaped) : uri[0];
    uri.remove_prefix(escaped ? 3 : 1);
  }
  return path;
}

/// What the assembler says of a text that may not have been saved. `copy` is the name that it knew it by.
std::string assembler_log(const std::string& uri, std::string_view text, const std::string& copy) {
  // The files that it includes are sought in the current folder, which nothing else here depends on.
  std::error_code unreachable;
  const fs::path folder = path_in(uri).parent_path();
  if (uri.starts_with(local_scheme) && folder.is_absolute()) fs::current_path(folder, unreachable);
  try {
    replace_file(copy, text);
    return assemble(copy).warnings;
  } catch (const FileError& error) {
    return error.what();
  }
}

/// pasmo writes `WARNING: cause on line 2 of file a.asm`, or `ERROR on line 2 of file a.asm` and then its
/// cause.
std::vector<editor::Finding> assembler_findings(const std::string& uri, std::string_view text) {
  constexpr std::string_view on_line = " on line ";
  const ScratchFolder scratch;
  const std::string copy = scratch.path() + "/source.asm";
  const std::string log = assembler_log(uri, text, copy);
  const Positions positions(text);
  std::vector<editor::Finding> findings;
  bool awaits_cause = false;
  for (const SourceLine& row : rows_in(log)) {
    std::string_view said = row.text;
    for (const std::string& opening : {copy + ": ", std::string("pasmo says: ")}) {
      if (said.starts_with(opening)) said.remove_prefix(opening.size());
    }
    if (!std::exchange(awaits_cause, said.starts_with("ERROR on"))) {
      if (findings.size() == editor::Document::most_findings) break;
      findings.push_back({.span = {}, .message = {}, .is_error = !said.starts_with("WARNING")});
    }
    editor::Finding& finding = findings.back();
    if (const std::size_t at = said.rfind(on_line); at != npos && said.ends_with(copy)) {
      const std::size_t line = std::max(leading_number(said.substr(at + on_line.size())).value_or(1), 1U) - 1;
      finding.span = {positions.offset_of({line, 0}), positions.offset_of({line, npos})};
      finding.span.begin = finding.span.end - trim_front(finding.span.in(text)).size();
      said = awaits_cause ? "" : said.substr(0, at);
    }
    for (const std::string_view level : {"ERROR: ", "WARNING: "}) {
      if (said.starts_with(level)) said.remove_prefix(level.size());
    }
    finding.message += (finding.message.empty() ? "" : ": ") + visible(said);
  }
  return findings;
}

}  // namespace

Workspace::Text& Workspace::find(const std::string& uri) {
  const auto found = texts_.find(uri);
  if (found == texts_.end()) throw std::invalid_argument(uri + " is not open");
  return found->second;
}

void Workspace::require_room(const std::string& uri, std::size_t size) const {
  constexpr std::size_t largest_text = std::size_t{4} << 20;
  constexpr std::size_t largest_total = std::size_t{32} << 20;
  constexpr std::size_t most_texts = 1000;
  if (size > largest_text) throw std::invalid_argument(uri + " is larger than 4 MiB");
  std::size_t total = uri.size() + size;
  for (const auto& [other, open] : texts_) total += other == uri ? 0 : other.size() + open.text.size();
  if (total > largest_total || texts_.size() >= most_texts)
    throw std::invalid_argument("no more than 1,000 texts can be open, of 32 MiB in all");
}

void Workspace::open(const std::string& uri, std::string text) {
  close(uri);
  require_room(uri, text.size());
  texts_.emplace(uri, Text{std::move(text)});
}

/// Choosing a dialect takes most of the time, so a long text keeps its own until it has changed a good deal.
void Workspace::change(const std::string& uri, std::string text) {
  constexpr std::size_t long_text = std::size_t{16} << 10;
  Text before = std::move(find(uri));
  const std::size_t size = text.size();
  open(uri, std::move(text));
  const std::size_t drift = std::max(size, before.size_when_chosen) - std::min(size, before.size_when_chosen);
  if (size < long_text || drift > size / 10) return;
  find(uri).dialect = std::move(before.dialect);
  find(uri).size_when_chosen = before.size_when_chosen;
}

void Workspace::reconsider(const std::string& uri) {
  find(uri).dialect.clear();
  latest_.reset();
}

void Workspace::close(const std::string& uri) {
  texts_.erase(uri);
  latest_.reset();
}

editor::Document& Workspace::document(const std::string& uri) {
  Text& open = find(uri);
  if (latest_ && latest_uri_ == uri) return *latest_;
  latest_uri_ = uri;
  const std::string name = path_in(uri).filename();
  editor::Document& document =
      latest_.emplace(name.empty() ? "text" : name, open.text, dialect.empty() ? open.dialect : dialect);
  if (open.dialect.empty()) open.size_when_chosen = open.text.size();
  open.dialect = document.settled_dialect();
  return document;
}

std::vector<editor::Finding> Workspace::findings(const std::string& uri) {
  return extension_of(path_in(uri).string()) == ".ASM" ? assembler_findings(uri, text(uri))
                                                       : document(uri).findings();
}

}  // namespace typein::lsp
