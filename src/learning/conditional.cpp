#include "learning/conditional.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <numeric>
#include <random>

#include "learning/basis.hpp"
#include "learning/run_counts.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"
#include "support/random.hpp"

namespace cistron {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr std::size_t genes_in_chunk = 16;
constexpr std::size_t chunks_in_batch = 8;
constexpr std::size_t fewest_steps = 200;
constexpr double first_rate = 0.15;
constexpr double grain = 0.1;

/// Some runs of one genome: the work of one thread in one step.
struct Chunk {
  int example = 0;
  std::vector<int> runs;
  std::uint64_t seed = 0;
  std::size_t genes = 0;
};

/// One pass over the labelled runs, in random order.
std::vector<Chunk> deal_chunks(std::span<const Example> examples, std::mt19937_64& random) {
  std::vector<Chunk> chunks;
  for (int example = 0; example < std::ssize(examples); ++example) {
    const Placement& placement = examples[example].placement;
    std::vector<int> runs;
    for (int run = 0; run < std::ssize(placement.runs); ++run) {
      if (!placement.constraints[run].empty()) runs.push_back(run);
    }
    std::ranges::shuffle(runs, random);
    for (const int run : runs) {
      if (run == runs.front() || chunks.back().genes >= genes_in_chunk) {
        chunks.push_back({example, {}, random()});
      }
      chunks.back().runs.push_back(run);
      chunks.back().genes += placement.runs[run].genes.size();
    }
  }
  std::ranges::shuffle(chunks, random);
  return chunks;
}

/// Hides each source of evidence at times, so that the weights also serve a user who lacks it.
unsigned hide_some(std::mt19937_64& random) {
  const auto chance = [&](unsigned percent) { return random() % 100 < percent; };
  unsigned hidden = chance(20) ? source::names | source::products : chance(20) ? source::names : 0;
  if (chance(45)) hidden |= source::expression;
  if (chance(50)) hidden |= source::coverage;
  if (chance(50)) hidden |= source::related;
  return hidden;
}

class Adam {
 public:
  Adam(Eigen::Index rows, Eigen::Index columns)
      : mean_(MatrixXd::Zero(rows, columns)), square_(mean_) {}

  void ascend(MatrixXd& values, const MatrixXd& gradient, double rate) {
    constexpr double keep_mean = 0.8;
    constexpr double keep_square = 0.99;
    ++steps_;
    mean_ = keep_mean * mean_ + (1 - keep_mean) * gradient;
    square_ = keep_square * square_ + (1 - keep_square) * gradient.cwiseAbs2();
    const double scale =
        rate * std::sqrt(1 - std::pow(keep_square, steps_)) / (1 - std::pow(keep_mean, steps_));
    values.array() += scale * mean_.array() / (square_.array().sqrt() + 0.1);
  }

 private:
  MatrixXd mean_;
  MatrixXd square_;
  int steps_ = 0;
};

class Trainer {
 public:
  Trainer(const Model& start, const CompiledGrammar& compiled, std::span<const Example> examples,
          unsigned hidden)
      : start_(start), compiled_(compiled), examples_(examples), hidden_(hidden), basis_(start) {
    lay_out_effects();
    start_ = start.at_gc((trend_.least_gc + trend_.most_gc) / 2);
    effects_ = MatrixXd::Zero(basis_.directions.cols(), loadings_.rows());
  }

  void run(const ConditionalOptions& options) {
    std::mt19937_64 random(options.seed);
    std::vector<Chunk> chunks = deal_chunks(examples_, random);
    const std::size_t in_pass = chunks.size();
    if (in_pass == 0) return;
    const std::size_t size = std::min(chunks_in_batch, in_pass);
    const std::size_t steps = std::max(fewest_steps, options.passes * in_pass / size);
    Adam adam(effects_.rows(), effects_.cols());
    Progress progress("conditional training", steps);
    for (std::size_t step = 0; step < steps; ++step) {
      while (chunks.size() < size) {
        const std::vector<Chunk> more = deal_chunks(examples_, random);
        chunks.insert(chunks.begin(), more.begin(), more.end());
      }
      const std::span batch = std::span(chunks).last(size);
      const std::vector<VectorXd> gradients = gradients_of(batch);
      MatrixXd total = -effects_;
      const double scale = static_cast<double>(in_pass) / static_cast<double>(size);
      for (std::size_t k = 0; k < size; ++k) {
        for (Eigen::Index effect = 0; effect < total.cols(); ++effect) {
          const double loading = loadings_(effect, batch[k].example);
          if (loading != 0) total.col(effect) += scale * loading * gradients[k];
        }
      }
      // Genomes share all their emissions, which serves unseen ones best.
      total.topRightCorner(basis_.emissions, total.cols() - 1).setZero();
      adam.ascend(effects_, total,
                  first_rate * (1 - static_cast<double>(step) / static_cast<double>(steps)));
      chunks.resize(chunks.size() - size);
      progress.advance();
    }
  }

