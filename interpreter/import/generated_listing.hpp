// The code in a listing that is just as an assembler wrote it.
#pragma once

#include "formats/code_listing.hpp"
#include "import/assembler_listing.hpp"

namespace typein {

/// Puts back the bytes that the listing abbreviates. Any that it leaves out altogether are its `lack`. Throws
/// FileError for one that is cut short, or has the assembler's errors in it.
AssemblerListing read_generated_listing(std::string_view name, std::span<const SourceLine> rows,
                                        const ListingLayout& layout);

}  // namespace typein
