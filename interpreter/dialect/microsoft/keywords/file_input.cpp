// INPUT #, LINE INPUT # and INPUT$ on a file.
#include "base/text.hpp"
#include "dialect/microsoft/keywords/file_rules.hpp"
#include "dialect/microsoft/keywords/reading.hpp"

namespace typein::microsoft {
namespace {

enum class ItemKind : std::uint8_t { Number, String, Line };

/// After a closing quote or a blank: more blanks, and then one comma or line end.
void skip_separator(File& file) {
  std::optional<char> c = file.get();
  while (c == ' ') c = file.get();
  if (c == '\r') return file.skip_line_feed();
  if (c && c != ',') file.unget();
}

std::string read_quoted(File& file) {
  std::string text;
  for (std::optional<char> c; text.size() < longest_line && (c = file.get());) {
    if (c == '"') {
      skip_separator(file);
      break;
    }
    if (c != '\0') text += *c;
  }
  return text;
}

std::string read_unquoted(File& file, ItemKind kind, std::optional<char> c, bool joins_line_feeds) {
  std::string text;
  for (; c; c = file.get()) {
    if (c == '\r') {
      file.skip_line_feed();
      break;
    }
    // LF CR is a line break inside an item. Only a whole line keeps it.
    if (c == '\n') {
      do {
        if (kind != ItemKind::String) text += '\n';
        c = file.get();
      } while (c == '\n' && joins_line_feeds && text.size() < longest_line);
      if (!c || text.size() == longest_line) break;
      if (c == '\r' && kind != ItemKind::Line) continue;
    }
    if (c == ',' && kind != ItemKind::Line) break;
    if (c == ' ' && kind == ItemKind::Number) {
      skip_separator(file);
      break;
    }
    if (c != '\0') text += *c;
    if (text.size() == longest_line) break;
  }
  return text;
}

/// The text of the next item for INPUT # or LINE INPUT #. Throws Fault::EndOfFile.
std::string read_item(Runtime& basic, ItemKind kind) {
  File& file = *basic.input;
  std::optional<char> first = file.get();
  while (first == ' ' && kind != ItemKind::Line) first = file.get();
  if (!first) throw BasicError{Fault::EndOfFile};
  if (first == '"' && kind == ItemKind::String) return read_quoted(file);
  const std::string text = read_unquoted(file, kind, first, basic.files.system.joins_line_feeds);
  return std::string(kind == ItemKind::String ? trim_back(text, " ") : text);
}

void select_input_file(Runtime& basic, Byte number) {
  basic.input = &basic.files.opened(number.value, basic.files.system.unopened_for_items);
  if (basic.input->mode() == File::Mode::Output) throw BasicError{Fault::BadFileMode};
}

Cell file_item(Runtime& basic, Type type) {
  if (type == Type::String) return Cell::of(basic.strings.make(read_item(basic, ItemKind::String)));
  const Reading number = basic.arithmetic.read(read_item(basic, ItemKind::Number), type, basic);
  return basic.convert(number.value, number.type, type);
}

Cell file_line(Runtime& basic, Type /*type*/) {
  return Cell::of(basic.strings.make(read_item(basic, ItemKind::Line)));
}

constexpr auto input_file = number >> does<select_input_file>() >> ',';

}  // namespace

bool parse_file_items(syntax::Parser& parser, Cursor& at) {
  return syntax::parse(input_file >> (target >> compiles<assign_next<file_item>>()) % ',', parser, at);
}

bool parse_file_line(syntax::Parser& parser, Cursor& at) {
  return syntax::parse(input_file >> string_target >> compiles<assign_next<file_line>>(), parser, at);
}

String file_characters(Runtime& basic, Byte count, Byte number) {
  File* file = basic.files.find(number.value);
  if (file != nullptr && file->mode() == File::Mode::Output) throw BasicError{Fault::BadFileMode};
  if (count.value == 0) throw BasicError{Fault::InvalidArgument};
  if (file == nullptr) throw BasicError{basic.files.system.unopened_for_characters};
  std::string text;
  while (text.size() < count.value) {
    const std::optional<char> c = file->get();
    if (!c) throw BasicError{Fault::EndOfFile};
    text += *c;
  }
  return basic.strings.make(text);
}

}  // namespace typein::microsoft
