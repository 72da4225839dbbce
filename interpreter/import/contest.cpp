#include "import/contest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <tuple>

#include "base/text.hpp"
#include "dialect/foreign.hpp"
#include "import/repair.hpp"

namespace typein {
namespace {

using enum Clue::Kind;

/// No more lines than this can be put down to slips of the fingers.
constexpr std::size_t few = 3;

/// Whether so many lines speak for one side that those for the other are an oddity of the program's.
bool outweighs(std::size_t many, std::size_t some) { return many > few && many >= 2 * some; }

/// Whether each of the lines, which the dialect refuses, has a keyword or a number that is only mistyped.
bool are_mistyped(const Dialect& dialect, std::span<const SourceLine> lines) {
  const std::unique_ptr<check::Analyser> analyser = dialect.analyser();
  return std::ranges::all_of(lines, [&](const SourceLine& line) {
    return std::ranges::all_of(check::repair(*analyser, line.text).errors,
                               &check::Repair::Error::is_misspelling);
  });
}

/// What one dialect makes of the listing. Lines are known by their rows, which are the same for all.
struct Candidate {
  Candidate(const Dialect& dialect, const std::string& name, std::string_view text,
            const Environment& environment, Prose prose)
      : reading{&dialect, dialect.switch_on(environment)},
        listing(read_listing(name, text, dialect, *reading.basic, prose)),
        clues(dialect.clues(text, listing.lines)) {
    for (const SourceLine& line : listing.left_out) refused[line.row] = &line;
    for (const SourceLine& line : listing.lines) {
      // Where blanks count for nothing, `3O S=1` would pass for line 3.
      if (!leading_number(line.text) || with_number_mended(line.text) || !reading.basic->parses(line.text))
        refused[line.row] = &line;
    }
    for (const Clue& clue : clues) {
      if (clue.kind == Sign) signs.insert(clue.row);
      if (clue.kind == Objection) objections.insert(clue.row);
    }
  }

  const Dialect& dialect() const { return *reading.dialect; }
  bool is_favoured() const { return std::ranges::any_of(clues, &Clue::is_for); }

  /// Lower is better. A clue in its favour makes up for one bad line in ten. A dialect that needs a sign
  /// shares most of its others with a relative, so their number says nothing against it.
  auto rank() const {
    std::size_t bad =
        refused.size() - std::min(refused.size(), is_favoured() ? listing.lines.size() / 10 : 0);
    if (listing.lines.empty() && listing.has_text) bad = std::numeric_limits<std::size_t>::max();
    return std::tuple(bad, !dialect().needs_sign, -std::ssize(signs), !is_favoured());
  }

  /// Those that it refuses and the other takes.
  std::vector<const SourceLine*> refused_unlike(const Candidate& other) const {
    std::vector<const SourceLine*> lines;
    for (const auto& [row, line] : refused) {
      if (!other.refused.contains(row)) lines.push_back(line);
    }
    return lines;
  }

  /// Whether the line would parse with `removed` characters somewhere in it replaced by `added`.
  bool parses_after_edit(const SourceLine* line, std::size_t removed, std::string_view added) const {
    constexpr std::size_t longest = 255;
    for (std::size_t at = 1; at < line->text.size() && line->text.size() <= longest; ++at) {
      if (reading.basic->parses(std::string(line->text).replace(at, removed, added))) return true;
    }
    return false;
  }
  bool lacks_blank(const SourceLine* line) const { return parses_after_edit(line, 0, " "); }
  bool has_stray_character(const SourceLine* line) const { return parses_after_edit(line, 1, ""); }
  /// Whether one wrong, stray or missing sign is all that is amiss.
  bool has_one_slip(const SourceLine* line) const {
    const SourceLine padded{line->file, line->row, line->text + ' '};
    const auto is_missing = [&](char c) { return parses_after_edit(&padded, 0, {&c, 1}); };
    return has_stray_character(line) || parses_after_edit(line, 1, ",") ||
           std::ranges::any_of(std::string_view("\"() 1"), is_missing);
  }

