#include <doctest/doctest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "support/toy/toy.hpp"

namespace typein::toy {
namespace {

constexpr const char* count_to_three = "L a=a+1\n?a\nI a<3 G 1\n?9";

TEST_CASE("An assignment is the instruction that computes it") {
  CHECK(run("L a=1\nL a=b+c").instructions == run("L a=1").instructions + 1);
}

TEST_CASE("A comparison, its IF and a jump are one instruction and a stub") {
  CHECK(run("L a=1\nI a<0 G 1").instructions == run("L a=1").instructions + 2);
  CHECK(run(count_to_three).output == "1 2 3 9 ");
}

TEST_CASE("A condition need not be a comparison, and a comparison has a value") {
  CHECK(run("I 0 ?1\nI 5 ?2\n?(1<2)+(2<1)").output == "2 1 ");
}

TEST_CASE("The full form runs only when the quick form declines") {
  CHECK(run("?8+1").full_additions == 0);
  const Run declined = run("?33*3+1");
  CHECK(declined.full_additions == 1);
  CHECK(declined.output == "100 ");
}

TEST_CASE("A narrow form gives way to the quick one for good, whether it is first or second of a pair") {
  for (const Watcher watcher : {Watcher::None, Watcher::Observer, Watcher::Probes}) {
    // The second sum passes 9 in the fourth pass, and the first in the fifth. Each goes in full that once.
    const Run widened = run("L a=a-0+2+2-2\n?a\nI a<40 G 1", watcher);
    CHECK(widened.output.ends_with(" 36 38 40 "));
    CHECK(widened.narrow_additions == 7);
    CHECK(widened.full_additions == 2);
  }
}

TEST_CASE("A jump may lead to the second of a pair") {
  for (const Watcher watcher : {Watcher::None, Watcher::Probes})
    CHECK(run("L a=a+30\nG 4\n?0\n?a\nI a<70 G 1\nL b=b+1\nI b<2 G 2", watcher).output == "30 60 90 90 ");
}

TEST_CASE("A result is forwarded to either input of the next instruction") {
  CHECK(run("?2*3-1\n?1-2*3\n?2*3-4*5").output == "5 -5 -14 ");
}

TEST_CASE("A jump may lead to a statement that took a forwarded result") {
  CHECK(run("L a=2*3\nL b=a-1\n?b\nL a=a+1\nI a<8 G 2").output == "5 6 ");
}

TEST_CASE("Code is compiled when it is first reached, and once") {
  CHECK(run("I 0 G 3\nG 4\n?1\n?2").chunks == 2);
  CHECK(run("L a=a+1\nI a<500 G 1").chunks == 1);
}

TEST_CASE("A syntax error strikes only when it is reached, after what came before it") {
  CHECK_FALSE(run("I 1 G 3\n?(\n?1").fault);
  const Run failed = run("?1\n?2)");
  CHECK(failed.output == "1 2 ");
  CHECK(failed.fault == Fault::Syntax);
  CHECK(failed.fault_offset == 5);
}

TEST_CASE("An error marks the token that raised it") {
  const Run failed = run("?1+2/0");
  CHECK(failed.fault == Fault::DivisionByZero);
  CHECK(failed.fault_offset == 4);
}

TEST_CASE("A missing line is an error only if the jump is taken") {
  CHECK_FALSE(run("I 0 G 7").fault);
  CHECK(run("I 1 G 7").fault == Fault::UndefinedLine);
}

TEST_CASE("Invalidated bytecode is dropped at the checkpoint, and variables outlive it") {
  const Run poked = run("L a=5\nP 15,97\n?b");
  CHECK(poked.output == "5 ");
  CHECK(poked.chunks == 2);
}

TEST_CASE("The clock counts the statements that ran") {
  CHECK(run(count_to_three).time == 10 * statement_time);
}

TEST_CASE("Safepoints come as often as they ask, and can break an endless loop") {
  const Run endless = run("G 1");
  CHECK(endless.fault == Fault::Break);
  CHECK(endless.time == time_limit);
  CHECK(endless.safepoints == time_limit / safepoint_interval + 1);
}

TEST_CASE("An observer is called before every statement") {
  CHECK(run(count_to_three, Watcher::Observer).lines == std::vector{1, 2, 3, 1, 2, 3, 1, 2, 3, 4});
}

TEST_CASE("Probes report the statements that ran, and add no instruction") {
  const std::string program = "L a=a+1\nI 2<a G 5\nG 1\n?1\n?2";
  const Run covered = run(program, Watcher::Probes);
  for (int line = 1; line <= 5; ++line) CHECK((std::ranges::count(covered.lines, line) > 0) == (line != 4));
  CHECK(covered.instructions == run(program).instructions);
}

TEST_CASE("Probes report which ways each test went, fused with a jump or not, and take no time") {
  const std::string program = "L a=a+1\nI a<9 ?a\nI 9<a ?a\nI 9<a G 1\nI a<3 G 1\nI 2<a G 8\nI 1 ?1\n?2";
  const Run covered = run(program, Watcher::Probes);
  CHECK(covered.tests ==
        decltype(covered.tests){{2, true}, {3, false}, {4, false}, {5, false}, {5, true}, {6, true}});
  CHECK(covered.time == run(program).time);
  CHECK(covered.instructions == run(program).instructions);
}

}  // namespace
}  // namespace typein::toy
