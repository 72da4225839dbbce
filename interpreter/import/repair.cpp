#include "import/repair.hpp"

#include <fmt/core.h>

#include <array>
#include <span>

#include "base/text.hpp"

namespace typein::check {
namespace {

/// How far before the place where parsing failed the slip is looked for.
constexpr std::size_t reach = 80;
constexpr std::size_t most_errors_in_line = 5;

/// What is typed, and what was meant, because they look alike in print or share a key.
constexpr std::array<std::string_view, 22> confusions{"O0", "o0", "l1", "I1", "0O", "1I", "S$", "s$",
                                                      "4$", "S5", "B8", ";:", ":;", ".,", ",;", ";,",
                                                      "-=", "+=", "[(", "])", "{(", "})"};

struct Edit {
  std::size_t column;
  std::size_t length;
  std::string replacement;
  std::string advice;
  bool respells = false;

  std::string applied_to(std::string text) const { return text.replace(column, length, replacement); }
};

bool is_in_word(char c) { return is_letter(c) || is_digit(c) || c == '$'; }

/// The edits that might mend one error, with the likeliest first.
class Candidates {
 public:
  Candidates(const Analyser& analyser, std::string_view line, std::size_t error)
      : line_(line), error_(error), keywords_(analyser.keywords()) {
    std::erase_if(keywords_, [](std::string_view keyword) { return !is_letter(keyword[0]); });
    // Anything parses after these, so they prove the least.
    std::stable_partition(keywords_.begin(), keywords_.end(),
                          [](std::string_view word) { return word != "REM" && word != "DATA"; });
    find_words();

    for (const std::string_view word : words_) read_as_number(word);
    for (const std::string_view word : words_) respell(word);
    for (const std::string_view word : words_) respell(with_next_word(word));
    for (Edit& edit : edits) edit.respells = true;
    blame_label();
    if (!analyser.finds_keywords_in_names()) separate_keywords();
    supply_quote();
    supply_keywords();
    for (const std::string_view word : words_) rename(word, analyser.finds_keywords_in_names());
    supply_bracket();
    swap_characters();
    supply_or_drop_sign();
  }

  /// For when nothing mends the statement: blanks it out, so that the rest of the line can be checked.
  Edit removal() const {
    const std::string_view command = unknown_command();
    return {start_, end_ - start_, std::string(end_ - start_, ' '),
            command.empty() ? "" : fmt::format("`{}` is not a keyword of this dialect", command)};
  }

  std::vector<Edit> edits;

 private:
  std::size_t column_of(std::string_view word) const { return word.data() - line_.data(); }
  bool is_keyword(std::string_view word) const {
    return std::ranges::find(keywords_, upper_case(word)) != keywords_.end();
  }

  /// Finds the statement that holds the error, and those of its words that may be to blame, the nearest
  /// first.
  void find_words() {
    start_ = body_ = std::min(line_.find_first_not_of("0123456789 \t"), line_.size());
    end_ = line_.size();
    bool quoted = false;
    for (std::size_t at = body_; at < end_; ++at) {
      quoted = quoted != (line_[at] == '"');
      if (quoted) continue;
      if (line_[at] == ':' && at >= error_) {
        end_ = at;
      } else if (line_[at] == ':') {
        start_ = at + 1;
        words_.clear();
      } else if (is_in_word(line_[at])) {
        at += words_.emplace_back(word_at(at)).size() - 1;
      }
    }
    start_ = std::min(line_.find_first_not_of(' ', start_), end_);
    // A string where a number belongs is blamed on the statement as a whole.
    first_ = std::max(start_, error_ - std::min(error_, reach));
    last_ = error_ == start_ ? std::min(end_, error_ + reach) : error_;
    std::erase_if(words_,
                  [&](std::string_view word) { return column_of(word) < first_ || column_of(word) > last_; });
    if (last_ == error_) std::ranges::reverse(words_);
  }

