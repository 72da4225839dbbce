#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <random>

#include "cli/options.hpp"
#include "cli/output_options.hpp"
#include "cli/subcommands.hpp"
#include "host/files.hpp"
#include "platform/host_file.hpp"
#include "platform/signals.hpp"
#include "platform/watch_loop.hpp"
#include "platform/watchdog.hpp"
#include "session/session.hpp"
#include "session/transcripts/recorder.hpp"
#include "terminal/terminal_console.hpp"

namespace typein {
namespace {

bool is_at_terminal() { return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0; }

std::unique_ptr<HostConsole> open_console(const Options& options) {
  if (is_at_terminal()) return std::make_unique<TerminalConsole>(options.console, options.setup.folder);
  return std::make_unique<PipeConsole>(options.console);
}

/// While this lasts, the console serves the session, and the watchdog knows how to complete their files.
class Serving {
 public:
  Serving(HostConsole& console, Session& session)
      : console_(console), salvage_([&] {
          session.basic().salvage_files();
          console.salvage_files();
        }) {
    console.serve(&session);
    watchdog::on_giving_up(&salvage_);
  }
  Serving(const Serving&) = delete;
  Serving& operator=(const Serving&) = delete;
  ~Serving() {
    watchdog::on_giving_up(nullptr);
    console_.serve(nullptr);
  }

 private:
  HostConsole& console_;
  const std::function<void()> salvage_;
};

/// Better to hear before a long game than after it that a file cannot be written.
void open_outputs(const Options& options, HostConsole& console) {
  for (const std::string& path : {options.record, options.screenshot}) {
    if (!path.empty() && !std::filesystem::is_other(path)) FileReplacement(path).check();
  }
  console.open_files(options.console);
}

struct Ending {
  Outcome outcome;
  bool has_started = false;  ///< If not, no file is to be written.
};

Ending play(const Options& options, Session& session, HostConsole& console) {
  Ending ending;
  try {
    const Serving serving(console, session);
    ending.outcome = session.play([&] {
      open_outputs(options, console);
      ending.has_started = true;
    });
  } catch (const FileError&) {
    // Such as a data file that cannot be closed, which is no reason to lose what was printed.
    if (ending.has_started) console.finish();
    throw;
  }
  console.finish();
  return ending;
}

int run(Options options) {
  const StorageRules& rules = options.setup.rules;
  refuse_clashes(rules.outputs, options.setup.inputs());
  refuse_to_replace_work(rules.outputs, rules.state_folder);

  const std::unique_ptr<HostConsole> console = open_console(options);
  // A person wants a new game each time; a script wants the same one.
  if (console->attended()) options.setup.uptime = std::random_device()();
  if (!options.screenshot.empty()) {
    options.setup.watching = Watching::Always;
  } else if (!console->attended() && options.record.empty()) {
    options.setup.watching = Watching::Never;
  }
  std::optional<Recorder> recorder;
  if (!options.record.empty()) recorder.emplace(*console);
  Session session(options.setup, recorder ? static_cast<Console&>(*recorder) : *console);
  session.break_at(options.breakpoints);
  // For a recording's header. The run may end on another machine.
  options.setup.dialect = session.dialect().name;
  const std::string picture = std::filesystem::path(options.screenshot).extension();
  // It throws if this machine cannot give such a picture.
  if (!options.screenshot.empty()) session.basic().screenshot(picture);

  if (options.setup.program.empty() && console->attended())
    console->write(session.banner(TYPEIN_VERSION) + "; Ctrl-D leaves.\n");
  const auto [outcome, has_started] = play(options, session, *console);
  if (!has_started) return exit_status(outcome);
  if (!options.screenshot.empty()) replace_file(options.screenshot, session.basic().screenshot(picture));
  remember_outputs(rules.outputs, rules.state_folder);
  if (recorder) recorder->write_file(options.record, options.setup, session, outcome);
  return exit_status(outcome);
}

int run_once(const Options& options) {
  const int status = run(options);
  if (const int signal = signals::ending(); signal != 0) signals::obey(signal);
  return status;
}

/// Turns a command's failure into a message and a status.
int status_of(const std::function<int()>& command) {
  try {
    return command();
  } catch (const std::bad_alloc&) {
    std::fputs("typein: there is not enough memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", to_text({error.what()}).c_str());
  }
  return bad_usage_status;
}

int run_on_each_save(const Options& options) {
  return watch_and_run(
      {.files = options.setup.inputs(),
       .run = [&] { return status_of([&] { return run_once(options); }); },
       .has_prompt = is_at_terminal() && (options.setup.stay || !options.breakpoints.empty())});
}

int run_command(int count, char** arguments) {
  const std::string_view first = count > 1 ? arguments[1] : "";
  if (first == "test") return run_test_command(count - 1, arguments + 1);
  if (is_listing_command(first)) return run_listing_command(count - 1, arguments + 1);

  const auto parsed = parse_options(count, arguments);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  const auto& options = std::get<Options>(parsed);
  return options.watch ? run_on_each_save(options) : run_once(options);
}

}  // namespace
}  // namespace typein

int main(int count, char** arguments) {
  // A limit on the size of files is then a full disk, and no sudden death.
  std::signal(SIGXFSZ, SIG_IGN);
  return typein::status_of([&] { return typein::run_command(count, arguments); });
}