  Reading reading;
  Listing listing;
  Clues clues;
  std::map<int, const SourceLine*> refused;
  std::set<int> signs;
  std::set<int> objections;
};

/// The strongest reason not to run the listing in some dialect.
struct Drawback {
  enum Level : std::uint8_t { None, Doubtful, Wrong };

  Level level = None;
  std::optional<Clue> clue = std::nullopt;
  const Candidate* rival = nullptr;  ///< If the clue is a sign of that one's.
};

class Contest {
 public:
  Contest(const std::string& name, std::string_view text, const Environment& environment, Prose prose)
      : name_(name) {
    candidates_.reserve(dialects().size());
    const Candidate& usual = candidates_.emplace_back(dialects().front(), name, text, environment, prose);
    const bool fits = usual.refused.empty() && usual.clues.empty() && !usual.listing.lines.empty();
    for (const Dialect& dialect : dialects().subspan(1)) {
      if (dialect.is_larger_edition) continue;
      // Most listings need no other machine to be switched on.
      if ((fits || dialect.needs_sign) &&
          std::ranges::none_of(dialect.clues(text, usual.listing.lines), &Clue::is_for))
        continue;
      const Candidate& entry = candidates_.emplace_back(dialect, name, text, environment, prose);
      if (dialect.larger == nullptr ||
          !dialect.larger->suits_listing(entry.listing.lines, entry.is_favoured()))
        continue;
      candidates_.pop_back();
      candidates_.emplace_back(*find_dialect(dialect.larger->name), name, text, environment, prose);
    }
    for (Candidate& candidate : candidates_) ranking_.push_back(&candidate);
    std::ranges::stable_sort(ranking_, {}, &Candidate::rank);
  }

  /// The best by its syntax wins, unless it would misread the listing and another would not.
  Reading decide() && {
    Candidate& leader = forgiving_a_slip(*ranking_.front());
    const Drawback against_leader = drawback_of(leader);
    Candidate* winner = &leader;
    Drawback::Level least = against_leader.level;
    for (Candidate* other : ranking_) {
      if (least == Drawback::None || !could_stand_in(*other, leader, against_leader)) continue;
      if (const Drawback::Level level = drawback_of(*other).level; level < least)
        winner = other, least = level;
    }
    if (least == Drawback::Wrong) throw dispute(leader, against_leader, against_leader.rival);
    refuse_to_guess(*winner);
    winner->reading.reason = reason_for(*winner, leader, against_leader);
    note_slips(*winner);
    winner->reading.has_sign = !winner->signs.empty();
    winner->reading.listing = std::move(winner->listing);
    return std::move(winner->reading);
  }

 private:
  /// A short listing has too few lines for a slip to be outweighed. Gives the dialect that only such a slip
  /// keeps from the lead, if there is one.
  Candidate& forgiving_a_slip(Candidate& best) const {
    const Candidate* rival = drawback_of(best).rival;
    for (Candidate* other : ranking_) {
      const std::vector<const SourceLine*> slips = other->refused_unlike(best);
      const std::vector<const SourceLine*> foreign = best.refused_unlike(*other);
      if (slips.size() != 1 || (other != rival && foreign.size() != 1)) continue;
      if (other != rival && (best.is_favoured() || best.has_one_slip(foreign[0]))) continue;
      if (other->has_one_slip(slips[0]) && drawback_of(*other).level == Drawback::None) return *other;
    }
    return best;
  }

