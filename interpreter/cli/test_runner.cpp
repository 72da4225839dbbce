#include "cli/test_runner.hpp"

#include <poll.h>

#include <algorithm>
#include <deque>
#include <iostream>
#include <list>
#include <optional>
#include <thread>

#include "host/files.hpp"
#include "platform/child_process.hpp"
#include "platform/scratch_folder.hpp"
#include "platform/signals.hpp"
#include "platform/watchdog.hpp"

namespace typein {
namespace {

using namespace transcripts;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// A replay stops by itself at the time limit. Its test then has this long to say how it differed.
constexpr Seconds grace{3};
/// A replay never sleeps, so beyond the number of processors more tests at once only take more memory.
constexpr unsigned most_jobs_on_few_processors = 16;
/// Bounds the memory of the reports that wait for a slow test before them.
constexpr std::size_t most_unshown = 512;

constexpr std::array stopping_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

/// While this exists, the signals that would end the process only leave their marks.
class DeferredSignals {
 public:
  DeferredSignals() {
    for (const int signal : stopping_signals) {
      // What nohup has ignored stays ignored.
      if (std::signal(signal, SIG_IGN) == SIG_IGN) continue;
      watchdog::watch(signal);
      watched_.push_back(signal);
    }
  }
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals() {
    for (const int signal : watched_) {
      std::signal(signal, SIG_DFL);
      if (signals::take(signal)) std::raise(signal);
    }
  }

  bool pending() const { return std::ranges::any_of(watched_, signals::pending); }

 private:
  std::vector<int> watched_;
};

/// A test that is running.
struct Job {
  Job(std::size_t index, const std::string& name, const TestSettings& settings)
      : index(index), limit(settings.timeout), process([&] {
          const Stage stage{scratch.path(), [this] { return age() >= limit; }, settings.outputs};
          return encode(judge_file(name, stage, settings.wanted));
        }) {}

  Seconds age() const { return Clock::now() - start; }
  Seconds time_left() const { return limit + grace - age(); }

  std::size_t index;
  Seconds limit;
  Clock::time_point start = Clock::now();
  ScratchFolder scratch;
  ChildProcess process;  ///< Last, so that it has ended before its folder is removed.
};

class Runner {
 public:
  Runner(std::span<const std::string> names, const TestSettings& settings)
      : names_(names), settings_(settings) {}

  Results run() && {
    while (shown_ < names_.size() && !signals_.pending()) {
      start_jobs();
      if (!jobs_.empty()) collect_job();
      show_results();
    }
    return std::move(results_);
  }

 private:
  void start_jobs() {
    while (jobs_.size() < most_jobs_ && unshown_.size() < most_unshown &&
           shown_ + unshown_.size() < names_.size()) {
      const std::size_t index = shown_ + unshown_.size();
      try {
        jobs_.emplace_back(index, names_[index], settings_);
        unshown_.emplace_back();
      } catch (const std::exception& error) {
        // What the system lacks may come back when another test ends.
        if (!jobs_.empty()) return;
        unshown_.emplace_back();
        conclude(index, Verdict::unusable(names_[index], error.what()), {});
      }
    }
  }

  /// Waits a while for a job to end or to become overdue.
  void collect_job() {
    std::vector<pollfd> pipes;
    pipes.reserve(jobs_.size());
    for (const Job& job : jobs_) pipes.push_back({job.process.descriptor(), POLLIN, 0});
    const Seconds wait = std::clamp(jobs_.front().time_left(), Seconds(0), Seconds(1));
    if (poll(pipes.data(), pipes.size(), std::chrono::ceil<std::chrono::milliseconds>(wait).count()) < 0)
      return;

    const bool is_overdue = wait == Seconds(0) && pipes.front().revents == 0;
    const auto ready = is_overdue ? pipes.begin() : std::ranges::find_if(pipes, &pollfd::revents);
    if (ready == pipes.end()) return;
    const auto job = std::next(jobs_.begin(), ready - pipes.begin());
    conclude(job->index, is_overdue ? overdue(*job) : accept(*job), job->age());
    jobs_.erase(job);
  }

  Verdict accept(Job& job) const {
    const std::string& name = names_[job.index];
    try {
      Verdict verdict = decode(job.process.answer());
      if (!verdict.update.empty()) replace_file(name, verdict.update);
      return verdict;
    } catch (const FileError& error) {
      return Verdict::unusable(name, error.what());
    }
  }

  Verdict overdue(const Job& job) const {
    return {Verdict::Kind::Failed,
            clipped(names_[job.index]) + ":1: the test was still running at the time limit\n"};
  }

  void conclude(std::size_t index, Verdict verdict, Seconds time) {
    add_coverage(results_.coverage, verdict.coverage);
    unshown_[index - shown_] = {names_[index], verdict.kind, std::move(verdict.report), time.count()};
  }

  void show_results() {
    for (; !unshown_.empty() && unshown_.front() && !signals_.pending(); unshown_.pop_front(), ++shown_) {
      Result& result = *unshown_.front();
      (result.kind >= Verdict::Kind::Unusable ? std::cerr : std::cout) << result.report << std::flush;
      results_.add(std::move(result));
    }
  }

  std::span<const std::string> names_;
  const TestSettings& settings_;
  const std::size_t most_jobs_ =
      std::min(settings_.jobs, std::max(std::thread::hardware_concurrency(), most_jobs_on_few_processors));
  DeferredSignals signals_;  ///< Before the jobs, so that they are gone when a signal is obeyed.
  std::list<Job> jobs_;      ///< The oldest first.
  std::size_t shown_ = 0;
  std::deque<std::optional<Result>>
      unshown_;  ///< Of the tests after those, as far as they have been started.
  Results results_;
};

}  // namespace

Results run_tests(std::span<const std::string> names, const TestSettings& settings) {
  return Runner(names, settings).run();
}

}  // namespace typein
