#include "io/genome_reader.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "io/bed.hpp"
#include "io/contig_matcher.hpp"
#include "io/flat_file.hpp"
#include "io/format.hpp"
#include "io/gene_fit.hpp"
#include "io/gff.hpp"
#include "io/sequences.hpp"
#include "io/text.hpp"

namespace cistron {
namespace {

constexpr std::string_view formats =
    "a genome is read from FASTA, GFF3, GTF, GenBank, EMBL and BED, and each file of labels or RNA "
    "data needs its own --known, --expression or --coverage";
constexpr int no_contig = -1;

struct Source {
  Format format = Format::unknown;
  Annotation file;
  std::vector<int> contigs;  // for each of the file's sequences
};

bool has_bases(const Source& source) {
  return !std::ranges::all_of(source.file.sequences, &std::string::empty, &Sequence::letters);
}

Source read_source(const std::string& path) try {
  LineReader lines(path);
  Source source{find_format(lines.peek())};
  Annotation& file = source.file;
  file.path = path;
  switch (source.format) {
    case Format::fasta:
      read_sequences(lines, file);
      [[fallthrough]];
    case Format::gff:
    case Format::bedops:
      read_gff(lines, file);
      break;
    case Format::flat_file:
      read_flat_file(lines, file);
      break;
    case Format::bed:
      read_bed(lines, file);
      break;
    case Format::empty:
      throw Error("{}: the file is empty", path);
    case Format::unknown:
      throw Error("{}: the format is not known; {}", path, formats);
  }
  for (Sequence& sequence : file.sequences) normalise_bases(sequence, path);
  if (source.format == Format::fasta && !has_bases(source)) {
    throw Error("{}: the file has names but no sequence", path);
  }
  source.contigs.assign(file.sequences.size(), no_contig);
  return source;
} catch (const NotText& error) {
  throw Error("{}; {}", error.what(), formats);
}

/// Links the sequences that an earlier file holds too, under the same name or another.
void link_copies(Source& source, const std::vector<Contig>& contigs, Notes& notes) {
  std::unordered_map<std::string_view, int> by_name;
  std::unordered_multimap<std::string_view, int> by_bases;
  for (int i = 0; i < std::ssize(contigs); ++i) {
    by_name.emplace(contigs[i].name, i);
    by_bases.emplace(contigs[i].bases, i);
  }
  std::vector<std::string> renamed;
  for (std::size_t i = 0; i < source.contigs.size(); ++i) {
    const Sequence& sequence = source.file.sequences[i];
    if (sequence.letters.empty()) continue;
    const auto namesake = by_name.find(sequence.name);
    if (namesake != by_name.end() && contigs[namesake->second].bases == sequence.letters) {
      source.contigs[i] = namesake->second;
    } else if (const auto copy = by_bases.find(sequence.letters); copy != by_bases.end()) {
      source.contigs[i] = copy->second;
      renamed.push_back(text::quote(sequence.name) + " as " +
                        text::quote(contigs[copy->second].name));
      by_bases.erase(copy);
    } else if (namesake != by_name.end()) {
      throw Error("{}: {} differs from the sequence of that name ({} bp) in another file",
                  source.file.path, describe_sequence(sequence.name, std::ssize(sequence.letters)),
                  contigs[namesake->second].length());
    }
  }
  if (renamed.empty()) return;
  notes.push_back(fmt::format("{}: the bases being the same, read {}", source.file.path,
                              text::list_some(renamed, renamed.size())));
}

void add_contigs(Source& source, std::vector<Contig>& contigs, Notes& notes) {
  if (!has_bases(source)) return;
  std::vector<Sequence>& sequences = source.file.sequences;
  link_copies(source, contigs, notes);
  for (std::size_t i = 0; i < sequences.size(); ++i) {
    std::string bases = std::move(sequences[i].letters);
    if (bases.empty()) continue;
    if (source.contigs[i] == no_contig) {
      source.contigs[i] = static_cast<int>(contigs.size());
      contigs.push_back({sequences[i].name, std::move(bases)});
    }
    contigs[source.contigs[i]].circular |= sequences[i].circular;
  }
}

/// Finds the contigs of the sequences that the file only names. The only sequence of a file is the
/// genome's only contig, whatever its name: the stop codons will tell if it is not.
void match_names(Source& source, const std::vector<Contig>& contigs, Notes& notes) {
  std::vector<Sequence>& sequences = source.file.sequences;
  std::vector<bool> has_genes(sequences.size());
  for (const FileFeature& feature : source.file.features) has_genes[feature.sequence] = true;
  ContigMatcher matcher(contigs, source.file.path);
  matcher.reserve(sequences);
  bool all_found = true;
  for (std::size_t i = 0; i < sequences.size(); ++i) {
    if (source.contigs[i] != no_contig) continue;
    const bool is_only = contigs.size() == 1 && sequences.size() == 1;
    const Position stated = sequences[i].stated_length;
    const Position length = is_only && stated == 0 ? contigs.front().length() : stated;
    source.contigs[i] = matcher.find(sequences[i].name, length).value_or(no_contig);
    all_found &= source.contigs[i] != no_contig || !has_genes[i];
  }
  if (!all_found) throw matcher.mismatch();
  matcher.report(notes);
}

/// Gives the file's sequences and the contigs what the other knows of names, length and topology.
void share_shapes(Source& source, std::vector<Contig>& contigs, Notes& notes) {
  std::vector<std::string> resized;
  for (std::size_t i = 0; i < source.contigs.size(); ++i) {
    if (source.contigs[i] == no_contig) continue;
    Sequence& sequence = source.file.sequences[i];
    Contig& contig = contigs[source.contigs[i]];
    if (sequence.name != contig.name) contig.aliases.push_back(sequence.name);
    if (sequence.stated_length == 0 || sequence.stated_length == contig.length()) {
      contig.circular |= sequence.circular;
    } else {
      resized.push_back(fmt::format("{} has {} bp, not {}", text::quote(contig.name),
                                    contig.length(), sequence.stated_length));
    }
    sequence.circular = contig.circular;
    sequence.stated_length = contig.length();
  }
  if (resized.empty()) return;
  notes.push_back(fmt::format("{}: {} as this file states", source.file.path,
                              text::list_some(resized, resized.size())));
}

/// A gene that ends where one from an earlier file does is the same gene.
void drop_repeats(std::vector<DraftGene>& drafts, const std::vector<Gene>& genes) {
  const auto end_of = [](const Locus& at) {
    return std::tuple(at.contig, at.strand, at.strand == Strand::plus ? at.end : at.begin);
  };
  std::set<decltype(end_of({}))> ends;
  for (const Gene& gene : genes) ends.insert(end_of(gene.locus));
  std::erase_if(drafts, [&](const auto& draft) { return ends.contains(end_of(draft.gene.locus)); });
}

std::vector<DraftGene> place_genes(Source source, Genome& genome, Notes& notes) {
  match_names(source, genome.contigs, notes);
  share_shapes(source, genome.contigs, notes);
  std::vector<DraftGene> drafts = assemble_genes(source.file);
  for (DraftGene& draft : drafts) draft.gene.locus.contig = source.contigs[draft.gene.locus.contig];
  fit_genes(drafts, genome, source.file.path);
  return drafts;
}

void add_genes(Source source, Genome& genome, Notes& notes) {
  const std::string path = source.file.path;
  std::vector<DraftGene> drafts = place_genes(std::move(source), genome, notes);
  if (!genome.genes.empty()) {
    const std::size_t count = drafts.size();
    drop_repeats(drafts, genome.genes);
    if (drafts.size() < count) {
      notes.push_back(fmt::format("{}: {} of its {} genes are in another file too", path,
                                  count - drafts.size(), count));
    }
  }
  genome.genes.reserve(genome.genes.size() + drafts.size());
  for (DraftGene& draft : drafts) genome.genes.push_back(std::move(draft.gene));
}

/// A gene without an id takes its name, or its contig and rank. An id that recurs gets a number.
void make_ids_unique(Genome& genome) {
  std::vector<int> ranks(genome.contigs.size());
  std::unordered_set<std::string_view> used(genome.genes.size());
  std::vector<Gene*> repeats;
  for (Gene& gene : genome.genes) {
    const int contig = gene.locus.contig;
    ++ranks[contig];
    if (gene.id.empty()) gene.id = gene.name;
    if (gene.id == gene.name && !is_gene_symbol(gene.name)) gene.name.clear();
    if (gene.id.empty()) gene.id = fmt::format("{}_{}", genome.contigs[contig].name, ranks[contig]);
    if (!used.insert(gene.id).second) repeats.push_back(&gene);
  }
  std::unordered_map<std::string, int> copies;
  for (Gene* gene : repeats) {
    const auto copy = copies.try_emplace(gene->id, 1).first;
    do {
      gene->id = fmt::format("{}_{}", copy->first, ++copy->second);
    } while (!used.insert(gene->id).second);
  }
}

Error missing_sequence(Annotation& file) {
  Position bases = 0;
  for (const Sequence& sequence : file.sequences) bases += sequence.stated_length;
  return Error("{}: the file has no sequence, only {} on {}{}; add the FASTA file", file.path,
               text::count(assemble_genes(file).size(), "gene"),
               text::count(file.sequences.size(), "contig"),
               bases > 0 ? fmt::format(" of {} bp", bases) : "");
}

/// GenBank or EMBL without genes is a sequence, as FASTA is. Other files are given for their genes.
void require_genes(const Source& source) {
  const bool is_sequence = source.format != Format::gff && has_bases(source);
  if (is_sequence || !source.file.features.empty()) return;
  throw Error("{}: the file has no gene, CDS or RNA features", source.file.path);
}

}  // namespace

Genome read_genome(const std::vector<std::string>& paths, Notes& notes) {
  if (paths.empty()) throw Error("no genome file is given");
  std::vector<Source> sources;
  sources.reserve(paths.size());
  for (const std::string& path : paths) sources.push_back(read_source(path));
  std::ranges::sort(sources, {},
                    [](const Source& one) { return std::tie(one.format, one.file.path); });
  std::ranges::for_each(sources, require_genes);
  Genome genome;
  for (Source& source : sources) add_contigs(source, genome.contigs, notes);
  if (genome.contigs.empty()) throw missing_sequence(sources.front().file);
  std::erase_if(sources, [](const Source& source) { return source.file.features.empty(); });
  for (Source& source : sources) add_genes(std::move(source), genome, notes);
  sort_genes(genome);
  make_ids_unique(genome);
  sort_genes(genome);
  return genome;
}

}  // namespace cistron
