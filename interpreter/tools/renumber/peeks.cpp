// An address that is a sum of constants and loop counters has a range. Of any other, only its origins are
// known: they spread through assignments, whatever the order in which those are run.
#include "tools/renumber/peeks.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "tools/source_map.hpp"

namespace typein {
namespace {

using check::Mention;
using check::Statement;
using check::Value;

class PeekFinder {
 public:
  PeekFinder(const check::Outline& outline, const check::Flow& flow) : outline_(outline), flow_(flow) {}

  std::vector<Peek> find() && {
    find_peeking_functions();
    trace_origins();
    std::vector<Peek> peeks;
    for (const Statement& statement : outline_.statements) {
      for (const Span address : addresses_in(statement)) {
        if (const std::optional<Peek> peek = describe(statement, address)) peeks.push_back(*peek);
      }
      if (const Mention* name = assigned_by(statement)) latest_settings_[name->identity] = &statement;
    }
    return peeks;
  }

 private:
  /// A set of these says what went into a value.
  enum Origin : std::uint8_t {
    ProgramPointer = 1,
    Typed = 2,
    Base = 4,  ///< What may be the start of an area: a large constant, an item of DATA or a VARPTR.
  };
  using Origins = unsigned;

  static constexpr unsigned smallest_base = 0x100;

  static bool is_within(const auto& part, Span span) {
    return span.begin <= part.column && part.end <= span.end;
  }
  static const Mention* assigned_by(const Statement& statement) {
    const bool assigns = !statement.mentions.empty() && statement.mentions.front().use == Mention::Use::Set;
    return assigns ? &statement.mentions.front() : nullptr;
  }
  std::string_view text_of(const Statement& statement) const { return outline_.lines[statement.line].text; }

  // ---- Where the addresses are ----

  /// Such as DEF FN DEEK(A)=PEEK(A)+256*PEEK(A+1).
  void find_peeking_functions() {
    for (const Statement& statement : outline_.statements) {
      for (const Value& address : statement.peeked) {
        const auto is_parameter = [&](const Mention& name) {
          return name.is_parameter && name.identity == address.variable;
        };
        if (std::ranges::any_of(statement.mentions, is_parameter))
          peeking_functions_.insert(statement.mentions.front().identity);
      }
    }
  }

  std::vector<Span> addresses_in(const Statement& statement) const {
    std::vector<Span> addresses;
    for (const Value& address : statement.peeked) addresses.push_back({address.column, address.end});
    const std::string_view text = text_of(statement);
    for (const Mention& name : statement.mentions) {
      if (name.use != Mention::Use::Read || !peeking_functions_.contains(name.identity)) continue;
      addresses.push_back({name.end, std::min(text.find(')', name.end), text.size())});
    }
    return addresses;
  }

  // ---- Origins ----

  Origins origins_of(std::string_view name) const {
    const auto found = origins_.find(name);
    return found == origins_.end() ? 0 : found->second;
  }

  Origins origins_of(const Statement& statement, Span span) const {
    Origins origins = 0;
    for (const Mention& name : statement.mentions) {
      if (!is_within(name, span)) continue;
      // Inside an expression, a name counts as set only if its address is taken.
      if (name.use == Mention::Use::Read) origins |= origins_of(name.identity);
      if (name.use == Mention::Use::Set) origins |= Base;
    }
    for (const Value& number : statement.constants) {
      if (is_within(number, span) && number.constant.value_or(smallest_base) >= smallest_base)
        origins |= Base;
    }
    for (const Span address : addresses_in(statement)) {
      if (span.begin <= address.begin && address.end <= span.end &&
          names_word(statement, address, outline_.program_pointer))
        origins |= ProgramPointer;
    }
    return origins;
  }

