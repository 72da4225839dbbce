// doctest's main, with two more rules: a test can skip itself as it runs, and any other must assert
// something.
#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <string_view>
#include <utility>

#include "support/files.hpp"

namespace typein::test {
namespace {

bool is_skipping = false;
unsigned skipped_cases = 0;
unsigned empty_cases = 0;

struct StrictReporter : doctest::ConsoleReporter {
  using ConsoleReporter::ConsoleReporter;

  void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
    ConsoleReporter::test_case_end(stats);
    const bool was_skipping = std::exchange(is_skipping, false);
    if (stats.failure_flags != 0) return;
    if (was_skipping) {
      ++skipped_cases;
    } else if (stats.numAssertsCurrentTest == 0) {
      ++empty_cases;
      s << "asserts nothing: " << tc->m_name << '\n';
    }
  }

  void test_run_end(const doctest::TestRunStats& stats) override {
    doctest::TestRunStats corrected = stats;
    corrected.numTestCasesPassingFilters -= skipped_cases;
    corrected.numTestCasesFailed += empty_cases;
    ConsoleReporter::test_run_end(corrected);
  }
};

DOCTEST_REGISTER_REPORTER("strict", 0, StrictReporter);

}  // namespace

std::optional<std::string> shared_path(const std::string& relative) {
  std::string path = project_path("../shared/" + relative);
  if (std::filesystem::exists(path)) return path;
  const char* const ci = std::getenv("CI");
  if (ci != nullptr && std::string_view(ci) == "true") FAIL("CI needs ../shared/", relative);
  std::cout << "skipped: needs ../shared/" << relative << '\n';
  is_skipping = true;
  return std::nullopt;
}

}  // namespace typein::test

int main(int argc, char** argv) {
  using namespace typein::test;
  doctest::Context context;
  context.setOption("reporters", "strict");
  context.applyCommandLine(argc, argv);
  if (context.run() != 0 || empty_cases > 0) return EXIT_FAILURE;
  return skipped_cases > 0 ? TYPEIN_SKIPPED_STATUS : EXIT_SUCCESS;
}
