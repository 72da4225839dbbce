#pragma once

#include <memory>

#include "formats/wav.hpp"
#include "platform/host_file.hpp"

namespace typein {

/// Where the loudspeaker's sound goes: a file, the host's own loudspeaker, both or neither.
class Sound {
 public:
  explicit Sound(bool audible);
  ~Sound();

  /// The file must outlast this.
  void record_in(FileReplacement& file);

  void move_cone(Time when, bool out);
  void play(Time start, Time length, double hertz);
  void hush() { synthesiser_.hush(); }
  /// What happens while the machine is not `paced` goes only to the file.
  void advance(Time now, bool paced) {
    if (file_ != nullptr || device_) deliver(now, paced);
  }
  /// Completes the file. Gives false if the sound went on for longer than a file may.
  bool finish();

 private:
  class Device;

  bool wanted(Time now);
  void deliver(Time now, bool paced);
  void record();

  FileReplacement* file_ = nullptr;
  std::size_t recorded_ = 0;
  bool device_untried_;
  std::unique_ptr<Device> device_;
  wav::Synthesiser synthesiser_;
};

}  // namespace typein
