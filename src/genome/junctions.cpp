#include "genome/junctions.hpp"

#include <set>

#include "genome/runs.hpp"

namespace cistron {

bool is_unit(const Label& label) {
  return (label.type == "operon" || label.type == "transcription_unit") && !label.genes.empty();
}

UnitEdges::UnitEdges(const Genome& genome, const Labels& labels)
    : is_first(genome.genes.size()), is_last(genome.genes.size()) {
  for (const Label& label : labels) {
    if (is_unit(label)) is_first[label.genes.front()] = is_last[label.genes.back()] = true;
  }
}

std::vector<Junction> junctions_after_genes(const Genome& genome, const Labels& labels) {
  const std::vector<int> following = following_genes(genome);
  std::vector<int> preceding(following.size(), -1);
  for (std::size_t gene = 0; gene < following.size(); ++gene) {
    if (following[gene] >= 0) preceding[following[gene]] = static_cast<int>(gene);
  }
  std::vector<Junction> junctions(following.size(), Junction::unknown);
  const auto mark_edge = [&](int gene) {
    if (gene >= 0 && junctions[gene] == Junction::unknown) junctions[gene] = Junction::boundary;
  };
  // A unit's list may leave out genes that lie between its members, such as small RNAs.
  constexpr int most_unlisted = 12;
  for (const Label& label : labels) {
    if (!is_unit(label)) continue;
    std::set<int> members(label.genes.begin(), label.genes.end());
    int last = label.genes.front();
    members.erase(last);
    int unlisted = 0;
    for (int gene = following[last]; gene >= 0 && !members.empty() && unlisted <= most_unlisted;
         gene = following[gene]) {
      unlisted = members.erase(gene) > 0 ? 0 : unlisted + 1;
      if (unlisted > 0) continue;
      for (; last != gene; last = following[last]) junctions[last] = Junction::joined;
    }
    mark_edge(preceding[label.genes.front()]);
    if (members.empty()) mark_edge(last);
  }
  return junctions;
}

}  // namespace cistron