  /// Such as COLOR in `COLOR 7`, which is more likely another dialect's keyword than a variable.
  std::string_view unknown_command() const {
    const std::string_view word = word_at(start_);
    const std::string_view next = trim_front(line_.substr(start_ + word.size()));
    const bool is_command = word.size() > 2 && std::ranges::all_of(word, is_letter) &&
                            !next.starts_with('=') && !next.starts_with('(');
    return is_command && keyword_starting(line_.substr(start_)).empty() ? word : "";
  }

  std::string_view word_at(std::size_t at) const {
    const std::string_view rest = line_.substr(at);
    return rest.substr(0, std::ranges::find_if_not(rest, is_in_word) - rest.begin());
  }

  /// For keywords such as GO TO.
  std::string_view with_next_word(std::string_view word) const {
    const std::size_t end = column_of(word) + word.size();
    if (!line_.substr(end).starts_with(' ') || is_keyword(word)) return {};
    return line_.substr(column_of(word), word.size() + 1 + word_at(end + 1).size());
  }

  void replace(std::string_view old, const std::string& replacement) {
    edits.push_back(
        {column_of(old), old.size(), replacement, fmt::format("try `{}` for `{}`", replacement, old)});
  }

  void insert(std::size_t column, std::string_view text) {
    const std::string_view before = trim_front(line_.substr(column)).substr(0, 12);
    const bool is_whole = std::ranges::all_of(before, [](char c) { return c >= ' ' && c <= '~'; });
    const std::string place = before.empty() ? " at the end"
                              : is_whole     ? fmt::format(" before `{}`", before)
                                             : "";
    edits.push_back({column, 0, std::string(text),
                     fmt::format("`{}` may be missing{}", trim_back(trim_front(text)), place)});
  }

  void read_as_number(std::string_view word) {
    if (const std::optional<std::string> digits = as_digits(word); digits && *digits != word)
      replace(word, *digits);
  }

  void respell(std::string_view word) {
    if (word.size() < 2 || is_keyword(word)) return;
    std::string typed = upper_case(word);
    std::ranges::replace(typed, '0', 'O');
    std::ranges::replace(typed, '1', 'I');
    std::erase(typed, ' ');
    for (const std::string_view keyword : keywords_) {
      std::string meant(trim_back(keyword, "( #"));
      std::string solid = meant;
      std::erase(solid, ' ');
      // NEXTI lacks a space, where NEXTT has a letter too many.
      const bool runs_on = typed.starts_with(solid) && typed.back() != solid.back();
      if (typed != solid && (runs_on || !is_one_slip_apart(typed, solid))) continue;
      if (is_lower(word[0])) meant = lower_case(meant);
      replace(word, meant);
    }
  }

  /// The longest that the text starts with.
  std::string_view keyword_starting(std::string_view text) const {
    std::string_view longest;
    for (const std::string_view keyword : keywords_) {
      if (keyword.size() > longest.size() && upper_case(text.substr(0, keyword.size())) == keyword)
        longest = keyword;
    }
    return longest;
  }

  /// With a space wherever a keyword touches a name or a number.
  std::string spaced(std::string_view text) const {
    std::string result;
    for (bool quoted = false, in_data = false; !text.empty();) {
      const std::string_view keyword = quoted || in_data ? "" : keyword_starting(text);
      const std::size_t length = std::max<std::size_t>(keyword.size(), 1);
      if (!keyword.empty() && !result.empty() && is_in_word(result.back())) result += ' ';
      quoted = quoted != (text[0] == '"');
      in_data = keyword == "DATA" || (in_data && (quoted || text[0] != ':'));
      result += text.substr(0, length);
      text.remove_prefix(length);
      const bool stands_apart = !keyword.empty() && is_letter(keyword.back()) && keyword != "FN";
      if (stands_apart && !text.empty() && (is_in_word(text[0]) || text[0] == '.')) result += ' ';
      if (keyword == "REM") return result.append(text);
    }
    return result;
  }

