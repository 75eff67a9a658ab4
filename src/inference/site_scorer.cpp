#include "inference/site_scorer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "evidence/track_math.hpp"

namespace cistron {

struct SiteScorer::Workspace {
  using Row = std::array<float, RowLayout::block + track_math::padding>;

  Chart chart;
  std::vector<Row> values;   ///< of each curve's feature; one of a gap fills only the first cell
  std::vector<Row> factors;  ///< of each group of curves
  std::vector<Row> odds;     ///< of each form
  Row total{};
  Row likeliest{};  ///< the form's number
  std::vector<const float*> operands;
};

auto SiteScorer::workspace() -> Workspace& {
  thread_local Workspace work;
  return work;
}

SiteScorer::SiteScorer(const Scorer& scorer, const Spot& spot, int lane)
    : model_(scorer.model),
      site_(scorer.compiled.site_of(lane)),
      weights_(scorer.sites[scorer.compiled.plan.lanes[lane].site]),
      spot_(spot),
      before_gene_(scorer.compiled.plan.lanes[lane].before_gene) {}

void SiteScorer::weigh_curves(const Window& window, Workspace& work) const {
  const std::size_t size = window.anchors.length();
  work.factors.resize(std::max(work.factors.size(), site_.groups.size()));
  std::size_t next = 0;
  for (std::size_t group = 0; group < site_.groups.size(); ++group) {
    const std::vector<Curve>& curves = site_.groups[group].curves;
    work.values.resize(std::max(work.values.size(), next + curves.size()));
    double level = 0;
    for (std::size_t k = 0; k < curves.size(); ++k) {
      if (!curves[k].feature.of_gap) continue;
      level += curves[k].log_odds(model_, work.values[next + k][0] = curves[k].measure(spot_));
    }
    const std::span sums(work.factors[group].data(), size);
    std::fill_n(sums.data(), size + track_math::padding, static_cast<float>(level));
    for (const Curve& curve : curves) {
      const std::span values(work.values[next++].data(), size);
      if (curve.feature.of_gap || !curve.feature.is_available(spot_)) continue;
      curve.measure(model_, window, values);
      track_math::add_curve(curve.table->knots, model_.weights_of(*curve.table), values.data(),
                            sums);
    }
    track_math::exponentiate(sums);
  }
}

auto SiteScorer::score(const Window& window, const Restriction& restriction,
                       const RowLayout& layout) const -> Workspace& {
  Workspace& work = workspace();
  if (reads_bases()) {
    work.chart.fill(
        {layout, weights_, {window.bases, window.origin}, window.anchors, restriction.gates},
        Combine::sum);
  }
  weigh_curves(window, work);
  const std::vector<SiteForm>& forms = site_.plan.forms;
  work.odds.resize(std::max(work.odds.size(), forms.size()));
  const std::span total(work.total.data(), window.anchors.length());
  std::fill_n(total.data(), total.size() + track_math::padding, 0.0F);
  for (std::size_t form = 0; form < forms.size(); ++form) {
    double chosen = restriction.forms[form] ? 0 : -HUGE_VAL;
    for (const int weight : forms[form].weights) chosen += model_.weights[weight];
    work.operands.clear();
    if (reads_bases()) work.operands.push_back(work.chart.root(static_cast<int>(form)).data());
    for (std::size_t group = 0; group < site_.groups.size(); ++group) {
      if (site_.groups[group].forms[form]) work.operands.push_back(work.factors[group].data());
    }
    track_math::add_product(std::exp(static_cast<float>(chosen)), work.operands,
                            work.odds[form].data(), total);
  }
  work.operands.clear();
  for (std::size_t form = 0; form < forms.size(); ++form)
    work.operands.push_back(work.odds[form].data());
  track_math::find_largest(work.operands, {work.likeliest.data(), total.size()});
  return work;
}

void SiteScorer::propose(Interval anchors, const Restriction& restriction, double least_odds,
                         std::vector<Candidate>& candidates) const {
  // Odds stay within these bounds, so that a lattice neither overflows nor rules out a known site.
  constexpr float lowest = 1e-12F;
  constexpr float highest = 1e12F;
  for (Position first = anchors.begin; first < anchors.end; first += RowLayout::block) {
    const Interval part{first, std::min(first + RowLayout::block, anchors.end)};
    const Workspace& work =
        score(window(part), restriction, restriction.gates.empty() ? site_.lean : site_.full);
    const float* odds = work.total.data();
    const std::size_t earlier = candidates.size();
    const auto add = [&](Position at) {
      Candidate& site = candidates.emplace_back();
      site.anchor = first + at;
      site.odds = std::clamp(odds[at], lowest, highest);
      site.form = static_cast<int>(work.likeliest[at]);
    };
    for (Position at = 0; at < part.length(); ++at) {
      if (odds[at] >= static_cast<float>(least_odds)) add(at);
    }
    if (candidates.size() == earlier) add(std::max_element(odds, odds + part.length()) - odds);
  }
}

void SiteScorer::count_site(const Candidate& site, std::size_t at, Workspace& work,
                            std::span<double> counts) const {
  if (!std::isnormal(work.total[at])) return;
  const std::vector<SiteForm>& forms = site_.plan.forms;
  const auto mass_of = [&](std::size_t form) {
    return site.mass * work.odds[form][at] / work.total[at];
  };
  for (std::size_t form = 0; form < forms.size(); ++form) {
    constexpr double negligible = 1e-4;
    if (reads_bases() && work.odds[form][at] > negligible * work.total[at]) {
      work.chart.seed(static_cast<int>(form), site.anchor, mass_of(form));
    }
    for (const int weight : forms[form].weights) counts[weight] += mass_of(form);
  }
  auto values = work.values.begin();
  for (const CompiledSite::Group& group : site_.groups) {
    double mass = 0;
    for (std::size_t form = 0; form < forms.size(); ++form)
      mass += group.forms[form] * mass_of(form);
    for (const Curve& curve : group.curves) {
      const float value = (*values++)[curve.feature.of_gap ? 0 : at];
      if (curve.feature.is_available(spot_)) curve.count(value, mass, counts);
    }
  }
}

void SiteScorer::add_counts(std::span<const Candidate> sites, const Restriction& restriction,
                            std::span<double> counts) const {
  // Sites farther apart than this are cheaper in charts of their own.
  constexpr Position near = 48;
  while (!sites.empty()) {
    std::size_t size = 1;
    while (size < sites.size() && sites[size].anchor - sites[size - 1].anchor < near &&
           sites[size].anchor - sites[0].anchor < RowLayout::block) {
      ++size;
    }
    const Position first = sites[0].anchor;
    Workspace& work = score(window({first, sites[size - 1].anchor + 1}), restriction, site_.full);
    for (const Candidate& site : sites.first(size))
      count_site(site, site.anchor - first, work, counts);
    if (reads_bases()) work.chart.add_counts(counts);
    sites = sites.subspan(size);
  }
}

std::vector<Span> SiteScorer::describe(const Candidate& site,
                                       const Restriction& restriction) const {
  const Window here = window({site.anchor, site.anchor + 1});
  Chart& chart = workspace().chart;
  chart.fill({site_.full, weights_, {here.bases, here.origin}, here.anchors, restriction.gates},
             Combine::max);
  return chart.trace(site.form, site.anchor);
}

}  // namespace cistron
