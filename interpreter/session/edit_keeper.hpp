#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "import/loader.hpp"
#include "session/kept_programs.hpp"

namespace typein {

/// Sees that what is typed at a terminal outlives NEW, LOAD and the end of the session.
///
/// A program with unsaved edits is copied to the state folder before each command, since nothing tells
/// beforehand what a command will do. SAVE removes the copy.
class EditKeeper {
 public:
  /// With an empty `state_folder`, or if the console is a script, nothing is kept.
  EditKeeper(Loader& loader, Console& console, const std::filesystem::path& state_folder);

  bool is_active() const { return kept_ && console_.keyboard().live(); }

  /// A typed line may replace or delete another on purpose.
  void before_edit() { is_outdated_ = true; }
  void before_command();
  /// Says so if the command has dropped or replaced any of its lines.
  void after_command();
  /// The same, for when typein itself is about to drop the program.
  void let_go();

  /// For `.recover`, the latest first. The one that is in memory is not among them.
  std::vector<KeptPrograms::Entry> recoverable() const;
  /// Once the entry's program is back in memory.
  void take_back(const KeptPrograms::Entry& entry);

 private:
  /// Of the program in memory.
  struct Copy {
    KeptProgram program;
    std::set<std::string> lines;
    std::filesystem::path file = {};
    std::string failure = {};  ///< Why there is no file.
  };

  /// Replaces any earlier copy.
  void make_copy();
  void drop_copy();
  /// Leaves the copy for `.recover`.
  void release_copy();

  Loader& loader_;
  Console& console_;
  std::optional<KeptPrograms> kept_;
  std::optional<Copy> copy_;
  bool is_outdated_ = false;              ///< Lines have been typed since the copy was made.
  std::optional<KeptProgram> unwritten_;  ///< The last that was released, if it has no file.
};

}  // namespace typein
