#include "inference/em.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "grammar/tables.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"

namespace cistron {
namespace {

bool is_trained(const Table& table) {
  return table.kind != Table::Kind::literal && table.kind != Table::Kind::curve;
}

/// Scales the entries of each context to sum to one. A context without any stays at zero.
void normalise(const Table& table, std::span<double> values) {
  std::vector<double> totals(table.size);
  for (int entry = 0; entry < table.size; ++entry)
    totals[entry - table.outcome(entry)] += values[entry];
  for (int entry = 0; entry < table.size; ++entry) {
    if (values[entry] > 0) values[entry] /= totals[entry - table.outcome(entry)];
  }
}

/// The pseudo-counts of each weight.
std::vector<double> prior_counts(const Model& model, double plain, double with_contexts) {
  std::vector<double> counts(model.weights.size());
  for (const Table& table : model.grammar->tables) {
    if (!is_trained(table)) continue;
    const std::span shares = std::span(counts).subspan(table.offset, table.size);
    std::vector<double> weights(model.weights_of(table).begin(), model.weights_of(table).end());
    if (table.kind == Table::Kind::density) {
      std::ranges::copy(normalise_density(table.knots, weights), shares.begin());
    } else {
      std::ranges::transform(weights, shares.begin(),
                             [](double weight) { return std::exp(weight); });
      normalise(table, shares);
    }
    for (double& share : shares) share *= table.has_contexts() ? with_contexts : plain;
  }
  return counts;
}

/// Iterative scaling: each knot's weight moves by the log of its observed over its expected share.
void fit_density(const Table& table, std::span<const double> shares, std::span<double> weights) {
  constexpr int steps = 8;
  for (int step = 0; step < steps; ++step) {
    const std::vector<double> expected = normalise_density(table.knots, weights);
    for (int knot = 0; knot < table.size; ++knot) {
      weights[knot] += std::log(std::max(shares[knot], 1e-9) / expected[knot]);
    }
  }
  normalise_density(table.knots, weights);
}

/// The M-step: P(entry | context) = count(entry) / the sum of the counts in its context.
void maximise(Model& model, std::span<double> counts, bool ignore_contexts) {
  for (const Table& table : model.grammar->tables) {
    const std::span values = counts.subspan(table.offset, table.size);
    if (!is_trained(table)) continue;
    if (ignore_contexts) {
      const std::vector<double> pooled = table.pool(values);
      for (int entry = 0; entry < table.size; ++entry) values[entry] = pooled[table.outcome(entry)];
    }
    normalise(table, values);
    if (table.kind == Table::Kind::density) {
      fit_density(table, values, model.weights_of(table));
    } else {
      std::ranges::transform(values, model.weights_of(table).begin(),
                             [](double share) { return std::log(share); });
    }
  }
}

std::vector<double> run_series(Model& model, const Expectation& expect, const EmOptions& options,
                               const std::vector<double>& prior, bool ignore_contexts) {
  std::vector<double> objectives;
  Progress progress("EM", options.rounds);
  for (int round = 0; round < options.rounds; ++round) {
    std::vector<double> counts = prior;
    double objective = expect(model, counts);
    for (std::size_t k = 0; k < prior.size(); ++k) {
      if (prior[k] > 0) objective += prior[k] * model.weights[k];
    }
    maximise(model, counts, ignore_contexts);
    progress.advance();
    objectives.push_back(objective);
    if (round > 0 &&
        objective - objectives[round - 1] <= options.tolerance * (objective - objectives[0])) {
      break;
    }
  }
  return objectives;
}

}  // namespace

std::vector<double> run_em(Model& model, const Expectation& expect, const EmOptions& options) {
  std::vector<double> prior =
      prior_counts(options.centre ? *options.centre : model, options.prior, options.prior);
  if (options.context_prior > 0) {
    run_series(model, expect, options, prior, true);
    const std::vector<double> centred = prior_counts(model, 0, options.context_prior);
    for (const Table& table : model.grammar->tables) {
      if (!table.has_contexts()) continue;
      std::copy_n(centred.begin() + table.offset, table.size, prior.begin() + table.offset);
    }
  }
  return run_series(model, expect, options, prior, false);
}

double sum_counts(std::size_t items, std::span<double> counts,
                  const std::function<double(std::size_t, std::span<double>)>& count_item) {
  const std::size_t parts = std::min<std::size_t>(items, 32);
  std::vector<std::vector<double>> sums(parts);
  std::vector<double> totals(parts);
  parallel_for(parts, [&](std::size_t part) {
    sums[part].resize(counts.size());
    for (std::size_t item = part; item < items; item += parts)
      totals[part] += count_item(item, sums[part]);
  });
  for (const std::vector<double>& sum : sums)
    std::ranges::transform(counts, sum, counts.begin(), std::plus());
  return std::accumulate(totals.begin(), totals.end(), 0.0);
}

}  // namespace cistron
