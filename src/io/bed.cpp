#include "io/bed.hpp"

#include <array>
#include <set>
#include <tuple>

#include "io/columns.hpp"

namespace cistron {
namespace {

using Fields = std::array<std::string_view, 7>;

}  // namespace

bool is_bed_row(std::string_view line) {
  Fields fields;
  split_columns(line, fields);
  return to_position(fields[1]) && to_position(fields[2]);
}

bool next_bed_row(LineReader& lines, Annotation& file, BedRow& row) {
  for (std::string_view line; lines.next(line);) {
    line = strip_line(line);
    if (is_preamble(line)) continue;
    Fields fields;
    split_columns(line, fields);
    const std::optional<Strand> strand = to_strand(fields[5]);
    const bool is_heading = file.sequences.empty() && !strand && !is_bed_row(line);
    if (is_heading) continue;
    row.span = {read_position(fields[1], 0, lines), read_position(fields[2], 0, lines)};
    if (!strand) throw lines.error("BED needs a strand (+ or -) in column 6");
    row.sequence = file.sequence_index(fields[0]);
    row.name = fields[3] == "." ? "" : fields[3];
    row.strand = *strand;
    return true;
  }
  return false;
}

void read_bed(LineReader& lines, Annotation& file) {
  // A file made from a whole annotation has each locus as a gene and again as a CDS.
  std::set<std::tuple<int, Position, Position, Strand>> loci;
  for (BedRow row; next_bed_row(lines, file, row);) {
    if (!loci.emplace(row.sequence, row.span.begin, row.span.end, row.strand).second) continue;
    // A name that recurs, such as tRNA, does not make two rows one gene: it is no ID.
    file.features.push_back({.sequence = row.sequence,
                             .strand = row.strand,
                             .line = lines.line_number(),
                             .pieces = {row.span},
                             .name = std::string(row.name)});
  }
}

}  // namespace cistron
