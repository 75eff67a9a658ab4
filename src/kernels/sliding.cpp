#include "kernels/sliding.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernels/squared_hinge.hpp"
#include "support/error.hpp"
#include "support/metrics.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"

namespace cistron::kernels {
namespace {

/// Multiplies by the kernel matrix of some windows by way of a k-mer table.
class TableKernel {
 public:
  TableKernel(const KernelSpec& spec, const std::vector<Windows>& windows, const Rows& rows)
      : spec_(spec), windows_(windows), rows_(rows) {}

  KmerTable fold(const std::vector<double>& coefficients) const {
    KmerTable table(spec_, windows_.front().forward_count);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (coefficients[i] != 0) table.add(windows_[rows_[i]], coefficients[i]);
    }
    table.spread(spec_);
    if (spec_.positional()) table.spread(spec_);
    return table;
  }

  std::vector<double> times(const std::vector<double>& coefficients) const {
    const KmerTable table = fold(coefficients);
    std::vector<double> product(rows_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      product[i] = table.score(windows_[rows_[i]].forward());
    }
    return product;
  }

  /// The windows' variance in feature space, by Hutchinson's estimate of the centred trace.
  double variance() const {
    constexpr int probes = 8;
    Random random(0);
    std::vector<double> signs(rows_.size());
    double trace = 0;
    for (int probe = 0; probe < probes; ++probe) {
      for (double& sign : signs) sign = random.below(2) == 0 ? -1 : 1;
      const double centre = mean(signs);
      for (double& sign : signs) sign -= centre;
      trace += std::inner_product(signs.begin(), signs.end(), times(signs).begin(), 0.0) / probes;
    }
    return trace / static_cast<double>(rows_.size());
  }

 private:
  const KernelSpec& spec_;
  const std::vector<Windows>& windows_;
  const Rows& rows_;
};

/// The kernel is K / variance + 1; the constant carries the bias.
SlidingModel train_one(const KernelSpec& spec, const TableKernel& kernel,
                       const std::vector<bool>& positive, double cost) {
  require_both_classes(positive);
  constexpr double least_variance = 1e-9;
  const double variance = kernel.variance();
  const double scale = variance > least_variance ? 1 / variance : 0;
  const auto multiply = [&](const std::vector<double>& coefficients) {
    std::vector<double> product = kernel.times(coefficients);
    const double constant = std::accumulate(coefficients.begin(), coefficients.end(), 0.0);
    for (double& value : product) value = value * scale + constant;
    return product;
  };
  const std::vector<double> coefficients = minimise_squared_hinge(multiply, positive, cost);
  SlidingModel model{spec.alphabet, spec.k, kernel.fold(coefficients),
                     std::accumulate(coefficients.begin(), coefficients.end(), 0.0)};
  for (double& weight : model.table.weights) weight *= scale;
  model.table.restrict_to_words(spec);
  return model;
}

void check_input(const KernelSpec& spec, const Examples& windows, const SlidingOptions& options) {
  require_both_classes(windows.positive);
  const auto length = std::ssize(windows.sequences.front());
  for (const std::string& window : windows.sequences) {
    if (std::ssize(window) == length) continue;
    throw Error("the windows differ in length: {} and {}", length, window.size());
  }
  if (length < spec.k) throw Error("windows of {} letters hold no {}-mer", length, spec.k);
  if (!std::isfinite(options.cost) || options.cost <= 0) throw Error("the cost must be above 0");
  if (!options.fold_of.empty() &&
      (options.fold_of.size() != windows.size() || std::ranges::min(options.fold_of) < 0)) {
    throw Error("each window needs a fold, numbered from 0");
  }
}

}  // namespace

double SlidingModel::score(std::string_view window) const {
  return bias + table.score(kmers_of(encode(window, alphabet), k, alphabet));
}

SlidingFit train_sliding(const KernelSpec& spec, const Examples& windows,
                         const SlidingOptions& options) {
  check_input(spec, windows, options);
  const std::vector<Windows> cut = cut_windows(spec, windows.sequences);
  SlidingFit fit;
  fit.fold_of =
      options.fold_of.empty() ? deal_folds(windows, options.folds, options.seed) : options.fold_of;
  fit.held_out_scores.resize(windows.size());
  // One fold more than there are: holding it out leaves every window.
  fit.fold_models.resize(std::ranges::max(fit.fold_of) + 2);
  parallel_for(fit.fold_models.size(), [&](std::size_t fold) {
    const Split split = hold_out(fit.fold_of, static_cast<int>(fold));
    SlidingModel& model = fit.fold_models[fold];
    model = train_one(spec, TableKernel(spec, cut, split.train),
                      pick(windows.positive, split.train), options.cost);
    for (const std::size_t row : split.test) {
      fit.held_out_scores[row] = model.score(windows.sequences[row]);
    }
  });
  fit.model = std::move(fit.fold_models.back());
  fit.fold_models.pop_back();
  return fit;
}

}  // namespace cistron::kernels
