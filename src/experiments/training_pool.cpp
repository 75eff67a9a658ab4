#include "experiments/training_pool.hpp"

#include <algorithm>

#include "assembly/assemble.hpp"
#include "genome/junctions.hpp"
#include "grammar/loader.hpp"
#include "learning/negative_model.hpp"
#include "learning/train.hpp"

namespace cistron::experiments {
namespace {

template <class Item>
std::vector<Item> first_of(std::vector<Item> items, std::size_t count) {
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(std::min(count, items.size())),
              items.end());
  return items;
}

std::vector<std::string> flanks_of(const GeneEnds& ends) {
  std::vector<std::string> flanks(ends.size());
  std::ranges::transform(ends, flanks.begin(), flank_of);
  return flanks;
}

void remove_genes(GeneEnds& ends, const GeneEnds& taken) {
  std::erase_if(ends, [&](const GeneEnd& end) {
    return std::ranges::find(taken, end.gene, &GeneEnd::gene) != taken.end();
  });
}

}  // namespace

TrainingPool::TrainingPool(const Survey& survey, const Labels& known, const Partition& sides)
    : survey_(&survey), ends_(&sides.training) {
  constexpr std::size_t negatives = 125;
  std::vector<bool> in_training(survey.genome.genes.size());
  for (const GeneEnd& end : *ends_) {
    in_training[end.gene] = true;
    if (flank_holds_terminator(end)) strong_.push_back(end);
    if (end.negative && negative_.size() < negatives) negative_.push_back(end);
  }
  std::ranges::copy_if(known, std::back_inserter(units_), [&](const Label& label) {
    return is_unit(label) &&
           std::ranges::all_of(label.genes, [&](int gene) { return in_training[gene]; });
  });
  Random(sides.seed).shuffle(units_);
}

std::size_t TrainingPool::most_extra(Kind kind, std::size_t strong) const {
  return candidates(kind, strong).size();
}

TrainingSet TrainingPool::draw(std::size_t strong, Kind kind, std::size_t extra) const {
  TrainingSet set{.strong = first_of(strong_, strong), .negative = flanks_of(negative_)};
  (kind == Kind::unlabelled ? set.unlabelled : set.weak) =
      flanks_of(first_of(candidates(kind, strong), extra));
  return set;
}

GeneEnds TrainingPool::candidates(Kind kind, std::size_t strong) const {
  GeneEnds ends = kind == Kind::predicted ? predicted_ends(strong) : *ends_;
  if (kind == Kind::weak) std::erase_if(ends, [](const GeneEnd& end) { return !end.ends_operon; });
  // The strong examples and the negatives are the first of their kinds, so these come last.
  if (kind != Kind::predicted) std::ranges::reverse(ends);
  remove_genes(ends, first_of(strong_, strong));
  remove_genes(ends, negative_);
  return ends;
}

GeneEnds TrainingPool::predicted_ends(std::size_t known_units) const {
  Notes ignored;
  Model model(builtin_grammar("gaps"));
  const LabelledGenome genome{"", *survey_, first_of(units_, known_units)};
  if (!genome.labels.empty()) {
    model = cistron::train(model, {&genome, 1}, {.objective = Objective::joint}, ignored);
  }
  std::vector<double> sureness(survey_->genome.genes.size());
  for (const Operon& operon :
       parse_genome(CompiledGrammar(model.grammar), model, *survey_, {}, {}, ignored).operons) {
    sureness[operon.genes.back()] = operon.probability;
  }
  GeneEnds ends(ends_->rbegin(), ends_->rend());
  std::erase_if(ends, [&](const GeneEnd& end) { return sureness[end.gene] == 0; });
  std::ranges::stable_sort(ends, std::greater(),
                           [&](const GeneEnd& end) { return sureness[end.gene]; });
  return ends;
}

CombinedModel::CombinedModel()
    : start_(builtin_grammar("combined_terminator")), anywhere_(start_.grammar, {}, Match::local) {
  const Rule& site = start_.grammar->rule();
  aligned_.try_emplace("", start_.grammar, site.name, Match::local, 2 * site.site.slack);
  for (const Rule& rule : start_.grammar->rules) {
    for (const std::string& name : rule.classes) {
      aligned_.try_emplace(name, start_.grammar, rule.name, Match::local, 2 * site.site.slack);
    }
  }
}

Model CombinedModel::train(const TrainingSet& examples) const {
  const int slack = start_.grammar->rule().site.slack;
  const int longest = start_.grammar->nodes[anywhere_.plan.node].longest;
  std::map<std::string, std::vector<std::string>> by_class;
  for (const GeneEnd& end : examples.strong) {
    by_class[aligned_.contains(end.subclass) ? end.subclass : ""].push_back(
        end.bases(*end.distance - longest - slack, *end.distance + slack));
  }
  const Expectation labelled = [&](const Model& model, std::span<double> counts) {
    double log_odds = expect_sequences(anywhere_, examples.weak)(model, counts);
    for (const auto& [name, sequences] : by_class) {
      log_odds += expect_sequences(aligned_.at(name), sequences)(model, counts);
    }
    return log_odds;
  };
  Model model = start_;
  fit_mixture(model, anywhere_, labelled, {examples.unlabelled, examples.negative});
  return model;
}

}  // namespace cistron::experiments
