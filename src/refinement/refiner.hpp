#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "refinement/heuristics.hpp"
#include "support/random.hpp"

namespace cistron::refinement {

/// What was split, and why.
struct Split {
  std::vector<Context> contexts;
  std::string rule;
  std::string copy;
  std::string where;  ///< the contexts, in words
  double uses = 0;
  double score = 0;
  std::string reason;  ///< what the contexts favour most
};

/// Splits the most overloaded rule of a model and retrains, one split at a time. A copy of a
/// refiner keeps its state.
class Refiner {
 public:
  /// `trained` has been trained on the `examples`, which must outlive the refiner. Only the rule
  /// `scope` and those below it are split.
  Refiner(Model trained, const RuleExamples& examples, std::string scope, Heuristic heuristic,
          unsigned seed);

  /// Nothing if no rule has a context that is worth measuring.
  std::optional<Split> step();

  const Model& model() const { return model_; }
  const CompiledRule& compiled() const { return *compiled_; }
  /// The model, retrained on other examples of the same rule.
  Model retrained(const std::vector<std::string>& sequences, int rounds) const;
  /// Each sequence's log odds under the model.
  std::vector<double> log_odds(const std::vector<std::string>& sequences) const;

 private:
  std::vector<Context> open_contexts(std::span<const double> counts) const;
  std::optional<Candidate> choose(std::span<const double> counts);

  Model model_;
  Model centre_;  ///< of the priors: the model as it began, with the same splits
  std::shared_ptr<const CompiledRule> compiled_;
  const RuleExamples* examples_;
  std::string scope_;
  int first_copy_;
  Heuristic heuristic_;
  Random random_;
};

}  // namespace cistron::refinement
