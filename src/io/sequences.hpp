#pragma once

#include <string_view>

#include "io/annotation.hpp"
#include "io/line_reader.hpp"

namespace cistron {

/// Reads FASTA records into `file`, up to the end or to a GFF3 file that was appended. `header` is
/// the first record's header line, if that has been read already.
void read_sequences(LineReader& lines, Annotation& file, std::string_view header = "");

/// Rewrites a sequence's letters as A, C, G, T and N. Letters that are not DNA are an error.
void normalise_bases(Sequence& sequence, const std::string& path);

}  // namespace cistron
