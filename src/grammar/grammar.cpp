#include "grammar/grammar.hpp"

#include <algorithm>

#include "grammar/analysis.hpp"
#include "grammar/lowering.hpp"
#include "support/error.hpp"

namespace cistron {

int Table::outcome(int index) const {
  int mask = 0;
  for (int digit = 0; digit < digits; ++digit) {
    if ((emitted >> digit & 1U) != 0) mask |= 3 << 2 * digit;
  }
  return emits() ? index & mask : index;
}

std::vector<double> Table::pool(std::span<const double> values) const {
  std::vector<double> sums(size);
  for (int entry = 0; entry < size; ++entry) sums[outcome(entry)] += values[entry];
  return sums;
}

bool Table::has_shape_of(const Table& other) const {
  return kind == other.kind && size == other.size && emitted == other.emitted &&
         knots == other.knots;
}

Grammar::Grammar(std::vector<syntax::Rule> written_rules) : written(std::move(written_rules)) {
  lower(*this);
  analyse(*this);
}

const Rule& Grammar::rule(std::string_view name) const {
  if (name.empty()) return rules.front();
  const auto found = std::ranges::find(rules, name, &Rule::name);
  if (found == rules.end()) throw Error("the grammar has no rule named {}", name);
  return *found;
}

std::vector<int> Grammar::reachable(int node) const {
  std::vector<int> found;
  std::vector<bool> seen(nodes.size());
  const auto visit = [&](int next) {
    if (!seen[next]) found.push_back(next);
    seen[next] = true;
  };
  visit(node);
  for (std::size_t done = 0; done < found.size();) {
    const Node& at = nodes[found[done++]];
    std::ranges::for_each(at.children, visit);
    if (at.kind == Node::Kind::rule) visit(rules[at.rule].body);
  }
  return found;
}

bool Grammar::holds_genes(int node) const {
  return std::ranges::any_of(reachable(node),
                             [&](int other) { return nodes[other].kind == Node::Kind::gene; });
}

void Grammar::require_bases(const Rule& chosen) const {
  if (holds_genes(chosen.reference)) {
    throw Error("the rule {} describes genes and not bases; choose another with --rule",
                chosen.name);
  }
}

}  // namespace cistron
