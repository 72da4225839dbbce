#pragma once

#include <string>

namespace typein::lsp {

/// Talks to an editor on standard input and output until it says to exit or hangs up. Gives the exit status.
/// `dialect` is empty to choose one for each text. Throws FileError if there is none of that name.
int serve(const std::string& dialect);

}  // namespace typein::lsp
