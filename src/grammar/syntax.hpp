#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

/// A grammar as it is written. docs/grammar.md describes the language.
namespace cistron::syntax {

struct Source {
  std::string name;
  std::string text;
};

struct Place {
  std::shared_ptr<const Source> source;
  std::size_t offset = 0;

  /// Throws an Error with the file, line and column, and the line itself above a caret.
  [[noreturn]] void fail(std::string_view message) const;
};

enum class Kind : std::uint8_t {
  choice,    ///< items[0] | items[1] ...
  sequence,  ///< items[0] items[1] ...
  name,      ///< text
  literal,   ///< "text"
  letters,   ///< [text]
  number,    ///< low
  range,     ///< low..high
  call,      ///< text(items...)
  repeat,    ///< items[0] under the operator in `text`: ? * + with probability low, or {low,high}
  anchor,    ///< ^
};

struct Expr {
  Kind kind = Kind::sequence;
  std::string text;
  double low = 0;
  double high = 0;
  std::vector<Expr> items;
  std::string label;             ///< label:expr names, and so ties, its weights
  std::string key;               ///< key=expr as an argument; key expr in a rule's header
  std::optional<double> weight;  ///< expr @weight
  Place place;
};

struct Rule {
  std::string name;
  std::vector<Expr> options;
  Expr body;
  Place place;
};

struct File {
  std::vector<Expr> imports;
  std::vector<Rule> rules;  ///< the first is the start
};

constexpr int most_nesting = 64;

File parse(Source source);

/// The names of rules and other things that occur in an expression.
std::set<std::string> names_in(const Expr& expr);

/// Text that parses back into the same rules.
std::string print(const std::vector<Rule>& rules);
std::string print(const Expr& expr);

}  // namespace cistron::syntax
