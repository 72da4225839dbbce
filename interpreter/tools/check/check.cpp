#include <fmt/core.h>

#include <map>
#include <set>

#include "base/text.hpp"
#include "import/misread.hpp"
#include "import/repair.hpp"
#include "tools/check/check_file.hpp"
#include "tools/check/data_supply.hpp"
#include "tools/check/findings.hpp"
#include "tools/check/flow.hpp"
#include "tools/check/suggestion.hpp"

namespace typein {
namespace check {
namespace {

using Kind = Statement::Kind;
using Use = Mention::Use;

/// Looking for a fix takes a pass over the program's names, or hundreds of parses of the line. A file that
/// needs more fixes than this allows is no typing job.
class FixAllowance {
 public:
  /// Whether a fix may be sought in that line, which uses up some of the allowance.
  bool covers(std::string_view line) {
    if (fixes_ == 0 || line.size() > bytes_) return false;
    --fixes_;
    bytes_ -= line.size();
    return true;
  }

 private:
  int fixes_ = 500;
  std::size_t bytes_ = std::size_t{128} << 10;
};

Repair examine(Analyser& analyser, const std::string& text, FixAllowance& allowance) {
  const std::optional<SyntaxError> refused = analyser.first_error(text);
  if (!refused) return mend_misread_numbers(text);
  if (allowance.covers(text)) return repair(analyser, text);
  return {{{refused->column, refused->refusal.empty() ? "syntax error" : refused->refusal}}, text};
}

/// Puts the lines in order, as typing them would, and finds their syntax errors.
std::vector<Line> enter_lines(Analyser& analyser, std::span<const SourceLine> sources, Findings& findings) {
  std::map<unsigned, const SourceLine*> program;
  const auto as_meant = [](const SourceLine& source) {
    return with_number_mended(source.text).value_or(source.text);
  };
  for (const SourceLine& source : sources) {
    if (const std::optional<unsigned> number = analyser.number_of(as_meant(source))) {
      program[*number] = &source;
      if (trim_front(source.text, "0123456789 \t").empty()) program.erase(*number);
    } else if (!trim_front(source.text).empty()) {
      findings.add("this line has no number, and does not continue the one above", source, 0);
    }
  }

  std::vector<Line> lines;
  FixAllowance allowance;
  for (const auto& [number, source] : program) {
    const std::string text = as_meant(*source);
    Repair mended = examine(analyser, text, allowance);
    if (text != source->text) mended.errors.push_back(misread_line_number(source->text));
    for (const Repair::Error& error : mended.errors)
      findings.add(error.message, *source, error.column, number);
    lines.push_back({number, source, std::move(mended.text), !mended.errors.empty(), !mended.parses});
  }
  return lines;
}

class Analysis {
 public:
  Analysis(const Outline& outline, Analyser& analyser, Findings& findings)
      : outline_(outline),
        statements_(outline.statements),
        analyser_(analyser),
        flow_(outline),
        findings_(findings) {}

  void run() {
    find_unreachable_lines();
    find_collisions();
    find_unserved_calls();
    if (outline_.gains_lines) return;
    find_missing_lines();
    find_stray_returns();
    outline_.pairs_loops_in_text ? pair_in_text(Kind::For, Kind::Next, "FOR", "NEXT") : pair_by_flow();
    pair_in_text(Kind::While, Kind::Wend, "WHILE", "WEND");
    if (!outline_.gains_variables) find_unset_variables();
    find_short_data();
  }

 private:
  const Line& line_of(const Statement& statement) const { return outline_.lines[statement.line]; }
  bool is_reached(const Statement& statement) const { return flow_.reached()[index_of(statement)]; }
  std::size_t index_of(const Statement& statement) const { return &statement - statements_.data(); }

  void report(const Statement& statement, std::size_t column, const std::string& message) {
    const Line& line = line_of(statement);
    if (!line.faulty) findings_.add(message, *line.source, column, line.number);
  }

  // ---- Lines ----

  /// One finding for each stretch. A spare END is no mistake.
  void find_unreachable_lines() {
    std::vector<bool> entered(outline_.lines.size());
    for (const Statement& statement : statements_) {
      if (is_reached(statement)) entered[statement.line] = true;
    }
    const Statement* first = nullptr;
    const Statement* last = nullptr;
    const auto finish_stretch = [&] {
      if (first == nullptr) return;
      const unsigned from = line_of(*first).number;
      const unsigned to = line_of(*last).number;
      report(*first, first->column,
             from == to ? fmt::format("line {} is unreachable", from)
                        : fmt::format("lines {} to {} are unreachable", from, to));
      first = nullptr;
    };
    for (const Statement& statement : statements_) {
      if (entered[statement.line]) {
        finish_stretch();
      } else if (statement.kind != Kind::Passive && statement.kind != Kind::End) {
        if (first == nullptr && !line_of(statement).faulty) first = &statement;
        last = &statement;
      }
    }
    finish_stretch();
  }

