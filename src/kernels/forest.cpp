#include "kernels/forest.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <numeric>
#include <optional>
#include <utility>

#include "support/parallel.hpp"
#include "support/random.hpp"

namespace cistron::kernels {
namespace {

using Bits = std::vector<std::uint64_t>;

/// Rows in the low half and positive rows in the high half, so that one sum counts both.
using Tally = std::uint64_t;
std::int64_t rows_in(Tally tally) { return tally & 0xffffffff; }
std::int64_t positives_in(Tally tally) { return tally >> 32; }

/// Sampled rows that share a word, a class and a power of two in their number of draws.
struct Group {
  std::uint64_t rows;
  std::size_t word;
  Tally each;
};

struct Node {
  std::vector<Group> sample;
  Tally tally = 0;
  Bits visitors;  // the rows out of the bag that come here
  Bits correct;   // the rows, of all, that the subtree would classify rightly
};

/// Sums over trees of a feature's loss of accuracy and of its square.
struct Loss {
  double sum = 0;
  double squares = 0;
};

class Grower {
 public:
  Grower(const BitColumns& features, const Bits& positive, std::uint64_t seed)
      : features_(features),
        positive_(positive),
        random_(seed),
        tries_(static_cast<std::size_t>(std::sqrt(features.columns()))),
        order_(features.columns()),
        tree_loss_(features.columns()) {
    std::iota(order_.begin(), order_.end(), 0);
    prepare(root_);
  }

  void add_tree(std::vector<Loss>& losses) {
    draw_sample();
    if (out_of_bag_ == 0) return;
    grow(root_, 0);
    for (const std::uint32_t feature : used_) {
      const double loss = std::exchange(tree_loss_[feature], 0) / out_of_bag_;
      losses[feature].sum += loss;
      losses[feature].squares += loss * loss;
    }
    used_.clear();
  }

 private:
  struct Children {
    Node with;
    Node without;
  };

  void prepare(Node& node) const {
    node.visitors.resize(features_.words());
    node.correct.resize(features_.words());
  }

  /// Counts each row's draws in binary, one plane of bits for each digit.
  void draw_sample() {
    constexpr std::size_t digits = 5;
    const std::size_t rows = features_.rows();
    planes_.assign(features_.words() * digits, 0);
    for (std::size_t draw = 0; draw < rows; ++draw) {
      const std::uint32_t row = random_.below(rows);
      std::uint64_t carry = std::uint64_t{1} << row % 64;
      for (std::uint64_t& plane : std::span(planes_).subspan(row / 64 * digits, digits)) {
        plane ^= carry;
        carry &= ~plane;
      }
    }
    root_.sample.clear();
    root_.tally = 0;
    out_of_bag_ = 0;
    for (std::size_t word = 0; word < features_.words(); ++word) {
      std::uint64_t left = ~std::uint64_t{0} >> (64 - std::min<std::size_t>(rows - 64 * word, 64));
      for (std::size_t digit = 0; digit < digits; ++digit) {
        const std::uint64_t plane = planes_[word * digits + digit];
        add_to_root({plane & positive_[word], word, (Tally{1} << 32 | 1) << digit});
        add_to_root({plane & ~positive_[word], word, Tally{1} << digit});
        left &= ~plane;
      }
      root_.visitors[word] = left;
      out_of_bag_ += std::popcount(left);
    }
  }

  void add_to_root(const Group& group) {
    if (group.rows == 0) return;
    root_.sample.push_back(group);
    root_.tally += group.each * std::popcount(group.rows);
  }

  Tally tally_with(const Node& node, std::uint32_t feature) const {
    const std::uint64_t* column = features_.column(feature).data();
    Tally tally = 0;
    for (const Group& group : node.sample) {
      tally += group.each * std::popcount(group.rows & column[group.word]);
    }
    return tally;
  }

  /// The best of some features drawn without replacement, if any of them parts the sample. The
  /// Gini impurity falls with (p N - P n)^2 / (n (N - n)) when n of N rows and p of P positives
  /// have the feature.
  std::optional<std::uint32_t> best_feature(const Node& node) {
    const std::int64_t all = rows_in(node.tally);
    const std::int64_t positives = positives_in(node.tally);
    if (positives == 0 || positives == all) return std::nullopt;
    double best_gain = -1;
    std::uint32_t best = 0;
    for (std::size_t i = 0; i < tries_; ++i) {
      std::swap(order_[i], order_[i + random_.below(order_.size() - i)]);
      const Tally with = tally_with(node, order_[i]);
      const double lean = positives_in(with) * all - positives * rows_in(with);
      const double spread = rows_in(with) * (all - rows_in(with));
      const double gain = lean * lean / spread;  // NaN, and so never better, if one side is empty
      best = gain > best_gain ? order_[i] : best;
      best_gain = gain > best_gain ? gain : best_gain;
    }
    return best_gain < 0 ? std::nullopt : std::optional(best);
  }

