#include "experiments/gene_ends.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "catalog/roles.hpp"
#include "evaluation/sites.hpp"
#include "genome/junctions.hpp"
#include "support/error.hpp"

namespace cistron::experiments {
namespace {

/// The bases of a window before and after a 3' end.
constexpr Position window_before = 60;
constexpr Position window_after = 10;
/// From a gene's end.
constexpr Interval flank{-20, 110};

using Place = std::tuple<int, Strand, Position>;

Place end_of(const Genome& genome, const Locus& locus) {
  return {locus.contig, locus.strand,
          StrandView(genome, locus.contig, locus.strand).along(locus).end};
}

std::string class_of(const Label& label) {
  if (label.type == "rho_independent_bacterial_terminator") return std::string(roles::intrinsic);
  if (label.type == "rho_dependent_bacterial_terminator") return std::string(roles::rho_dependent);
  return label.subclass;
}

/// The 3' ends of transcripts, and those of terminators' extents, with their classes.
struct Terminators {
  Terminators(const Genome& genome, const Labels& labels) {
    const bool has_points = std::ranges::count(labels, roles::end_site, &Label::type) > 0;
    for (const Label& label : labels) {
      const bool is_point = label.type == roles::end_site;
      if (!is_point && !label.type.ends_with(roles::terminator)) continue;
      all.emplace(end_of(genome, label.locus), class_of(label));
      if (is_point == has_points) exact.emplace(end_of(genome, label.locus), class_of(label));
    }
  }

  std::map<Place, std::string> all;
  std::map<Place, std::string> exact;  ///< extents only if there are no points
};

}  // namespace

GeneEnds find_gene_ends(const Genome& genome, const Labels& labels) {
  const Terminators terminators(genome, labels);
  const std::vector<Junction> junctions = junctions_after_genes(genome, labels);
  const Junction inner =
      std::ranges::any_of(labels, is_unit) ? Junction::joined : Junction::unknown;
  GeneEnds ends;
  for (const Run& run : find_runs(genome, 0)) {
    for (std::size_t k = 0; k < run.genes.size(); ++k) {
      const int gene = run.genes[k];
      const auto [contig, strand, at] = end_of(genome, genome.genes[gene].locus);
      GeneEnd end{run.view, gene, at};
      const bool is_last = k + 1 == run.genes.size();
      const Place limit{contig, strand, at + judged_flank};
      const Place next = is_last ? limit : end_of(genome, genome.genes[run.genes[k + 1]].locus);
      const auto own = terminators.exact.lower_bound({contig, strand, at});
      if (own != terminators.exact.end() && own->first < std::min(limit, next)) {
        end.distance = std::get<Position>(own->first) - at;
        end.subclass = own->second;
      }
      const auto nearby = terminators.all.lower_bound({contig, strand, at - window_before});
      end.negative = !is_last && junctions[gene] == inner &&
                     (nearby == terminators.all.end() || nearby->first > limit);
      end.ends_operon = junctions[gene] == Junction::boundary;
      ends.push_back(std::move(end));
    }
  }
  return ends;
}

Partition partition(const GeneEnds& ends, Random& random) {
  constexpr Position block = 10'000;
  std::map<std::pair<int, Position>, GeneEnds> by_block;
  for (const GeneEnd& end : ends) {
    const Locus read =
        end.view.locus({end.at - window_before, end.at + judged_flank + window_after});
    if (read.begin / block == read.end / block && read.end <= end.view.contig().length()) {
      by_block[{read.contig, read.begin / block}].push_back(end);
    }
  }
  std::vector<const GeneEnds*> blocks;
  blocks.reserve(by_block.size());
  for (const auto& [place, members] : by_block) blocks.push_back(&members);
  random.shuffle(blocks);
  Partition sides{.seed = static_cast<unsigned>(random.next())};
  for (std::size_t k = 0; k < blocks.size(); ++k) {
    std::ranges::copy(*blocks[k], std::back_inserter(k % 3 == 0 ? sides.test : sides.training));
  }
  random.shuffle(sides.training);
  random.shuffle(sides.test);
  return sides;
}

void Windows::require_enough() const {
  constexpr std::size_t fewest = 5;
  if (positive.size() < fewest) {
    throw Error(
        "the labels have too few terminators after genes: a third of the genome must hold {} of "
        "the type transcription_end_site or terminator",
        fewest);
  }
  if (negative.size() < fewest) {
    throw Error(
        "the labels give too few negatives: a third of the genome must hold {} genes within "
        "operons that no terminator follows",
        fewest);
  }
}

Windows intrinsic_windows(const GeneEnds& ends) {
  const bool has_classes = std::ranges::count(ends, roles::intrinsic, &GeneEnd::subclass) > 0;
  const auto around = [](const GeneEnd& end, Position distance) {
    return end.bases(distance - window_before, distance + window_after);
  };
  Windows windows;
  std::vector<Position> distances;
  for (const GeneEnd& end : ends) {
    if (!end.distance || end.subclass != (has_classes ? roles::intrinsic : "")) continue;
    distances.push_back(*end.distance);
    windows.positive.push_back(around(end, *end.distance));
  }
  for (const GeneEnd& end : ends) {
    if (!end.negative || distances.empty()) continue;
    windows.negative.push_back(around(end, distances[windows.negative.size() % distances.size()]));
  }
  windows.require_enough();
  return windows;
}

std::string flank_of(const GeneEnd& end) { return end.bases(flank.begin, flank.end); }

bool flank_holds_terminator(const GeneEnd& end) {
  constexpr Position shortest = 35;
  return end.distance && *end.distance >= flank.begin + shortest && *end.distance < flank.end;
}

Windows flank_windows(const GeneEnds& ends) {
  Windows windows;
  for (const GeneEnd& end : ends) {
    if (flank_holds_terminator(end)) windows.positive.push_back(flank_of(end));
    if (end.negative) windows.negative.push_back(flank_of(end));
  }
  windows.require_enough();
  return windows;
}

}  // namespace cistron::experiments
