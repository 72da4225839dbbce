#include "import/forum_markup.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/text.hpp"

namespace typein {
namespace {

constexpr std::string_view dropped_markup = "dropped a forum's markup";

bool is_numbered(std::string_view row) { return leading_number(row).has_value(); }

// ---- Blocks of code ----

struct Brackets {
  std::string_view opener;
  std::string_view closer;
  /// Of the text that starts with the opener, how much is markup; 0 if it only looks like it.
  std::size_t (*opener_length)(std::string_view text);
};

/// [code], or [code=basic] and the like.
std::size_t tag_length(std::string_view text) {
  const std::string_view tag = text.substr(0, text.find(']') + 1);
  return tag.size() == std::string_view("[code]").size() || tag.find('=') != npos ? tag.size() : 0;
}

/// A fence, with the name of a language if that is all that follows.
std::size_t fence_length(std::string_view text) {
  const std::string_view rest = trim(trim_front(text, "`"));
  const bool is_language = !is_numbered(rest) && rest.find_first_of(" \"`") == npos;
  return text.size() - (is_language ? 0 : trim_front(text, "`").size());
}

constexpr std::array<Brackets, 2> all_brackets{
    {{"[CODE", "[/CODE]", tag_length}, {"```", "```", fence_length}}};

/// Cuts rows at the markup, into blocks that lie outside and inside it by turns.
class Splitter {
 public:
  using Block = std::vector<SourceLine>;

  explicit Splitter(Draft& draft) : draft_(draft) {
    for (const SourceLine& row : draft.rows) {
      const std::string text = upper_case(row.text);
      for (std::size_t kind = 0; kind < all_brackets.size(); ++kind) {
        if (text.find(all_brackets.at(kind).closer) != npos) last_closer_.at(kind) = row.row;
      }
    }
  }

  std::vector<Block> split() && {
    for (const SourceLine& row : draft_.rows) {
      std::string_view rest = row.text;
      // Twice is enough for a block that opens and closes in one row.
      for (int marks = 0; marks < 2; ++marks) {
        const std::optional<Mark> mark = open_ == nullptr ? opener_in(rest, row.row) : closer_in(rest);
        if (!mark) break;
        draft_.changes.add(dropped_markup, row.row);
        keep(row, rest.substr(0, mark->at));
        rest.remove_prefix(mark->at + mark->length);
        open_ = mark->opens;
        blocks_.emplace_back();
      }
      keep(row, rest);
    }
    return std::move(blocks_);
  }

 private:
  struct Mark {
    std::size_t at;
    std::size_t length;
    const Brackets* opens = nullptr;
  };

  /// A wrapped string may hold anything, so an opener needs a line after it, or a closer further on.
  std::optional<Mark> opener_in(std::string_view text, int row) const {
    if (is_numbered(text) || trim_front(text).starts_with('>')) return std::nullopt;
    const std::string upper = upper_case(text);
    for (std::size_t kind = 0; kind < all_brackets.size(); ++kind) {
      const Brackets& brackets = all_brackets.at(kind);
      const std::size_t at = upper.find(brackets.opener);
      const std::size_t length = at == npos ? 0 : brackets.opener_length(text.substr(at));
      if (length != 0 && (is_numbered(text.substr(at + length)) || last_closer_.at(kind) > row ||
                          upper.find(brackets.closer, at + length) != npos))
        return Mark{at, length, &brackets};
    }
    return std::nullopt;
  }

  /// In a string or a remark, it counts only at the end of the row.
  std::optional<Mark> closer_in(std::string_view text) const {
    const std::string_view closer = open_->closer;
    const std::size_t at = bare_code(text).find(closer);
    if (at != npos) return Mark{at, closer.size()};
    if (!upper_case(trim_back(text)).ends_with(closer)) return std::nullopt;
    return Mark{trim_back(text).size() - closer.size(), closer.size()};
  }

  void keep(const SourceLine& row, std::string_view text) {
    if (!trim_front(text).empty()) blocks_.back().push_back({row.file, row.row, std::string(text)});
  }

