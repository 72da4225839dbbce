// What the checker asks of Microsoft's BASICs. The rules in keywords/ say what goes into an outline.

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "dialect/microsoft/interpreter.hpp"
#include "dialect/microsoft/outliner.hpp"
#include "dialect/microsoft/saved_program.hpp"
#include "dialect/outline_rules.hpp"

namespace typein::microsoft {
namespace {

/// The machine reads a function's body only when it is called. Without its DEF FN, it is an assignment.
/// Gives whether there was one.
bool expose_definitions(std::string& tokens, const Lexicon& lexicon) {
  const auto begin = reinterpret_cast<Cursor>(tokens.data());
  bool has_any = false;
  for (Cursor at = begin; *at != 0; at = lexicon.end_of_word(at)) {
    const Cursor next = skip_blanks(at + 1);
    if (lexicon.token(at) != token::Def || lexicon.token(next) != token::Fn) continue;
    tokens[at - begin] = tokens[next - begin] = ' ';
    has_any = true;
  }
  return has_any;
}

bool is_relation(Token token) { return token >= token::Greater && token <= token::Less; }
/// Whether it is an operator that takes its operands before a comparison can.
bool binds_before_relation(Token token) {
  return (token >= token::Plus && token <= token::Power) || token == token::Mod;
}

class MicrosoftAnalyser final : public check::Analyser {
 public:
  explicit MicrosoftAnalyser(const Profile& profile) : profile_(profile) {}

  std::optional<unsigned> number_of(std::string_view line) const override { return line_number_of(line); }
  bool finds_keywords_in_names() const override {
    return profile_.lexicon.rules.format.finds_keywords_in_names;
  }

  std::optional<check::SyntaxError> first_error(std::string_view text) override {
    if (typed_length(text, profile_) > profile_.longest_file_line)
      return {{longest_line, "the line is longer than 255 characters"}};
    std::optional<TokenisedLine> line = try_tokenise(text, profile_.lexicon);
    if (!line) return {{0, "the line is too long to be stored, or has a constant that is too large"}};
    const Cursor begin = with_end_zeros(line->tokens);
    const auto error_offset = [&]() -> std::size_t {
      syntax::Parser parser(words_, begin, begin + line->tokens.size());
      return words_.parse_line(parser, begin) ? npos : parser.furthest() - begin;
    };
    std::size_t offset = error_offset();
    if (expose_definitions(line->tokens, profile_.lexicon)) offset = std::min(offset, error_offset());
    if (offset == npos) return std::nullopt;
    return {{offset < line->columns.size() ? line->columns[offset] : text.size()}};
  }

  /// The interpreter's own code is not in memory, but for the routines that it offers to USR.
  std::optional<std::string> objection_to_call(Address address) const override {
    if (profile_.objection_to_call != nullptr) return profile_.objection_to_call(address);
    const Accumulator* accumulator = profile_.accumulator;
    const bool is_served = address < profile_.interpreter_start || address >= profile_.interpreter_end ||
                           address == accumulator->get_integer || address == accumulator->make_integer ||
                           std::ranges::count(profile_.routines, address) != 0;
    return is_served ? std::nullopt : std::optional(check::not_served(address));
  }

  std::vector<std::string_view> keywords() const override {
    std::vector<std::string_view> keywords;
    for (const Spelling& spelling : profile_.lexicon.spellings) keywords.push_back(spelling.text);
    return keywords;
  }

  std::size_t stored_size(std::string_view text) override {
    constexpr std::size_t link_number_and_zero = 5;
    return link_number_and_zero +
           try_tokenise(text, profile_.lexicon).value_or(TokenisedLine{}).tokens.size();
  }

  void fill(check::Outline& outline) override {
    outline.highest_line_number = profile_.lexicon.rules.highest_line_number;
    outline.address = profile_.layout.program;
    outline.program_pointer = profile_.layout.workspace.program;
    outline.running_line = profile_.layout.workspace.peeked_line;
    outline.pairs_loops_in_text = words_.pairs_loops_in_text;
    Outliner::DefaultSigns signs;
    signs.fill('!');
    // A DEFINT is often in a subroutine at the end, which runs first, so it takes a second pass.
    for (int pass = 0; pass < 2; ++pass) {
      outline.statements.clear();
      Outliner outliner(outline, words_, signs);
      for (std::size_t line = 0; line < outline.lines.size(); ++line) outliner.add(line);
      if (std::exchange(signs, outliner.declared_signs) == outliner.declared_signs) break;
    }
  }

