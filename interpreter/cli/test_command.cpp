#include <CLI/CLI.hpp>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <set>
#include <thread>

#include "cli/output_options.hpp"
#include "cli/subcommands.hpp"
#include "cli/test_runner.hpp"
#include "cli/usage.hpp"
#include "host/files.hpp"
#include "platform/state_folder.hpp"

namespace typein {
namespace {

namespace fs = std::filesystem;
using namespace transcripts;

struct TestOptions {
  std::vector<std::string> paths;
  bool update = false;
  bool coverage = false;
  std::string lcov;
  std::string junit;
  double timeout = 60;
  unsigned jobs = std::max(std::thread::hardware_concurrency(), 1U);
};

/// In order of name within each folder, and each only once.
std::vector<std::string> find_transcripts(const std::vector<std::string>& paths) {
  std::vector<std::string> found;
  for (const std::string& path : paths) {
    if (!fs::is_directory(path)) {
      found.push_back(path);
      continue;
    }
    std::set<std::string> inside;
    for (const auto& entry :
         fs::recursive_directory_iterator(path, fs::directory_options::skip_permission_denied)) {
      if (entry.path().extension() == ".transcript" && entry.is_regular_file()) inside.insert(entry.path());
    }
    found.insert(found.end(), inside.begin(), inside.end());
  }
  std::set<fs::path> seen;
  std::erase_if(found,
                [&](const std::string& name) { return !seen.insert(fs::weakly_canonical(name)).second; });
  return found;
}

int run(const TestOptions& options) {
  const std::vector<std::string> names = find_transcripts(options.paths);
  const Wanted wanted{options.update, options.coverage || !options.lcov.empty()};
  std::vector<OutputName> outputs{{"--lcov", options.lcov}, {"--junit", options.junit}};
  std::erase_if(outputs, [](const OutputName& output) { return output.path.empty(); });
  refuse_clashes(outputs, names);
  refuse_to_replace_work(outputs, state_folder());

  const Results results = run_tests(names, {wanted, options.timeout, options.jobs, outputs});
  if (names.empty()) std::cerr << "typein: found no file whose name ends in .transcript\n";
  if (options.coverage && !names.empty()) std::cout << coverage_report(results.coverage);
  const std::size_t passed = results.count(Verdict::Kind::Passed);
  std::cout << passed << " passed, " << names.size() - passed << " failed\n" << std::flush;
  if (results.count(Verdict::Kind::Clashing) > 0) return bad_usage_status;
  if (!options.lcov.empty()) replace_file(options.lcov, lcov_report(results.coverage));
  if (!options.junit.empty()) replace_file(options.junit, junit_report(results));
  remember_outputs(outputs, state_folder());
  if (results.count(Verdict::Kind::Unusable) > 0) return bad_usage_status;
  return passed > 0 && passed == names.size() ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace

int run_test_command(int count, char** arguments) {
  TestOptions options;
  CLI::App app("Replays transcripts, and checks that their programs still show the same.", "typein test");
  app.add_option("PATH", options.paths, "A transcript, or a folder to search")->type_name("")->required();
  app.add_flag("--update", options.update, "Rewrite the expected output, keeping the input and comments");
  app.add_flag("--coverage", options.coverage,
               "List the BASIC lines and branches that no transcript reached");
  app.add_option("--lcov", options.lcov, "Write the coverage as an lcov file")->type_name("FILE");
  app.add_option("--junit", options.junit, "Write the results as JUnit XML")->type_name("FILE");
  app.add_option("--timeout", options.timeout, "For each transcript; default: 60")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.001, 1e9).description(""));
  app.add_option("-j,--jobs", options.jobs, "How many to run at once; default: one for each processor")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
  app.footer(
      "Exit status: 0 all passed, 1 a failure or no test at all, 2 bad usage or an unusable transcript.");
  if (const std::optional<int> status = parse_arguments(app, count, arguments)) return *status;
  return run(options);
}

}  // namespace typein
