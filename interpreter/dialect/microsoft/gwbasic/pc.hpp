#pragma once

#include "dialect/microsoft/gwbasic/devices/address_space.hpp"
#include "dialect/microsoft/gwbasic/devices/events.hpp"
#include "dialect/microsoft/gwbasic/devices/keys.hpp"
#include "dialect/microsoft/gwbasic/devices/music.hpp"
#include "dialect/microsoft/gwbasic/language.hpp"
#include "dialect/microsoft/gwbasic/screen.hpp"
#include "dialect/microsoft/runtime.hpp"
#include "machine/pc/time_of_day.hpp"

namespace typein::microsoft {

/// An IBM PC under DOS, without its 8086.
class Pc final : public Computer {
 public:
  explicit Pc(Runtime& runtime);

  Output& screen() override { return video; }
  const FrameSource* picture() const override { return video.picture(); }
  std::string typed(std::string_view text) const override { return basic.lexicon.rules.encode(text); }
  void on_prompt() override { video.on_prompt(); }
  void on_clear() override {
    language.on_clear();
    video.on_clear();
    events.clear();
    music.reset();
  }

  PcAddressSpace address_space{basic};  ///< First, since the other parts claim bytes of the work area.
  PcScreen video{basic};
  PcLanguage language;

  pc::TimeOfDay time_of_day;
  pc::Speaker speaker{basic.environment.console.audio(), basic.clock};
  pc::BiosKeyboard keyboard{basic.environment.console.keyboard(), basic.teletype, basic.clock};
  pc::Joystick joystick{keyboard};
  PcKeys keys{basic, keyboard};
  PcMusic music{basic, speaker};
  PcEvents events{basic, keyboard, joystick, speaker};
  std::vector<std::string> dos_environment;  ///< Each as NAME=value. It has nothing of the host's.
};

inline Pc& pc_of(Runtime& basic) { return static_cast<Pc&>(*basic.computer); }

}  // namespace typein::microsoft
