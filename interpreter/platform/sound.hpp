#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "formats/wav.hpp"
#include "platform/host_file.hpp"

namespace typein {

/// Where the loudspeaker's sound goes: a WAV file, the host's own loudspeaker, both or neither.
class Sound final : public Audio {
 public:
  Sound(bool audible, std::function<void()> on_movement);
  ~Sound() override;

  /// Begins the file, which replaces the old one in finish(). Throws FileError.
  void record_in(const std::filesystem::path& path);

  void move_cone(Time when, bool out) override;
  void play(Time start, Time length, double hertz) override;
  void hush() { synthesiser_.hush(); }
  /// What happens while the machine is not `paced` goes only to the file.
  void advance(Time now, bool paced) {
    if (file_ || device_) deliver(now, paced);
  }
  /// Completes the file. Gives false if the sound went on for longer than a file may.
  bool finish();
  /// Throws FileError if the file could not be written.
  void check() const {
    if (file_) file_->check();
  }
  /// Keeps what the file has so far. Safe in a signal handler.
  void salvage() noexcept {
    if (file_) file_->salvage();
  }

 private:
  class Device;

  bool wanted(Time now);
  void deliver(Time now, bool paced);
  void record();

  std::function<void()> on_movement_;  ///< Of the cone, even if nobody hears it.
  std::optional<FileReplacement> file_;
  std::size_t recorded_ = 0;
  bool device_untried_;
  std::unique_ptr<Device> device_;
  wav::Synthesiser synthesiser_;
};

}  // namespace typein
