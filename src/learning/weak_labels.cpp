#include "learning/weak_labels.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "inference/em.hpp"

namespace cistron {
namespace {

/// What a weak label counts for, against an exact one.
constexpr double worth = 0.05;

Interval weak_anchors(const CompiledGrammar& compiled, const Run& run, int gap, int lane) {
  const SiteOptions& site = compiled.site_of(lane).rule.site;
  const bool before_gene = compiled.plan.lanes[lane].before_gene;
  const Position first = before_gene ? *run.gaps[gap].end - site.weak_farthest
                                     : *run.gaps[gap].begin + site.weak_nearest;
  return Interval{first, first + site.weak_farthest - site.weak_nearest + 1}.within(
      compiled.anchors(run, gap, lane));
}

double count_label(const Scorer& scorer, const WeakLabel& label, std::span<double> counts) {
  const SiteScorer sites(scorer, label.spot, label.lane);
  std::vector<Candidate> found;
  sites.propose(label.anchors, {}, 0, found);
  double total = 0;
  for (const Candidate& site : found) total += site.odds;
  for (Candidate& site : found) site.mass = worth * site.odds / total;
  std::erase_if(found, [](const Candidate& site) { return site.mass < worth / 1000; });
  sites.add_counts(found, {}, counts);
  return worth * std::log(total);
}

}  // namespace

std::vector<WeakLabel> find_weak_labels(const CompiledGrammar& compiled, const Example& example,
                                        const Labels& units, int lane) {
  if (compiled.site_of(lane).rule.site.weak_farthest == 0) return {};
  const bool before_gene = compiled.plan.lanes[lane].before_gene;
  const std::vector<Junction> after = junctions_after_genes(example.survey->genome, units);
  const UnitEdges edges(example.survey->genome, units);
  const std::vector<bool>& at_edge = before_gene ? edges.is_first : edges.is_last;
  std::vector<WeakLabel> labels;
  for (std::size_t index = 0; index < example.placement.runs.size(); ++index) {
    const Run& run = example.placement.runs[index];
    const RunConstraints& known = example.placement.constraints[index];
    for (int k = 0; k < std::ssize(run.genes); ++k) {
      const int gap = before_gene ? k : k + 1;
      if (!at_edge[run.genes[k]] || (gap > 0 && after[run.genes[gap - 1]] == Junction::joined))
        continue;
      if (!known.empty() && !known.flanks[gap * compiled.lanes() + lane].demands.empty()) continue;
      const Interval anchors = weak_anchors(compiled, run, gap, lane);
      if (anchors.length() > 0) labels.push_back({{*example.survey, run, gap}, lane, anchors});
    }
  }
  return labels;
}

double add_weak_counts(const Scorer& scorer, std::span<const WeakLabel> labels,
                       std::span<double> counts) {
  std::vector<double> all(counts.size());
  const double log_odds = sum_counts(
      labels.size(), all,
      [&](std::size_t k, std::span<double> sums) { return count_label(scorer, labels[k], sums); });
  for (const CompiledSite& site : scorer.compiled.sites) {
    const Grammar& grammar = *scorer.compiled.grammar;
    std::vector<int> parts;
    parts.reserve(site.plan.parts.size());
    for (const int rule : site.plan.parts) parts.push_back(grammar.rules[rule].body);
    for (const Table* table : tables_without_place(grammar, site, parts)) {
      for (int k = table->offset; k < table->offset + table->size; ++k)
        counts[k] += std::exchange(all[k], 0);
    }
  }
  return log_odds;
}

std::vector<const Table*> tables_without_place(const Grammar& grammar, const CompiledSite& site,
                                               std::span<const int> motifs) {
  std::set<const Table*> chosen;
  const auto choose = [&](int root, bool with_emissions) {
    for (const int node : grammar.reachable(root)) {
      for (const int index : grammar.nodes[node].tables) {
        const Table& table = grammar.tables[index];
        if (table.kind == Table::Kind::choice || table.kind == Table::Kind::lengths ||
            table.adaptive || (with_emissions && table.kind == Table::Kind::emission)) {
          chosen.insert(&table);
        }
      }
    }
  };
  choose(site.rule.body, false);
  for (const int node : motifs) choose(node, true);
  return {chosen.begin(), chosen.end()};
}

}  // namespace cistron
