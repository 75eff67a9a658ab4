#include "inference/row_layout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

namespace cistron {
namespace {

/// Room for `count` cells and their padding, in an odd number of cache lines so that rows spread
/// over the cache's sets.
int stride_for(int count) {
  return ((count + 5 * RowLayout::padding) / RowLayout::padding | 1) * RowLayout::padding;
}

/// Numbers the memory slot of each row. Gates come first, since they are filled beforehand.
std::vector<int> assign_slots(const RowProgram& program, RowLayout::Keep keep) {
  const int count = static_cast<int>(program.rows.size());
  std::vector<int> last_use(count, count);
  for (int row = 0; row < count && keep == RowLayout::Keep::roots; ++row) {
    for (const RowProgram::Term& term : program.rows[row].terms) {
      for (const RowProgram::Factor& factor : term.factors) last_use[factor.row] = row;
    }
  }
  for (const int root : program.roots) {
    if (root >= 0) last_use[root] = count;
  }
  std::vector<int> slots(count);
  std::vector<std::vector<int>> freed(count + 1);
  std::vector<int> vacant;
  int used = 0;
  for (int row = 0; row < count; ++row) {
    const bool fresh = vacant.empty() || program.rows[row].gate;
    slots[row] = fresh ? used++ : vacant.back();
    if (!fresh) vacant.pop_back();
    freed[last_use[row]].push_back(slots[row]);
    vacant.insert(vacant.end(), freed[row].begin(), freed[row].end());
  }
  return slots;
}

/// Whether a pair table's entry belongs to one of `pairs`.
bool counts(const Table& table, int entry, unsigned pairs) {
  const int pair = (table.digits == 4 ? entry >> 2 : entry) & 15;
  return (pairs >> pair & 1U) != 0;
}

}  // namespace

RowLayout::RowLayout(const Grammar& grammar, const RowProgram& source, Keep keep)
    : program(source), code_stride(stride_for(source.high - source.low + block)) {
  int longest = 0;
  for (const RowProgram::Row& row : program.rows) longest = std::max(longest, row.high - row.low);
  const int stride = stride_for(longest + block);
  constexpr std::size_t most_cells = std::size_t{1} << 28;
  if (program.rows.size() * stride > most_cells) {
    grammar.rule().place.fail("the chart would need more than 1 GB; shorten the spans");
  }
  const std::vector<int> slots = assign_slots(program, keep);
  const auto is_left_open = [&](const RowProgram::Row& row) {
    return keep == Keep::roots && row.gate && *row.gate != RowProgram::whole;
  };
  std::map<std::pair<int, unsigned>, int> slice_at;
  for (const RowProgram::Row& row : program.rows) {
    const bool looks_up = !row.lookups.empty();
    const int first = static_cast<int>(looks_up ? lookups.size() : terms.size());
    if (row.gate && !is_left_open(row)) gates.push_back(static_cast<int>(rows.size()));
    rows.push_back({slots[rows.size()] * stride, row.high - row.low, first,
                    first + static_cast<int>(row.lookups.size() + row.terms.size()), looks_up});
    cells = std::max(cells, rows.back().cells + stride);
    for (const RowProgram::Term& term : row.terms) {
      Term& flat = terms.emplace_back();
      for (const auto [other, shift] : term.factors) {
        if (is_left_open(program.rows[other])) continue;
        flat.factors[flat.count++] = rows[other].cells + row.low + shift - program.rows[other].low;
      }
    }
    for (const RowProgram::Lookup& lookup : row.lookups) {
      const Table& table = grammar.tables[lookup.table];
      const auto [slice, is_new] = slice_at.try_emplace({lookup.table, lookup.pairs}, odds);
      if (is_new) {
        slices.push_back({lookup.table, lookup.pairs, odds});
        odds += (table.size / padding + 1) * padding;
      }
      widths = std::max(widths, lookup.width);
      const int codes = (lookup.width - 1) * code_stride + row.low - program.low;
      lookups.push_back({codes + lookup.first, lookup.paired ? codes + lookup.second : -1,
                         2 * lookup.width, slice->second, table.size, table.offset});
    }
  }
}

RowWeights::RowWeights(const Model& model, const RowLayout& layout) : odds(layout.odds) {
  terms.reserve(layout.terms.size());
  for (const RowProgram::Row& row : layout.program.rows) {
    for (const RowProgram::Term& term : row.terms) {
      double sum = 0;
      for (const int weight : term.weights) sum += model.weights[weight];
      terms.push_back(std::exp(static_cast<float>(sum)));
    }
  }
  for (const RowLayout::Slice& slice : layout.slices) {
    const Table& table = model.grammar->tables[slice.table];
    double sum = 0;
    for (int entry = 0; entry < table.size; ++entry) {
      const double log_odds = model.log_odds(table, entry);
      sum += log_odds;
      if (counts(table, entry, slice.pairs)) {
        odds[slice.odds + entry] = std::exp(static_cast<float>(log_odds));
      }
    }
    // An unknown base gets the geometric mean, so that a run of N scores like ordinary sequence.
    odds[slice.odds + table.size] =
        static_cast<float>(std::exp(sum / table.size) * std::popcount(slice.pairs) / 16);
  }
}

}  // namespace cistron
