#include <gumbo.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <memory_resource>
#include <span>
#include <vector>

#include "base/text.hpp"
#include "dialect/source.hpp"
#include "host/unpacking.hpp"

namespace typein {
namespace {

/// Gumbo takes up to a hundred times a page's size, and time in the square of its depth. It has no limits of
/// its own, so they are kept where it asks for memory.
class ParsedPage {
 public:
  ParsedPage(const std::string& name, std::string_view page) : name_(name) {
    GumboOptions options = kGumboDefaultOptions;
    options.userdata = this;
    options.allocator = [](void* self, std::size_t size) {
      return static_cast<ParsedPage*>(self)->allocate(size);
    };
    options.deallocator = [](void* /*self*/, void* /*block*/) {};
    options.max_errors = 0;
    root_ = gumbo_parse_with_options(&options, page.data(), page.size())->root;
  }

  /// Calls `enter(node)` in the order of the text. If that gives true, its children follow, then
  /// `leave(node)`.
  template <class Enter, class Leave>
  void walk(Enter enter, Leave leave) const {
    std::vector<std::pair<const GumboNode*, unsigned>> open;  // With the next child of each.
    if (enter(*root_)) open.emplace_back(root_, 0);
    while (!open.empty()) {
      auto& [node, next] = open.back();
      const GumboVector& children = node->v.element.children;
      if (next == children.length) {
        leave(*node);
        open.pop_back();
      } else if (const auto* child = static_cast<const GumboNode*>(children.data[next++]); enter(*child)) {
        open.emplace_back(child, 0);
      }
    }
  }

 private:
  void* allocate(std::size_t size) {
    constexpr std::size_t alignment = alignof(void*);
    if ((allocated_ += size + alignment) > std::size_t{96} << 20)
      throw FileError(name_ + ": the page would take more than 96 MiB");
    if (++allocations_ % 1024 == 0 && std::clock() - start_ > 5 * CLOCKS_PER_SEC)
      throw FileError(name_ + ": the page takes more than 5 s to read");
    return arena_.allocate(size, alignment);
  }

  const std::string& name_;
  std::pmr::monotonic_buffer_resource arena_;
  std::size_t allocated_ = 0;
  std::size_t allocations_ = 0;
  std::clock_t start_ = std::clock();
  const GumboNode* root_;
};

constexpr std::array unseen_tags{GUMBO_TAG_HEAD,     GUMBO_TAG_SCRIPT, GUMBO_TAG_STYLE, GUMBO_TAG_IFRAME,
                                 GUMBO_TAG_NOFRAMES, GUMBO_TAG_SELECT, GUMBO_TAG_SVG,   GUMBO_TAG_BUTTON};
constexpr std::array preformatted_tags{GUMBO_TAG_PRE, GUMBO_TAG_LISTING, GUMBO_TAG_XMP, GUMBO_TAG_PLAINTEXT,
                                       GUMBO_TAG_TEXTAREA};
constexpr std::array block_tags{
    GUMBO_TAG_ADDRESS, GUMBO_TAG_ARTICLE, GUMBO_TAG_ASIDE,    GUMBO_TAG_BLOCKQUOTE, GUMBO_TAG_CAPTION,
    GUMBO_TAG_CENTER,  GUMBO_TAG_DD,      GUMBO_TAG_DETAILS,  GUMBO_TAG_DIV,        GUMBO_TAG_DL,
    GUMBO_TAG_DT,      GUMBO_TAG_FIGURE,  GUMBO_TAG_FIELDSET, GUMBO_TAG_FIGCAPTION, GUMBO_TAG_FOOTER,
    GUMBO_TAG_FORM,    GUMBO_TAG_H1,      GUMBO_TAG_H2,       GUMBO_TAG_H3,         GUMBO_TAG_H4,
    GUMBO_TAG_H5,      GUMBO_TAG_H6,      GUMBO_TAG_HEADER,   GUMBO_TAG_HR,         GUMBO_TAG_LI,
    GUMBO_TAG_MAIN,    GUMBO_TAG_NAV,     GUMBO_TAG_OL,       GUMBO_TAG_P,          GUMBO_TAG_SECTION,
    GUMBO_TAG_SUMMARY, GUMBO_TAG_TABLE,   GUMBO_TAG_TR,       GUMBO_TAG_UL};

bool is_one_of(const GumboNode& element, std::span<const GumboTag> tags) {
  return std::ranges::find(tags, element.v.element.tag) != tags.end();
}

std::string attribute_of(const GumboNode& element, const char* name) {
  const GumboAttribute* found = gumbo_get_attribute(&element.v.element.attributes, name);
  return found == nullptr ? "" : upper_case(found->value);
}

/// Writes the text of a page's nodes in rows.
class PageWriter {
 public:
  bool enter(const GumboNode& node) {
    if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE) write(node);
    if (node.type != GUMBO_NODE_ELEMENT || is_one_of(node, unseen_tags)) return false;
    const GumboTag tag = node.v.element.tag;
    if (tag == GUMBO_TAG_BR) end_row();
    if (tag == GUMBO_TAG_TD || tag == GUMBO_TAG_TH) {
      space_ = " ";
      starts_cell_ = true;
    }
    cross_edge(node, 1);
    return true;
  }

