#include "tools/check/flow.hpp"

#include <algorithm>
#include <queue>
#include <span>
#include <utility>

namespace typein::check {
namespace {

using Kind = Statement::Kind;

/// Some questions take a search of the whole graph for each of many statements. After this many steps in all,
/// a program gets the benefit of the doubt. One that fits in a machine takes far fewer.
constexpr std::size_t most_search_steps = 50'000'000;

bool goes_on(const Statement& statement) {
  return statement.kind != Kind::Leave && statement.kind != Kind::End && statement.kind != Kind::Return;
}

bool is_passive(const Reference& reference) {
  return reference.kind == Reference::Kind::Passive || reference.kind == Reference::Kind::Reported;
}

}  // namespace

Flow::Flow(const Outline& outline)
    : outline_(outline),
      end_(outline.statements.size()),
      any_line_(end_ + 1),
      skips_(end_),
      successors_(any_line_ + 1) {
  find_constants();
  for (std::size_t statement = 0; statement < end_; ++statement)
    line_starts_.resize(outline.statements[statement].line + 1, statement);
  line_starts_.push_back(end_);
  successors_[any_line_] = line_starts_;
  find_false_branches();
  find_loop_ends(Kind::For, Kind::Next);
  find_loop_ends(Kind::While, Kind::Wend);
  for (std::size_t statement = 0; statement < end_; ++statement) link(statement);

  std::size_t steps = 0;
  for (const std::vector<std::size_t>& successors : successors_) steps += 1 + successors.size();
  searches_left_ = most_search_steps / steps;

  if (outline.gains_lines) subroutines_.push_back(any_line_);
  reached_ = reach_from({start()});
  reach_utilities();
}

void Flow::find_constants() {
  if (outline_.gains_variables || outline_.gains_lines) return;
  for (const Statement& statement : outline_.statements) {
    for (const Mention& mention : statement.mentions) {
      if (mention.use != Mention::Use::Set) continue;
      std::optional<unsigned>& value =
          constants_.try_emplace(mention.identity, mention.constant).first->second;
      if (value != mention.constant) value.reset();
    }
  }
}

std::optional<unsigned> Flow::known(const Value& value) const {
  const auto variable = constants_.find(value.variable);
  return variable == constants_.end() ? value.constant : variable->second;
}

std::size_t Flow::line_from(unsigned number) const {
  return std::ranges::lower_bound(outline_.lines, number, {}, &Line::number) - outline_.lines.begin();
}

bool Flow::has_line(unsigned number) const {
  return std::ranges::binary_search(outline_.lines, number, {}, &Line::number);
}

std::optional<std::size_t> Flow::destination(const Reference& reference) const {
  const std::optional<unsigned> number = known(reference.line);
  if (!number) return any_line_;
  if (!has_line(*number) && !outline_.jumps_to_following_line) return std::nullopt;
  return line_starts_[line_from(*number)];
}

void Flow::find_false_branches() {
  std::vector<std::size_t> open;  // The IFs of this line that have no ELSE yet.
  for (std::size_t at = 0; at < end_; ++at) {
    const Statement& statement = outline_.statements[at];
    if (at == line_starts_[statement.line]) open.clear();
    if (statement.kind == Kind::If) {
      skips_[at] = next_line(at);
      open.push_back(at);
    } else if (statement.kind == Kind::Else && !open.empty()) {
      skips_[open.back()] = at + 1;
      open.pop_back();
    }
  }
}

/// A loop ends at the first closer that names its counter, or that names none and leaves it no longer open.
void Flow::find_loop_ends(Kind opener, Kind closer) {
  std::map<std::string_view, std::vector<std::size_t>> by_counter;
  std::priority_queue<std::pair<int, std::size_t>> by_depth;
  int depth = 0;
  for (std::size_t at = 0; at < end_; ++at) {
    const Statement& statement = outline_.statements[at];
    const std::string_view counter = statement.counter_identity();
    if (statement.kind == opener) {
      by_counter[counter].push_back(at);
      by_depth.emplace(depth++, at);
    }
    if (statement.kind != closer) continue;
    --depth;
    const auto close = [&](std::size_t loop) { skips_[loop] = skips_[loop].value_or(at + 1); };
    if (counter.empty()) {
      for (; !by_depth.empty() && by_depth.top().first >= depth; by_depth.pop()) close(by_depth.top().second);
    } else {
      std::ranges::for_each(std::exchange(by_counter[counter], {}), close);
      std::ranges::for_each(std::exchange(by_counter[""], {}), close);
    }
  }
}

void Flow::link(std::size_t statement) {
  const Statement& from = outline_.statements[statement];
  const bool garbled = outline_.lines[from.line].garbled;
  std::vector<std::size_t>& successors = successors_[statement];
  if (goes_on(from) || garbled)
    successors.push_back(from.kind == Kind::Else ? next_line(statement) : statement + 1);
  if (const std::optional<std::size_t> skip = skips_[statement]) successors.push_back(*skip);

  for (const Reference& reference : from.references) {
    using enum Reference::Kind;
    if (is_passive(reference)) continue;
    const std::optional<std::size_t> to = destination(reference);
    if (reference.kind == Call) return_points_.push_back(statement + 1);
    // A mistyped GOSUB could be meant for any subroutine.
    if (reference.kind == Call && !to) subroutines_.push_back(any_line_);
    if (!to || reference.kind == Data) continue;
    successors.push_back(*to);
    if (reference.kind == Handler) handlers_.push_back(*to);
    if (reference.kind == Handler || reference.kind == Call || garbled) subroutines_.push_back(*to);
  }
}

void Flow::spread(Reach& reach, std::vector<std::size_t> from, bool through_returns) const {
  while (!from.empty()) {
    const std::size_t node = from.back();
    from.pop_back();
    if (reach[node]) continue;
    reach[node] = true;
    from.insert(from.end(), successors_[node].begin(), successors_[node].end());
    if (node < end_ && outline_.statements[node].kind == Kind::Return &&
        std::exchange(through_returns, false))
      from.insert(from.end(), return_points_.begin(), return_points_.end());
  }
}

Flow::Reach Flow::reach_from(std::vector<std::size_t> statements, bool through_returns) const {
  Reach reach(successors_.size());
  spread(reach, std::move(statements), through_returns);
  return reach;
}

bool Flow::may_search() {
  if (searches_left_ == 0) return false;
  --searches_left_;
  return true;
}

/// Lines that save or load the program are entered by hand, with those that lead into them.
void Flow::reach_utilities() {
  for (std::size_t statement = 0; statement < end_; ++statement) {
    if (reached_[statement] || !outline_.statements[statement].is_utility) continue;
    std::size_t line = outline_.statements[statement].line;
    const auto end = line_starts_.begin() + line + 1;
    const auto is_led_into = [&](std::size_t start) {
      const std::size_t above = line_starts_[line - 1];
      return !reached_[above] && (!may_search() || reach_from({above})[start]);
    };
    while (line > 0 && is_led_into(line_starts_[line])) --line;
    spread(reached_, {line_starts_.begin() + line, end});
  }
}

std::optional<Flow::Reach> Flow::reached_after(std::vector<std::size_t> statements) {
  if (!may_search()) return std::nullopt;
  if (!statements.empty()) statements.insert(statements.end(), handlers_.begin(), handlers_.end());
  return reach_from(std::move(statements), true);
}

std::optional<std::size_t> Flow::certain_successor(std::size_t statement) {
  const Statement& from = outline_.statements[statement];
  if (outline_.lines[from.line].garbled || !from.routines.empty()) return std::nullopt;
  // What may be skipped makes no difference, unless it has a way out or may never end.
  if (const auto after = from.kind == Kind::If ? next_line(statement) : skips_[statement]) {
    const auto optional_part = std::span(outline_.statements).subspan(statement, *after - statement);
    const auto is_plain = [](const Statement& part) {
      return goes_on(part) && std::ranges::all_of(part.references, is_passive);
    };
    if (from.kind == Kind::While || !std::ranges::all_of(optional_part, is_plain)) return std::nullopt;
    return after;
  }
  for (const Reference& reference : from.references) {
    if (reference.kind == Reference::Kind::Data || is_passive(reference)) continue;
    const std::optional<std::size_t> to = destination(reference);
    if (from.kind == Kind::Leave) return to;
    if (reference.kind != Reference::Kind::Call || !to || to == any_line_ || !may_search())
      return std::nullopt;
    // The subroutine must have no other way out than its RETURN.
    const Reach inside = reach_from({*to});
    bool returns = false;
    for (std::size_t at = 0; at < end_; ++at) {
      if (inside[at] && (outline_.statements[at].kind == Kind::End || at == statement)) return std::nullopt;
      returns = returns || (inside[at] && outline_.statements[at].kind == Kind::Return);
    }
    if (!returns) return std::nullopt;
  }
  return goes_on(from) ? std::optional(statement + 1) : std::nullopt;
}

std::optional<std::size_t> Flow::certain_stray_return() {
  if (outline_.starts_anywhere || outline_.gains_lines) return std::nullopt;
  Reach seen(end_);
  for (std::optional<std::size_t> at = 0; at && *at < end_ && !seen[*at]; at = certain_successor(*at)) {
    if (outline_.statements[*at].kind == Kind::Return) return at;
    seen[*at] = true;
  }
  return std::nullopt;
}

}  // namespace typein::check
