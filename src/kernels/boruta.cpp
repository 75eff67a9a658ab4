#include "kernels/boruta.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "support/error.hpp"
#include "support/metrics.hpp"
#include "support/progress.hpp"
#include "support/random.hpp"

namespace cistron::kernels {
namespace {

constexpr std::size_t most_features = 200'000;
constexpr std::size_t fewest_shadows = 5;

/// The chance of at least `heads` in `tosses` of a fair coin.
double binomial_tail(int heads, int tosses) {
  double chance = 0;
  for (int i = heads; i <= tosses; ++i) {
    chance += std::exp(std::lgamma(tosses + 1) - std::lgamma(i + 1) - std::lgamma(tosses - i + 1) -
                       tosses * std::log(2));
  }
  return chance;
}

/// The fewest hits that confirm a feature, and so the fewest misses that reject one.
int decisive_count(int rounds, double level) {
  int count = rounds + 1;
  while (count > rounds / 2 + 1 && binomial_tail(count - 1, rounds) < level) --count;
  return count;
}

/// The live features, followed by their shadows.
BitColumns with_shadows(const BitColumns& bits, const Rows& live, Random& random) {
  const std::size_t shadows = std::max(live.size(), fewest_shadows);
  BitColumns columns(bits.rows(), live.size() + shadows);
  for (std::size_t i = 0; i < live.size(); ++i) {
    std::ranges::copy(bits.column(live[i]), columns.column(i).begin());
  }
  std::vector<std::uint8_t> values(bits.rows());
  for (std::size_t i = 0; i < shadows; ++i) {
    const std::size_t feature = live[i % live.size()];
    for (std::size_t row = 0; row < bits.rows(); ++row) values[row] = bits.get(row, feature);
    random.shuffle(values);
    const std::span<std::uint64_t> shadow = columns.column(live.size() + i);
    for (std::size_t row = 0; row < bits.rows(); ++row) {
      shadow[row / 64] |= std::uint64_t{values[row]} << row % 64;
    }
  }
  return columns;
}

/// A feature's rounds so far.
struct Record {
  std::vector<double> scores;
  int hits = 0;
  Decision decision = Decision::tentative;

  void add(double score, bool hit, int decisive) {
    scores.push_back(score);
    hits += hit;
    if (decision != Decision::tentative) return;
    if (hits >= decisive) decision = Decision::confirmed;
    if (std::ssize(scores) - hits >= decisive) decision = Decision::rejected;
  }

  Verdict verdict(const std::string& name) const {
    return {name,         decision,
            mean(scores), standard_deviation(scores),
            hits,         static_cast<int>(scores.size())};
  }
};

std::vector<Verdict> rank(const std::vector<Record>& records,
                          const std::vector<std::string>& names) {
  std::vector<Verdict> verdicts;
  verdicts.reserve(records.size());
  for (std::size_t i = 0; i < records.size(); ++i) verdicts.push_back(records[i].verdict(names[i]));
  std::ranges::stable_sort(verdicts, {}, [](const Verdict& verdict) {
    return std::pair(verdict.decision, -verdict.importance);
  });
  return verdicts;
}

std::vector<std::string> list_kmers(Alphabet alphabet, int shortest, int longest) {
  if (shortest < 1 || longest < shortest) {
    throw Error("there are no k-mers from {} to {} letters", shortest, longest);
  }
  std::vector<std::string> names;
  for (int k = shortest; k <= longest; ++k) {
    if (k > longest_kmer(alphabet) || names.size() + kmer_count(alphabet, k) > most_features) {
      throw Error("{} {}-mers make more than {} features; choose shorter k-mers", name_of(alphabet),
                  k, most_features);
    }
    for (Kmer kmer = 0; kmer < kmer_count(alphabet, k); ++kmer) {
      names.push_back(spell(kmer, k, alphabet));
    }
  }
  return names;
}

}  // namespace

FeatureTable kmer_presence(const Examples& examples, Alphabet alphabet, int shortest, int longest) {
  std::vector<std::string> names = list_kmers(alphabet, shortest, longest);
  BitColumns bits(examples.size(), names.size());
  for (std::size_t row = 0; row < examples.size(); ++row) {
    const Letters letters = encode(examples.sequences[row], alphabet);
    std::size_t first = 0;
    for (int k = shortest; k <= longest; first += kmer_count(alphabet, k++)) {
      for (const Kmer kmer : kmers_of(letters, k, alphabet)) {
        if (kmer != no_kmer) bits.set(row, first + kmer);
      }
    }
  }
  return {std::move(names), std::move(bits), examples.positive};
}

std::vector<std::string> shuffle_letters(std::vector<std::string> sequences, Alphabet alphabet,
                                         unsigned seed) {
  // Unknown letters stay in place: scattering a padding of N would rob the negatives of k-mers.
  Random random(~std::uint64_t{seed});
  for (std::string& sequence : sequences) {
    Letters letters = encode(sequence, alphabet);
    Letters known = letters;
    std::erase(known, unknown_letter);
    random.shuffle(known);
    auto next = known.begin();
    for (std::uint8_t& letter : letters) {
      if (letter != unknown_letter) letter = *next++;
    }
    sequence = decode(letters, alphabet);
  }
  return sequences;
}

std::string_view name_of(Decision decision) {
  constexpr std::array<std::string_view, 3> names = {"confirmed", "tentative", "rejected"};
  return names[static_cast<int>(decision)];
}

std::vector<std::string> BorutaResult::confirmed() const {
  std::vector<std::string> names;
  for (const Verdict& verdict : verdicts) {
    if (verdict.decision == Decision::confirmed) names.push_back(verdict.name);
  }
  return names;
}

BorutaResult boruta(const FeatureTable& features, const BorutaOptions& options) {
  require_both_classes(features.positive);
  if (std::isnan(options.p_value)) throw Error("the p-value is no number");
  std::vector<Record> records(features.names.size());
  Record shadow;
  Rows live = all_rows(records.size());
  const auto is_open = [&](std::size_t i) { return records[i].decision == Decision::tentative; };
  Random random(options.seed);
  Progress progress("Boruta", options.rounds);
  for (int round = 1; round <= options.rounds && std::ranges::any_of(live, is_open); ++round) {
    const BitColumns columns = with_shadows(features.bits, live, random);
    const std::vector<double> scores =
        forest_importance(columns, features.positive, options.trees, random.next());
    const double best_shadow = std::ranges::max(std::span(scores).subspan(live.size()));
    shadow.scores.push_back(best_shadow);
    const int decisive = decisive_count(round, options.p_value / records.size());
    for (std::size_t i = 0; i < live.size(); ++i) {
      records[live[i]].add(scores[i], scores[i] > best_shadow, decisive);
    }
    std::erase_if(live, [&](std::size_t i) { return records[i].decision == Decision::rejected; });
    progress.advance();
  }
  return {rank(records, features.names), shadow.verdict("best shadow")};
}

}  // namespace cistron::kernels
