#include "tools/renumber/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "dialect/analyser.hpp"
#include "tools/check/findings.hpp"
#include "tools/check/flow.hpp"
#include "tools/renumber/peeks.hpp"

namespace typein {
namespace {

using check::Mention;
using check::Reference;
using check::Statement;
using check::Value;

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view depends_on_line = "the program depends on the line number that this gives";

class Planner {
 public:
  Planner(const Dialect& dialect, const OldProgram& program, Numbering numbering)
      : analyser_(dialect.analyser()), program_(program), numbering_(numbering) {}

  Renumbering plan() && {
    put_in_order();
    stop_if_hindered();
    outline_.gains_variables = program_.has_variables;
    fill(outline_, [](const RenumberedLine& line) { return line.source->text; });
    give_numbers();
    stop_if_hindered();

    const check::Flow flow(outline_);
    for (const Statement& statement : outline_.statements) {
      for (const Reference& reference : statement.references) follow(statement, reference, flow);
      if (statement.error) look_for_hidden_jump(statement);
      if (statement.merges && result_.moves_lines)
        refuse(statement, statement.column, "the lines that this merges would no longer fit the program's");
    }
    stop_if_hindered();
    for (RenumberedLine& line : result_.lines)
      std::ranges::sort(line.edits, {}, [](const TextEdit& edit) { return edit.span.begin; });
    check_new_lines();
    check_addresses(flow);
    stop_if_hindered();
    if (program_.start_line) result_.start_line = landing(*program_.start_line);
    return std::move(result_);
  }

 private:
  void refuse(const SourceLine& line, std::size_t column, std::string_view cause) {
    obstacles_.add("cannot renumber: " + std::string(cause), line, column, leading_number(line.text));
  }
  void refuse(const Statement& statement, std::size_t column, std::string_view cause) {
    refuse(*outline_.lines[statement.line].source, column, cause);
  }
  void stop_if_hindered() {
    std::vector<Diagnostic> found = std::exchange(obstacles_, {}).in_order();
    if (!found.empty()) throw CannotRenumber(std::move(found));
  }

  // ---- The lines' own numbers ----

  void put_in_order() {
    std::map<unsigned, const SourceLine*> sources;
    for (const SourceLine& source : program_.lines) {
      const std::optional<unsigned> number = analyser_->number_of(source.text);
      if (!number) {
        refuse(source, 0, "this line has no number, and does not continue the one above");
      } else if (!sources.emplace(*number, &source).second) {
        refuse(source, 0, fmt::format("there is another line {}", *number));
      } else if (program_.is_stored && *number != sources.rbegin()->first) {
        refuse(source, 0, "this line is stored out of order");
      }
    }
    for (const auto& [number, source] : sources) result_.lines.push_back({source, number, number, {}});
  }

  /// A number on a row of its own makes no line. It keeps a place among them, so as to delete none.
  template <class Text>
  void fill(check::Outline& outline, Text text_of) {
    for (const RenumberedLine& line : result_.lines) {
      if (!trim_front(line.source->text, "0123456789 \t").empty())
        outline.lines.push_back({line.number, line.source, text_of(line)});
    }
    try {
      analyser_->fill(outline);
    } catch (const check::TooManyWords& excess) {
      throw CannotRenumber("cannot renumber: by here the program is far too large for the machine",
                           *outline.lines[excess.line].source);
    }
  }

  void give_numbers() {
    unsigned next = numbering_.start;
    for (RenumberedLine& line : result_.lines) {
      if (next > outline_.highest_line_number) {
        return refuse(*line.source, 0,
                      fmt::format("this would be line {}, and line numbers end at {}", next,
                                  outline_.highest_line_number));
      }
      line.number = std::exchange(next, next + numbering_.step);
      line.edits.push_back({span_of_number(line), std::to_string(line.number)});
      result_.moves_lines = result_.moves_lines || line.number != line.old_number;
    }
  }

  /// Some dialects allow blanks between the digits.
  Span span_of_number(const RenumberedLine& line) const {
    const std::string_view text = line.source->text;
    Span span{text.find_first_of(decimal_digits), 0};
    for (std::size_t run = span.begin; run != npos; run = text.find_first_of(decimal_digits, span.end)) {
      span.end = std::min(text.find_first_not_of(decimal_digits, run), text.size());
      if (analyser_->number_of(text.substr(0, span.end)) == line.old_number) break;
    }
    return span;
  }

  // ---- Old numbers to new ----

  auto first_from(unsigned old_number) {
    return std::ranges::lower_bound(result_.lines, old_number, {}, &RenumberedLine::old_number);
  }
  RenumberedLine& renumbered(const check::Line& line) { return *first_from(line.number); }

  unsigned beyond_last(unsigned old_number) const {
    if (result_.lines.empty() || old_number > result_.lines.back().number) return old_number;
    const unsigned last = result_.lines.back().number;
    return std::max(last + 1, std::min(last + numbering_.step, outline_.highest_line_number));
  }

