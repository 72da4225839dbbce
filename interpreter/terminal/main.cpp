#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <random>

#include "terminal/listing_commands.hpp"
#include "terminal/options.hpp"
#include "terminal/signals.hpp"
#include "terminal/terminal_console.hpp"
#include "terminal/test_command.hpp"
#include "terminal/watchdog.hpp"
#include "tools/outputs.hpp"
#include "tools/sitting.hpp"
#include "tools/transcripts/recorder.hpp"

namespace typein {
namespace {

std::unique_ptr<HostConsole> open_console(const Options& options) {
  if (isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0)
    return std::make_unique<TerminalConsole>(options);
  return std::make_unique<PipeConsole>(options);
}

/// While this lasts, the console serves the sitting, and the watchdog knows how to complete their files.
class Serving {
 public:
  Serving(HostConsole& console, Sitting& sitting)
      : console_(console), salvage_([&] {
          sitting.basic().salvage_files();
          console.salvage_files();
        }) {
    console.serve(&sitting);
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
  console.open_files(options);
}

struct Ending {
  Outcome outcome;
  bool has_started = false;  ///< If not, no file is to be written.
};

Ending play(const Options& options, Sitting& sitting, HostConsole& console) {
  Ending ending;
  try {
    const Serving serving(console, sitting);
    ending.outcome = sitting.play([&] {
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
  const FileGuard::Rules& rules = options.setup.rules;
  refuse_clashes(rules.outputs, options.setup.inputs());
  refuse_to_replace_work(rules.outputs, rules.state_folder);

  const std::unique_ptr<HostConsole> console = open_console(options);
  // A person wants a new game each time; a script wants the same one.
  if (console->attended()) options.setup.uptime = std::random_device()();
  std::optional<Recorder> recorder;
  if (!options.record.empty()) recorder.emplace(*console);
  Sitting sitting(options.setup, recorder ? static_cast<Console&>(*recorder) : *console);
  // For a recording's header. The run may end on another machine.
  options.setup.dialect = sitting.dialect().name;
  const std::string picture = std::filesystem::path(options.screenshot).extension();
  // It throws if this machine cannot give such a picture.
  if (!options.screenshot.empty()) sitting.basic().screenshot(picture);

  if (options.setup.program.empty() && console->attended()) {
    console->write("typein " TYPEIN_VERSION ", " + std::string(sitting.dialect().title) +
                   ". Type .help for help; Ctrl-D leaves.\n");
  }
  const auto [outcome, has_started] = play(options, sitting, *console);
  if (!has_started) return exit_status(outcome);
  if (!options.screenshot.empty()) replace_file(options.screenshot, sitting.basic().screenshot(picture));
  remember_outputs(rules.outputs, rules.state_folder);
  if (recorder) recorder->write_file(options.record, options.setup, sitting, outcome);
  return exit_status(outcome);
}

int run_command(int count, char** arguments) {
  const std::string_view first = count > 1 ? arguments[1] : "";
  if (first == "test") return run_test_command(count - 1, arguments + 1);
  if (is_listing_command(first)) return run_listing_command(count - 1, arguments + 1);

  const auto parsed = parse_options(count, arguments);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  const int status = run(std::get<Options>(parsed));
  if (const int signal = signals::ending(); signal != 0) signals::obey(signal);
  return status;
}

}  // namespace
}  // namespace typein

int main(int count, char** arguments) {
  // A limit on the size of files is then a full disk, and no sudden death.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return typein::run_command(count, arguments);
  } catch (const std::bad_alloc&) {
    std::fputs("typein: there is not enough memory\n", stderr);
    return typein::bad_usage_status;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", typein::to_text({error.what()}).c_str());
    return typein::bad_usage_status;
  }
}
