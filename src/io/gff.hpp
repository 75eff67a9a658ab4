#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/annotation.hpp"
#include "io/line_reader.hpp"

namespace cistron {

/// The rows of a GFF3 or GTF file. Sequences that it names, describes or holds go into `file`.
class GffReader {
 public:
  struct Row {
    int sequence = 0;
    std::string_view type;
    FileSpan span;
    std::optional<Strand> strand;
    std::string_view attributes;  ///< as written
  };

  GffReader(LineReader& lines, Annotation& file) : lines_(lines), file_(file) {}

  /// Reads a row, passing over those that describe a whole sequence. False at the end.
  bool next(Row& row);
  /// Reads one of the row's attributes, unescaped. The views last until the next read.
  bool next_attribute(std::string_view& key, std::string_view& value);
  /// Whether the row writes its attributes the GTF way.
  bool is_gtf() const { return is_gtf_; }

 private:
  void read_comment(std::string_view line);
  /// False for a heading above the first row.
  bool read_row(std::string_view line, Row& row);
  void describe_sequence(const Row& row);

  LineReader& lines_;
  Annotation& file_;
  std::string_view attributes_;
  bool is_gtf_ = false;
  bool has_rows_ = false;
  std::string unescaped_;
};

/// Whether a line has the columns of a GFF row.
bool is_gff_row(std::string_view line);

/// Reads the genes and sequences of a GFF3 or GTF file.
void read_gff(LineReader& lines, Annotation& file);

}  // namespace cistron
