#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>

#include "terminal/listing_commands.hpp"
#include "terminal/options.hpp"
#include "terminal/signals.hpp"
#include "terminal/terminal_console.hpp"
#include "terminal/test_command.hpp"
#include "tools/sitting.hpp"
#include "tools/transcripts/recorder.hpp"

namespace typein {
namespace {

std::unique_ptr<HostConsole> open_console(const Options& options) {
  if (isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0)
    return std::make_unique<TerminalConsole>(options);
  return std::make_unique<PipeConsole>(options);
}

Outcome play(Sitting& sitting, HostConsole& console) {
  console.serve(&sitting);
  try {
    Outcome outcome = sitting.play();
    console.serve(nullptr);
    return outcome;
  } catch (...) {
    console.serve(nullptr);
    throw;
  }
}

int run(Options options) {
  const std::unique_ptr<HostConsole> console = open_console(options);
  // A person wants a new game each time; a script wants the same one.
  if (console->attended()) options.setup.uptime = std::random_device()();
  std::optional<Recorder> recorder;
  if (!options.record.empty()) recorder.emplace(*console, options.record, options.setup);
  Sitting sitting(options.setup, recorder ? static_cast<Console&>(*recorder) : *console);
  const std::string picture = std::filesystem::path(options.screenshot).extension();
  // Better to hear before a long game than after it that no picture can be taken.
  if (!options.screenshot.empty()) sitting.basic().screenshot(picture);

  if (options.setup.program.empty() && console->attended()) {
    console->write("typein " TYPEIN_VERSION ", " + std::string(sitting.dialect().title) +
                   ". Type .help for help; Ctrl-D leaves.\n");
  }
  const Outcome outcome = play(sitting, *console);
  if (recorder) recorder->finish(sitting, outcome);
  console->finish();
  if (!options.screenshot.empty()) replace_file(options.screenshot, sitting.basic().screenshot(picture));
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
