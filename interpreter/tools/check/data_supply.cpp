// The fewest items that can have been read on the way to a statement is the length of a shortest path, on
// which a READ costs its items and a RESTORE starts afresh. A counted loop that has no other way out is one
// step, which costs all that the loop reads.
#include "tools/check/data_supply.hpp"

#include <algorithm>
#include <map>
#include <queue>
#include <set>

namespace typein::check {
namespace {

using Count = std::uint64_t;
/// More than any program holds, and small enough to be multiplied.
constexpr Count countless = 1'000'000'000;

/// A bound of a FOR, as something unknown plus a constant. So `USR "a" TO USR "a"+7` can be counted.
struct Bound {
  std::string base;
  std::int64_t offset = 0;
};

class DataSupply {
 public:
  DataSupply(const Outline& outline, Flow& flow) : outline_(outline), flow_(flow) {
    for (const Statement& statement : statements_) {
      items_above_.resize(statement.line + 1, total_);
      total_ += statement.data.size();
    }
    items_above_.push_back(total_);
  }

  std::vector<Shortage> find() && {
    if (!link_calls()) return {};
    for (std::size_t at = statements_.size(); at-- > 0;) {
      if (kind_of(at) != Kind::For && kind_of(at) != Kind::While) continue;
      const std::optional<std::size_t> after = flow_.after_loop(at);
      if (!after) continue;
      ways_back_[*after - 1].push_back(at + 1);
      if (const std::optional<Count> trips = trips_of(statements_[at])) {
        if (const Count each = reads_in_body(at, *after - 1).value_or(0); each > 0)
          counted_[at] = std::min(countless, *trips * each);
      }
    }
    search();
    return std::move(shortages_);
  }

 private:
  using Kind = Statement::Kind;

  struct Subroutine {
    bool uses_data = false;
    bool keeps_to_itself = true;  ///< It leaves only by RETURN, and has no RESTORE.
    std::set<std::string_view> sets;
    std::vector<std::size_t> returns;
  };

  Kind kind_of(std::size_t at) const { return statements_[at].kind; }

  // ---- Subroutines ----

  /// The nodes that a statement calls.
  std::vector<std::size_t> callees(std::size_t at) const {
    std::vector<std::size_t> entries;
    for (const Reference& reference : statements_[at].references) {
      if (reference.kind == Reference::Kind::Call)
        entries.push_back(flow_.destination(reference).value_or(statements_.size()));
    }
    return entries;
  }

  Subroutine describe(const Flow::Reach& inside) const {
    Subroutine subroutine{.keeps_to_itself = !inside[statements_.size()], .sets = {}, .returns = {}};
    for (std::size_t at = 0; at < statements_.size(); ++at) {
      if (!inside[at]) continue;
      const Statement& statement = statements_[at];
      if (statement.reads > 0 || statement.restores) subroutine.uses_data = true;
      if (statement.restores || may_end_run(statement)) subroutine.keeps_to_itself = false;
      if (statement.kind == Kind::Return) subroutine.returns.push_back(at);
      for (const Mention& mention : statement.mentions) {
        if (mention.use == Mention::Use::Set) subroutine.sets.insert(mention.identity);
      }
    }
    return subroutine;
  }

  static bool may_end_run(const Statement& statement) {
    return statement.kind == Kind::End || !statement.routines.empty() ||
           (statement.kind == Kind::Leave && statement.references.empty());
  }

  /// A run comes back from a subroutine that uses DATA by way of its RETURNs. Any other is stepped over.
  /// Gives false if the program is too large for that.
  bool link_calls() {
    for (std::size_t at = 0; at < statements_.size(); ++at) {
      for (const std::size_t entry : callees(at)) {
        if (!subroutines_.contains(entry)) {
          const std::optional<Flow::Reach> inside = flow_.reached_from(entry);
          if (!inside) return false;
          if (!spend(subroutines_.emplace(entry, describe(*inside)).first->second.sets.size())) return false;
        }
        const Subroutine& subroutine = subroutines_.at(entry);
        if (!spend(subroutine.returns.size())) return false;
        if (!subroutine.uses_data) continue;
        for (const std::size_t exit : subroutine.returns) ways_back_[exit].push_back(at + 1);
      }
    }
    return true;
  }

  bool spend(std::size_t steps) {
    steps_left_ -= std::min(steps, steps_left_);
    return steps_left_ > 0;
  }

  // ---- Counted loops ----

