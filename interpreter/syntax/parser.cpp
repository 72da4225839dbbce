#include "syntax/parser.hpp"

#include <algorithm>
#include <utility>

namespace typein::syntax {
namespace {

const Operator* find(const std::vector<Operator>& operators, std::uint8_t token) {
  const auto found = std::ranges::find(operators, token, &Operator::token);
  return found == operators.end() ? nullptr : &*found;
}

}  // namespace

bool Keywords::parse(Parser& parser, Cursor& at) const { return parse_as(parser.peek(at), parser, at); }

bool Keywords::parse_as(std::uint8_t token, Parser& parser, Cursor& at) const {
  for (const Rule& rule : rules_[token]) {
    Cursor after = at + 1;
    parser.peek(after);
    if (parser.parse_about(at, rule, after)) {
      at = after;
      return true;
    }
  }
  return false;
}

std::uint8_t Parser::peek(Cursor& at) {
  at = grammar_.skip_blanks(at, end_);
  if (at > furthest_) furthest_ = at, ++tokens_passed_;
  if (at >= end_) return 0;
  return *at;
}

bool Parser::add(Meaning meaning, Cursor begin, Cursor end) {
  if (too_deep_ || !intact(end)) return false;
  nodes_.push_back({meaning, begin, end});
  return true;
}

void Parser::annotate(Meaning meaning, Cursor begin, Cursor end) {
  if (annotations_ == nullptr || meaning == nullptr) return;
  annotations_->push_back({meaning, std::min(grammar_.skip_blanks(begin, end_), end), end});
}

bool Parser::parse_about(Cursor subject, const Rule& rule, Cursor& at) {
  const Cursor outer = std::exchange(subject_, subject);
  const bool parsed = rule(*this, at);
  subject_ = outer;
  return parsed;
}

template <class Function>
bool Parser::nested(int& depth, Function parse) {
  too_deep_ = too_deep_ || depth > nesting_limit;
  if (too_deep_) return false;
  ++depth;
  const bool parsed = parse();
  --depth;
  return parsed;
}

bool Parser::statement(Cursor& at) {
  peek(at);
  return nested(statement_depth_, [&] { return parse_about(at, grammar_.statement, at) && intact(at); });
}

bool Parser::expression(Cursor& at, int above) {
  if (!operand(at)) return false;
  for (;;) {
    const Operator* infix = find(grammar_.infix, peek(at));
    if (infix == nullptr || infix->binds <= above) return true;
    const Cursor begin = at++;
    while (infix->combines) {
      const Operator* next = find(grammar_.infix, peek(at));
      if (next == nullptr || !next->combines) break;
      ++at;
    }
    const Cursor end = at;
    if (!expression(at, infix->binds) || !intact(at)) return false;
    nodes_.push_back({infix->meaning, begin, end});
  }
}

bool Parser::operand(Cursor& at) {
  const Operator* prefix = find(grammar_.prefix, peek(at));
  const Cursor begin = at;
  const bool parsed = nested(operand_depth_, [&] {
    if (prefix != nullptr) return expression(++at, prefix->binds) && add(prefix->meaning, begin, at);
    return parse_about(begin, grammar_.operand, at) && intact(at);
  });
  if (parsed && prefix != nullptr) annotate(prefix->annotation, begin, at);
  if (!parsed && furthest_ == begin) missing_operand_ = begin;
  return parsed;
}

}  // namespace typein::syntax
