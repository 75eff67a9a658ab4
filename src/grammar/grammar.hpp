#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "grammar/syntax.hpp"

namespace cistron {

/// The length of something that has no longest form.
constexpr int unbounded = std::numeric_limits<int>::max() / 4;

namespace limits {
constexpr int span = 1000;  ///< of a rule, a motif or a spacer
constexpr int order = 8;    ///< of a Markov chain
constexpr int reach = 10'000;
constexpr int weights = 4'000'000;
constexpr int rules = 2000;
constexpr int compiled_size = 2'000'000;  ///< terms of a chart, or edges of an automaton
}  // namespace limits

/// A block of a model's weights, which are natural logarithms.
struct Table {
  enum class Kind : std::uint8_t {
    choice,    ///< a distribution over alternatives
    lengths,   ///< a distribution over consecutive lengths
    emission,  ///< distributions over bases, given other bases
    literal,   ///< an emission, or a kernel's scores, that EM and gradients leave alone
    curve,     ///< a piecewise linear function, by its values at `knots`
    density,   ///< a curve that is a distribution over whole numbers
  };

  std::string name;
  Kind kind = Kind::choice;
  int offset = 0;
  int size = 0;
  /// An emission's index has `digits` base-4 digits, one for each base that it looks at, the
  /// leftmost first. Bit d of `emitted` is set if the digit of value 4^d is emitted.
  int digits = 0;
  unsigned emitted = 0;
  std::vector<double> knots;
  bool adaptive = false;  ///< a curve that may be tuned to a genome without labels

  bool emits() const { return kind == Kind::emission || kind == Kind::literal; }
  /// `index` with only its emitted digits. An entry's context is index - outcome(index).
  int outcome(int index) const;
  /// Of a value for each entry, the sums over contexts, by outcome.
  std::vector<double> pool(std::span<const double> values) const;
  bool has_contexts() const { return outcome(size - 1) != size - 1; }
  bool has_shape_of(const Table& other) const;
};

struct Node {
  enum class Kind : std::uint8_t {
    sequence,  ///< children, in order; none is the empty string
    choice,    ///< one of children, by tables[0]
    rule,      ///< Grammar::rules[rule]
    motif,     ///< one base for each of tables
    spacer,    ///< a length by tables[0]; content by tables[1 + order], or like the background
    pair,      ///< two bases by tables[0] around children[inner[4 * left + right]]
    anchor,    ///< the point of a site
    curve,     ///< tables[0] as a function of `feature`
    gene,      ///< a gene; up to `reach` antisense bases may lie before the next one
    before,    ///< children[0], parsed over the `reach` bases before the next gene
    after,     ///< children[0], parsed over the `reach` bases after the last gene
  };

  Kind kind = Kind::sequence;
  std::vector<int> children;
  std::vector<int> tables;
  std::vector<int> inner;
  int rule = -1;
  int reach = 0;
  syntax::Expr feature;
  int shortest = 0;  ///< in bases; a gene or a site counts as one
  int longest = 0;
  syntax::Place place;
};

/// How the sites of one kind are labelled and spaced.
struct SiteOptions {
  std::string point_role;  ///< empty unless the rule is a site
  int apart = 1;           ///< the least distance between two of them
  int slack = 0;           ///< how far a label may lie from the point
  int weak_nearest = 0;    ///< the distances from a unit's edge at which one must lie
  int weak_farthest = 0;
};

struct Rule {
  std::string name;  ///< empty for the rule behind a `*` or `+`
  int body = 0;
  int reference = 0;  ///< a node that stands for this rule
  std::string role;
  std::vector<std::string> classes;  ///< the first is its name; labels may use any
  int span = unbounded;
  SiteOptions site;
  syntax::Place place;

  bool is_site() const { return !site.point_role.empty(); }
};

/// A checked grammar: its structure, and the layout and starting values of its weights.
struct Grammar {
  /// Throws an Error that points at the fault.
  explicit Grammar(std::vector<syntax::Rule> written_rules);

  /// The rule of that name, or the start rule for an empty one.
  const Rule& rule(std::string_view name = {}) const;
  const Table& table(const Node& node, std::size_t index = 0) const {
    return tables[node.tables[index]];
  }
  /// Every node that `node` may expand to, itself first.
  std::vector<int> reachable(int node) const;
  /// Whether `node` describes genes, as opposed to bases.
  bool holds_genes(int node) const;
  /// Refuses a rule that holds genes.
  void require_bases(const Rule& chosen) const;

  std::vector<syntax::Rule> written;
  std::vector<Rule> rules;  ///< the written ones first, in their order
  std::vector<Node> nodes;
  std::vector<Table> tables;
  std::vector<double> starting_weights;
};

}  // namespace cistron
