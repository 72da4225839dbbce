#pragma once

namespace typein {

/// `typein test`, whose own name is the first argument. Gives the exit status.
int run_test_command(int count, char** arguments);

}  // namespace typein
