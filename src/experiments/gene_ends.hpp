#pragma once

#include <optional>
#include <string>
#include <vector>

#include "genome/labels.hpp"
#include "genome/runs.hpp"
#include "support/random.hpp"

/// The experiments of Bockhorst and Craven, which classify the sequence that follows a gene.
namespace cistron::experiments {

/// What the labels say of the sequence after one gene.
struct GeneEnd {
  StrandView view;
  int gene = 0;
  Position at = 0;                   ///< along the strand
  std::optional<Position> distance;  ///< from there to the first labelled 3' end
  std::string subclass;              ///< of that terminator
  bool negative = false;             ///< within an operon, and far from any terminator
  bool ends_operon = false;

  /// The bases from `begin` to `end` after the gene.
  std::string bases(Position begin, Position end) const {
    return view.sequence({at + begin, at + end});
  }
};

using GeneEnds = std::vector<GeneEnd>;

/// Without labelled units, any gene that is followed by another of its strand may be a negative.
GeneEnds find_gene_ends(const Genome& genome, const Labels& labels);

/// Two sets that share no sequence, each in random order.
struct Partition {
  GeneEnds training;
  GeneEnds test;
  unsigned seed = 0;  ///< for whatever else is random in this repeat
};

/// Holds out a third of the genome's blocks. Gene ends near the edge of a block go to neither side.
Partition partition(const GeneEnds& ends, Random& random);

struct Windows {
  std::vector<std::string> positive;
  std::vector<std::string> negative;

  /// Throws if either kind is too rare for an experiment.
  void require_enough() const;
};

/// 70 bases around each intrinsic terminator, or if no label says so, each without a class. The
/// negatives lie at the same distances from their genes.
Windows intrinsic_windows(const GeneEnds& ends);

/// The start of a gene's flank, which holds most terminators whole.
std::string flank_of(const GeneEnd& end);
bool flank_holds_terminator(const GeneEnd& end);
Windows flank_windows(const GeneEnds& ends);

}  // namespace cistron::experiments
