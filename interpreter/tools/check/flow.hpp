// Where a run can go. Both ways of every IF count as possible, and a computed jump may reach any line.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "dialect/outline.hpp"

namespace typein::check {

class Flow {
 public:
  /// For each statement, whether a run can get there.
  using Reach = std::vector<bool>;

  explicit Flow(const Outline& outline);

  /// The value of a constant, or of a variable that is only ever set to one.
  std::optional<unsigned> known(const Value& value) const;
  /// The index of the first line whose number is not less. After the last, the number of lines.
  std::size_t line_from(unsigned number) const;
  bool has_line(unsigned number) const;

  /// From the program's start.
  const Reach& reached() const { return reached_; }
  /// Whether a computed jump, or the start itself, may lead to any line.
  bool jumps_anywhere() const { return reached_[any_line_]; }
  /// While a GOSUB may be waiting for its RETURN.
  Reach reached_in_subroutines() const { return reach_from(subroutines_); }
  /// At any time after one of those statements, even when the subroutine that holds it has returned.
  /// Gives nothing once too many searches have been made.
  std::optional<Reach> reached_after(std::vector<std::size_t> statements);
  /// The RETURN that every run comes to with no GOSUB waiting, if there is one.
  std::optional<std::size_t> certain_stray_return();

  // The graph. Its nodes are the statements, then the end of the run, and then one that leads to any line.

  std::size_t size() const { return successors_.size(); }
  std::size_t start() const { return outline_.starts_anywhere || outline_.gains_lines ? any_line_ : 0; }
  /// A call leads both to its subroutine and to the next statement. RETURN and NEXT do not lead back.
  const std::vector<std::size_t>& successors(std::size_t node) const { return successors_[node]; }
  /// Nothing for a line that is missing, if that is an error.
  std::optional<std::size_t> destination(const Reference& reference) const;
  /// The statement after the NEXT or WEND of a loop that has one.
  std::optional<std::size_t> after_loop(std::size_t opener) const { return skips_[opener]; }
  /// From that node up to a RETURN. Gives nothing once too many searches have been made.
  std::optional<Reach> reached_from(std::size_t node) {
    return may_search() ? std::optional(reach_from({node})) : std::nullopt;
  }

 private:
  void find_constants();
  std::size_t next_line(std::size_t statement) const {
    return line_starts_[outline_.statements[statement].line + 1];
  }
  void find_false_branches();
  void find_loop_ends(Statement::Kind opener, Statement::Kind closer);
  void link(std::size_t statement);
  void spread(Reach& reach, std::vector<std::size_t> from, bool through_returns = false) const;
  Reach reach_from(std::vector<std::size_t> statements, bool through_returns = false) const;
  void reach_utilities();
  std::optional<std::size_t> certain_successor(std::size_t statement);
  bool may_search();

  const Outline& outline_;
  // Besides the statements, the graph has two nodes.
  std::size_t end_;
  std::size_t any_line_;

  std::map<std::string_view, std::optional<unsigned>> constants_;
  std::vector<std::size_t> line_starts_;  ///< And then the end.
  /// For an IF, where a false condition leads. For a loop that has an end, where skipping its body leads.
  std::vector<std::optional<std::size_t>> skips_;
  std::vector<std::vector<std::size_t>> successors_;
  std::vector<std::size_t> subroutines_;  ///< With the error handlers, which may run inside any.
  std::vector<std::size_t> handlers_;
  std::vector<std::size_t> return_points_;
  Reach reached_;
  std::size_t searches_left_ = 0;
};

}  // namespace typein::check
