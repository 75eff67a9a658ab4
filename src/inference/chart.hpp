#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "genome/runs.hpp"
#include "inference/row_kernels.hpp"

namespace cistron {

/// Bases with the position of the first. All other positions hold N.
struct Text {
  std::string_view bases;
  Position origin = 0;
};

/// Lets a rule begin only within `begins`.
struct Gate {
  int rule = 0;
  Interval begins;
};

/// The bases that a node of the grammar covers in a parse: a rule, a pair or RowProgram::whole.
struct Span {
  int node = 0;
  Interval at;
};

/// The base pairs among `spans`, which lie `within`.
std::string dot_bracket(const Grammar& grammar, std::span<const Span> spans, Interval within);

/// Runs a row program at up to RowLayout::block positions. Cells are odds against the background.
/// A chart is working memory for one thread, and serves any layout.
class Chart {
 public:
  struct Task {
    const RowLayout& layout;
    const RowWeights& weights;
    Text text;
    Interval positions;
    std::span<const Gate> gates = {};  ///< the others are open; those on rules need Keep::all
  };

  void fill(const Task& task, Combine combine);

  /// The goal's odds at each of the positions.
  std::span<const float> root(int goal) const;

  /// Says that the goal occurs `mass` times at `position`. Needs Keep::all and Combine::sum.
  void seed(int goal, Position position, double mass);
  /// The outside pass: adds the seeds' expected uses of each weight to `counts`, and forgets them.
  void add_counts(std::span<double> counts);

  /// The best parse, outer spans first. Needs Keep::all and Combine::max.
  std::vector<Span> trace(int goal, Position position) const;

 private:
  void encode(Text text);
  void open_gates(std::span<const Gate> gates);
  int cell(int row, Position position) const;
  const RowProgram::Term& best_term(int row, Position position) const;

  row_kernels::Frame frame_;
  Position first_ = 0;
  std::vector<std::int32_t> codes_;
  std::vector<float> cells_;
  std::vector<float> flows_;
  std::vector<float>
      ones_;  ///< the C library copies with wider vectors than a loop here would fill
};

}  // namespace cistron
