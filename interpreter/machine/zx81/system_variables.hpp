// The 16K ZX81's memory map, with the system variables under the names that its manual gives them.
#pragma once

#include <cstdint>

#include "machine/zx/memory_map.hpp"

namespace typein::zx81 {

inline constexpr Address font_address = 0x1E00;
/// The ROM comes twice, and all of memory comes again at `ram_end`.
inline constexpr Address rom_size = 0x2000;
inline constexpr Address program_start = 16509;
inline constexpr Address first_remark = 16514;  ///< The text of a REM in the first line.
inline constexpr Address ram_end = 0x8000;
/// A jump to a line from here up is report B.
inline constexpr std::uint16_t first_bad_line = 0xF000;

namespace sysvar {

inline constexpr Address err_nr = 16384;  ///< 1 less than the report code. IY points here.
inline constexpr Address flags = 16385;
inline constexpr Address err_sp = 16386;
inline constexpr Address ramtop = 16388;
inline constexpr Address ppc = 16391;    ///< The line being run.
inline constexpr Address versn = 16393;  ///< SAVE starts here.
inline constexpr Address e_ppc = 16394;  ///< The line that has the program cursor.

// The nine pointers, which follow what they point at when room is made or reclaimed.
inline constexpr Address d_file = 16396;
inline constexpr Address df_cc = 16398;  ///< The address of the print position.
inline constexpr Address vars = 16400;
inline constexpr Address dest = 16402;
inline constexpr Address e_line = 16404;  ///< While a program runs, the workspace.
inline constexpr Address ch_add = 16406;
inline constexpr Address x_ptr = 16408;
inline constexpr Address stkbot = 16410;
inline constexpr Address stkend = 16412;

inline constexpr Address breg = 16414;
inline constexpr Address mem = 16415;
inline constexpr Address df_sz = 16418;   ///< Rows in the lower screen.
inline constexpr Address last_k = 16421;  ///< The half-rows, and then the lines, of the keys that are down.
inline constexpr Address db_st = 16423;
inline constexpr Address margin = 16424;
inline constexpr Address nxtlin = 16425;
inline constexpr Address oldppc = 16427;  ///< The line that CONT goes to.
inline constexpr Address flagx = 16429;
inline constexpr Address strlen = 16430;
inline constexpr Address t_addr = 16432;
inline constexpr Address seed = 16434;
inline constexpr Address frames = 16436;  ///< Counts down.
inline constexpr Address coords = 16438;
inline constexpr Address pr_cc = 16440;  ///< The low byte of the printer's position, and bit 7 if it is idle.
inline constexpr Address s_posn = 16441;  ///< 33 less the column, then 24 less the row.
inline constexpr Address cdflag = 16443;
inline constexpr Address prbuff = 16444;
inline constexpr Address membot = 16477;

}  // namespace sysvar

/// The ROM's safety margin is 36. Its stack is 2 deeper than Areas takes it to be when a string is assigned.
inline constexpr zx::MemoryMap memory_map{.first_pointer = sysvar::d_file,
                                          .vars = sysvar::vars,
                                          .e_line = sysvar::e_line,
                                          .worksp = sysvar::e_line,
                                          .stkbot = sysvar::stkbot,
                                          .stkend = sysvar::stkend,
                                          .breg = sysvar::breg,
                                          .mem = sysvar::mem,
                                          .membot = sysvar::membot,
                                          .err_sp = sysvar::err_sp,
                                          .ramtop = sysvar::ramtop,
                                          .ppc = sysvar::ppc,
                                          .e_ppc = sysvar::e_ppc,
                                          .seed = sysvar::seed,
                                          .frames = sysvar::frames,
                                          .prog = 0,
                                          .program_end = sysvar::d_file,
                                          .program = program_start,
                                          .error_handler = 0x0676,
                                          .safety_margin = 38,
                                          .return_size = 2,
                                          .stack_offset = 4};

// The bits of the system variables that hold flags.

inline constexpr std::uint8_t no_error = 0x80;  ///< In ERR NR.

namespace flags {
inline constexpr std::uint8_t after_space = 0x01;  ///< A keyword needs no space before it.
inline constexpr std::uint8_t printer = 0x02;
inline constexpr std::uint8_t numeric = 0x40;
inline constexpr std::uint8_t running = 0x80;
}  // namespace flags

namespace flagx {
inline constexpr std::uint8_t input = 0x20;
inline constexpr std::uint8_t numeric = 0x40;
}  // namespace flagx

namespace cdflag {
inline constexpr std::uint8_t wants_slow = 0x40;
inline constexpr std::uint8_t is_slow = 0x80;
}  // namespace cdflag

}  // namespace typein::zx81