  void find_missing_lines() {
    std::set<unsigned> reported;
    for (const Statement& statement : statements_) {
      for (const Reference& reference : statement.references) {
        const std::optional<unsigned> number = flow_.known(reference.line);
        const bool may_be_missing =
            reference.kind == Reference::Kind::Hint || reference.kind == Reference::Kind::Passive;
        if (!number || flow_.has_line(*number) || may_be_missing) continue;
        std::string message = fmt::format("there is no line {}", *number);
        if (outline_.jumps_to_following_line) {
          // The run goes on, and the author may have meant it to, so once is enough.
          if (!reported.insert(*number).second) continue;
          const std::size_t next = flow_.line_from(*number);
          message += next == outline_.lines.size()
                         ? ", so this ends the run"
                         : fmt::format(", so this goes to line {}", outline_.lines[next].number);
        }
        report(statement, reference.line.column, message);
      }
    }
  }

  void find_unserved_calls() {
    for (const Statement& statement : statements_) {
      for (const Value& routine : statement.routines) {
        const std::optional<unsigned> address = flow_.known(routine);
        const std::optional<std::string> objection =
            address ? analyser_.objection_to_call(*address) : std::nullopt;
        if (objection) report(statement, routine.column, *objection);
      }
    }
  }

  // ---- Subroutines and loops ----

  void find_stray_returns() {
    const Flow::Reach called = flow_.reached_in_subroutines();
    const std::optional<std::size_t> certain = flow_.certain_stray_return();
    for (const Statement& statement : statements_) {
      if (statement.kind != Kind::Return || !is_reached(statement)) continue;
      if (!called[index_of(statement)]) {
        // Where any line may be the first, a subroutine that nothing calls only seems to be reached.
        if (!flow_.jumps_anywhere())
          report(statement, statement.column, "RETURN without GOSUB: no GOSUB leads here");
      } else if (certain == index_of(statement)) {
        report(statement, statement.column,
               "RETURN without GOSUB: the main program runs on into this subroutine");
      }
    }
  }

  static std::string title_of(std::string_view keyword, const Statement& loop) {
    const Mention* counter = loop.counter();
    return counter == nullptr ? std::string(keyword) : fmt::format("{} {}", keyword, counter->spelling);
  }

  /// Loops nest like brackets, whatever jumps there are.
  void pair_in_text(Kind opener, Kind closer, std::string_view opening, std::string_view closing) {
    std::vector<const Statement*> open;
    std::set<const Statement*> explained;
    std::multiset<std::string_view> counters;  // Of the open loops, to spare a search that would find none.
    const auto close = [&] {
      counters.erase(counters.find(open.back()->counter_identity()));
      open.pop_back();
    };
    const auto abandon_down_to = [&](std::size_t depth) {
      for (; open.size() > depth; close()) {
        const Statement& loop = *open.back();
        if (is_reached(loop) && !explained.contains(&loop))
          report(loop, loop.column, fmt::format("{} has no {} of its own", title_of(opening, loop), closing));
      }
    };
    for (const Statement& statement : statements_) {
      const std::string_view counter = statement.counter_identity();
      if (statement.kind == opener) {
        open.push_back(&statement);
        counters.insert(counter);
      }
      if (statement.kind != closer) continue;
      if (counter.empty() ? !open.empty() : counters.contains(counter) || counters.contains("")) {
        const auto matches = [&](const Statement* loop) {
          return counter.empty() || loop->counter() == nullptr || loop->counter_identity() == counter;
        };
        abandon_down_to(open.rend() - std::find_if(open.rbegin(), open.rend(), matches));
        close();
      } else if (!open.empty() && is_reached(*open.back())) {
        explained.insert(open.back());
        report(statement, statement.column,
               fmt::format("{} does not match the {} of line {}", title_of(closing, statement),
                           title_of(opening, *open.back()), line_of(*open.back()).number));
      } else if (is_reached(statement)) {
        report(statement, statement.column,
               fmt::format("{} without {}: none is open at this point of the text",
                           title_of(closing, statement), opening));
      }
    }
    abandon_down_to(0);
  }

