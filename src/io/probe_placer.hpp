#pragma once

#include <string>
#include <vector>

#include "io/contig_matcher.hpp"
#include "io/expression_header.hpp"
#include "io/gene_index.hpp"
#include "io/table.hpp"

namespace cistron {

/// Whether two files give the same coordinate or length, whichever way they count bases and treat
/// the stop codon.
bool is_same_coordinate(double one, Position other);

/// Gives rows with coordinates the genes that they lie in.
class ProbePlacer {
 public:
  ProbePlacer(const Genome& genome, const GeneIndex& genes, const std::string& path)
      : genome_(genome), genes_(genes), matcher_(genome.contigs, path) {}

  /// The gene that the table's current row spans, or else those that hold its middle.
  std::vector<int> place(const TableReader& table, const ExpressionHeader& header);
  /// Stops at sequence names that match nothing, and reports those that match loosely.
  void finish(Notes& notes) const;
  /// Whether most rows so far were whole genes, and thus no probes.
  bool saw_genes() const { return whole_genes_ > probes_; }

 private:
  const Genome& genome_;
  const GeneIndex& genes_;
  ContigMatcher matcher_;
  std::size_t whole_genes_ = 0;
  std::size_t probes_ = 0;
};

}  // namespace cistron