  void trace_origins() {
    constexpr int longest_chain = 16;  // Of assignments that each use what a later one sets.
    for (int pass = 0; pass < longest_chain; ++pass) {
      const auto before = origins_;
      for (const Statement& statement : outline_.statements) {
        if (statement.asks || statement.reads > 0) {
          for (const Mention& name : statement.mentions) {
            if (name.use == Mention::Use::Set) origins_[name.identity] |= statement.asks ? Typed : Base;
          }
        } else if (const Mention* name = assigned_by(statement)) {
          const Origins origins = origins_of(statement, {name->end, npos});
          origins_[name->identity] |= origins;
        }
      }
      if (origins_ == before) return;
    }
  }

  // ---- Ranges ----

  struct Sum {
    unsigned lowest = 0;
    unsigned highest = 0;
    std::vector<std::string_view> unknowns;  ///< The names that are left out of those.
  };

  /// The FOR that last set a variable, in the order of the text.
  std::optional<std::pair<unsigned, unsigned>> bounds_of(std::string_view counter) const {
    const auto setting = latest_settings_.find(counter);
    if (setting == latest_settings_.end() || setting->second->bounds.size() < 2) return std::nullopt;
    const std::optional<unsigned> first = flow_.known(setting->second->bounds[0]);
    const std::optional<unsigned> last = flow_.known(setting->second->bounds[1]);
    if (!first || !last) return std::nullopt;
    return std::minmax({*first, *last});
  }

  /// Nothing unless the expression only adds.
  std::optional<Sum> sum_in(const Statement& statement, Span span) const {
    Sum sum;
    std::string signs(span.in(text_of(statement)));
    const auto add = [&](const auto& term, std::pair<unsigned, unsigned> bounds) {
      sum.lowest += bounds.first, sum.highest += bounds.second;
      std::fill_n(signs.begin() + (term.column - span.begin), term.end - term.column, ' ');
    };
    for (const Value& number : statement.constants) {
      if (is_within(number, span) && number.constant) add(number, {*number.constant, *number.constant});
    }
    for (const Mention& name : statement.mentions) {
      if (!is_within(name, span) || name.identity.ends_with(')')) continue;
      const std::optional<unsigned> value = flow_.known({.variable = name.identity});
      const auto bounds = value ? std::pair(*value, *value) : bounds_of(name.identity);
      if (!bounds) sum.unknowns.push_back(name.identity);
      add(name, bounds.value_or(std::pair(0U, 0U)));
    }
    return signs.find_first_not_of(" +()") == npos ? std::optional(sum) : std::nullopt;
  }

  /// Whether an address is that of either byte of a word, and no other.
  bool names_word(const Statement& statement, Span address, Address word) const {
    const std::optional<Sum> sum = sum_in(statement, address);
    return word != 0 && sum && sum->unknowns.empty() && sum->lowest >= word && sum->highest <= word + 1U;
  }

  std::optional<Peek> describe(const Statement& statement, Span address) const {
    using enum Peek::Target;
    if (names_word(statement, address, outline_.running_line))
      return Peek{&statement, address.begin, RunningLine};
    const std::optional<Sum> sum = sum_in(statement, address);
    if (!sum || !sum->unknowns.empty()) {
      const Origins origins = origins_of(statement, address);
      if ((origins & ProgramPointer) != 0) return Peek{&statement, address.begin, OwnText};
      if (origins == Typed) return Peek{&statement, address.begin, Anywhere};
    }
    // An unknown term that is no base is taken for an offset from the rest.
    const auto is_base = [&](std::string_view name) { return (origins_of(name) & Base) != 0; };
    if (!sum || std::ranges::any_of(sum->unknowns, is_base)) return std::nullopt;
    return Peek{&statement, address.begin, Range, sum->lowest, sum->highest};
  }

  const check::Outline& outline_;
  const check::Flow& flow_;
  std::set<std::string_view> peeking_functions_;
  std::map<std::string_view, Origins> origins_;
  std::map<std::string_view, const Statement*> latest_settings_;
};

}  // namespace

std::vector<Peek> find_peeks(const check::Outline& outline, const check::Flow& flow) {
  const auto peeks = [](const Statement& statement) { return !statement.peeked.empty(); };
  if (std::ranges::none_of(outline.statements, peeks)) return {};
  return PeekFinder(outline, flow).find();
}

}  // namespace typein
