#pragma once

#include <string_view>

namespace cistron {

/// Text formats that hold sequences or features, in the order of trust when files overlap.
/// `bedops` is BED with the other columns of GFF after it.
enum class Format { fasta, gff, bedops, flat_file, bed, empty, unknown };

/// Tells a file's format from its first lines.
Format find_format(std::string_view head);

}  // namespace cistron
