#include "platform/sound.hpp"

#include <alsa/asoundlib.h>

#include <utility>

namespace typein {
namespace {

/// An endless tune must not fill the disk.
constexpr std::size_t most_recorded = std::size_t{3600} * wav::sample_rate;

void stay_quiet(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                const char* /*format*/, ...) {}

}  // namespace

/// Never makes the machine wait: what does not fit in the buffer is dropped.
class Sound::Device {
 public:
  Device() {
    snd_lib_error_set_handler(stay_quiet);
    constexpr unsigned buffer_microseconds = 300'000;
    opened_ = snd_pcm_open(&pcm_, "default", SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK) == 0;
    works_ = opened_ && snd_pcm_set_params(pcm_, SND_PCM_FORMAT_S16, SND_PCM_ACCESS_RW_INTERLEAVED, 1,
                                           wav::sample_rate, 1, buffer_microseconds) == 0;
  }
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  ~Device() {
    if (!opened_) return;
    snd_pcm_nonblock(pcm_, 0);
    snd_pcm_drain(pcm_);
    snd_pcm_close(pcm_);
  }

  bool works() const { return works_; }

  void play(const std::vector<wav::Sample>& samples) {
    if (snd_pcm_state(pcm_) == SND_PCM_STATE_RUNNING &&
        snd_pcm_writei(pcm_, samples.data(), samples.size()) != -EPIPE) {
      return;
    }
    // A little silence first gives the machine time to make the next samples.
    const std::vector<wav::Sample> lead(wav::sample_rate / 16);
    snd_pcm_prepare(pcm_);
    snd_pcm_writei(pcm_, lead.data(), lead.size());
    snd_pcm_writei(pcm_, samples.data(), samples.size());
    snd_pcm_start(pcm_);
  }

 private:
  snd_pcm_t* pcm_ = nullptr;
  bool opened_ = false;
  bool works_ = false;
};

Sound::Sound(bool audible, std::function<void()> on_movement)
    : on_movement_(std::move(on_movement)), device_untried_(audible) {}

Sound::~Sound() = default;

void Sound::record_in(const std::filesystem::path& path) {
  file_.emplace(path).check();
  // Where the true length never gets written, as in a pipe, a player stops at the end of the samples.
  file_->write(wav::header(most_recorded));
}

bool Sound::wanted(Time now) {
  if (std::exchange(device_untried_, false)) {
    deliver(now, false);
    device_ = std::make_unique<Device>();
    if (!device_->works()) device_.reset();
  }
  return file_ || device_;
}

void Sound::move_cone(Time when, bool out) {
  on_movement_();
  if (wanted(when)) synthesiser_.move_cone(when, out);
}

void Sound::play(Time start, Time length, double hertz) {
  if (wanted(start)) synthesiser_.play(start, length, hertz);
}

void Sound::deliver(Time now, bool paced) {
  synthesiser_.advance(now);
  if (device_ && paced && !synthesiser_.samples.empty()) device_->play(synthesiser_.samples);
  record();
}

void Sound::record() {
  if (file_ && recorded_ < most_recorded) {
    file_->write(wav::to_bytes(synthesiser_.samples));
    recorded_ += synthesiser_.samples.size();
  }
  synthesiser_.samples.clear();
}

bool Sound::finish() {
  if (!file_) return true;
  synthesiser_.finish();
  record();
  file_->rewrite_start(wav::header(recorded_));
  file_->commit();
  return recorded_ < most_recorded;
}

}  // namespace typein