  /// As few spaces as will do, since a name may hold a keyword by chance.
  void separate_keywords() {
    const auto offer = [&](std::string_view text, const std::string& apart) {
      if (apart != text)
        edits.push_back(
            {column_of(text), text.size(), apart, fmt::format("keywords need spaces: `{}`", apart)});
    };
    for (const std::string_view word : words_) {
      const std::size_t length = keyword_starting(word).size();
      if (length > 0 && length < word.size()) offer(word, std::string(word).insert(length, " "));
    }
    for (const std::string_view word : words_) offer(word, spaced(word));
    offer(line_.substr(body_), spaced(line_.substr(body_)));
  }

  /// The loader has replaced each label that the listing defines.
  void blame_label() {
    if (!line_.substr(error_).starts_with('@') ||
        upper_case(trim_back(line_.substr(0, error_))).ends_with("PRINT"))
      return;
    const std::string_view label = line_.substr(error_, 1 + word_at(error_ + 1).size());
    if (label.size() > 1)
      edits.push_back({error_, label.size(), "1", fmt::format("there is no label `{}`", label)});
  }

  /// Tries the line with a name that no dialect objects to.
  void rename(std::string_view word, bool keywords_in_names) {
    if (!is_letter(word[0])) return;
    const auto offer = [&](const std::string& advice) {
      edits.push_back({column_of(word), word.size(), word.ends_with('$') ? "X$" : "X", advice});
    };
    const std::string_view next = trim_front(line_.substr(column_of(word) + word.size()));
    if (is_keyword(word) || is_keyword(trim_back(word, "$"))) {
      if (next.starts_with('=')) offer(fmt::format("`{}` is a keyword, and cannot name a variable", word));
      return;
    }
    for (std::size_t at = 0; keywords_in_names && at < word.size(); ++at) {
      if (const std::string_view inside = keyword_starting(word.substr(at)); !inside.empty())
        return offer(fmt::format("the name `{}` holds the keyword {}", word, inside));
    }
    if (word.ends_with('$') || next.starts_with('=') || next.starts_with('('))
      offer(fmt::format("`{}` may be too long for a name of this kind", word));
  }

  void supply_quote() {
    if (std::ranges::count(line_, '"') % 2 == 0) return;
    const std::size_t last = line_.rfind('"');
    for (std::size_t at = std::min(error_ + 1, line_.size()); at-- > first_;) {
      if (line_[at] == ';' || line_[at] == ':') insert(at, "\"");
    }
    for (const std::string_view word : words_) {
      const std::size_t after = column_of(word) + word.size() + 1;
      if (is_keyword(word) && after < last) insert(after, "\"");
    }
    insert(line_.size(), "\"");
  }

  void supply_keywords() {
    for (const std::string_view word : words_) {
      if (is_letter(word[0]) && !is_keyword(word))
        insert(column_of(word), is_lower(line_[body_]) && body_ != column_of(word) ? "let " : "LET ");
    }
    insert(error_, " THEN ");
    if (is_digit(line_.substr(error_).empty() ? ' ' : line_[error_]))
      insert(error_, is_keyword("GO TO") ? "GO TO " : "GOTO ");
  }

  void supply_bracket() {
    const std::string_view statement = line_.substr(start_, end_ - start_);
    const auto unclosed = std::ranges::count(statement, '(') - std::ranges::count(statement, ')');
    if (unclosed > 0) insert(error_, ")");
    if (unclosed < 0 && line_.substr(error_).starts_with(')'))
      edits.push_back({error_, 1, "", "this `)` closes nothing"});
  }

