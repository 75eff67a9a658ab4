#include "inference/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "genome/bases.hpp"
#include "support/error.hpp"
#include "support/random.hpp"

namespace cistron {
namespace {

/// One attempt at a draw, by a stack of steps in place of recursion.
class Derivation {
 public:
  Derivation(const Model& model, std::mt19937_64& random)
      : model_(model), grammar_(*model.grammar), random_(random) {}

  /// Whether the draw kept within its spans.
  bool run(int root) {
    constexpr std::size_t longest = 1'000'000;
    steps_ = {{root, -1, longest}};
    while (!steps_.empty()) {
      const Step step = steps_.back();
      steps_.pop_back();
      if (step.node < 0) {
        emit(step.pair % 4, ')');
      } else {
        expand(step);
      }
      if (drawn.bases.size() > step.limit || steps_.size() > longest) return false;
    }
    return true;
  }

  Drawn drawn;

 private:
  struct Step {
    int node = 0;  ///< or -1 to close `pair`
    int pair = 0;  ///< the one that encloses the node, as 4 * left + right
    std::size_t limit = 0;
  };

  /// An index below `count`, in proportion to exp(log_weight(index)).
  template <class LogWeight>
  int pick(int count, LogWeight log_weight) {
    std::vector<double> sums(count);
    double total = 0;
    for (int k = 0; k < count; ++k) sums[k] = total += std::exp(log_weight(k));
    const double point = total * to_fraction(random_());
    return std::min<int>(std::ranges::upper_bound(sums, point) - sums.begin(), count - 1);
  }

  int pick_entry(const Table& table) {
    return pick(table.size, [&](int k) { return model_.weights[table.offset + k]; });
  }

  void emit(int base, char mark = '.') {
    drawn.bases += base_letter(base);
    drawn.structure += mark;
  }

  void emit_by(const Table& table) {
    const std::size_t known = std::min<std::size_t>(table.digits - 1, drawn.bases.size());
    int context = 0;
    for (const char letter : drawn.bases.substr(drawn.bases.size() - known)) {
      context = 4 * (context + base_code(letter));
    }
    emit(pick(4, [&](int base) { return model_.weights[table.offset + context + base]; }));
  }

  void spacer(const Node& node) {
    const int length = node.shortest + pick_entry(grammar_.table(node));
    for (std::size_t k = 1; std::cmp_less_equal(k, length); ++k) {
      if (node.tables.size() > 1) {
        emit_by(grammar_.table(node, std::min(k, node.tables.size() - 1)));
      } else {
        emit(pick(4, [&](int base) { return std::log(model_.background[base]); }));
      }
    }
  }

  void pair(const Node& node, const Step& step) {
    const Table& table = grammar_.table(node);
    const int outer = std::max(step.pair, 0);
    const int pair = pick(16, [&](int inner) {
      const int entry = table.digits == 2 ? inner : 64 * (outer / 4) + 4 * inner + outer % 4;
      return model_.weights[table.offset + entry];
    });
    emit(pair / 4, '(');
    steps_.push_back({-1, pair, step.limit});
    steps_.push_back({node.children[node.inner[pair]], pair, step.limit});
  }

  void expand(const Step& step) {
    const Node& node = grammar_.nodes[step.node];
    const auto push = [&](int child) { steps_.push_back({child, step.pair, step.limit}); };
    switch (node.kind) {
      case Node::Kind::sequence:
        std::for_each(node.children.rbegin(), node.children.rend(), push);
        break;
      case Node::Kind::choice:
        push(node.children[pick_entry(grammar_.table(node))]);
        break;
      case Node::Kind::rule:
        push(grammar_.rules[node.rule].body);
        steps_.back().limit =
            std::min(step.limit, drawn.bases.size() + grammar_.rules[node.rule].span);
        break;
      case Node::Kind::motif:
        for (const int table : node.tables) emit_by(grammar_.tables[table]);
        break;
      case Node::Kind::spacer:
        spacer(node);
        break;
      case Node::Kind::pair:
        pair(node, step);
        break;
      default:
        break;
    }
  }

  const Model& model_;
  const Grammar& grammar_;
  std::mt19937_64& random_;
  std::vector<Step> steps_;
};

}  // namespace

Sampler::Sampler(Model model, std::string_view rule, unsigned seed)
    : model_(std::move(model)), rule_(model_.grammar->rule(rule)), random_(seed) {
  model_.grammar->require_bases(rule_);
}

Drawn Sampler::draw() {
  constexpr int most_attempts = 1000;
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    Derivation derivation(model_, random_);
    if (derivation.run(rule_.reference)) return std::move(derivation.drawn);
  }
  throw Error("{} draws from {} all exceeded a span", most_attempts, rule_.name);
}

}  // namespace cistron