 private:
  const Profile& profile_;
  const Vocabulary& words_ = profile_.vocabulary();
};

}  // namespace

std::unique_ptr<check::Analyser> analyser(const Profile& profile) {
  return std::make_unique<MicrosoftAnalyser>(profile);
}

void Outliner::add(std::size_t line) {
  TokenisedLine text = try_tokenise(outline.lines[line].text, lexicon_).value_or(TokenisedLine{});
  const Cursor begin = with_end_zeros(text.tokens);
  function_name = nullptr;
  add_line(line, begin, lexicon_.end_of_line(begin), text.columns);
}

bool Outliner::parse_statement(syntax::Parser& parser, Cursor& at) const {
  if (lexicon_.token(at) != token::Else)
    return lexicon_.line_number(at).second != nullptr ? words_.clause(parser, at) : parser.statement(at);
  return syntax::parse(outline::is<outline::Kind::Else>, parser, at) && words_.clause(parser, ++at);
}

/// After an error in a condition, reading goes on at its THEN.
Cursor Outliner::end_of_statement(Cursor at, Cursor end) const {
  while (at < end && *at != ':' && lexicon_.token(at) != token::Then) at = skip_token(at, end);
  return at;
}

void Outliner::note_name(const Node& name, bool may_be_array) {
  const Cursor end = lexicon_.end_of_name(name.begin);
  if (end == nullptr) return;
  std::string text(name.begin, end);
  std::erase(text, ' ');
  const std::string_view stem = trim_back(text, "$%!#");
  std::string identity(stem.substr(0, lexicon_.rules.significant));
  identity += stem == text ? signs_.at(stem[0] - 'A') : text.back();
  if (name.begin == function_name) return add_name(name, "FN " + identity, "FN" + text);
  const std::uint8_t next = token_after(name);
  const char* brackets = may_be_array && (next == '(' || next == '[') ? "()" : "";
  add_name(name, identity + brackets, text + brackets);
  if (std::ranges::count(words_.profile.reserved_names, identity) != 0) use_name(name, outline::Use::Neither);
}

void Outliner::note_number(const Node& number) {
  const Cursor at = number.begin;
  const bool is_packed = lexicon_.has_constant(at);
  if (is_packed && lexicon_.length(at) == 3) return add_constant(number, word_at(at + 1));
  std::string text(at, is_packed ? at + lexicon_.length(at) : lexicon_.end_of_digits(at));
  if (is_packed) text = detokenise(reinterpret_cast<Cursor>(text.c_str()), lexicon_);
  add_constant(number, leading_decimal(text).value_or(-1));
}

/// Where numbers are stored as text, blanks may part the digits, and no digits at all read as 0.
void Outliner::note_line_number(const Node& number) {
  if (number.begin != number.end) return add_constant(number, lexicon_.line_number(number.begin).first);
  if (lexicon_.rules.format.packs_numbers || is_digit(*number.begin)) return;
  check::Value zero = place_of(number);
  zero.constant = 0;
  statement().references.push_back({outline::Link::Hint, zero});
}

void Outliner::note_error_line(const Node& keyword) {
  if (statement_begin() == nullptr || keyword.begin - statement_begin() > Workspace::longest_command) return;
  const auto end_of_number = [&](Cursor at) {
    return lexicon_.has_constant(at) ? at + lexicon_.length(at)
           : is_digit(*at)           ? lexicon_.end_of_digits(at)
                                     : at;
  };
  const auto is_number = [&](Cursor at) { return end_of_number(at) != at; };
  constexpr std::size_t reach = 4;  // Two signs of comparison, a number and what follows it.
  std::vector<Cursor> words;
  std::size_t own = 0;
  for (Cursor at = statement_begin(); !ends_statement(*at) && words.size() <= own + reach;
       at = microsoft::skip_blanks(at)) {
    if (at <= keyword.begin) own = words.size();
    words.push_back(at);
    const Cursor name_end = lexicon_.end_of_name(at);
    at = name_end != nullptr ? name_end : is_number(at) ? end_of_number(at) : lexicon_.end_of_word(at);
  }
  const auto token_at = [&](std::size_t word) {
    return word < words.size() ? lexicon_.token(words[word]) : Token{};
  };
  for (const int way : {1, -1}) {
    std::size_t other = own + way;
    while (is_relation(token_at(other))) other += way;
    if (other == own + way || other >= words.size() || !is_number(words[other]) ||
        binds_before_relation(token_at(own - way)) || binds_before_relation(token_at(other + way)))
      continue;
    const Node number{nullptr, words[other], end_of_number(words[other])};
    note_number(number);
    return add_reference(number, outline::Link::Passive);
  }
  statement().references.push_back({outline::Link::Reported, place_of(keyword)});
}

void Outliner::note_names_in(const Node& text, outline::Use use) {
  for (Cursor at = text.begin; at < text.end;) {
    const Cursor stop = read(at, syntax::rule(syntax::expression)).first.furthest();
    if (use != outline::Use::Read) use_name({nullptr, at, stop}, use);
    at = microsoft::skip_blanks(stop > at ? stop : lexicon_.end_of_word(at));
  }
}

void Outliner::note_data(const Node& text) {
  for (Cursor item = text.begin, at = item; item <= text.end; item = ++at) {
    for (bool quoted = false; at < text.end && (quoted || *at != ','); ++at) quoted = quoted != (*at == '"');
    const Node phrase{nullptr, item, at};
    if (const auto number = decimal_in(trim(std::string(item, at)))) add_constant(phrase, *number);
    statement().data.push_back(value_of(phrase));
  }
}

void Outliner::note_poked(const Node& address) {
  const std::optional<Address> poked = statement().poked = value_of(address).constant;
  // A machine that keeps the pointer to its DATA itself has it somewhere in the first page.
  const Address pointer = words_.profile.layout.workspace.data;
  statement().restores = poked && (pointer == 0 ? poked <= 0xFF : poked == pointer || poked == pointer + 1);
}

void Outliner::note_poke(const Node& value) {
  const unsigned half = statement().poked.value_or(0) - words_.profile.usr_vector;
  if (words_.profile.usr_vector == 0 || half >= usr_address_.size()) return;
  usr_address_.at(half) = value_of(value).constant;
  if (const auto [low, high] = usr_address_; low && high) {
    statement().routines.push_back({statement().column, *low + (*high << 8), {}, value_of(value).end});
    usr_address_ = {};
  }
}

}  // namespace typein::microsoft