  std::string_view text_of(const Statement& statement, const Value& value) const {
    return std::string_view(outline_.lines[statement.line].text)
        .substr(value.column, value.end - value.column);
  }

  /// Nothing if it may have a fraction, or be something else each time.
  std::optional<Bound> bound_of(const Statement& loop, const Value& value) const {
    std::string_view base = text_of(loop, value);
    if (base.find_first_of(".<=>/") != npos || upper_case(base).find("RND") != npos) return std::nullopt;
    if (const auto number = number_in<std::int32_t>(base)) return Bound{"", *number};
    Bound bound;
    if (const std::size_t sign = base.find_last_of("+-"); sign != npos) {
      if (const auto number = number_in<std::int32_t>(trim(base.substr(sign + 1)))) {
        bound.offset = base[sign] == '-' ? -std::int64_t{*number} : *number;
        base = trim_back(base.substr(0, sign));
      }
    }
    const auto is_base = [&](const auto& part) {
      return part.column == value.column && part.end == value.column + base.size();
    };
    if (const auto number = std::ranges::find_if(loop.constants, is_base);
        number != loop.constants.end() && number->constant) {
      // In another notation than decimal, it may stand for a negative number.
      constexpr unsigned sign_bit = 0x8000;
      const bool may_be_negative = *number->constant >= sign_bit && !is_digit(base.front());
      return Bound{may_be_negative ? "&" : "", *number->constant + bound.offset};
    }
    if (const auto name = std::ranges::find_if(loop.mentions, is_base); name != loop.mentions.end()) {
      if (const auto number = flow_.known({.variable = name->identity}))
        return Bound{"", *number + bound.offset};
    }
    bound.base = upper_case(base);
    std::erase(bound.base, ' ');
    return bound;
  }

  std::optional<Count> trips_of(const Statement& loop) const {
    if (loop.bounds.size() < 2 || loop.counter() == nullptr || loop.error) return std::nullopt;
    const std::optional<Bound> first = bound_of(loop, loop.bounds[0]);
    const std::optional<Bound> last = bound_of(loop, loop.bounds[1]);
    const std::int64_t step =
        loop.bounds.size() == 2 ? 1 : number_in<std::int32_t>(text_of(loop, loop.bounds[2])).value_or(0);
    if (!first || !last || first->base != last->base || step == 0) return std::nullopt;
    const std::int64_t distance = (last->offset - first->offset) * (step < 0 ? -1 : 1);
    return distance < 0 ? std::nullopt : std::optional<Count>(distance / std::abs(step) + 1);
  }

  /// Whether a statement may cut short the loop of that counter, other than by a jump, or move its DATA.
  bool disturbs(std::size_t at, std::string_view counter) const {
    const Statement& statement = statements_[at];
    const auto sets_counter = [&](const Mention& name) {
      return name.use == Mention::Use::Set && name.identity == counter;
    };
    const auto is_unruly = [&](std::size_t entry) {
      const Subroutine& subroutine = subroutines_.at(entry);
      return !subroutine.keeps_to_itself || subroutine.sets.contains(counter);
    };
    return statement.restores || statement.kind == Kind::Return || may_end_run(statement) ||
           std::ranges::any_of(statement.mentions, sets_counter) ||
           std::ranges::any_of(callees(at), is_unruly);
  }

  /// The fewest that one trip reads, if every trip gets to the NEXT.
  std::optional<Count> reads_in_body(std::size_t opener, std::size_t closer) {
    std::map<std::size_t, Count> fewest{{opener + 1, 0}};
    std::set<std::size_t> inner_closers;
    for (auto here = fewest.begin(); here != fewest.end(); ++here) {
      const auto [at, before] = *here;
      if (at == closer) return before;
      if (!spend(1) || disturbs(at, statements_[opener].counter_identity())) return std::nullopt;
      if (kind_of(at) == Kind::Next && !inner_closers.contains(at)) return std::nullopt;
      if (kind_of(at) == Kind::For) {
        const std::size_t after = flow_.after_loop(at).value_or(npos);
        if (after > closer) return std::nullopt;
        inner_closers.insert(after - 1);
        if (counted_.contains(at) && !keeps_counter(at, after, opener)) return std::nullopt;
      }
      const Count after = std::min(countless, before + cost_of(at));
      const bool is_call = !callees(at).empty();
      for (const std::size_t next : is_call ? std::vector{at + 1} : ways_on(at)) {
        if (next <= opener || next > closer || (next <= at && !fewest.contains(next))) return std::nullopt;
        Count& least = fewest.try_emplace(next, after).first->second;
        if (next <= at && after < least) return std::nullopt;
        least = std::min(least, after);
      }
    }
    return std::nullopt;
  }

