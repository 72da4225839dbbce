// Grammar pieces that say what a keyword does to the outline, for every dialect:
//
//   rule(outline::is<outline::Kind::Leave> >> outline::line<outline::Link::Jump>[number] >> compiles<go>())
//
// They match nothing of their own, and add no node for the compiler. A dialect reports its names and
// constants with `notes`, and the other pieces refer to those.
#pragma once

#include "dialect/outline_builder.hpp"
#include "syntax/rules.hpp"
#include "vm/compiler.hpp"

namespace typein::outline {

using Builder = check::OutlineBuilder;
using Kind = check::Statement::Kind;
using Link = check::Reference::Kind;
using Use = check::Mention::Use;

/// Calls `function(builder)` or `function(builder, node)`. It may ask for the dialect's own kind of builder.
template <auto function>
inline constexpr syntax::Annotation notes{vm::compiles<function>};

namespace detail {
using syntax::Node;

template <Kind kind>
void set_kind(Builder& builder) {
  builder.statement().kind = kind;
}
template <Use use>
void use_name(Builder& builder, const Node& node) {
  builder.use_name(node, use);
}
template <Link link>
void add_reference(Builder& builder, const Node& node) {
  builder.add_reference(node, link);
}
template <std::vector<check::Value> check::Statement::*list>
void add_value(Builder& builder, const Node& node) {
  (builder.statement().*list).push_back(builder.value_of(node));
}
template <bool check::Outline::*flag>
void set_flag(Builder& builder) {
  builder.outline.*flag = true;
}
inline void begin_statement(Builder& builder, const Node& node) { builder.begin_statement(node.begin); }
inline void add_parameter(Builder& builder) { builder.add_parameter(); }
inline void set_utility(Builder& builder) { builder.statement().is_utility = true; }
inline void count_read(Builder& builder) { ++builder.statement().reads; }
inline void set_restores(Builder& builder) { builder.statement().restores = true; }
inline void set_asks(Builder& builder) { builder.statement().asks = true; }
inline void set_shows(Builder& builder) { builder.statement().shows = true; }
inline void set_merges(Builder& builder) { builder.statement().merges = builder.outline.gains_lines = true; }
inline void assign(Builder& builder, const Node& node) {
  std::vector<check::Mention>& mentions = builder.statement().mentions;
  if (!mentions.empty()) mentions.front().constant = builder.value_of(node).constant;
}
}  // namespace detail

// These mark a place. They go early in a rule, so as to hold for a statement with an error in it.

/// How the run goes on from the statement.
template <Kind kind>
inline constexpr auto is = notes<detail::set_kind<kind>>;
inline constexpr auto utility = notes<detail::set_utility>;
inline constexpr auto reads_item = notes<detail::count_read>;
inline constexpr auto restores = notes<detail::set_restores>;
inline constexpr auto asks = notes<detail::set_asks>;
inline constexpr auto shows = notes<detail::set_shows>;
inline constexpr auto merges = notes<detail::set_merges>;
/// Such as `program<&check::Outline::starts_anywhere>`.
template <bool check::Outline::*flag>
inline constexpr auto program = notes<detail::set_flag<flag>>;
/// For a rule that holds several statements.
inline constexpr auto new_statement = notes<detail::begin_statement>;

// These go round a phrase.

/// It starts with a name that is set.
inline constexpr auto sets = notes<detail::use_name<Use::Set>>;
/// It starts with a name that is neither read nor set.
inline constexpr auto names = notes<detail::use_name<Use::Neither>>;
inline constexpr auto parameter = notes<detail::add_parameter>;
/// It is what the statement's first name is set to.
inline constexpr auto assigned = notes<detail::assign>;
/// It is a line number, constant or computed.
template <Link link>
inline constexpr auto line = notes<detail::add_reference<link>>;
/// It is the address of machine code that is called.
inline constexpr auto routine = notes<detail::add_value<&check::Statement::routines>>;
/// It is the address of a byte that is read.
inline constexpr auto peeked = notes<detail::add_value<&check::Statement::peeked>>;
/// It is a FOR's first value, its last or its step.
inline constexpr auto bound = notes<detail::add_value<&check::Statement::bounds>>;
inline constexpr auto data_item = notes<detail::add_value<&check::Statement::data>>;

}  // namespace typein::outline