  Drawback drawback_of(const Candidate& candidate) const {
    const auto first = [](const Candidate& of, auto is_wanted) {
      const auto found = std::ranges::find_if(of.clues, is_wanted);
      return found == of.clues.end() ? std::nullopt : std::optional(*found);
    };
    const bool is_sure = outweighs(candidate.signs.size(), candidate.objections.size());
    const auto own = [&](Clue::Kind kind) {
      return first(candidate, [&](const Clue& clue) { return clue.kind == kind && !is_sure; });
    };
    if (std::optional<Clue> clue = own(Objection)) return {Drawback::Wrong, std::move(clue)};
    for (const Candidate* rival : ranking_) {
      // A line that both refuse has a slip in it, and gets the same error from either.
      std::optional<Clue> sign = first(*rival, [&](const Clue& clue) {
        return clue.kind == Sign && !candidate.signs.contains(clue.row) &&
               !(candidate.refused.contains(clue.row) && rival->refused.contains(clue.row));
      });
      const std::size_t against_rival =
          candidate.signs.size() + rival->objections.size() + rival->refused_unlike(candidate).size();
      if (sign && !outweighs(against_rival, rival->signs.size()))
        return {Drawback::Wrong, std::move(sign), rival};
    }
    if (candidate.signs.empty()) {
      for (const auto& [row, line] : candidate.refused) {
        if (std::optional<Clue> clue = foreign_statement(*line)) return {Drawback::Wrong, std::move(clue)};
      }
    }
    if (std::optional<Clue> clue = own(Doubt)) return {Drawback::Doubtful, std::move(clue)};
    return {};
  }

  /// Only a listing that the usual dialect accepts may be settled by the order of the registry alone.
  void refuse_to_guess(const Candidate& winner) const {
    const auto fork = std::ranges::find(winner.clues, Fork, &Clue::kind);
    if (fork == winner.clues.end() || winner.is_favoured() ||
        candidates_.front().refused_unlike(winner).empty())
      return;
    for (const Candidate* other : ranking_) {
      if (other != &winner && other->refused_unlike(winner).empty() &&
          drawback_of(*other).level == Drawback::None)
        throw dispute(winner, {Drawback::Wrong, *fork}, other);
    }
  }

  /// Whether it takes all that the leader does. One that comes earlier in the registry is forgiven a few
  /// missing blanks, and the line that the leader may misread.
  static bool could_stand_in(const Candidate& other, const Candidate& leader, const Drawback& drawback) {
    const std::vector<const SourceLine*> lines = other.refused_unlike(leader);
    const int row = drawback.clue ? drawback.clue->row : 0;
    if (other.listing.lines.empty() || (other.refused.contains(row) && leader.refused.contains(row)))
      return false;
    if (lines.empty()) return true;
    // The leader may have such a word by chance, as two machines have PLAY.
    const auto is_other_models = [](const SourceLine* line) { return has_statement_of_other_model(*line); };
    if (&other == drawback.rival && leader.signs.empty() && std::ranges::all_of(lines, is_other_models))
      return true;
    return &other < &leader &&
           lines.size() <= std::clamp<std::size_t>(other.listing.lines.size() / 2, 1, few) &&
           std::ranges::all_of(lines, [&](const SourceLine* line) {
             return other.lacks_blank(line) || (drawback.level == Drawback::Doubtful && line->row == row);
           });
  }

  std::string place_of(int row, std::optional<unsigned> number) const {
    return number ? fmt::format("line {} ({}:{})", *number, name_, row) : fmt::format("{}:{}", name_, row);
  }
  std::string describe(const Clue& clue) const { return place_of(clue.row, clue.number) + ' ' + clue.what; }

  std::string describe(const Candidate& candidate, const Drawback& drawback) const {
    const std::string clue = drawback.clue ? describe(*drawback.clue) : "";
    if (drawback.rival != nullptr)
      return fmt::format("{}, which needs {}", clue, drawback.rival->dialect().name);
    return fmt::format("as {}, {}", candidate.dialect().name, clue);
  }

  std::string describe_refusal(const Candidate& candidate, std::span<const SourceLine* const> lines) const {
    return fmt::format("{} refuses {}{}", candidate.dialect().name,
                       place_of(lines[0]->row, leading_number(lines[0]->text)),
                       lines.size() > 1 ? fmt::format(" and {} more", lines.size() - 1) : "");
  }

