#include "tools/renumber/listing.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "import/text.hpp"
#include "tools/list.hpp"
#include "tools/program_file.hpp"

namespace typein {
namespace {

/// Carries a plan over from the lines to the text, and proves it by reading the new text back.
class TextRenumberer {
 public:
  /// A text that `is_listed` from a saved program has no rows that a person could look up.
  TextRenumberer(const std::string& name, std::string_view text, const Dialect& dialect, bool is_listed)
      : name_(name), text_(text), dialect_(dialect), is_listed_(is_listed) {}

  std::vector<TextEdit> edits(Numbering numbering) {
    try {
      if (const std::optional<std::string> why = listing_.why_no_program())
        throw NoProgram(name_ + ": " + *why);
      plan_ = plan_renumbering(
          dialect_,
          {.lines = listing_.lines,
           .start_line = listing_.header.start_line,
           .has_variables = !listing_.header.variables.empty() || (is_listed_ && dialect_.saves_variables),
           .is_stored = is_listed_},
          numbering);
      require_loading(listing_, "");
      std::ranges::sort(plan_.lines, {}, &RenumberedLine::source);
      return proven_edits();
    } catch (CannotRenumber& refusal) {
      for (Diagnostic& obstacle : refusal.obstacles) {
        if (is_listed_ && obstacle.line)
          obstacle.line->row = static_cast<int>(leading_number(obstacle.line->text).value_or(0));
      }
      throw;
    }
  }

 private:
  Listing read(std::string_view text) const { return read_listing(name_, text, dialect_, *machine_.basic); }

  void require_loading(const Listing& listing, const std::string& when) const {
    const SpareMachine machine(dialect_);
    Outcome outcome = machine.basic->add_lines(listing.lines);
    if (outcome.kind == Outcome::Kind::Ended) return;
    Diagnostic why = outcome.diagnostic.value_or(Diagnostic{});
    why.message = "cannot renumber: " + when + "the program does not load: " + why.message;
    throw CannotRenumber({std::move(why)});
  }

  /// A row that was cut at a screen's edge no longer ends there once a number in it has another length. So a
  /// line that reads back wrongly is written on one row, and if that is not enough, so are all that are
  /// wrapped.
  std::vector<TextEdit> proven_edits() const {
    constexpr int attempts = 3;
    std::vector<bool> is_rewritten(plan_.lines.size());
    std::size_t culprit = 0;
    for (int attempt = 1; attempt <= attempts; ++attempt) {
      std::vector<TextEdit> edits = header_edits();
      for (std::size_t at = 0; at < plan_.lines.size(); ++at)
        add_edits(edits, plan_.lines[at], is_rewritten[at], attempt == attempts);
      std::ranges::stable_sort(edits, {}, [](const TextEdit& edit) { return edit.span.begin; });
      std::erase_if(edits, [&](const TextEdit& edit) { return edit.span.in(text_) == edit.text; });

      const Listing after = read(edited(text_, edits));
      const std::vector<std::size_t> misread = misread_in(after);
      if (misread.empty() && after.lines.size() == plan_.lines.size() &&
          after.header.start_line == plan_.start_line) {
        require_loading(after, "with its new numbers, ");
        return edits;
      }
      for (const std::size_t at : misread) is_rewritten[at] = true;
      if (!misread.empty()) culprit = misread.front();
    }
    throw CannotRenumber(
        "cannot renumber: with new numbers the file would be read differently; renumber what `typein list` "
        "prints",
        *plan_.lines.at(culprit).source);
  }

  std::vector<std::size_t> misread_in(const Listing& after) const {
    std::set<std::string_view> found;
    for (const SourceLine& line : after.lines) found.insert(trim(line.text));
    std::vector<std::size_t> misread;
    for (std::size_t at = 0; at < plan_.lines.size(); ++at) {
      if (!found.contains(trim(plan_.lines[at].text()))) misread.push_back(at);
    }
    return misread;
  }

  void add_edits(std::vector<TextEdit>& edits, const RenumberedLine& line, bool is_rewritten,
                 bool unwraps) const {
    const Alignment alignment = map_.align(*line.source);
    const Span extent = alignment.extent();
    if (is_rewritten || (unwraps && extent.in(text_).find_first_of("\r\n") != npos)) {
      edits.push_back(
          {extent, boost::algorithm::replace_all_copy(std::string(trim_front(line.text())), "\n", "\n\r")});
      return;
    }
    // A label follows its line by itself, but a row that was numbered for its place now needs a number.
    for (const TextEdit& edit : line.edits) {
      if (const std::optional<Span> span = alignment.exact(edit.span)) {
        edits.push_back({*span, edit.text});
      } else if (&edit == line.edits.data() && plan_.moves_lines) {
        const std::string_view text = line.source->text;
        const std::size_t body = text.size() - trim_front(text.substr(edit.span.end)).size();
        const std::size_t offset = alignment.nearest({body, text.size()}).begin;
        edits.push_back({{offset, offset}, edit.text + ' '});
      }
    }
  }