  void swap_characters() {
    for (std::size_t at = std::min(last_ + 1, line_.size()); at-- > first_;) {
      const bool is_near = at + 2 >= error_ && at <= error_;
      for (const std::string_view confusion : confusions) {
        if (line_[at] == confusion[0] && (is_near || confusion[1] == '$' || !is_in_word(line_[at])))
          replace(line_.substr(at, 1), {confusion[1]});
      }
    }
  }

  void supply_or_drop_sign() {
    const std::string_view rest = line_.substr(error_);
    if (!rest.empty() && is_keyword(word_at(error_))) insert(error_, ":");
    if (!rest.empty() && unknown_command().empty()) {
      for (const std::string_view sign : {";", ",", "*", "="}) insert(error_, sign);
    }
    for (const std::string_view word : words_) {
      if (word.size() == 1 && is_letter(word[0])) replace(word, std::string(word) + '$');
    }
    for (const std::size_t at : {error_, trim_back(line_.substr(0, error_)).size() - 1}) {
      if (at < line_.size() && line_[at] > ' ' && !is_in_word(line_[at]) && line_[at] != '"')
        edits.push_back({at, 1, "", fmt::format("try it without the `{}`", line_[at])});
    }
  }

  std::string_view line_;
  std::size_t error_;
  std::vector<std::string_view> keywords_;
  std::vector<std::string_view> words_;
  std::size_t body_ = 0;   ///< After the line number.
  std::size_t start_ = 0;  ///< Of the statement.
  std::size_t end_ = 0;
  std::size_t first_ = 0;  ///< Of the characters that may be to blame.
  std::size_t last_ = 0;
};

/// The first edit that mends the line, or else the first that mends the statement.
std::optional<Edit> best_edit(Analyser& analyser, const std::string& line, std::size_t error,
                              std::span<const Edit> edits) {
  std::optional<Edit> partial;
  for (const Edit& edit : edits) {
    const std::string edited = edit.applied_to(line);
    const std::optional<SyntaxError> next = analyser.first_error(edited);
    if (!next) return edit;
    const std::size_t mended =
        std::max(edit.column + edit.replacement.size(), error + edited.size() - line.size());
    if (!partial && next->refusal.empty() && edited.find(':', mended) < next->column) partial = edit;
  }
  return partial;
}

}  // namespace

Repair repair(Analyser& analyser, std::string_view line) {
  Repair result{{}, std::string(line), true};
  std::string rest = result.text;  // The same, with blanks for the statements that cannot be mended.
  while (const std::optional<SyntaxError> error = analyser.first_error(rest)) {
    // Every edit so far lies before this error.
    const std::size_t column = line.size() - std::min(line.size(), rest.size() - error->column);
    const bool is_stuck = !result.errors.empty() && column <= result.errors.back().column;
    if (is_stuck || result.errors.size() == most_errors_in_line || !error->refusal.empty()) {
      if (result.errors.empty()) result.errors.push_back({column, error->refusal});
      result.parses = false;
      break;
    }
    const Candidates candidates(analyser, rest, error->column);
    const std::optional<Edit> fix = best_edit(analyser, rest, error->column, candidates.edits);
    const Edit edit = fix ? *fix : candidates.removal();
    result.errors.push_back(
        {column, edit.advice.empty() ? "syntax error" : "syntax error; " + edit.advice, edit.respells});
    result.parses = result.parses && fix;
    if (fix) result.text = edit.applied_to(result.text);
    rest = edit.applied_to(rest);
  }
  return result;
}

bool is_one_slip_apart(std::string_view first, std::string_view second) {
  if (first.size() < second.size()) std::swap(first, second);
  const std::size_t same = std::ranges::mismatch(first, second).in1 - first.begin();
  first.remove_prefix(same);
  second.remove_prefix(same);
  if (first.empty()) return false;
  if (first.size() != second.size()) return first.substr(1) == second;
  return first.substr(1) == second.substr(1) ||
         (first[0] == second[1] && first[1] == second[0] && first.substr(2) == second.substr(2));
}

}  // namespace typein::check