  void leave(const GumboNode& element) { cross_edge(element, -1); }

  std::string text;

 private:
  void cross_edge(const GumboNode& element, int step) {
    const bool is_block = is_one_of(element, block_tags) || is_one_of(element, preformatted_tags);
    starts_paragraph_ = starts_paragraph_ || is_block;
    if (is_preformatted(element)) preformatted_ += step;
  }

  /// A style sheet often makes `<code>` so, which shows in its having rows and no `<br>`.
  static bool is_preformatted(const GumboNode& element) {
    std::string style = attribute_of(element, "style");
    std::erase(style, ' ');
    if (is_one_of(element, preformatted_tags) || style.find("WHITE-SPACE:PRE") != npos) return true;
    const GumboVector& children = element.v.element.children;
    return element.v.element.tag == GUMBO_TAG_CODE &&
           std::ranges::none_of(std::span(children.data, children.length), [](const void* child) {
             const auto& node = *static_cast<const GumboNode*>(child);
             return node.type == GUMBO_NODE_ELEMENT && node.v.element.tag == GUMBO_TAG_BR;
           });
  }

  void write(const GumboNode& node) {
    unsigned source_row = node.v.text.start_pos.line;
    for (std::string_view rest = node.v.text.text; !rest.empty(); rest.remove_prefix(1)) {
      const char c = rest[0];
      source_row += c == '\n' ? 1 : 0;
      if (c == '\n' && preformatted_ > 0) {
        if (starts_paragraph_) space_.clear();
        if (!starts_paragraph_) end_row();
      } else if (c == '\n' && starts_next_line(rest.substr(1))) {
        end_row();
      } else if (c == '\n' || c == '\r') {
        space_ = " ";
      } else if (c == ' ' || c == '\t') {
        // A browser would show one blank for many, but those in a string are the author's.
        if (preformatted_ > 0 || quoted_ || space_.empty()) space_ += c;
      } else {
        if (std::exchange(starts_cell_, false) && follows_gutter(rest)) text.resize(row_start_);
        put(c, source_row);
      }
    }
  }

  /// Whether the row so far and the text both start as BASIC lines, in order. A style sheet may show them
  /// apart.
  bool starts_next_line(std::string_view next) const {
    const std::optional<unsigned> number = leading_number(next);
    const std::string_view body = trim_front(next, " 0123456789");
    const std::optional<unsigned> current = leading_number(std::string_view(text).substr(row_start_));
    return current && number > current && !body.empty() && is_letter(body[0]);
  }

  /// Whether the row so far only counts the rows of a table, and the text is a BASIC line.
  bool follows_gutter(std::string_view next) const {
    constexpr unsigned most_rows = 9999;
    const std::string_view after = trim_front(next, "0123456789");
    const bool is_hex = after.find_first_not_of(" 0123456789ABCDEF") == npos;
    return number_in<unsigned>(std::string_view(text).substr(row_start_)).value_or(most_rows) < most_rows &&
           after != next && after.starts_with(' ') && !is_hex;
  }

  void put(char c, unsigned source_row) {
    if (std::exchange(starts_paragraph_, false)) {
      while ((!text.empty() && !text.ends_with("\n\n")) || row_ < source_row) end_row();
    }
    if (preformatted_ > 0 || (!text.empty() && !text.ends_with('\n'))) text += space_;
    space_.clear();
    text += c;
    quoted_ = quoted_ != (c == '"');
  }

  void end_row() {
    text += '\n';
    ++row_;
    row_start_ = text.size();
    space_.clear();
    quoted_ = false;
  }

  unsigned row_ = 1;
  std::size_t row_start_ = 0;
  int preformatted_ = 0;  ///< How many such elements are open.
  bool starts_paragraph_ = false;
  bool starts_cell_ = false;
  bool quoted_ = false;
  std::string space_;  ///< Owed before the next character of the row.
};

}  // namespace

std::string text_of_page(const std::string& name, std::string_view page) {
  PageWriter writer;
  ParsedPage(name, page)
      .walk([&](const GumboNode& node) { return writer.enter(node); },
            [&](const GumboNode& node) { writer.leave(node); });
  return std::move(writer.text);
}

std::string encoding_of_page(const std::string& name, std::string_view page) {
  constexpr std::size_t head_size = 0x4000;
  constexpr std::string_view key = "CHARSET=";
  std::string encoding;
  const auto enter = [&](const GumboNode& node) {
    if (node.type != GUMBO_NODE_ELEMENT || !encoding.empty()) return false;
    if (node.v.element.tag != GUMBO_TAG_META) return true;
    const std::string content = attribute_of(node, "content");
    const std::size_t at = content.find(key);
    encoding = trim(at == npos ? attribute_of(node, "charset") : content.substr(at + key.size()), " ;\"'");
    return false;
  };
  ParsedPage(name, page.substr(0, head_size)).walk(enter, [](const GumboNode& /*node*/) {});
  // As the HTML standard has it. A page whose <meta> can be read as bytes is not in UTF-16.
  if (encoding == "ISO-8859-1" || encoding == "US-ASCII" || encoding == "LATIN1") return "windows-1252";
  return encoding.starts_with("UTF-16") ? "UTF-8" : encoding;
}

}  // namespace typein
