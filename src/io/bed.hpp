#pragma once

#include <optional>
#include <string_view>

#include "io/annotation.hpp"
#include "io/line_reader.hpp"

namespace cistron {

struct BedRow {
  int sequence = 0;
  FileSpan span;
  std::string_view name;
  Strand strand = Strand::plus;
};

/// Whether a line has the first three columns of BED.
bool is_bed_row(std::string_view line);

/// Reads a row with at least six columns, and adds its sequence to `file`. False at the end.
bool next_bed_row(LineReader& lines, Annotation& file, BedRow& row);

/// Reads each locus as a gene.
void read_bed(LineReader& lines, Annotation& file);

}  // namespace cistron
