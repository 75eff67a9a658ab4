#include "inference/row_kernels.hpp"

#include <algorithm>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "inference/row_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cistron::row_kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, RowLayout::padding>;
using Codes = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;
using CodeVector = hn::Vec<Codes>;
constexpr Floats floats;
constexpr Codes codes;
constexpr int lanes = hn::MaxLanes(floats);
/// The most vectors of a row that stay in registers, of which AVX-512 has twice as many.
constexpr int widest = lanes == 16 ? 20 : 8;

/// code(w)[i] = 4 * code(w - 1)[i] + code(1)[i + w - 1]
void extend_codes(const Frame& frame) {
  const RowLayout& layout = *frame.layout;
  const int count = layout.program.high - layout.program.low + frame.count;
  for (int width = 2; width <= layout.widths; ++width) {
    std::int32_t* longer = frame.codes + (width - 1) * layout.code_stride;
    for (int i = 0; i < count; i += lanes) {
      const CodeVector head = hn::LoadU(codes, longer - layout.code_stride + i);
      const CodeVector last = hn::LoadU(codes, frame.codes + i + width - 1);
      const CodeVector flag = hn::And(head, hn::Set(codes, unknown));
      hn::StoreU(hn::Or(hn::Or(hn::ShiftLeft<2>(head), flag), last), codes, longer + i);
    }
  }
}

/// Reads a table of `parts` vectors by shuffles, and chooses among them by the index's high bits.
template <int parts>
HWY_INLINE Vector shuffle(const float* table, CodeVector index) {
  if constexpr (parts == 1) {
    const auto within = hn::IndicesFromVec(floats, hn::And(index, hn::Set(codes, lanes - 1)));
    return hn::TableLookupLanes(hn::LoadU(floats, table), within);
  } else {
    constexpr int half = parts / 2 * lanes;
    return hn::IfThenElse(hn::RebindMask(floats, hn::TestBit(index, hn::Set(codes, half))),
                          shuffle<parts / 2>(table + half, index),
                          shuffle<parts / 2>(table, index));
  }
}

/// No `parts` stands for a larger table, which is gathered.
template <int parts, bool paired, bool has_unknown, int width>
HWY_INLINE void multiply(const Frame& frame, const RowLayout::Lookup lookup, int i,
                         Vector (&cells)[width]) {
  const float* table = frame.weights->odds.data() + lookup.odds;
  const std::int32_t* left = frame.codes + i + lookup.first;
  const std::int32_t* right = frame.codes + i + lookup.second;
  const CodeVector shift = hn::Set(codes, lookup.shift);
#pragma GCC unroll widest
  for (std::ptrdiff_t k = 0; k < width; ++k) {
    const CodeVector first = hn::LoadU(codes, left + k * lanes);
    const CodeVector second = paired ? hn::LoadU(codes, right + k * lanes) : first;
    const CodeVector index = paired ? hn::Or(hn::Shl(first, shift), second) : first;
    Vector odds;
    if constexpr (parts == 0) {
      odds = hn::GatherIndex(floats, table, hn::And(index, hn::Set(codes, lookup.size - 1)));
    } else {
      odds = shuffle<parts>(table, index);
    }
    if constexpr (has_unknown) {
      const auto is_unknown = hn::Lt(hn::Or(first, second), hn::Zero(codes));
      odds = hn::IfThenElse(hn::RebindMask(floats, is_unknown), hn::Set(floats, table[lookup.size]),
                            odds);
    }
    cells[k] = hn::Mul(cells[k], odds);
  }
}

template <bool paired, bool has_unknown, int width>
HWY_INLINE void multiply_any(const Frame& frame, const RowLayout::Lookup& lookup, int i,
                             Vector (&cells)[width]) {
  // Tables have 4^k entries, so only one of the sizes 2 and 4 occurs at a vector width.
  constexpr int few = lanes == 8 ? 2 : 4;
  if (lookup.size <= lanes) {
    multiply<1, paired, has_unknown>(frame, lookup, i, cells);
  } else if (lookup.size == few * lanes) {
    multiply<few, paired, has_unknown>(frame, lookup, i, cells);
  } else {
    multiply<0, paired, has_unknown>(frame, lookup, i, cells);
  }
}

/// row[i] = product over look-ups of odds[the bases that it reads at i]
template <bool has_unknown, int width>
HWY_INLINE void fill_lookups(const Frame& frame, const RowLayout::Row& row, int i,
                             Vector (&cells)[width]) {
  const RowLayout::Lookup* lookups = frame.layout->lookups.data();
  if (lookups[row.first].second >= 0) {
    return multiply_any<true, has_unknown>(frame, lookups[row.first], i, cells);
  }
  for (int next = row.first; next < row.last; ++next) {
    multiply_any<false, has_unknown>(frame, lookups[next], i, cells);
  }
}

