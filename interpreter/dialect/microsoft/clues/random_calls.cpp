#include "dialect/microsoft/clues/random_calls.hpp"

#include <algorithm>

namespace typein::microsoft::clues {
namespace {

using Argument = RandomCall::Argument;
using Expects = RandomCall::Expects;

bool is_relation(int code) { return code >= token::Greater && code <= token::Less; }
bool is_arithmetic(int code) { return code >= token::Plus && code <= token::Power; }
bool is_function(int code) { return code > token::Function && code < Word::Name; }
bool cuts_down(int code) {
  return code == Word::function(token::Int) || code == Word::function(token::Fix) ||
         code == Word::function(token::Cint);
}

/// The words of one operand, such as `RND(6)` or a variable.
struct Span {
  const Statement& statement;
  std::ptrdiff_t first;
  std::ptrdiff_t last;

  int before(int distance = 1) const { return statement[first - distance].code; }
  int after() const { return statement[last + 1].code; }
  bool fills_brackets() const { return before() == '(' && after() == ')'; }
  bool is_assigned() const {
    return first > 0 && statement.assignment() == first - 1 && after() == Word::None;
  }
};

/// Whether something round the operand makes a whole number of the expression that it is in.
bool is_cut_down(const Span& span) {
  const Statement& statement = span.statement;
  for (std::ptrdiff_t open = span.first; (open = statement.opening(open)) >= 0;) {
    if (cuts_down(statement[open - 1].code)) return true;
  }
  return false;
}

/// Judges by the constant that is compared with the operand or added to it. `step` is 1 to look after it, and
/// -1 to look before.
Expects by_neighbour(const Words& words, const Span& span, int step) {
  const Statement& statement = span.statement;
  std::ptrdiff_t at = (step > 0 ? span.last : span.first) + step;
  const bool is_compared = is_relation(statement[at].code) && at != statement.assignment();
  if (!is_compared && statement[at].code != token::Plus && statement[at].code != token::Minus)
    return Expects::Unknown;
  for (at += step; is_relation(statement[at].code);) at += step;
  const std::optional<float> value = words.constant(statement, at);
  if (!value) return Expects::Unknown;
  if (is_arithmetic(statement[at + step].code)) {
    const bool is_ratio =
        statement[at + step].code == token::Divide &&
        statement[std::min(at, at + 2 * step)].value < statement[std::max(at, at + 2 * step)].value;
    return is_compared && is_ratio ? Expects::Fraction : Expects::Unknown;
  }
  if (*value > 0 && *value < 1) return Expects::Fraction;
  return is_compared && *value >= 1 && statement[at].code == Word::Number ? Expects::Whole : Expects::Unknown;
}

Expects by_context(const Words& words, Span span) {
  while (span.fills_brackets() && span.before(2) != Word::Name && !is_function(span.before(2)))
    --span.first, ++span.last;
  if (span.before() == token::Times || span.after() == token::Times)
    return is_cut_down(span) ? Expects::Fraction : Expects::Scale;
  if (span.after() == token::Divide) return is_cut_down(span) ? Expects::Whole : Expects::Unknown;
  for (const int step : {1, -1}) {
    if (const Expects expects = by_neighbour(words, span, step); expects != Expects::Unknown) return expects;
  }
  const bool picks_element =
      span.fills_brackets() && span.before(2) == Word::Name && span.before(3) != token::Fn;
  if (span.before() == token::On || picks_element || (span.fills_brackets() && cuts_down(span.before(2))))
    return Expects::Whole;
  const bool is_in_formula = span.before() == token::Divide || span.after() == token::Power ||
                             (span.fills_brackets() && (span.before(2) == Word::function(token::Log) ||
                                                        span.before(2) == Word::function(token::Sqr)));
  return is_in_formula ? Expects::Unknown : Expects::Itself;
}

/// Judges by what the next statements do with the variable that `assignment` sets, until it is set again.
Expects by_later_use(const Words& words, const Statement& assignment) {
  constexpr std::ptrdiff_t reach = 12;
  const std::string name = assignment.name(assignment.target());
  const std::span<const Statement> later(&assignment + 1, &words.statements.back() + 1);
  Expects otherwise = Expects::Itself;
  for (const Statement& statement : later.first(std::min(reach, std::ssize(later)))) {
    bool is_set = false;
    for (std::ptrdiff_t at = 0; at < statement.size(); ++at) {
      if (statement[at].code != Word::Name || statement.name(at) != name) continue;
      is_set = is_set || statement[at].use == Word::Use::Set;
      if (statement[at].use != Word::Use::Read) continue;
      const Expects expects =
          by_context(words, {statement, at, name.ends_with('(') ? statement.closing(at + 1) : at});
      if (expects == Expects::Fraction || expects == Expects::Whole) return expects;
      if (expects == Expects::Scale) otherwise = expects;
    }
    if (is_set) break;
  }
  return otherwise;
}

Argument argument_of(const Words& words, const Span& call) {
  const Statement& statement = call.statement;
  const std::ptrdiff_t at = call.first + 2;
  if (call.first == call.last) return Argument::Dummy;
  if (statement[at].code == token::Minus) return Argument::Negative;
  if (at + 1 != call.last) return Argument::Range;
  if (statement[at].code == Word::Name) {
    const std::string name = statement.name(at);
    if (!words.variable(name).is_set) return Argument::Zero;
    if (call.is_assigned() && statement.name(statement.target()) == name) return Argument::Dummy;
  } else if (statement[at].value == 0) {
    return Argument::Zero;
  }
  return words.constant(statement, at).value_or(2) < 2 ? Argument::Dummy : Argument::Range;
}

RandomCall judge(const Words& words, const Span& span) {
  const Statement& statement = span.statement;
  const bool has_variable = statement[span.first + 2].code == Word::Name;
  RandomCall call{statement.line, statement.text(span.first, span.last), argument_of(words, span),
                  span.is_assigned() ? by_later_use(words, statement) : by_context(words, span)};
  if (span.is_assigned() && call.argument == Argument::Range) {
    // A fraction is scaled where it is drawn, and a throw is kept and may be multiplied later.
    if (call.expects == Expects::Scale) call.expects = Expects::Itself;
    // X=RND(SEED) only stirs the sequence.
    if (has_variable && !words.variable(statement.name(statement.target())).is_read)
      call.expects = Expects::Unknown;
  }
  // A variable that starts small may grow, as a loop's counter does.
  if (has_variable && call.argument == Argument::Dummy && call.expects == Expects::Whole)
    call.argument = Argument::Range;
  return call;
}

}  // namespace

std::vector<RandomCall> random_calls(const Words& words) {
  std::vector<RandomCall> calls;
  words.for_each(Word::function(token::Rnd), [&](const Statement& statement, std::ptrdiff_t at) {
    calls.push_back(
        judge(words, {statement, at, statement[at + 1].code == '(' ? statement.closing(at + 1) : at}));
  });
  return calls;
}

}  // namespace typein::microsoft::clues
