#pragma once

#include <cstdint>
#include <vector>

#include "genome/labels.hpp"

namespace cistron {

enum class Junction : std::uint8_t { unknown, joined, boundary };

/// Whether a label is an operon or a transcription unit with at least one gene.
bool is_unit(const Label& label);

/// Which genes are the first of some unit, and which the last.
struct UnitEdges {
  UnitEdges(const Genome& genome, const Labels& labels);

  std::vector<bool> is_first;
  std::vector<bool> is_last;
};

/// Reduces known units, which may overlap and conflict, to the junction that follows each gene on
/// its strand: joined inside any unit, a boundary at the edge of one and inside none.
std::vector<Junction> junctions_after_genes(const Genome& genome, const Labels& labels);

}  // namespace cistron