template <int factors, Combine combine, int width>
HWY_INLINE void add_term(const float* source, const RowLayout::Term& term, Vector weight,
                         Vector (&cells)[width]) {
  const float* first = source + term.factors[0];
  const float* second = source + term.factors[1];
  const float* third = source + term.factors[2];
#pragma GCC unroll widest
  for (std::ptrdiff_t k = 0; k < width; ++k) {
    Vector value = weight;
    if (factors > 0) value = hn::Mul(value, hn::LoadU(floats, first + k * lanes));
    if (factors > 1) value = hn::Mul(value, hn::LoadU(floats, second + k * lanes));
    if (factors > 2) value = hn::Mul(value, hn::LoadU(floats, third + k * lanes));
    cells[k] = combine == Combine::sum ? hn::Add(cells[k], value) : hn::Max(cells[k], value);
  }
}

/// row[i] = sum, or maximum, over terms of weight * product over factors of factor[i + shift]
template <Combine combine, int width>
HWY_INLINE void fill_terms(const Frame& frame, const RowLayout::Row& row, int i,
                           Vector (&cells)[width]) {
  const float* source = frame.cells + i;
  for (int next = row.first; next < row.last; ++next) {
    const RowLayout::Term& term = frame.layout->terms[next];
    const Vector weight = hn::Set(floats, frame.weights->terms[next]);
    if (term.count == 2) {
      add_term<2, combine>(source, term, weight, cells);
    } else if (term.count == 1) {
      add_term<1, combine>(source, term, weight, cells);
    } else if (term.count == 3) {
      add_term<3, combine>(source, term, weight, cells);
    } else {
      add_term<0, combine>(source, term, weight, cells);
    }
  }
}

/// Fills `width` vectors of a row, from cell i on.
template <Combine combine, int width>
HWY_INLINE void fill_cells(const Frame& frame, const RowLayout::Row& row, int i) {
  Vector cells[width];
  const Vector identity = hn::Set(floats, row.looks_up ? 1 : 0);
#pragma GCC unroll widest
  for (int k = 0; k < width; ++k) cells[k] = identity;
  if (!row.looks_up) {
    fill_terms<combine>(frame, row, i, cells);
  } else if (frame.has_unknown) {
    fill_lookups<true>(frame, row, i, cells);
  } else {
    fill_lookups<false>(frame, row, i, cells);
  }
  float* target = frame.cells + row.cells + i;
#pragma GCC unroll widest
  for (std::ptrdiff_t k = 0; k < width; ++k) hn::Store(cells[k], floats, target + k * lanes);
}

template <Combine combine>
void fill_rows(const Frame frame) {
  for (const RowLayout::Row& row : frame.layout->rows) {
    if (row.first == row.last) continue;
    const int size = row.extra + frame.count;
    int i = 0;
    for (; i + (widest - 4) * lanes < size; i += widest * lanes) {
      fill_cells<combine, widest>(frame, row, i);
    }
    for (; widest > 8 && i + 4 * lanes < size; i += 8 * lanes)
      fill_cells<combine, 8>(frame, row, i);
    if (i + lanes < size) {
      fill_cells<combine, 4>(frame, row, i);
    } else if (i < size) {
      fill_cells<combine, 1>(frame, row, i);
    }
  }
}

void inside(const Frame& frame, Combine combine) {
  extend_codes(frame);
  (combine == Combine::sum ? fill_rows<Combine::sum> : fill_rows<Combine::max>)(frame);
}

/// A flow is an expected number of uses; a smaller one is dropped.
constexpr float negligible = 1e-6F;

/// count(entry) += flow[i], for the entry that each look-up reads at i
void count_lookups(const Frame& frame, const RowLayout::Row& row, int i, Vector flow,
                   std::span<double> counts) {
  HWY_ALIGN float flows[lanes];
  hn::Store(flow, floats, flows);
  int used[lanes];
  int count = 0;
  for (int lane = 0; lane < lanes; ++lane) {
    used[count] = lane;
    count += std::abs(flows[lane]) > negligible ? 1 : 0;
  }
  for (int next = row.first; next < row.last; ++next) {
    const RowLayout::Lookup lookup = frame.layout->lookups[next];
    const std::int32_t* left = frame.codes + i + lookup.first;
    const std::int32_t* right = frame.codes + i + lookup.second;
    double* table = counts.data() + lookup.weights;
    for (const int lane : std::span(used, count)) {
      const std::int32_t first = left[lane];
      const std::int32_t second = lookup.second < 0 ? 0 : right[lane];
      if ((first | second) < 0) continue;
      table[lookup.second < 0 ? first : first << lookup.shift | second] += flows[lane];
    }
  }
}

