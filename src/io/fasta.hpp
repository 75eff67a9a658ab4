#pragma once

#include <string>
#include <vector>

#include "io/line_reader.hpp"

namespace cistron {

struct FastaRecord {
  std::string id;           ///< the header's first word
  std::string description;  ///< the rest of the header
  std::string letters;      ///< as written, less blanks and digits
};

/// Reads DNA, RNA or protein records. A file without any is an error.
std::vector<FastaRecord> read_fasta(const std::string& path);
/// Reads the records in the rest of a file, or up to a line that begins with `until`; there may be
/// none. `header` is the first header line, if that has been read already.
std::vector<FastaRecord> read_fasta(LineReader& lines, std::string_view header = "",
                                    std::string_view until = "");

/// Appends a line of sequence to `letters`, less its blanks and digits.
void append_letters(std::string_view line, std::string& letters);

}  // namespace cistron
