// The 48K Spectrum's memory map, with the system variables under the names that its manual gives them.
#pragma once

#include <cstdint>

#include "machine/zx/memory_map.hpp"

namespace typein::spectrum {

using zx::end_marker;
using zx::ram_start;
using zx::set_bits;
using zx::store;

inline constexpr Address font_address = 0x3D00;
inline constexpr Address display_file = 0x4000;
inline constexpr Address attribute_file = 0x5800;
inline constexpr Address printer_buffer = 0x5B00;
inline constexpr Address first_channel = 23734;

namespace sysvar {

// A print position is two bytes: 33 less the column, then 24 less the row.
inline constexpr Address kstate = 23552;
inline constexpr Address last_k = 23560;  ///< The last key pressed.
inline constexpr Address repdel = 23561;
inline constexpr Address repper = 23562;
inline constexpr Address defadd = 23563;  ///< The arguments of the FN being evaluated, or 0.
inline constexpr Address k_data = 23565;
inline constexpr Address tvdata = 23566;  ///< A control code that awaits operands, and the first of them.
inline constexpr Address strms = 23568;   ///< For streams -3 to 15: 0, or 1 + an offset from CHANS.
inline constexpr Address chars = 23606;   ///< 256 less than the address of the font.
inline constexpr Address rasp = 23608;
inline constexpr Address err_nr = 23610;  ///< 1 less than the report code. IY points here.
inline constexpr Address flags = 23611;
inline constexpr Address tv_flag = 23612;
inline constexpr Address err_sp = 23613;  ///< The item of the machine stack that an error returns to.
inline constexpr Address mode = 23617;    ///< The cursor: 0 for K, L or C, 1 for E, 2 for G.
inline constexpr Address newppc = 23618;  ///< The line to jump to.
inline constexpr Address nsppc = 23620;   ///< The statement to jump to, or 255.
inline constexpr Address ppc = 23621;     ///< The line being run.
inline constexpr Address subppc = 23623;  ///< The statement being run.
inline constexpr Address bordcr = 23624;  ///< The lower screen's attribute, whose paper is the border's.
inline constexpr Address e_ppc = 23625;   ///< The line that has the program cursor.

// The fourteen pointers, which follow what they point at when room is made or reclaimed.
inline constexpr Address vars = 23627;
inline constexpr Address dest = 23629;  ///< The variable being assigned.
inline constexpr Address chans = 23631;
inline constexpr Address curchl = 23633;  ///< The channel in use.
inline constexpr Address prog = 23635;
inline constexpr Address nxtlin = 23637;
inline constexpr Address datadd = 23639;  ///< The byte after the last DATA item read.
inline constexpr Address e_line = 23641;  ///< The command being typed or run.
inline constexpr Address k_cur = 23643;   ///< The editor's cursor.
inline constexpr Address ch_add = 23645;  ///< The next character to interpret.
inline constexpr Address x_ptr = 23647;   ///< The character after the flashing `?`.
inline constexpr Address worksp = 23649;
inline constexpr Address stkbot = 23651;  ///< The calculator stack.
inline constexpr Address stkend = 23653;  ///< The first spare byte.

inline constexpr Address breg = 23655;
inline constexpr Address mem = 23656;  ///< Where the calculator's memories are.
inline constexpr Address flags2 = 23658;
inline constexpr Address df_sz = 23659;  ///< Rows in the lower screen.
inline constexpr Address s_top = 23660;
inline constexpr Address oldppc = 23662;  ///< The line that CONTINUE goes to.
inline constexpr Address osppc = 23664;   ///< The statement that CONTINUE goes to.
inline constexpr Address flagx = 23665;
inline constexpr Address strlen = 23666;  ///< The length of the string being assigned to.
inline constexpr Address seed = 23670;
inline constexpr Address frames = 23672;  ///< Three bytes, counting fiftieths of a second.
inline constexpr Address udg = 23675;
inline constexpr Address coords = 23677;  ///< x and y of the last point plotted.
inline constexpr Address p_posn = 23679;  ///< 33 less the printer's column.
inline constexpr Address pr_cc = 23680;   ///< That column's address in the printer buffer.
inline constexpr Address echo_e = 23682;  ///< The print position after the text being edited.
inline constexpr Address df_cc = 23684;   ///< The display file address of S_POSN.
inline constexpr Address dfccl = 23686;   ///< The display file address of SPOSNL.
inline constexpr Address s_posn = 23688;  ///< The upper screen's print position.
inline constexpr Address sposnl = 23690;  ///< The lower screen's, counting rows from its own top.
inline constexpr Address scr_ct = 23692;  ///< 1 more than the scrolls left before `scroll?`.
inline constexpr Address attr_p = 23693;  ///< The permanent colours.
inline constexpr Address mask_p = 23694;  ///< The bits that they leave as they are on the screen.
inline constexpr Address attr_t = 23695;  ///< The temporary colours.
inline constexpr Address mask_t = 23696;
inline constexpr Address p_flag = 23697;
inline constexpr Address membot = 23698;
inline constexpr Address nmiadd = 23728;
inline constexpr Address ramtop = 23730;
inline constexpr Address p_ramt = 23732;

}  // namespace sysvar

inline constexpr zx::MemoryMap memory_map{.first_pointer = sysvar::vars,
                                          .vars = sysvar::vars,
                                          .e_line = sysvar::e_line,
                                          .worksp = sysvar::worksp,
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
                                          .prog = sysvar::prog,
                                          .program_end = sysvar::vars,
                                          .program = 23755,
                                          .error_handler = 0x1303,
                                          .safety_margin = 80,
                                          .return_size = 3,
                                          .stack_offset = 3};

// The bits of the system variables that hold flags.

namespace flags {
inline constexpr std::uint8_t after_space = 0x01;  ///< A keyword needs no space before it.
inline constexpr std::uint8_t printer = 0x02;
inline constexpr std::uint8_t letter_mode = 0x08;
inline constexpr std::uint8_t new_key = 0x20;
inline constexpr std::uint8_t numeric = 0x40;
inline constexpr std::uint8_t running = 0x80;
}  // namespace flags

namespace tv_flag {
inline constexpr std::uint8_t lower_screen = 0x01;
inline constexpr std::uint8_t clear_on_key = 0x20;  ///< The lower screen holds a message.
}  // namespace tv_flag

namespace flags2 {
inline constexpr std::uint8_t listing_shown = 0x01;
inline constexpr std::uint8_t printer_pending = 0x02;
inline constexpr std::uint8_t caps_lock = 0x08;
inline constexpr std::uint8_t keyboard_channel = 0x10;
}  // namespace flags2

namespace flagx {
inline constexpr std::uint8_t input = 0x20;
inline constexpr std::uint8_t numeric = 0x40;
inline constexpr std::uint8_t input_line = 0x80;
}  // namespace flagx

/// These are the temporary settings. The bit above each is the permanent one.
namespace p_flag {
inline constexpr std::uint8_t over = 0x01;
inline constexpr std::uint8_t inverse = 0x04;
inline constexpr std::uint8_t contrast_ink = 0x10;
inline constexpr std::uint8_t contrast_paper = 0x40;
inline constexpr std::uint8_t temporary = 0x55;
}  // namespace p_flag

}  // namespace typein::spectrum
