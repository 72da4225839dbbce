#include "fuzz/harness.hpp"

#include "session/session.hpp"

namespace typein::fuzz {

void HurriedConsole::write(std::string_view text) {
  constexpr std::size_t buffer_size = 0x4000;
  if ((unsent_ += text.size()) < buffer_size) return;
  unsent_ = 0;
  read_clock();
}

void HurriedConsole::read_clock() {
  if (++readings_ > clock_readings) throw Halt{Halt::Cause::TimedOut};
}

void unless_refused(const std::function<void()>& action) {
  try {
    action();
  } catch (const FileError&) {
    // A clear refusal is the right answer to most inputs.
  }
}

void play(const Setup& setup, std::string_view keys) {
  unless_refused([&] {
    HurriedConsole console{std::string(keys)};
    Session session(setup, console);
    session.play();
    session.basic().screenshot(".txt");
  });
}

}  // namespace typein::fuzz

// The name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  typein::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
