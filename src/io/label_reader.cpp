#include "io/label_reader.hpp"

#include <algorithm>
#include <filesystem>

#include "io/bed.hpp"
#include "io/contig_matcher.hpp"
#include "io/format.hpp"
#include "io/gff.hpp"
#include "io/label_set.hpp"
#include "io/label_types.hpp"
#include "io/regulondb.hpp"
#include "io/text.hpp"

namespace cistron {
namespace {

constexpr std::string_view formats =
    "labels are read from GFF3, BED and RegulonDB's TUSet, PromoterSet and TerminatorSet";

/// A label as its file gives it.
struct Row {
  int sequence = 0;
  FileSpan span;
  std::optional<Strand> strand;
  std::int64_t line = 0;
  std::string type;
  std::string subclass;
  std::string genes;
};

bool is_gene_part(std::string_view type) {
  return role_of(type) || text::is_one_of(type, {"exon", "start_codon", "stop_codon"});
}

std::vector<Row> read_gff_rows(LineReader& lines, Annotation& file) {
  std::vector<Row> rows;
  GffReader reader(lines, file);
  for (GffReader::Row read; reader.next(read);) {
    if (is_gene_part(read.type)) continue;
    Row row{read.sequence, read.span, read.strand, lines.line_number(), std::string(read.type)};
    for (std::string_view key, value; reader.next_attribute(key, value);) {
      if (text::is_one_of(key, {"sigma", "class"})) row.subclass = standard_subclass(value);
      if (text::equal_ignoring_case(key, "genes")) row.genes = value;
      if (key == "regulatory_class" && row.type.starts_with("regulatory")) row.type = value;
    }
    if (const auto type = standard_type(row.type)) row.type = *type;
    rows.push_back(std::move(row));
  }
  return rows;
}

/// BED has no types: a row's name tells, else the track's name, else the file's.
std::vector<Row> read_bed_rows(LineReader& lines, Annotation& file) {
  std::string_view head = lines.peek();
  std::optional<std::string_view> default_type;
  if (head.starts_with("track")) default_type = type_in_name(text::take_until(head, '\n'));
  if (!default_type)
    default_type = type_in_name(std::filesystem::path(file.path).filename().native());
  std::vector<Row> rows;
  for (BedRow read; next_bed_row(lines, file, read);) {
    std::optional<std::string_view> type = type_in_name(read.name);
    if (!type) type = default_type;
    if (!type) {
      throw lines.error(
          "cannot tell what {} is; put TSS, promoter, terminator, TTS or operon in column 4 or in "
          "the file's name",
          text::quote(read.name));
    }
    if (read.span.length() == 1 && type == "promoter") type = "TSS";
    if (read.span.length() == 1 && type == "terminator") type = "transcription_end_site";
    rows.push_back(
        {read.sequence, read.span, read.strand, lines.line_number(), std::string(*type)});
  }
  return rows;
}

/// How far past its end a circle may be numbered on. Farther off, a label is for another sequence.
Position overrun_of(const Contig& contig) {
  return contig.circular ? std::min<Position>(5000, contig.length() / 100) : 0;
}

FileSpan fit_span(const Row& row, const Contig& contig, const std::string& path) {
  FileSpan span = row.span;
  if (span.length() <= 0) {
    span.end += contig.length();
    if (!contig.circular || span.length() <= 0 || 2 * span.length() > contig.length()) {
      throw Error("{}:{}: the start lies after the end", path, row.line);
    }
  }
  if (span.begin >= contig.length() && span.begin < contig.length() + overrun_of(contig)) {
    span.begin -= contig.length();
    span.end -= contig.length();
  }
  const Position limit = contig.length() + (contig.circular ? span.begin : 0);
  if (span.begin >= contig.length() || span.end > limit) {
    throw Error("{}:{}: {}..{} lies past the end of {}", path, row.line, span.begin + 1, span.end,
                describe_sequence(contig.name, contig.length()));
  }
  return span;
}

void add_row(Row row, int contig, LabelSet& labels, const std::string& path) {
  const Genome& genome = labels.genome();
  const FileSpan span = fit_span(row, genome.contigs[contig], path);
  std::vector<int> genes = labels.find_genes(text::split(row.genes, ","));
  if (!genes.empty()) {
    const Locus members = labels.arrange(genes);
    if (!row.strand) row.strand = members.strand;
    if (members.contig != contig || members.strand != row.strand) {
      return labels.drop("whose genes lie on another strand");
    }
  }
  if (!row.strand) return labels.drop("without a strand");
  labels.add({{contig, span.begin, span.end, *row.strand},
              std::move(row.type),
              std::move(row.subclass),
              std::move(genes)});
}

}  // namespace

Labels read_labels(const std::string& path, const Genome& genome, Notes& notes) try {
  LineReader lines(path);
  LabelSet labels(genome, path);
  const Format format = find_format(lines.peek());
  if (format != Format::gff && is_regulondb(lines.peek())) {
    read_regulondb(std::move(lines), labels);
    return labels.finish(notes);
  }
  if (format == Format::empty) throw Error("{}: the file is empty", path);
  if (format == Format::fasta || format == Format::flat_file || format == Format::unknown)
    throw Error("{}: {}", path, formats);
  Annotation file;
  file.path = path;
  std::vector<Row> rows = (format == Format::gff ? read_gff_rows : read_bed_rows)(lines, file);
  const auto contigs = match_sequences(file.sequences, genome.contigs, path, notes);
  for (Row& row : rows) {
    if (const std::optional<int> contig = contigs[row.sequence]) {
      add_row(std::move(row), *contig, labels, path);
    } else {
      labels.drop("on sequences that the genome lacks");
    }
  }
  return labels.finish(notes);
} catch (const NotText& error) {
  throw Error("{}; {}", error.what(), formats);
}

}  // namespace cistron
