#include "experiments/trials.hpp"

#include <algorithm>

namespace cistron::experiments {
namespace {

double true_rate_at(const std::vector<Point>& curve, double false_rate) {
  return std::ranges::upper_bound(curve, false_rate, {}, &Point::x)[-1].y;
}

}  // namespace

std::vector<double> Trials::areas() const {
  std::vector<double> found(repeats.size());
  std::ranges::transform(repeats, found.begin(), roc_area);
  return found;
}

Series Trials::roc(std::string name) const {
  std::vector<std::vector<Point>> curves(repeats.size());
  std::ranges::transform(repeats, curves.begin(), roc_curve);
  Series series{std::move(name)};
  constexpr int steps = 100;
  for (int step = 0; step <= steps; ++step) {
    const double false_rate = static_cast<double>(step) / steps;
    std::vector<double> rates(curves.size());
    std::ranges::transform(curves, rates.begin(),
                           [&](const auto& curve) { return true_rate_at(curve, false_rate); });
    series.points.push_back({false_rate, mean(rates)});
    series.spread.push_back(standard_deviation(rates));
  }
  return series;
}

void Trials::extend(Series& series, double x) const {
  const std::vector<double> values = areas();
  series.points.push_back({x, mean(values)});
  series.spread.push_back(standard_deviation(values));
}

void Trials::write(TableWriter& table, const Trials& baseline) const {
  const std::vector<double> values = areas();
  write_change(table << mean(values) << standard_deviation(values), values, baseline.areas());
}

std::string Trials::summary(std::string_view name) const {
  const std::vector<double> values = areas();
  return fmt::format("{}: ROC area {:.3f} (sd {:.3f})\n", name, mean(values),
                     standard_deviation(values));
}

void write_change(TableWriter& table, std::vector<double> values, const std::vector<double>& from) {
  std::ranges::transform(values, from, values.begin(), std::minus());
  table << mean(values) << standard_deviation(values);
}

std::vector<Partition> draw_partitions(const Setup& setup) {
  const GeneEnds ends = find_gene_ends(setup.survey.genome, setup.known);
  Random random(setup.seed);
  std::vector<Partition> repeats(setup.repeats);
  for (Partition& sides : repeats) sides = partition(ends, random);
  return repeats;
}

std::string describe_sizes(const Windows& training, const Windows& test) {
  return fmt::format(
      "the first repeat has {} terminators and {} negatives to train on, and holds out {} and {}",
      training.positive.size(), training.negative.size(), test.positive.size(),
      test.negative.size());
}

std::vector<Scored> score_windows(const Windows& windows, const Classifier& classifier) {
  std::vector<Scored> cases;
  cases.reserve(windows.positive.size() + windows.negative.size());
  for (const std::string& bases : windows.positive) cases.push_back({classifier(bases), true});
  for (const std::string& bases : windows.negative) cases.push_back({classifier(bases), false});
  return cases;
}

std::vector<Scored> score_windows(const Windows& windows, const CompiledRule& rule,
                                  const Model& model) {
  const SequenceParser parser(rule, model);
  return score_windows(windows, [&](const std::string& bases) { return parser.inside(bases); });
}

std::string roc_plot(std::string title, const std::vector<Series>& curves) {
  return line_plot({std::move(title), {"False positive rate", 0, 1}, {"True positive rate", 0, 1}},
                   curves);
}

}  // namespace cistron::experiments