  /// A NEXT matches any FOR of its counter that may have run before it.
  void pair_by_flow() {
    std::map<std::string_view, std::vector<std::size_t>> openers;  // All are also under the empty name.
    std::map<std::string_view, std::vector<std::size_t>> closers;
    bool has_garbled_counter = false;  // Such a FOR may be meant for any NEXT.
    for (const Statement& statement : statements_) {
      const std::string_view identity = statement.counter_identity();
      if (statement.kind == Kind::Next) closers[identity].push_back(index_of(statement));
      if (statement.kind != Kind::For) continue;
      has_garbled_counter = has_garbled_counter || identity.empty();
      openers[identity].push_back(index_of(statement));
      openers[""].push_back(index_of(statement));
    }
    for (const auto& [identity, nexts] : closers) {
      const std::optional<Flow::Reach> after_for = flow_.reached_after(openers[identity]);
      if (!after_for || has_garbled_counter) break;
      for (const std::size_t index : nexts) {
        const Statement& next = statements_[index];
        if (is_reached(next) && !(*after_for)[index] && !outline_.gains_variables)
          report(next, next.column, title_of("NEXT", next) + " without FOR: no such loop leads here");
      }
    }
    for (const std::size_t index : openers[""]) {
      const Statement& loop = statements_[index];
      const Mention* counter = loop.counter();
      if (is_reached(loop) && counter != nullptr && !closers.contains("") &&
          !closers.contains(counter->identity))
        report(loop, loop.column, title_of("FOR", loop) + " has no NEXT");
    }
  }

  // ---- DATA ----

  void find_short_data() {
    for (const auto& [read, loop, wanted, left] : find_shortages(outline_, flow_)) {
      const std::string reader =
          loop == nullptr ? "this reads" : fmt::format("the loop of line {} reads", line_of(*loop).number);
      report(*read, read->column,
             fmt::format("the DATA is too short: {} {} item{}, with {} left", reader, wanted,
                         wanted == 1 ? "" : "s", left == 0 ? "none" : fmt::format("only {}", left)));
    }
  }

  // ---- Names ----

  /// Each is reported where it is first read.
  void find_unset_variables() {
    std::map<std::string_view, std::string_view> set;  // The spellings, by identity.
    for (const Statement& statement : statements_) {
      for (const Mention& mention : statement.mentions) {
        if (mention.use == Use::Set) set.emplace(mention.identity, mention.spelling);
      }
    }
    std::vector<std::string> variables;
    for (const auto& [identity, spelling] : set) {
      if (!identity.starts_with("FN ")) variables.emplace_back(spelling);
    }
    std::set<std::string_view> reported;
    FixAllowance allowance;
    for (const Statement& statement : statements_) {
      if ((!is_reached(statement) && statement.kind != Kind::Passive) || line_of(statement).faulty) continue;
      for (const Mention& mention : statement.mentions) {
        if (mention.use != Use::Read || set.contains(mention.identity) ||
            !reported.insert(mention.identity).second)
          continue;
        const bool is_function = mention.identity.starts_with("FN ");
        const std::string& text = line_of(statement).text;
        const std::optional<std::string> meant =
            allowance.covers(text) ? suggestion(analyser_, text, mention, variables) : std::nullopt;
        report(statement, mention.column,
               mention.spelling + (is_function ? " is called but never defined" : " is read but never set") +
                   (meant ? fmt::format("; try `{}`", *meant) : ""));
      }
    }
  }

  /// Names that are written differently, though the machine takes them for one.
  void find_collisions() {
    std::map<std::string_view, const Mention*> first;  // By identity.
    std::set<std::string_view> reported;
    for (const Statement& statement : statements_) {
      if (line_of(statement).faulty) continue;
      for (const Mention& mention : statement.mentions) {
        const Mention& other = *first.try_emplace(mention.identity, &mention).first->second;
        if (are_distinct(mention, other) && reported.insert(mention.spelling).second) {
          report(statement, mention.column,
                 fmt::format("{} and {} are the same variable in this dialect", mention.spelling,
                             other.spelling));
        }
      }
    }
  }

  /// People do not keep to one letter case, so that alone tells two names apart only if both are words.
  static bool are_distinct(const Mention& first, const Mention& second) {
    if (first.spelling == second.spelling) return false;
    const auto solid = [](const Mention& mention) {
      std::string stem(stem_of(mention.spelling));
      std::erase(stem, ' ');
      return stem;
    };
    const std::string stem = solid(first);
    const std::string other = solid(second);
    if (upper_case(stem) != upper_case(other)) return true;
    return stem != other && stem.size() > 2 && first.use == Use::Set && second.use == Use::Set;
  }

  const Outline& outline_;
  const std::vector<Statement>& statements_;
  Analyser& analyser_;
  Flow flow_;
  Findings& findings_;
};

}  // namespace
}  // namespace check

std::vector<Diagnostic> check_program(const Dialect& dialect, std::span<const SourceLine> lines,
                                      bool has_variables) {
  const std::unique_ptr<check::Analyser> analyser = dialect.analyser();
  check::Findings findings;
  check::Outline outline;
  outline.gains_variables = outline.starts_anywhere = has_variables;
  outline.lines = check::enter_lines(*analyser, lines, findings);
  try {
    analyser->fill(outline);
    check::Analysis(outline, *analyser, findings).run();
  } catch (const check::TooManyWords& excess) {
    const check::Line& line = outline.lines[excess.line];
    findings.add("by here the program is far too large for the machine, so only its syntax is checked",
                 *line.source, 0, line.number);
  }
  return std::move(findings).in_order();
}

}  // namespace typein
