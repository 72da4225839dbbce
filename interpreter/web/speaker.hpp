#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "formats/wav.hpp"

namespace typein::web {

/// Makes a machine's sound into samples for the page.
class Speaker final : public Audio {
 public:
  explicit Speaker(std::function<void()> on_sound) : on_sound_(std::move(on_sound)) {}

  void move_cone(Time when, bool out) override;
  void play(Time start, Time length, double hertz) override;
  void connect_chip(const SoundChip::Maker& make) override { synthesiser_.connect(make(wav::sample_rate)); }
  void disconnect_chip() override { synthesiser_.connect(nullptr); }
  void write_chip(Time when, unsigned address, std::uint8_t value) override;

  bool chip_sounds() const { return synthesiser_.chip_sounds(); }
  /// At full speed, making the samples would be most of the work.
  void mute(bool is_muted);
  void hush() { synthesiser_.hush(); }
  /// What happens while the machine is not `paced` is not heard.
  void advance(Time now, bool paced);
  /// Lets a chip play on while the machine's clock stands still.
  void linger(Time length);
  /// From -1 to 1.
  std::vector<float> take_samples();

 private:
  /// Whether a sound that starts now is to be made.
  bool start_sound(Time now);

  std::function<void()> on_sound_;
  wav::Synthesiser synthesiser_;
  bool is_muted_ = false;
  bool has_sounded_ = false;  ///< Until then there are no samples, not even of silence.
};

}  // namespace typein::web
