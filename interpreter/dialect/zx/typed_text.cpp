#include "dialect/zx/typed_text.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "dialect/zx/compiler.hpp"
#include "dialect/zx/vocabulary.hpp"

namespace typein::zx {
namespace {

/// Compiles all of a typed text as one expression.
void compile_whole(Compiler& compiler, const LooseText& text, Formula& formula) {
  const Cursor end = compiler.compile_formula(text.begin(), formula);
  if (*end != code::enter) throw vm::CompileError{Fault::Syntax, end};
}

/// Where the machine's `?` goes for a fault at `place`. It finds a wrong type only after the operand.
Cursor marker_for(const Vocabulary& words, const LooseText& text, Cursor place) {
  const auto new_parser = [&] { return syntax::Parser(words.typed, text.begin(), text.end()); };
  syntax::Parser whole = new_parser();
  Cursor at = text.begin();
  const bool is_unfinished = !whole.expression(at);
  if (whole.furthest() <= place) {
    if (is_unfinished && *place == '"' && std::count(place, text.end(), '"') == 1) return text.end();
    return is_unfinished && *place == '.' ? place + 1 : place;
  }
  if (is_digit(*place) || *place == '.') return std::find(place, text.end(), '(');
  for (const auto* operators : {&words.infix, &words.prefix}) {
    const auto found = std::ranges::find(*operators, *place, &syntax::Operator::token);
    if (found != operators->end() && new_parser().expression(at = place + 1, found->binds)) return at;
  }
  return place;
}

}  // namespace

std::unique_ptr<Formula> compile_formula(Runtime& basic, std::string_view codes) {
  auto formula = std::make_unique<Formula>();
  formula->text = basic.profile.loose_text(codes);
  try {
    compile_whole(*basic.compiler_for(formula->text, Source::Typed), formula->text, *formula);
  } catch (const vm::CompileError& refusal) {
    throw BasicError{refusal.fault};
  }
  return formula;
}

bool is_stop(const Runtime& basic, std::string_view codes) {
  const LooseText text = basic.profile.loose_text(codes);
  return *skip_blanks(text.begin(), text.end()) == Token::Stop;
}

std::optional<Rejection> check_formula(Runtime& basic, std::string_view codes, Type type) {
  const LooseText text = basic.profile.loose_text(codes);
  const std::unique_ptr<Compiler> compiler = basic.compiler_for(text, Source::Checked);
  try {
    Formula formula;
    compile_whole(*compiler, text, formula);
    if (formula.type != type) return Rejection{Fault::Syntax, codes.size()};
  } catch (const vm::CompileError& refusal) {
    const Cursor place = refusal.fault == Fault::Syntax
                             ? marker_for(basic.profile.vocabulary(), text, refusal.place)
                             : refusal.place;
    return Rejection{refusal.fault, std::min<std::size_t>(place - text.begin(), codes.size())};
  }
  return std::nullopt;
}

std::variant<std::string, Rejection> check_line(Runtime& basic, const TypedLine& line) {
  if (line.foreign) return Rejection{Fault::Syntax, *line.foreign, "it has no such character"};
  const std::string& codes = line.codes;
  const LooseText text = basic.profile.loose_text(codes);
  const std::unique_ptr<Compiler> compiler = basic.compiler_for(text, Source::Checked);
  try {
    Cursor at = text.begin();
    for (int count = 1;; ++count, ++at) {
      const Cursor begin = skip_blanks(at, text.end());
      if (*begin == Token::Rem) break;
      at = compiler->compile_phrase(begin, &syntax::Parser::statement);
      if (at == text.end() - 1) break;
      const bool goes_on = *begin == Token::If ? *at == Token::Then : *at == ':';
      if (!goes_on || count == most_statements) throw vm::CompileError{Fault::Syntax, at};
    }
  } catch (const vm::CompileError& refusal) {
    return Rejection{refusal.fault, std::min<std::size_t>(refusal.place - text.begin(), codes.size())};
  }
  return put_together(basic.profile, codes, compiler->hidden);
}

std::variant<std::string, Rejection> stored_codes(Runtime& basic, const TypedLine& line) {
  if (line.verbatim) return put_together(basic.profile, line.codes, line.hidden);
  auto checked = check_line(basic, line);
  if (line.hidden.empty() || std::holds_alternative<Rejection>(checked)) return checked;

  HiddenNumbers hidden = take_apart(basic.profile, std::get<std::string>(checked)).hidden;
  const LooseText text = basic.profile.loose_text(line.codes);
  for (const auto& [place, bytes] : line.hidden) {
    // The machine puts a number after any blanks that follow its digits, but other tools put it before them.
    const std::size_t offset = std::min(place, line.codes.size());
    const std::size_t last = skip_blanks(text.begin() + offset, text.end()) - text.begin();
    const auto own = hidden.lower_bound(offset);
    if (own == hidden.end() || own->first > last) return Rejection{Fault::Syntax, offset};
    hidden.erase(own);
    hidden[offset] = bytes;
  }
  return put_together(basic.profile, line.codes, hidden);
}

bool stores_as(Runtime& basic, const TypedLine& line, std::string_view wanted) {
  const auto stored = stored_codes(basic, line);
  const auto* codes = std::get_if<std::string>(&stored);
  return codes != nullptr && *codes == wanted;
}

std::string text_of(Runtime& basic, std::string_view stored, std::vector<std::size_t>* columns) {
  const TypedLine whole = take_apart(basic.profile, stored);
  TypedLine line = whole;
  const auto checked = check_line(basic, line);
  if (const auto* entered = std::get_if<std::string>(&checked)) {
    for (const auto& [offset, bytes] : take_apart(basic.profile, *entered).hidden) {
      const auto same = line.hidden.find(offset);
      if (same != line.hidden.end() && same->second == bytes) line.hidden.erase(same);
    }
  }
  if (!stores_as(basic, line, stored)) line = whole, line.verbatim = true;
  return spell(basic.profile, line, columns);
}

}  // namespace typein::zx
