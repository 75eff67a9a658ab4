#include "learning/adapt.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "inference/em.hpp"
#include "inference/site_scorer.hpp"
#include "learning/decoy.hpp"
#include "learning/weak_labels.hpp"

namespace cistron {
namespace {

constexpr std::size_t fewest_runs = 100;
constexpr std::size_t most_runs = 1500;
constexpr int rounds = 6;
constexpr double least_odds = 0.01;

/// The first genes of runs, on the genome and on a copy of it with decoys before them.
class Contrast {
 public:
  Contrast(const CompiledGrammar& compiled, const Survey& survey, int lane)
      : compiled_(compiled), survey_(survey), lane_(lane), decoy_genome_{survey.genome.contigs} {
    const std::vector<Run> runs = find_runs(survey.genome, compiled.plan.antisense);
    const std::size_t stride = (runs.size() + most_runs - 1) / most_runs;
    for (std::size_t k = 0; k < runs.size(); k += stride) add(runs[k]);
  }

  std::size_t size() const { return real_.size(); }

  /// Where p is the probability of a site, the model is right when the sum of p * p * (1 - p) over
  /// real flanks equals the sum of p * p over decoys. Adds either sum by weight, and returns it.
  double count(const Scorer& scorer, bool real, double level, std::span<double> counts) const {
    const std::vector<Run>& runs = real ? real_ : decoys_;
    const int apart = compiled_.site_of(lane_).rule.site.apart;
    return sum_counts(runs.size(), counts, [&](std::size_t k, std::span<double> sums) {
      const SiteScorer sites(scorer, {survey_, runs[k], 0, source::coverage}, lane_);
      std::vector<Candidate> found;
      sites.propose(compiled_.anchors(runs[k], 0, lane_), {}, least_odds / level, found);
      double total = 0;
      for (Candidate& site : found) {
        double near = 0;
        for (const Candidate& other : found) {
          if (std::abs(other.anchor - site.anchor) < apart) near += level * other.odds;
        }
        total += site.mass = level * site.odds * near / std::pow(1 + near, real ? 3 : 2);
      }
      std::erase_if(found, [](const Candidate& site) { return site.mass < least_odds / 10; });
      sites.add_counts(found, {}, sums);
      return total;
    });
  }

 private:
  void add(const Run& run) {
    const Interval anchors = compiled_.anchors(run, 0, lane_);
    const Interval flank{anchors.begin + compiled_.site_of(lane_).plan.rows.low, anchors.end - 1};
    const Locus locus = run.view.locus(flank);
    if (locus.begin < 0 || locus.end > run.view.contig().length()) return;
    const std::string decoy = make_decoy(run.view.sequence(flank));
    decoy_genome_.contigs[locus.contig].bases.replace(
        locus.begin, decoy.size(),
        locus.strand == Strand::plus ? decoy : reverse_complement(decoy));
    real_.push_back(run);
    decoys_.emplace_back(run).view = StrandView(decoy_genome_, locus.contig, locus.strand);
  }

  const CompiledGrammar& compiled_;
  const Survey& survey_;
  int lane_;
  Genome decoy_genome_;
  std::vector<Run> real_;
  std::vector<Run> decoys_;
};

/// How far one round moves the weights of a table.
struct Pace {
  double rate = 0;
  double pseudocount = 0;
  double pull = 0;             ///< toward the weights at the start
  double farthest = HUGE_VAL;  ///< from them
};

/// A curve is kept near its start. Left free, it can move sites onto a signal of the gene itself,
/// which the motifs then learn.
Pace pace_of(const Table& table) {
  if (table.emits()) return {.rate = 0.18, .pseudocount = 10};
  return {.rate = 1, .pseudocount = 1.5, .pull = 0.2, .farthest = table.adaptive ? 0.7 : HUGE_VAL};
}

/// Moves each outcome of a table by the log of its share in real flanks over its share in decoys.
void rescale(const Table& table, std::span<const double> real, std::span<const double> decoy,
             const Model& start, Model& model) {
  const Pace pace = pace_of(table);
  const std::vector<double> seen = table.pool(real.subspan(table.offset));
  const std::vector<double> chance = table.pool(decoy.subspan(table.offset));
  const double scale =
      std::reduce(seen.begin(), seen.end()) / std::reduce(chance.begin(), chance.end());
  for (int entry = 0; entry < table.size && std::isfinite(scale); ++entry) {
    double& weight = model.weights[table.offset + entry];
    if (!std::isfinite(weight)) continue;
    const double expected = scale * chance[table.outcome(entry)] + pace.pseudocount;
    const double first = start.weights[table.offset + entry];
    weight += pace.rate * std::log((seen[table.outcome(entry)] + pace.pseudocount) / expected) -
              pace.pull * pace.pseudocount * (weight - first) / expected;
    weight = std::clamp(weight, first - pace.farthest, first + pace.farthest);
  }
}

void adapt_lane(const CompiledGrammar& compiled, int lane, const Contrast& contrast, Model& model) {
  const Model start = model;
  // Emissions past the anchor stay, since a gene's start may lie there.
  std::vector<int> before_anchor;
  for (const SiteForm& form : compiled.site_of(lane).plan.forms) {
    before_anchor.insert(before_anchor.end(), form.goal.left.begin(), form.goal.left.end());
  }
  const auto tables =
      tables_without_place(*compiled.grammar, compiled.site_of(lane), before_anchor);
  // Scales the odds so that the two sums agree. The model keeps its own scale.
  double level = 1;
  for (int round = 0; round < rounds; ++round) {
    const Scorer scorer(compiled, model);
    std::vector<double> real(model.weights.size());
    std::vector<double> decoy(real.size());
    level *= (contrast.count(scorer, true, level, real) + 1) /
             (contrast.count(scorer, false, level, decoy) + 1);
    for (const Table* table : tables) rescale(*table, real, decoy, start, model);
  }
}

}  // namespace

Model adapt(const CompiledGrammar& compiled, const Model& model, const Survey& survey,
            Notes& notes) {
  Model adapted = model.at_gc(survey.gc());
  for (int lane = 0; lane < compiled.lanes(); ++lane) {
    const Rule& rule = compiled.site_of(lane).rule;
    if (!compiled.plan.lanes[lane].before_gene || rule.site.weak_farthest == 0) continue;
    const Contrast contrast(compiled, survey, lane);
    if (contrast.size() < fewest_runs) {
      notes.push_back(
          fmt::format("{} is not adapted: that takes {} runs of genes, and there are {}", rule.name,
                      fewest_runs, contrast.size()));
    } else {
      adapt_lane(compiled, lane, contrast, adapted);
    }
  }
  return adapted;
}

}  // namespace cistron