/// flow(term)[i] = flow(row)[i] * term[i] / row[i], which goes to each of the term's factors.
/// `quotients` holds flow(row) / row at the cells listed in `active`. Returns the total.
template <int factors>
HWY_INLINE Vector pass_term(const Frame& frame, int index, std::span<const int> active,
                            const float* quotients, float* flows) {
  const auto offsets = frame.layout->terms[index].factors;
  const Vector weight = hn::Set(floats, frame.weights->terms[index]);
  const float* cells = frame.cells;
  Vector total = hn::Zero(floats);
  for (const int i : active) {
    Vector flow = weight;
#pragma GCC unroll 3
    for (int k = 0; k < factors; ++k)
      flow = hn::Mul(flow, hn::LoadU(floats, cells + offsets[k] + i));
    // Cells past a row's end hold anything, even infinity, but no flow.
    const Vector quotient = hn::Load(floats, quotients + i);
    flow = hn::IfThenZeroElse(hn::Eq(quotient, hn::Zero(floats)), hn::Mul(flow, quotient));
    total = hn::Add(total, flow);
#pragma GCC unroll 3
    for (int k = 0; k < factors; ++k) {
      float* target = flows + offsets[k] + i;
      hn::StoreU(hn::Add(hn::LoadU(floats, target), flow), floats, target);
    }
  }
  return total;
}

/// Passes a row's flow to the factors and weights of its terms.
void pass_on(const Frame& frame, int index, std::span<const int> active, float* flows,
             std::span<double> counts) {
  const RowLayout::Row& row = frame.layout->rows[index];
  const RowProgram::Term* written = frame.layout->program.rows[index].terms.data();
  const float* quotients = flows + row.cells;
  for (int next = row.first; next < row.last; ++next, ++written) {
    const int factors = frame.layout->terms[next].count;
    const Vector total = factors == 2   ? pass_term<2>(frame, next, active, quotients, flows)
                         : factors == 1 ? pass_term<1>(frame, next, active, quotients, flows)
                         : factors == 3 ? pass_term<3>(frame, next, active, quotients, flows)
                                        : pass_term<0>(frame, next, active, quotients, flows);
    if (written->weights.empty()) continue;
    const float sum = hn::GetLane(hn::SumOfLanes(floats, total));
    for (const int weight : written->weights) counts[weight] += sum;
  }
}

void outside(const Frame& frame, float* flows, std::span<double> counts) {
  std::vector<int> active;
  for (int index = static_cast<int>(frame.layout->rows.size()) - 1; index >= 0; --index) {
    const RowLayout::Row& row = frame.layout->rows[index];
    const int size = row.extra + frame.count;
    float* own = flows + row.cells;
    active.clear();
    for (int i = 0; i < size; i += lanes) {
      const Vector flow = hn::Load(floats, own + i);
      hn::Store(hn::Zero(floats), floats, own + i);
      const auto matters = hn::Gt(hn::Abs(flow), hn::Set(floats, negligible));
      if (hn::AllFalse(floats, matters)) continue;
      if (row.looks_up) {
        count_lookups(frame, row, i, flow, counts);
        continue;
      }
      const Vector value = hn::Load(floats, frame.cells + row.cells + i);
      const auto divisible = hn::And(matters, hn::Gt(value, hn::Set(floats, 1e-35F)));
      hn::Store(hn::IfThenElseZero(divisible, hn::Div(flow, value)), floats, own + i);
      active.push_back(i);
    }
    if (!active.empty()) pass_on(frame, index, active, flows, counts);
    for (const int i : active) hn::Store(hn::Zero(floats), floats, own + i);
  }
}

}  // namespace cistron::row_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cistron::row_kernels {

HWY_EXPORT(inside);
HWY_EXPORT(outside);

void inside(const Frame& frame, Combine combine) { HWY_DYNAMIC_DISPATCH(inside)(frame, combine); }

void outside(const Frame& frame, float* flows, std::span<double> counts) {
  HWY_DYNAMIC_DISPATCH(outside)(frame, flows, counts);
}

}  // namespace cistron::row_kernels
#endif
