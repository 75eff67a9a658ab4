#include "io/probe_placer.hpp"

#include <cmath>

#include "io/columns.hpp"

namespace cistron {

bool is_same_coordinate(double one, Position other) {
  constexpr double codon_and_base = 4;
  return std::abs(one - static_cast<double>(other)) <= codon_and_base;
}

std::vector<int> ProbePlacer::place(const TableReader& table, const ExpressionHeader& header) {
  if (!header.sequence && genome_.contigs.size() > 1) {
    throw table.lines().error("the genome has several contigs, so probes need a column seqid");
  }
  const std::optional<int> contig =
      header.sequence ? matcher_.find(std::string(table.cell(*header.sequence))) : 0;
  const std::size_t first_column = header.position ? *header.position : *header.start;
  auto start = table.position(first_column);
  const auto end = header.end && !header.position ? table.position(*header.end) : start;
  // BED counts from 0. A row that has no place has no end either.
  if (end && table.number(first_column) == 0) start = 1;
  if (!contig || !start || !end) return {};
  const Position middle = (*start + *end) / 2;
  const Contig& sequence = genome_.contigs[*contig];
  if (middle > sequence.length()) {
    throw table.lines().error("position {} lies past the end of {}", middle,
                              describe_sequence(sequence.name, sequence.length()));
  }
  const auto given = header.strand ? to_strand(table.cell(*header.strand)) : std::nullopt;
  std::vector<int> found;
  for (const Strand strand : {Strand::plus, Strand::minus}) {
    if (given == opposite(strand)) continue;
    for (const auto& [gene, shared] : genes_.overlapping({*contig, middle - 1, middle, strand})) {
      const Locus& locus = genome_.genes[gene].locus;
      if (is_same_coordinate(*start, locus.begin) && is_same_coordinate(*end, locus.end)) {
        ++whole_genes_;
        return {gene};
      }
      found.push_back(gene);
    }
  }
  ++probes_;
  return found;
}

void ProbePlacer::finish(Notes& notes) const {
  matcher_.check();
  matcher_.report(notes);
}

}  // namespace cistron
