#include "learning/kernel_training.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "kernels/boruta.hpp"
#include "kernels/sliding.hpp"
#include "support/metrics.hpp"
#include "support/random.hpp"

namespace cistron {
namespace {

struct Flank {
  const Run* run = nullptr;
  const FlankConstraints* known = nullptr;
  Interval anchors;
  int fold = 0;
};

/// The flanks in which all sites of a kind are known.
std::vector<Flank> closed_flanks(const CompiledGrammar& compiled, const CompiledSite& site,
                                 std::span<const Example> examples) {
  std::vector<Flank> flanks;
  for (const Example& example : examples) {
    for (std::size_t k = 0; k < example.placement.runs.size(); ++k) {
      const Run& run = example.placement.runs[k];
      const std::vector<FlankConstraints>& known = example.placement.constraints[k].flanks;
      for (int index = 0; index < std::ssize(known); ++index) {
        const auto [gap, lane] = std::div(index, compiled.lanes());
        const Interval anchors = compiled.anchors(run, gap, lane);
        if (&compiled.site_of(lane) != &site || !known[index].closed || anchors.length() <= 0) {
          continue;
        }
        const int gene = run.genes[compiled.plan.lanes[lane].before_gene ? gap : gap - 1];
        flanks.push_back({&run, &known[index], anchors, kernel_fold_of(gene)});
      }
    }
  }
  return flanks;
}

/// The segments that a classifier learns from, with their folds.
struct Segments {
  void add(const Flank& flank, Position anchor, bool positive) {
    examples.sequences.push_back(
        flank.run->view.sequence({anchor + kernel.first, anchor + kernel.last}));
    examples.positive.push_back(positive);
    folds.push_back(flank.fold);
  }

  /// Labels that fix the anchor to within the slack, and allow one of `forms`.
  void add_sites(std::span<const Flank> flanks, int slack, FormSet forms) {
    for (const Flank& flank : flanks) {
      for (const auto& [anchors, restriction] : flank.known->demands) {
        if (anchors.length() > 2 * slack + 1 || (restriction.forms & forms).none()) continue;
        add(flank, anchors.begin + anchors.length() / 2, true);
      }
    }
  }

  void add_others(std::span<const Flank> flanks, std::size_t attempts) {
    Random random(1);
    for (; attempts > 0; --attempts) {
      const Flank& flank = flanks[random.below(flanks.size())];
      const Position anchor = flank.anchors.begin + random.below(flank.anchors.length());
      const auto holds = [&](const Demand& demand) { return demand.anchors.holds(anchor); };
      if (std::ranges::none_of(flank.known->demands, holds)) add(flank, anchor, false);
    }
  }

  /// Whether both classes remain without any one fold.
  bool can_be_split() const {
    std::array<std::set<int>, 2> seen;
    for (std::size_t k = 0; k < folds.size(); ++k) seen[examples.positive[k]].insert(folds[k]);
    return seen[0].size() > 1 && seen[1].size() > 1;
  }

  const KernelFeature& kernel;
  kernels::Examples examples;
  std::vector<int> folds;
};

/// Boruta's time grows with its rows, so it sees an even sample of them.
std::vector<std::string> confirmed_kmers(const kernels::Examples& examples, int k) {
  constexpr std::size_t most_rows = 1000;
  kernels::Rows rows(std::min(examples.size(), most_rows));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row] = row * examples.size() / rows.size();
  }
  return kernels::boruta(kernels::kmer_presence(pick(examples, rows), kernels::Alphabet::dna,
                                                std::min(k, 3), std::min(k, 5)))
      .confirmed();
}

class Fitter {
 public:
  Fitter(Model& model, std::vector<std::vector<double>>& held_out)
      : model_(model), held_out_(held_out) {}

  /// Returns what there is to say of the fit.
  std::string fit(const SlidingKernel& kernel, std::span<const Flank> flanks, int slack,
                  FormSet forms) {
    constexpr std::size_t fewest_sites = 20;
    constexpr std::size_t others_for_each = 5;
    const KernelFeature& written = kernel.spec;
    Segments segments{written};
    segments.add_sites(flanks, slack, forms);
    const std::size_t sites = segments.folds.size();
    segments.add_others(flanks, others_for_each * sites);
    if (sites < fewest_sites || !segments.can_be_split()) {
      return fmt::format("is left out: it needs {} exact labels, spread over the genes, and has {}",
                         fewest_sites, sites);
    }
    kernels::KernelSpec spec{.kind = *kernels::kind_named(written.kind),
                             .k = written.k,
                             .m = written.m,
                             .shift = written.shift,
                             .gamma = written.gamma};
    if (written.boruta) spec.words = confirmed_kmers(segments.examples, written.k);
    const kernels::SlidingFit result =
        train_sliding(spec, segments.examples, {.cost = written.cost, .fold_of = segments.folds});
    store(*kernel.table, result, std::span(result.held_out_scores).subspan(sites));
    std::vector<Scored> cases;
    cases.reserve(result.held_out_scores.size());
    for (const double score : result.held_out_scores)
      cases.push_back({score, cases.size() < sites});
    return fmt::format(
        "was fitted on {} sites{}; its held-out ROC area is {:.3f}", sites,
        written.boruta ? fmt::format(", where Boruta confirms {} k-mers", spec.words.size()) : "",
        roc_area(cases));
  }

 private:
  void store(const Table& table, const kernels::SlidingFit& fit, std::span<const double> others) {
    const double centre = mean(others);
    const double scale = 1 / std::max(standard_deviation(others), 0.01);
    const auto write = [&](const kernels::SlidingModel& classifier, std::vector<double>& weights) {
      const auto scaled = [&](double score) { return std::round(score * scale * 1e3) / 1e3 + 0.0; };
      *std::ranges::transform(classifier.table.weights, &weights[table.offset], scaled).out =
          scaled(classifier.bias - centre);
    };
    write(fit.model, model_.weights);
    for (std::size_t fold = 0; fold < held_out_.size(); ++fold) {
      write(fold < fit.fold_models.size() ? fit.fold_models[fold] : fit.model, held_out_[fold]);
    }
  }

  Model& model_;
  std::vector<std::vector<double>>& held_out_;
};

bool awaits_fit(const Model& model, const Curve& curve) {
  return curve.kernel && std::ranges::all_of(model.weights_of(*curve.kernel->table),
                                             [](double score) { return score == 0; });
}

}  // namespace

void fit_kernels(Model& model, const CompiledGrammar& compiled, std::span<const Example> examples,
                 Notes& notes) {
  std::vector held_out(kernel_folds, model.weights);
  for (const CompiledSite& site : compiled.sites) {
    for (const auto& [forms, curves] : site.groups) {
      for (const Curve& curve : curves) {
        if (!awaits_fit(model, curve)) continue;
        const std::string outcome = Fitter(model, held_out)
                                        .fit(*curve.kernel, closed_flanks(compiled, site, examples),
                                             site.rule.site.slack, forms);
        notes.push_back(
            fmt::format("{}: the {} kernel {}", site.rule.name, curve.kernel->spec.kind, outcome));
      }
    }
  }
  model.held_out = std::make_shared<const std::vector<std::vector<double>>>(std::move(held_out));
}

}  // namespace cistron
