#include "learning/supervision.hpp"

#include <algorithm>
#include <cmath>

namespace cistron {
namespace {

/// One gene's flank in a lane.
struct FlankAt {
  int gene = 0;
  int run = 0;
  int gap = 0;
};

/// A lane's flanks in the order of their genes.
std::vector<FlankAt> list_flanks(const CompiledGrammar& compiled, const Placement& placement,
                                 int lane) {
  const int shift = compiled.plan.lanes[lane].before_gene ? 0 : 1;
  std::vector<FlankAt> flanks;
  for (int run = 0; run < std::ssize(placement.runs); ++run) {
    const std::vector<int>& genes = placement.runs[run].genes;
    for (int k = 0; k < std::ssize(genes); ++k) flanks.push_back({genes[k], run, k + shift});
  }
  std::ranges::sort(flanks, {}, &FlankAt::gene);
  return flanks;
}

FlankConstraints& constraints_of(const CompiledGrammar& compiled, Placement& placement,
                                 const FlankAt& at, int lane) {
  RunConstraints& run =
      placement.constraints[at.run].open(placement.runs[at.run], compiled.lanes());
  return run.flanks[at.gap * compiled.lanes() + lane];
}

}  // namespace

double find_join_bias(const Genome& genome, const Labels& labels, bool pooled) {
  const std::vector<Junction> after = junctions_after_genes(genome, labels);
  const UnitEdges edges(genome, labels);
  double unknown = 0;
  double joined = 1;
  double boundaries = 1;
  double inner_edges = 0;
  for (const Run& run : find_runs(genome, 0)) {
    for (std::size_t gap = 1; gap < run.genes.size(); ++gap) {
      const Junction known = after[run.genes[gap - 1]];
      ++(known == Junction::joined ? joined : known == Junction::boundary ? boundaries : unknown);
      if (known == Junction::joined &&
          (edges.is_last[run.genes[gap - 1]] || edges.is_first[run.genes[gap]]))
        ++inner_edges;
    }
  }
  if (pooled) return std::log(joined / boundaries);
  const double patchiness = std::min(1.0, unknown / (joined + boundaries));
  return std::log1p(-patchiness * inner_edges / (inner_edges + boundaries));
}

int count_demands(const CompiledGrammar& compiled, const Placement& placement, int lane) {
  std::size_t count = 0;
  for (const RunConstraints& run : placement.constraints) {
    for (std::size_t index = lane; index < run.flanks.size(); index += compiled.lanes()) {
      count += run.flanks[index].demands.size();
    }
  }
  return static_cast<int>(count);
}

void close_flanks(const CompiledGrammar& compiled, int lane, Completeness completeness,
                  Placement& placement) {
  const std::vector<FlankAt> flanks = list_flanks(compiled, placement, lane);
  const auto close = [&](int k) {
    constraints_of(compiled, placement, flanks[k], lane).closed = true;
  };
  std::vector<int> labelled;
  std::vector<int> joined;

  for (int k = 0; k < std::ssize(flanks); ++k) {
    const RunConstraints& run = placement.constraints[flanks[k].run];
    if (run.empty()) continue;
    const std::vector<Demand>& demands =
        run.flanks[flanks[k].gap * compiled.lanes() + lane].demands;
    if (run.junctions[flanks[k].gap] == Junction::joined) joined.push_back(k);
    if (!demands.empty()) labelled.push_back(k);
  }
  if (labelled.empty()) return;
  std::ranges::for_each(labelled, close);
  constexpr std::size_t sparsest = 25;
  const bool dense = labelled.size() * sparsest >= flanks.size();
  if (completeness == Completeness::partial ||
      (completeness == Completeness::automatic && !dense)) {
    std::ranges::for_each(joined, close);
    return;
  }
  // A stretch this long has no label by chance only once in e^8 times.
  const int longest = std::max<int>(30, 8 * flanks.size() / labelled.size());
  labelled.push_back(static_cast<int>(flanks.size()));
  int previous = -1;
  for (const int next : labelled) {
    for (int k = previous + 1; k < next && next - previous <= longest; ++k) close(k);
    previous = next;
  }
}

}  // namespace cistron
