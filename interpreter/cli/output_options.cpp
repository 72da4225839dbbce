#include "cli/output_options.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "platform/host_file.hpp"
#include "platform/ledger.hpp"

namespace typein {
namespace {

namespace fs = std::filesystem;

/// None if the output may replace its file whoever wrote that.
Work work_at_risk(const OutputName& output) {
  if (is_standard_stream(output.path)) return Work::None;
  const Work work = work_in(output.path);
  return work == Work::Transcript && output.option == "--record" ? Work::None : work;
}

}  // namespace

void refuse_to_replace_work(std::span<const OutputName> outputs, const fs::path& state_folder) {
  for (const OutputName& output : outputs) {
    const Work work = work_at_risk(output);
    if (work == Work::None || Ledger(state_folder).has(std::string(output.option), resolved(output.path)))
      continue;
    throw FileError(
        fmt::format("{0} would replace {1}, which is {2}. Give a name for the output after {0}, or "
                    "delete {1} first",
                    output.option, output.path, work == Work::Transcript ? "a transcript" : "a program"));
  }
}

void remember_outputs(std::span<const OutputName> outputs, const fs::path& state_folder) {
  for (const OutputName& output : outputs) {
    if (work_at_risk(output) != Work::None)
      Ledger(state_folder).seal(std::string(output.option), resolved(output.path));
  }
}

}  // namespace typein
