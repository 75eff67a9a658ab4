#include "refinement/refine.hpp"

#include <algorithm>
#include <cmath>

#include "io/text.hpp"
#include "learning/sequence_training.hpp"
#include "support/metrics.hpp"
#include "support/progress.hpp"
#include "support/table_writer.hpp"

namespace cistron::refinement {
namespace {

constexpr std::size_t held_out_of = 5;

/// The examples that the rule derives, in random order.
std::vector<std::string> usable_examples(const Model& model, const RuleExamples& examples,
                                         unsigned seed, Notes& notes) {
  std::vector<std::string> usable =
      derived_sequences(model, *examples.compile(model), examples.sequences, notes);
  if (usable.size() < 2 * held_out_of) {
    throw Error("refinement needs at least {} examples that the grammar derives, and has {}",
                2 * held_out_of, usable.size());
  }
  Random(seed).shuffle(usable);
  return usable;
}

/// Adds splits to `result`, and returns the refiner as it was after the last one that is kept.
Refiner search(Refiner refiner, const std::vector<std::string>& held_out, std::optional<int> splits,
               Refinement& result, Notes& notes) {
  constexpr std::size_t patience = 5;
  constexpr int most_splits = 100;
  const std::size_t limit = splits.value_or(most_splits);
  Refiner kept = refiner;
  result.held_out = {mean(refiner.log_odds(held_out))};
  Progress progress("splitting", splits.value_or(0));
  while (result.splits.size() < std::min(limit, result.kept + patience)) {
    std::optional<Split> split = refiner.step();
    if (!split) {
      notes.emplace_back("no further rule with weights of its own is used in several contexts");
      break;
    }
    progress.advance(split->copy);
    result.splits.push_back(std::move(*split));
    result.held_out.push_back(mean(refiner.log_odds(held_out)));
    constexpr double least_gain = 0.01;
    if (splits || result.held_out.back() > result.held_out[result.kept] + least_gain) {
      result.kept = result.splits.size();
      kept = refiner;
    }
  }
  return kept;
}

}  // namespace

Refinement refine(const Model& start, const RuleExamples& examples, const RefineOptions& options,
                  Notes& notes) {
  const std::vector<std::string> usable = usable_examples(start, examples, options.seed, notes);
  const auto border = usable.begin() + static_cast<std::ptrdiff_t>(usable.size() / held_out_of);
  const RuleExamples training{
      examples.rule, examples.match, examples.end_slack, {border, usable.end()}};
  Refinement result{start};
  fit_examples(result.model, *training.compile(start), training.sequences);
  const Refiner refiner =
      search({result.model, training, options.rule, options.heuristic, options.seed},
             {usable.begin(), border}, options.splits, result, notes);
  constexpr int rounds = 30;
  result.model = refiner.retrained(usable, rounds);
  notes.push_back(fmt::format("{} kept; a held-out example's log odds went from {:.2f} to {:.2f}",
                              text::count(result.kept, "split"), result.held_out.front(),
                              result.held_out[result.kept]));
  return result;
}

Refinement refine(Model start, const LabelledGenome& genome, RefineOptions options, Notes& notes) {
  const Grammar& grammar = *start.grammar;
  const Rule& rule = options.rule.empty() ? usual_rule(grammar) : grammar.rule(options.rule);
  options.rule = rule.name;
  const RuleExamples examples = cut_examples(grammar, rule, genome.survey.genome, genome.labels);
  notes.push_back(fmt::format("{} of {} cut from the labels",
                              text::count(examples.sequences.size(), "example"), examples.rule));
  Model local = start.at_gc(genome.survey.gc());
  local.background = genome.survey.composition;
  Refinement result = refine(local, examples, options, notes);
  if (!grammar.holds_genes(grammar.rule().reference)) return result;
  for (std::size_t k = 0; k < result.kept; ++k) {
    start = split_rule(start, result.splits[k].contexts);
  }
  result.model = train(start, {&genome, 1}, {.conditional = {.seed = options.seed}}, notes);
  return result;
}

void write_log(Writer& out, const Refinement& result) {
  TableWriter table(
      out, {"added", "rule", "copy", "contexts", "uses", "score", "reason", "held_out", "kept"});
  (table << 0).absent(6) << result.held_out.front() << true;
  for (std::size_t k = 0; k < result.splits.size(); ++k) {
    const Split& split = result.splits[k];
    table << k + 1 << split.rule << split.copy << split.where << split.uses << split.score
          << split.reason << result.held_out[k + 1] << (k < result.kept);
  }
}

}  // namespace cistron::refinement