  Draft& draft_;
  std::array<int, all_brackets.size()> last_closer_{};  ///< The row of each kind's.
  const Brackets* open_ = nullptr;
  std::vector<Block> blocks_{1};
};

/// A correction may stand in the prose, with rows that continue it. Gives whether there may be one.
bool keep_corrections(Draft& draft, std::span<SourceLine> prose) {
  std::optional<int> last_kept;
  for (SourceLine& row : prose) {
    if (is_numbered(row.text) || last_kept == row.row - 1) {
      last_kept = row.row;
      draft.rows.push_back(std::move(row));
    } else {
      draft.changes.add("left out the prose", row.row);
    }
  }
  return last_kept.has_value();
}

bool drop_brackets(Draft& draft) {
  const auto holds_code = [](const Splitter::Block& block) {
    return std::ranges::any_of(block, [](const SourceLine& row) {
      return is_numbered(row.text) || trim_front(row.text).starts_with('@');
    });
  };
  std::vector<Splitter::Block> blocks = Splitter(draft).split();
  std::vector<bool> is_listing(blocks.size());
  for (std::size_t inside = 1; inside < blocks.size(); inside += 2)
    is_listing[inside] = holds_code(blocks[inside]);
  const bool has_listing = std::ranges::count(is_listing, true) > 0;

  draft.rows.clear();
  bool is_article = false;
  for (std::size_t at = 0; at < blocks.size(); ++at) {
    if (has_listing && !is_listing[at]) {
      is_article = keep_corrections(draft, blocks[at]) || is_article;
    } else {
      std::ranges::move(blocks[at], std::back_inserter(draft.rows));
    }
  }
  return is_article;
}

// ---- Quotes ----

std::string_view unquoted(std::string_view row) { return trim_front(row, "> \t"); }

std::ptrdiff_t quote_depth(std::string_view row) {
  return std::ranges::count(row.substr(0, row.size() - unquoted(row).size()), '>');
}

/// How deep the newest listing is quoted. Whatever lies deeper is an older version.
std::ptrdiff_t listing_depth(const Draft& draft, Interpreter& basic) {
  if (std::ranges::all_of(draft.rows, [](const SourceLine& row) { return quote_depth(row.text) == 0; }))
    return 0;
  std::optional<std::ptrdiff_t> least;
  for (const SourceLine& row : draft.rows) {
    const std::ptrdiff_t depth = quote_depth(row.text);
    const std::string_view text = unquoted(row.text);
    if ((!least || depth < least) && is_numbered(text) && basic.parses(text)) least = depth;
  }
  return least.value_or(0);
}

/// Gives whether any row is less deep.
bool unquote(Draft& draft, std::ptrdiff_t depth, Interpreter& basic) {
  bool is_article = false;
  bool is_older = false;
  for (SourceLine& row : draft.rows) {
    const std::ptrdiff_t own = quote_depth(row.text);
    const std::string_view bare = unquoted(row.text);
    // Any other deeper row may be a line that was wrapped at a comparison.
    is_older = own > depth && (is_older || (is_numbered(bare) && basic.parses(bare)));
    if (is_older) {
      draft.changes.add("left out an older, quoted version", row.row);
      row.text.clear();
    }
    is_article = is_article || own < depth;
    if (own < depth || is_older) continue;
    std::string_view text = row.text;
    for (std::ptrdiff_t level = 0; level < depth; ++level) text.remove_prefix(text.find('>') + 1);
    row.text = std::string(trim_front(text));
    draft.changes.add(dropped_markup, row.row);
  }
  std::erase_if(draft.rows, [](const SourceLine& row) { return row.text.empty(); });
  return is_article;
}

}  // namespace

bool drop_forum_markup(Draft& draft, Interpreter& basic) {
  const bool has_corrections = drop_brackets(draft);
  const std::ptrdiff_t depth = listing_depth(draft, basic);
  if (depth == 0) return has_corrections;
  const bool has_other_rows = unquote(draft, depth, basic);
  return drop_brackets(draft) || has_other_rows;
}

}  // namespace typein