  /// Of the rows that say where the program starts, which the dialect is asked to recognise.
  std::vector<TextEdit> header_edits() const {
    std::vector<TextEdit> edits;
    const std::optional<unsigned> start = listing_.header.start_line;
    if (start == plan_.start_line) return edits;
    for (const auto& [number, span] : map_.rows()) {
      const std::string_view row = trim_front(span.in(text_), " \t\xEF\xBB\xBF");
      const std::string_view operand = trim_front(row.substr(first_word(row).size()));
      if (leading_number(row) || leading_number(operand) != start || read(row).header.start_line != start)
        continue;
      edits.push_back({{span.end - operand.size(), span.end - trim_front(operand, "0123456789").size()},
                       std::to_string(plan_.start_line.value())});
    }
    return edits;
  }

  const std::string& name_;
  std::string_view text_;
  const Dialect& dialect_;
  bool is_listed_;
  SpareMachine machine_{dialect_};
  Listing listing_ = read(text_);
  SourceMap map_{text_, listing_.lines};
  Renumbering plan_;
};

/// How a file's bytes hold its characters.
struct CodeUnits {
  std::size_t mark;  ///< The length of a byte-order mark.
  std::size_t width;
  bool is_utf8 = false;
  bool is_big_endian = false;

  std::size_t length_of(std::string_view text) const {
    if (is_utf8) return text.size();
    const auto needs_pair = [](char c) { return character_length(c) == 4; };
    return width * (characters_in(text) + std::ranges::count_if(text, needs_pair));
  }
  std::string encoded(std::string_view ascii) const {
    std::string bytes(width * ascii.size(), '\0');
    for (std::size_t at = 0; at < ascii.size(); ++at) bytes[width * at + (is_big_endian ? 1 : 0)] = ascii[at];
    return bytes;
  }
};

/// Makes the edits in the file's own bytes, so that it keeps its encoding, its mark and its padding. Gives
/// UTF-8 if it cannot.
std::string edited_file(const InputFile& file, std::string_view text, std::span<const TextEdit> edits) {
  std::string wanted = edited(text, edits);
  for (const CodeUnits units : {CodeUnits{0, 1, true},
                                {3, 1, true},
                                {0, 1},
                                {2, 2},
                                {0, 2},
                                {2, 2, false, true},
                                {0, 2, false, true}}) {
    std::vector<TextEdit> own;
    std::size_t passed = 0;
    std::size_t offset = units.mark;
    for (const auto& [span, replacement] : edits) {
      const std::size_t begin = offset + units.length_of(Span{passed, span.begin}.in(text));
      offset = begin + units.length_of(span.in(text));
      own.push_back({{begin, offset}, units.encoded(replacement)});
      passed = span.end;
    }
    if (offset > file.bytes.size()) continue;
    try {
      std::string bytes = edited(file.bytes, own);
      if (decode_text(file.name, bytes, file.encoding) == wanted) return bytes;
    } catch (const FileError&) {
      // The edits fell inside characters, so those are not the file's units.
    }
  }
  return wanted;
}

}  // namespace

std::vector<TextEdit> renumber_text(const std::string& name, std::string_view text, const Dialect& dialect,
                                    Numbering numbering) {
  return TextRenumberer(name, text, dialect, false).edits(numbering);
}

std::string renumber_file(const Setup& request, Numbering numbering, Console& console) {
  return whichever_dialect(opened(request, console), console, [&](const Setup& setup, Console& told) {
    const InputFile& file = *setup.file;
    const Loader loader(setup, told);
    if (loader.reading().listing && !file.is_page && setup.overlays.empty()) {
      const std::string text = file.text();
      return edited_file(file, text, renumber_text(file.name, text, loader.dialect(), numbering));
    }
    const std::string text = list_program(as_dialect(setup, loader.dialect()), told, Layout::File);
    return edited(text, TextRenumberer(file.name, text, loader.dialect(), true).edits(numbering));
  });
}

}  // namespace typein