  /// The new number of the first line from that one on.
  unsigned landing(unsigned old_number) {
    const auto line = std::ranges::lower_bound(outline_.lines, old_number, {}, &check::Line::number);
    return line == outline_.lines.end() ? beyond_last(old_number) : renumbered(*line).number;
  }

  /// A number that compares with every line's as the old one did, if there is room for one.
  std::optional<unsigned> counterpart(unsigned old_number) {
    const auto next = first_from(old_number);
    if (next == result_.lines.end()) return beyond_last(old_number);
    if (next->old_number == old_number) return next->number;
    if (next == result_.lines.begin())
      return next->number == 0 ? std::nullopt : std::optional(std::min(old_number, next->number - 1));
    if (numbering_.step == 1) return std::nullopt;
    const RenumberedLine& above = *std::prev(next);
    return std::min(above.number + (old_number - above.old_number), next->number - 1);
  }

  // ---- The numbers in statements ----

  void follow(const Statement& statement, const Reference& reference, const check::Flow& flow) {
    using enum Reference::Kind;
    const Value& value = reference.line;
    if (reference.kind == Reported) {
      if (result_.moves_lines && !is_only_shown(statement)) refuse(statement, value.column, depends_on_line);
    } else if (!value.constant) {
      if (!survives(statement, reference, flow))
        refuse(statement, value.column, "this line number is computed, and would lead elsewhere");
    } else if (outline_.jumps_to_following_line) {
      rewrite(statement, value, landing(*value.constant));
    } else if (reference.kind != Hint && reference.kind != Passive && !flow.has_line(*value.constant)) {
      refuse(statement, value.column, fmt::format("there is no line {}", *value.constant));
    } else if (const std::optional<unsigned> number = counterpart(*value.constant)) {
      rewrite(statement, value, *number);
    } else {
      refuse(
          statement, value.column,
          fmt::format("there is no line {}, and no number would be free to stand for it", *value.constant));
    }
  }

  void rewrite(const Statement& statement, const Value& value, unsigned number) {
    if (number == value.constant) return;
    const check::Line& line = outline_.lines[statement.line];
    Span span{value.column, value.end};
    // Escapes that stand for blanks or colours may follow the number, and stay.
    const std::string_view written = span.in(line.text);
    const std::string_view bare = trim_back(written.substr(0, written.find_first_of("\\{")));
    std::string replacement = analyser_->rewritten(written, number);
    if (!bare.empty() && replacement == analyser_->rewritten(bare, number))
      span.end = span.begin + bare.size();
    std::vector<TextEdit>& edits = renumbered(line).edits;
    if (edits.back().span != span) edits.push_back({span, std::move(replacement)});
  }

  /// Whether a computed line number leads where it did, as it stands.
  bool survives(const Statement& statement, const Reference& reference, const check::Flow& flow) {
    if (!result_.moves_lines) return true;
    if (const std::optional<unsigned> number = flow.known(reference.line)) {
      const std::size_t target = flow.line_from(*number);
      const auto new_number = [&](std::size_t line) { return renumbered(outline_.lines[line]).number; };
      return (target == 0 || new_number(target - 1) < *number) &&
             (target == outline_.lines.size() || new_number(target) >= *number);
    }
    if (!statement.restores || reference.kind != Reference::Kind::Passive) return false;
    if (!moves_data_) {
      moves_data_ = std::ranges::any_of(outline_.statements, [&](const Statement& other) {
        const check::Line& line = outline_.lines[other.line];
        return !other.data.empty() && renumbered(line).number != line.number;
      });
    }
    return !*moves_data_;
  }

  /// Whether the line number that a statement is given is only shown, there or from a variable that it sets.
  bool is_only_shown(const Statement& statement) {
    if (statement.shows) return true;
    if (statement.kind != Statement::Kind::Plain || statement.mentions.empty() ||
        statement.mentions.front().use != Mention::Use::Set)
      return false;
    if (!working_names_) {
      working_names_.emplace();
      for (const Statement& other : outline_.statements) {
        if (other.shows) continue;
        // A statement that sets two names may pass one's value to the other, as SWAP does.
        const bool may_swap = !other.asks && other.reads == 0 &&
                              std::ranges::count(other.mentions, Mention::Use::Set, &Mention::use) > 1;
        for (const Mention& name : other.mentions) {
          if (name.use == Mention::Use::Read || may_swap) working_names_->insert(name.identity);
        }
      }
    }
    return !working_names_->contains(statement.mentions.front().identity);
  }

