#include "kernels/examples.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>

#include "io/text.hpp"
#include "support/error.hpp"
#include "support/random.hpp"

namespace cistron::kernels {

void Examples::add(std::span<const std::string> more, bool are_positive) {
  sequences.insert(sequences.end(), more.begin(), more.end());
  positive.resize(sequences.size(), are_positive);
}

Rows all_rows(std::size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

void require_both_classes(const std::vector<bool>& positive) {
  const auto positives = std::count(positive.begin(), positive.end(), true);
  const auto negatives = std::ssize(positive) - positives;
  if (positives == 0 || negatives == 0) {
    throw Error("both classes are needed, but there are {} positives and {} negatives", positives,
                negatives);
  }
}

std::vector<int> deal_folds(const Examples& examples, int folds, unsigned seed) {
  if (folds < 2) throw Error("cross-validation needs at least 2 folds, not {}", folds);
  Rows order = all_rows(examples.size());
  Random(seed).shuffle(order);
  std::unordered_map<std::string, int> fold_of_sequence;
  std::array<int, 2> dealt{};
  std::vector<int> fold_of(examples.size());
  for (const std::size_t row : order) {
    std::string key = text::lower(examples.sequences[row]);
    std::ranges::replace(key, 'u', 't');
    int& count = dealt[examples.positive[row]];
    const auto [entry, is_new] = fold_of_sequence.try_emplace(std::move(key), count % folds);
    count += is_new;
    fold_of[row] = entry->second;
  }
  if (std::ranges::min(dealt) < folds) {
    throw Error(
        "{} folds need as many distinct sequences of each class, but there are {} "
        "positives and {} negatives",
        folds, dealt[1], dealt[0]);
  }
  return fold_of;
}

Split hold_out(const std::vector<int>& fold_of, int fold) {
  Split split;
  for (std::size_t row = 0; row < fold_of.size(); ++row) {
    (fold_of[row] == fold ? split.test : split.train).push_back(row);
  }
  return split;
}

}  // namespace cistron::kernels
