#include "import/web_page.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "host/encodings.hpp"
#include "host/unpacking.hpp"
#include "import/text.hpp"

namespace typein {
namespace {

/// `text` starts after a `<` or a `</`.
std::string_view tag_name(std::string_view text) {
  constexpr std::size_t longest = 32;
  return text.substr(0, std::min(text.substr(0, longest).find_first_of(" \t\r\n/>"), longest));
}

/// Pages that were made by hand often have `IF A<B THEN` as it is, and a browser hides all up to the next
/// `>`.
class LessThanMender {
 public:
  explicit LessThanMender(std::string_view page) : page_(page), upper_(upper_case(page)) {
    for (std::size_t at = 0; (at = upper_.find("</", at)) != npos && closed_.size() < most_names; at += 2)
      closed_.insert(tag_name(std::string_view(upper_).substr(at + 2)));
  }

  std::string mended() const {
    // Those elements show their text as it is.
    if (upper_.find("<XMP") != npos || upper_.find("<PLAINTEXT") != npos) return std::string(page_);
    std::string text;
    Row row;
    for (std::size_t at = 0; at < page_.size(); ++at) {
      const char c = page_[at];
      const bool opens_tag =
          c == '<' && at + 1 < page_.size() && (is_letter(page_[at + 1]) || page_[at + 1] == '/');
      if (opens_tag && row.is_numbered.value_or(false) && !is_tag(at + 1, row.quoted)) {
        text += "&lt;";
        continue;
      }
      text += c;
      if (c == '\n' || (opens_tag && tag_name(std::string_view(upper_).substr(at + 1)) == "BR")) row = {};
      row.in_tag = opens_tag || row.in_tag;
      if (!row.in_tag && c > ' ' && !row.is_numbered) row.is_numbered = is_digit(c);
      if (!row.in_tag && c == '"') row.quoted = !row.quoted;
      if (c == '>') row.in_tag = false;
    }
    return text;
  }

 private:
  static constexpr std::size_t most_names = 1000;

  struct Row {
    std::optional<bool> is_numbered;  ///< Nothing before its first character.
    bool in_tag = false;
    bool quoted = false;
  };

  bool is_tag(std::size_t at, bool quoted) const {
    constexpr std::size_t reach = 256;
    std::string_view rest = std::string_view(upper_).substr(at, reach);
    rest = rest.substr(0, rest.find('\n'));
    const std::string_view name = tag_name(rest);
    const std::string_view after = rest.substr(name.size());
    if (name.empty() || is_listed(name, " BR HR IMG WBR ")) return true;
    if (is_listed(tag_name(trim_front(after)), " THEN AND OR GOTO ")) return false;
    if (after.starts_with(' ') && tag_name(trim_front(after)).find('=') != npos) return true;
    if (!after.starts_with('>')) return false;
    // As in PRINT "<A> TO GO ON".
    if (quoted) return rest.find("</" + std::string(name)) != npos;
    return closed_.contains(name) || is_listed(name, " P LI DD DT TD TH TR ");
  }

  std::string_view page_;
  std::string upper_;
  std::set<std::string_view> closed_;  ///< The names of the elements that the page closes.
};

/// As in a browser, a name that is not known counts for nothing.
std::string declared_encoding(const InputFile& file) {
  std::string encoding = encoding_of_page(file.name, file.bytes);
  try {
    to_utf8({}, encoding, 0);
    return encoding;
  } catch (const FileError&) {
    return {};
  }
}

}  // namespace

bool is_web_page(const std::string& name, std::string_view bytes) {
  const std::string sample = upper_case(ascii_in(bytes.substr(0, 1024)));
  const std::string_view start = trim_front(sample, " \t\r\n");
  const auto has = [&](std::string_view tag) { return start.find(tag) != npos; };
  const std::string extension = extension_of(name);
  // A listing may have been saved as text under a page's name. Markdown may start with any tag.
  if (is_listed(extension, " .HTML .HTM .XHTML ")) return !leading_number(start) || has("<BR");
  return start.starts_with('<') && !is_listed(extension, " .MD .BIN ") &&
         (start.starts_with("<PRE") || has("<!DOCTYPE HTML") || has("<HTML") || has("<BODY"));
}

void take_text_of_page(InputFile& file) {
  // The user knows best, and then a byte-order mark.
  const bool has_mark = ascii_in(file.bytes.substr(0, 1)).empty();
  if (file.encoding.empty() && !has_mark) file.encoding = declared_encoding(file);
  file.members.clear();
  file.bytes = decode_all(file.name, file.bytes, file.encoding);
  file.bytes = LessThanMender(file.bytes).mended();
  file.bytes = text_of_page(file.name, file.bytes);
  file.encoding = "UTF-8";
  file.is_page = true;
}

}  // namespace typein