  /// Gives a child the rows whose bit in `column`, flipped by `flip`, is set.
  static void descend(const Node& node, std::span<const std::uint64_t> column, std::uint64_t flip,
                      Node& child) {
    child.sample.resize(node.sample.size());
    Tally tally = 0;
    std::size_t kept = 0;
    for (Group group : node.sample) {
      group.rows &= column[group.word] ^ flip;
      child.sample[kept] = group;
      kept += group.rows != 0;
      tally += group.each * std::popcount(group.rows);
    }
    child.sample.resize(kept);
    child.tally = tally;
    for (std::size_t word = 0; word < column.size(); ++word) {
      child.visitors[word] = node.visitors[word] & (column[word] ^ flip);
    }
  }

  void make_leaf(Node& node) {
    const std::int64_t lead = 2 * positives_in(node.tally) - rows_in(node.tally);
    const bool says_positive = lead == 0 ? random_.below(2) == 0 : lead > 0;
    const std::uint64_t flip = says_positive ? 0 : ~std::uint64_t{0};
    std::ranges::transform(positive_, node.correct.begin(), [&](auto bits) { return bits ^ flip; });
  }

  void grow(Node& node, std::size_t depth) {
    const std::optional<std::uint32_t> feature = best_feature(node);
    if (!feature) return make_leaf(node);
    if (depth == levels_.size()) {
      prepare(levels_.emplace_back().with);
      prepare(levels_.back().without);
    }
    Children& children = levels_[depth];
    const std::span<const std::uint64_t> column = features_.column(*feature);
    descend(node, column, 0, children.with);
    descend(node, column, ~std::uint64_t{0}, children.without);
    grow(children.with, depth + 1);
    grow(children.without, depth + 1);
    for (std::size_t word = 0; word < column.size(); ++word) {
      node.correct[word] = (children.with.correct[word] & column[word]) |
                           (children.without.correct[word] & ~column[word]);
    }
    add_loss(*feature, children);
  }

  /// A path tests a bit once at most. So a shuffle sends a visitor to the other child with the
  /// chance of drawing the other value, and nothing else changes for it.
  void add_loss(std::uint32_t feature, const Children& children) {
    const auto lost_by_moving = [](const Node& from, const Node& to, std::size_t word) {
      return std::popcount(from.visitors[word] & from.correct[word]) -
             std::popcount(from.visitors[word] & to.correct[word]);
    };
    int holders = 0;
    int lost_with = 0;
    int lost_without = 0;
    for (std::size_t word = 0; word < features_.words(); ++word) {
      holders += std::popcount(root_.visitors[word] & features_.column(feature)[word]);
      lost_with += lost_by_moving(children.with, children.without, word);
      lost_without += lost_by_moving(children.without, children.with, word);
    }
    const double share = holders / out_of_bag_;
    tree_loss_[feature] += (1 - share) * lost_with + share * lost_without;
    used_.push_back(feature);
  }

  const BitColumns& features_;
  const Bits& positive_;
  Random random_;
  std::size_t tries_;
  std::vector<std::uint32_t> order_;
  Bits planes_;
  double out_of_bag_ = 0;
  Node root_;
  std::deque<Children> levels_;
  std::vector<double> tree_loss_;
  std::vector<std::uint32_t> used_;
};

double z_score(const Loss& loss, int trees) {
  const double mean = loss.sum / trees;
  const double variance = loss.squares / trees - mean * mean;
  return variance > 0 ? mean / std::sqrt(variance / trees) : 0;
}

}  // namespace

std::vector<double> forest_importance(const BitColumns& features, const std::vector<bool>& positive,
                                      int trees, std::uint64_t seed) {
  Bits labels(features.words());
  for (std::size_t row = 0; row < features.rows(); ++row) {
    labels[row / 64] |= std::uint64_t{positive[row]} << row % 64;
  }
  // A fixed number of groves, each with its own draws, makes the result the same on any threads.
  constexpr int groves = 16;
  std::vector<std::vector<Loss>> losses(groves, std::vector<Loss>(features.columns()));
  parallel_for(groves, [&](std::size_t grove) {
    Grower grower(features, labels, Random(seed + grove).next());
    for (int tree = grove; tree < trees; tree += groves) grower.add_tree(losses[grove]);
  });
  std::vector<double> importance(features.columns());
  for (std::size_t feature = 0; feature < importance.size(); ++feature) {
    Loss total;
    for (const std::vector<Loss>& grove : losses) {
      total = {total.sum + grove[feature].sum, total.squares + grove[feature].squares};
    }
    importance[feature] = z_score(total, trees);
  }
  return importance;
}

}  // namespace cistron::kernels