  Model result() const {
    Model model = moved(effects_.col(0));
    if (examples_.size() == 1) return model;
    const VectorXd slopes = basis_.directions * (trend_spread * effects_.col(1));
    model.trend = {{slopes.begin(), slopes.end()}, trend_.least_gc, trend_.most_gc};
    return model;
  }

 private:
  /// Prior standard deviations against those of the shared effect; the trend's is for 0.1 of GC.
  static constexpr double trend_spread = 0.15;
  static constexpr double own_spread = 0.3;

  /// loadings(effect, genome): the shared effect, the trend, and each genome's own less the mean of
  /// those.
  void lay_out_effects() {
    const Eigen::Index count = std::ssize(examples_);
    const auto gc_of = [](const Example& example) { return example.survey->gc(); };
    trend_ = {{},
              gc_of(*std::ranges::min_element(examples_, {}, gc_of)),
              gc_of(*std::ranges::max_element(examples_, {}, gc_of))};
    loadings_ = MatrixXd::Zero(count == 1 ? 1 : count + 2, count);
    loadings_.row(0).setOnes();
    for (Eigen::Index k = 0; k < count && count > 1; ++k) {
      loadings_(1, k) = trend_spread * trend_.lever(gc_of(examples_[k]));
      loadings_.col(k).tail(count).setConstant(-own_spread / static_cast<double>(count));
      loadings_(k + 2, k) += own_spread;
    }
  }

  Model moved(const VectorXd& coefficients) const {
    Model model = start_;
    Eigen::Map<VectorXd>(model.weights.data(), basis_.directions.rows()) +=
        basis_.directions * coefficients;
    return model;
  }

  /// The largest chunks go first, so that the threads finish together.
  std::vector<VectorXd> gradients_of(std::span<const Chunk> batch) const {
    std::vector<std::size_t> order(batch.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater(), [&](std::size_t k) { return batch[k].genes; });
    std::vector<VectorXd> gradients(batch.size());
    parallel_for(batch.size(),
                 [&](std::size_t k) { gradients[order[k]] = gradient(batch[order[k]]); });
    return gradients;
  }

  /// Of the chunk's conditional log likelihood, by the coefficients of the basis.
  VectorXd gradient(const Chunk& chunk) const {
    const auto& [survey, placement, join_bias] = examples_[chunk.example];
    const Scorer scorer(compiled_, moved(effects_ * loadings_.col(chunk.example)));
    VectorXd counts = VectorXd::Zero(basis_.directions.rows());
    std::mt19937_64 random(chunk.seed);
    for (const int run : chunk.runs) {
      const double phase = to_fraction(random());
      RunCounter(scorer, *survey,
                 {{.join_bias = join_bias, .hidden = hidden_ | hide_some(random)}, grain, phase})
          .add_gradient(placement.runs[run], placement.constraints[run],
                        {counts.data(), static_cast<std::size_t>(counts.size())});
    }
    return basis_.directions.transpose() * counts;
  }

  Model start_;  ///< at the middle of the genomes' GC range
  const CompiledGrammar& compiled_;
  std::span<const Example> examples_;
  unsigned hidden_;
  Basis basis_;
  Trend trend_;

  MatrixXd loadings_;
  MatrixXd effects_;  ///< a column of coefficients for each
};

}  // namespace

void train_conditionally(Model& model, const CompiledGrammar& compiled,
                         std::span<const Example> examples, const ConditionalOptions& options) {
  Trainer trainer(model, compiled, examples, options.hidden);
  trainer.run(options);
  model = trainer.result();
}

}  // namespace cistron
