#pragma once

#include <array>
#include <vector>

#include "grammar/model.hpp"
#include "grammar/rows.hpp"

namespace cistron {

/// A row program as flat arrays of offsets into one block of memory, for the SIMD kernels.
struct RowLayout {
  /// The most root positions in one run of the program.
  static constexpr int block = 512;
  /// The widest vector, in floats. The kernels may read and write four of them past a row's end.
  static constexpr int padding = 16;

  /// Tracing back, the outside pass and gates on rules need every row. Without them, those gates
  /// cost nothing, and a row's memory is reused once it has been read, which keeps it in the cache.
  enum class Keep : bool { roots, all };

  struct Term {
    int count = 0;
    std::array<int, RowProgram::most_factors> factors{};
  };

  struct Lookup {
    int first = 0;    ///< offset of the k-mer codes
    int second = -1;  ///< the same for the right side of a pair
    int shift = 0;    ///< bits that the first code moves up to make room for the second
    int odds = 0;     ///< offset into RowWeights::odds; after its `size` entries, that for N
    int size = 0;
    int weights = 0;  ///< offset of the table's weights
  };

  struct Row {
    int cells = 0;  ///< offset of its first cell
    int extra = 0;  ///< its cells, less the root positions
    int first = 0;  ///< its terms or look-ups are [first, last)
    int last = 0;
    bool looks_up = false;
  };

  /// A table with the entries of some base pairs set to zero.
  struct Slice {
    int table = 0;
    unsigned pairs = 0;
    int odds = 0;
  };

  RowLayout(const Grammar& grammar, const RowProgram& source, Keep keep);

  const RowProgram& program;
  std::vector<Row> rows;
  std::vector<Term> terms;
  std::vector<Lookup> lookups;
  std::vector<Slice> slices;
  std::vector<int> gates;  ///< rows
  int cells = 0;
  int odds = 0;
  int widths = 1;       ///< codes are made for k-mers of 1 to `widths` bases
  int code_stride = 0;  ///< from the codes of one width to those of the next
};

/// A model's weights as the kernels read them. They fit every layout of the same program.
struct RowWeights {
  RowWeights(const Model& model, const RowLayout& layout);

  std::vector<float> terms;
  std::vector<float> odds;
};

}  // namespace cistron