  /// Why another dialect is no way out, or nothing if it has no fault but the leader's.
  std::string fault_of(const Candidate& other, const Candidate& leader) const {
    if (const Drawback drawback = drawback_of(other); drawback.level == Drawback::Wrong)
      return describe(other, drawback);
    const std::vector<const SourceLine*> lines = other.refused_unlike(leader);
    return lines.empty() ? "" : describe_refusal(other, lines);
  }

  /// The best of those that take the line as it is meant, preferring one that misreads no other line.
  const Candidate* other_side(const Clue& clue) const {
    const auto objects = [&](const Clue& its) {
      return !its.is_for() && its.kind != Fork && its.row == clue.row;
    };
    const Candidate* best = nullptr;
    for (const Candidate* each : ranking_) {
      if (each->refused.contains(clue.row) || std::ranges::any_of(each->clues, objects)) continue;
      if (each->objections.empty()) return each;
      if (best == nullptr) best = each;
    }
    return best;
  }

  NoDialectFits dispute(const Candidate& leader, const Drawback& drawback, const Candidate* other) const {
    const Clue& clue = drawback.clue.value();
    if (other == nullptr) other = other_side(clue);
    std::string reason = describe(leader, drawback);
    std::vector<const Dialect*> choices{&leader.dialect()};
    if (other != nullptr) {
      if (const std::string fault = fault_of(*other, leader); !fault.empty()) reason += ", but " + fault;
      choices.push_back(&other->dialect());
    }
    const auto& lines = leader.listing.lines;
    const auto line = std::ranges::find(lines, clue.row, &SourceLine::row);
    const Diagnostic finding{"no dialect fits: " + reason,
                             line != lines.end() ? *line : SourceLine{name_, clue.row, ""}};
    return {name_, finding, std::move(choices)};
  }

  std::string reason_for(const Candidate& winner, const Candidate& leader,
                         const Drawback& against_leader) const {
    if (&winner != &leader) return describe(leader, against_leader);
    for (const Clue::Kind kind : {Sign, Hint}) {
      const auto clue = std::ranges::find(winner.clues, kind, &Clue::kind);
      if (clue != winner.clues.end()) return describe(*clue);
    }
    const Candidate& usual = candidates_.front();
    if (const auto lines = usual.refused_unlike(winner); !lines.empty())
      return describe_refusal(usual, lines);
    if (winner.refused.empty()) return "nothing in it calls for another dialect";
    const SourceLine& line = *winner.refused.begin()->second;
    return "it refuses " + place_of(line.row, leading_number(line.text)) + ", but no dialect fits better";
  }

  /// A slip such as NEXTT is no error where keywords need no spaces, and so can change the dialect.
  void note_slips(Candidate& winner) const {
    const Candidate& usual = candidates_.front();
    const std::vector<const SourceLine*> refused = usual.refused_unlike(winner);
    if (refused.empty() || refused.size() > few || winner.is_favoured()) return;
    std::vector<SourceLine> lines;
    for (const SourceLine* line : refused) {
      if (!usual.lacks_blank(line) && !usual.has_stray_character(line)) return;
      lines.push_back(*line);
    }
    winner.reading.chosen_by_slip = are_mistyped(usual.dialect(), lines);
    if (!winner.reading.chosen_by_slip) return;
    const std::string why = fmt::format("took it for {}, which accepts what may be a slip in {}",
                                        winner.dialect().title, usual.dialect().title);
    for (const SourceLine& line : lines) winner.listing.changes.add(why, line.row);
  }

  const std::string& name_;
  std::vector<Candidate> candidates_;  ///< In the order of the registry.
  std::vector<Candidate*> ranking_;
};

}  // namespace

Reading read_in_best_dialect(const std::string& name, std::string_view text, const Environment& environment,
                             Prose prose) {
  return Contest(name, text, environment, prose).decide();
}

}  // namespace typein