  /// Once the statement has been mended, any number in it may turn out to be a line's.
  void look_for_hidden_jump(const Statement& statement) {
    const std::string_view text =
        std::string_view(outline_.lines[statement.line].text).substr(0, statement.end);
    for (std::size_t at = statement.column; (at = text.find_first_of(decimal_digits, at)) != npos;
         at = text.find_first_not_of(decimal_digits, at)) {
      const unsigned number = leading_number(text.substr(at)).value();
      const auto line = first_from(number);
      const bool may_be_line =
          line != result_.lines.end() && (line->old_number == number || outline_.jumps_to_following_line);
      const auto is_followed = [&](const Reference& to) { return to.line.column <= at && at < to.line.end; };
      if (may_be_line && line->number != line->old_number &&
          std::ranges::none_of(statement.references, is_followed))
        return refuse(statement, at, "this statement does not parse, and may hide a jump");
    }
  }

  // ---- What the new numbers may spoil ----

  void check_new_lines() {
    for (const RenumberedLine& line : result_.lines) {
      const std::optional<check::SyntaxError> error = analyser_->first_error(line.text());
      if (!error || error->refusal.empty()) continue;
      const std::optional<check::SyntaxError> earlier = analyser_->first_error(line.source->text);
      if (!earlier || earlier->refusal.empty())
        refuse(*line.source, 0, "with its new numbers, " + error->refusal);
    }
    if (numbering_.start != 0) return;
    // In some statements, 0 stands for no line at all.
    check::Outline after;
    fill(after, [](const RenumberedLine& line) { return line.text(); });
    for (std::size_t at = 0; at < std::min(after.statements.size(), outline_.statements.size()); ++at) {
      const Statement& statement = outline_.statements[at];
      if (after.statements[at].references.size() < statement.references.size())
        refuse(statement, statement.column, "this statement cannot name a line 0");
    }
  }

  /// What becomes of the bytes from each address up to the next.
  enum class Fate : std::uint8_t { Stays, Changes, Moves };
  using Fates = std::map<std::size_t, Fate>;

  /// Where numbers are stored as digits, a line that grows or shrinks moves all that follows it.
  Fates fates_of_bytes() {
    constexpr std::size_t header_size = 4;  // The line's number, and its length or its link.
    Fates fates{{0, Fate::Stays}};
    std::size_t old_address = outline_.address;
    std::size_t address = old_address;
    for (const check::Line& line : outline_.lines) {
      const std::size_t old_size = analyser_->stored_size(line.text);
      const RenumberedLine& changed = renumbered(line);
      const bool is_retyped = changed.edits.size() > 1;
      const std::size_t size = is_retyped ? analyser_->stored_size(changed.text()) : old_size;
      if (address != old_address || size != old_size) {
        fates[old_address] = Fate::Moves;
      } else {
        fates[old_address] = changed.number != line.number ? Fate::Changes : Fate::Stays;
        fates[old_address + header_size] = is_retyped ? Fate::Changes : Fate::Stays;
      }
      old_address += old_size, address += size;
    }
    fates[old_address] = address != old_address ? Fate::Moves : Fate::Stays;
    fates[std::max(old_address, outline_.address + program_.size)] = Fate::Stays;
    return fates;
  }

  void check_addresses(const check::Flow& flow) {
    const Fates fates = fates_of_bytes();
    const auto check = [&](const Statement& statement, std::optional<unsigned> used) {
      if (used && std::prev(fates.upper_bound(*used))->second == Fate::Moves)
        refuse(statement, statement.column,
               fmt::format("address {} is in the program, and what is there would move", *used));
    };
    for (const Statement& statement : outline_.statements) {
      for (const Value& routine : statement.routines) check(statement, flow.known(routine));
      check(statement, statement.poked);
    }
    if (!result_.moves_lines) return;
    for (const Statement* refused = nullptr; const Peek& peek : find_peeks(outline_, flow)) {
      const std::string_view cause = objection_to(peek, fates);
      if (!cause.empty() && std::exchange(refused, peek.statement) != peek.statement)
        refuse(*peek.statement, peek.column, cause);
    }
  }

  /// Empty if it would read what it did.
  std::string_view objection_to(const Peek& peek, const Fates& fates) {
    using enum Peek::Target;
    if (peek.target == Anywhere)
      return "the user chooses this address, which may be in the program's own text";
    if (peek.target == RunningLine) return is_only_shown(*peek.statement) ? "" : depends_on_line;
    const auto differs = [](const Fates::value_type& bytes) { return bytes.second != Fate::Stays; };
    const bool reads_text = peek.target == OwnText || std::any_of(std::prev(fates.upper_bound(peek.first)),
                                                                  fates.upper_bound(peek.last), differs);
    return reads_text ? "this reads the program's own text, which would change" : "";
  }

  std::unique_ptr<check::Analyser> analyser_;
  const OldProgram& program_;
  Numbering numbering_;
  check::Outline outline_;  ///< With the old numbers.
  Renumbering result_;
  check::Findings obstacles_;
  // Each of these is found when it is first needed.
  std::optional<bool> moves_data_;
  std::optional<std::set<std::string_view>> working_names_;  ///< Those that are read for more than showing.
};

}  // namespace

Renumbering plan_renumbering(const Dialect& dialect, const OldProgram& program, Numbering numbering) {
  return Planner(dialect, program, numbering).plan();
}

}  // namespace typein