  /// Whether the statements of an inner loop leave the outer one's counter alone.
  bool keeps_counter(std::size_t inner, std::size_t end, std::size_t outer) {
    for (std::size_t at = inner; at < end; ++at) {
      if (!spend(1) || disturbs(at, statements_[outer].counter_identity())) return false;
    }
    return true;
  }

  // ---- The search ----

  Count cost_of(std::size_t at) const {
    const auto loop = counted_.find(at);
    return loop != counted_.end() ? loop->second : statements_[at].reads;
  }

  std::vector<std::size_t> ways_on(std::size_t at) const {
    if (counted_.contains(at)) return {flow_.after_loop(at).value()};
    return flow_.successors(at);
  }

  /// Whether a statement is a plain GOSUB of a subroutine that uses DATA. ON may call none.
  bool waits_for_return(std::size_t at) const {
    const std::vector<std::size_t> entries = callees(at);
    return entries.size() == 1 && statements_[at].mentions.empty() && subroutines_.at(entries[0]).uses_data;
  }

  Count position_after_restore(const Statement& restore) const {
    for (const Reference& reference : restore.references) {
      const bool names_data =
          reference.kind == Reference::Kind::Data || reference.kind == Reference::Kind::Passive;
      if (const std::optional<unsigned> line = flow_.known(reference.line); line && names_data)
        return items_above_[flow_.line_from(*line)];
    }
    return 0;
  }

  void search() {
    using Arrival = std::pair<Count, std::size_t>;
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals;
    arrivals.emplace(0, flow_.start());
    for (std::size_t at = 0; at < statements_.size(); ++at) {
      if (!statements_[at].restores || !flow_.reached()[at]) continue;
      for (const std::size_t next : flow_.successors(at))
        arrivals.emplace(position_after_restore(statements_[at]), next);
    }
    for (std::vector<bool> settled(flow_.size()); !arrivals.empty();) {
      const auto [used, at] = arrivals.top();
      arrivals.pop();
      if (settled[at]) continue;
      settled[at] = true;
      const bool is_statement = at < statements_.size();
      if (is_statement && statements_[at].restores) continue;
      const Count cost = is_statement ? cost_of(at) : 0;
      if (used + cost > total_) {
        add_shortage(at, cost, total_ - used);
        continue;
      }
      for (const std::size_t next : is_statement&& waits_for_return(at) ? callees(at) : ways_on(at))
        arrivals.emplace(used + cost, next);
      if (const auto back = ways_back_.find(at); back != ways_back_.end()) {
        for (const std::size_t next : back->second) arrivals.emplace(used + cost, next);
      }
    }
  }

  void add_shortage(std::size_t at, Count wanted, Count left) {
    const Statement* loop = kind_of(at) == Kind::For ? &statements_[at] : nullptr;
    while (statements_[at].reads == 0) ++at;
    shortages_.push_back({&statements_[at], loop, wanted, left});
  }

  const Outline& outline_;
  const std::vector<Statement>& statements_ = outline_.statements;
  Flow& flow_;
  Count total_ = 0;
  std::vector<Count> items_above_;                             ///< For each line, and then for the end.
  std::map<std::size_t, Subroutine> subroutines_;              ///< By their first nodes.
  std::map<std::size_t, std::vector<std::size_t>> ways_back_;  ///< From RETURN, NEXT and WEND.
  std::map<std::size_t, Count> counted_;                       ///< What each counted FOR reads in all.
  std::size_t steps_left_ = 1'000'000;
  std::vector<Shortage> shortages_;
};

}  // namespace

std::vector<Shortage> find_shortages(const Outline& outline, Flow& flow) {
  const auto traps = [](const Statement& statement) {
    return std::ranges::count(statement.references, Reference::Kind::Handler, &Reference::kind) != 0;
  };
  const auto reads = [](const Statement& statement) { return statement.reads > 0; };
  if (std::ranges::none_of(outline.statements, reads) || std::ranges::any_of(outline.statements, traps) ||
      std::ranges::any_of(outline.lines, &Line::garbled))
    return {};
  return DataSupply(outline, flow).find();
}

}  // namespace typein::check
