// Running a program: for a person at a page, or with a script of keystrokes.
#include <emscripten/bind.h>

#include <utility>

#include "host/files.hpp"
#include "host/quiet_console.hpp"
#include "session/transcripts/recorder.hpp"
#include "web/memory_folder.hpp"
#include "web/page_console.hpp"

namespace typein::web {
namespace {

/// It lies beside the program, so that its header has plain names. Only a message shows its own.
constexpr const char* transcript_file = "the transcript";

/// While this lasts, the console serves the session.
class Serving {
 public:
  Serving(PageConsole& console, Session& session) : console_(console) { console.serve(&session); }
  Serving(const Serving&) = delete;
  Serving& operator=(const Serving&) = delete;
  ~Serving() { console_.serve(nullptr); }

 private:
  PageConsole& console_;
};

Setup setup_to_run(const Value& request) {
  Setup setup = setup_from(request);
  setup.folder = saved_folder;
  return setup;
}

Value play(const Value& request, const Value& options, const Value& page) {
  Setup setup = setup_to_run(request);
  setup.stay = options["stay"].as<bool>();
  setup.uptime = options["uptime"].as<std::uint16_t>();
  PageConsole console(page);
  std::optional<Recorder> recorder;
  if (options["record"].as<bool>()) recorder.emplace(console);
  Session session(setup, recorder ? static_cast<Console&>(*recorder) : console);
  // For a recording's header. The run may end on another machine.
  setup.dialect = session.dialect().name;

  bool has_started = false;
  const Serving serving(console, session);
  const Outcome outcome = session.play([&] {
    console.announce();
    if (setup.program.empty()) console.write(session.banner(TYPEIN_VERSION) + ".\n");
    has_started = true;
  });
  Value ending = object({{"status", Value(exit_status(outcome))}});
  if (recorder && has_started) {
    recorder->write_file(transcript_file, setup, session, outcome);
    ending.set("transcript", read_file(transcript_file));
  }
  return ending;
}

/// Never waits for the event loop. `streams` is a Streams of interpreter.d.ts.
class ScriptConsole final : public QuietConsole {
 public:
  explicit ScriptConsole(Value streams) : streams_(std::move(streams)) {}
  ~ScriptConsole() override { flush(); }

  void write(std::string_view text) override {
    constexpr std::size_t buffer_size = 0x4000;
    if ((unsent_ += text).size() >= buffer_size && !flush()) throw Halt{Halt::Cause::Exit};
  }

  void note(std::string_view message) override {
    flush();
    streams_.call<void>("note", message_to_js(message));
  }

  std::optional<char> wait_key() override {
    if (taken_ == received_.size()) {
      flush();
      received_ = streams_.call<std::string>("read");
      taken_ = 0;
    }
    return taken_ < received_.size() ? std::optional(received_[taken_++]) : std::nullopt;
  }

 private:
  /// Gives false if nobody is reading any more.
  bool flush() {
    return unsent_.empty() || streams_.call<bool>("write", bytes_to_js(std::exchange(unsent_, {})));
  }

  const Value streams_;
  std::string unsent_;
  std::string received_;
  std::size_t taken_ = 0;
};

Value run_script(const Value& request, const std::string& picture, const Value& streams) {
  Setup setup = setup_to_run(request);
  setup.watching = picture.empty() ? Watching::Never : Watching::Always;
  ScriptConsole console(streams);
  Session session(setup, console);
  bool has_started = false;
  Value ending = object({{"status", Value(exit_status(session.play([&] { has_started = true; })))}});
  if (has_started && !picture.empty())
    ending.set("screenshot", bytes_to_js(session.basic().screenshot(picture)));
  return ending;
}

}  // namespace

EMSCRIPTEN_BINDINGS(run) {
  emscripten::function(
      "play", +[](const Value& setup, const Value& options, const Value& page) {
        return attempt([&] { return play(setup, options, page); });
      });
  emscripten::function(
      "runScript", +[](const Value& setup, const std::string& picture, const Value& streams) {
        return attempt([&] { return run_script(setup, picture, streams); });
      });
}

}  // namespace typein::web
