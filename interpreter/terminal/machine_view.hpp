#pragma once

#include <memory>
#include <optional>

#include "terminal/picture.hpp"

namespace typein {

class Session;

/// What a terminal needs to see inside whichever machine a session has. It changes nothing there, so a run
/// at a terminal can be replayed without one.
class MachineView {
 public:
  explicit MachineView(Session& session);
  ~MachineView();

  /// Whether the program has done what lines of text cannot show.
  bool uses_screen() const;
  /// Whether the line that is being asked for answers the program, and is no command.
  bool asks_for_answer() const;
  /// Whether the text that is being written repeats what the machine's screen shows.
  bool retells_screen() const;
  /// Whether the program is going round a FOR loop that holds nothing.
  bool counts_idly() const;
  /// Whether ink has been rubbed out since the last call, as it is when something moves.
  bool has_rubbed_out();

  /// Nothing if the machine has no screen, or if that is as it was last time and need not be drawn `afresh`.
  std::optional<Picture> picture(const Window& window, const std::optional<Typing>& typing, bool flashed,
                                 bool afresh);
  /// The next picture has nothing to do with the last.
  void forget();

 private:
  struct Past;

  Session& session_;
  std::unique_ptr<Past> past_;
};

}  // namespace typein
