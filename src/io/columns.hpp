#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "genome/genome.hpp"
#include "io/line_reader.hpp"

/// What GFF, BED, bedGraph and wiggle lines have in common.
namespace cistron {

/// Far above any genome, and far below overflow.
constexpr Position max_position = Position{1} << 40;

/// A line less its outer blanks and what a spreadsheet adds: empty cells at the end, and the quotes
/// around a comment.
std::string_view strip_line(std::string_view line);

/// Whether a stripped line is empty, a comment, or a browser's `track` or `browser` line.
bool is_preamble(std::string_view line);

/// Splits a line at tabs or, if it has none, at commas, semicolons or blanks; in that case the last
/// field takes the rest of the line. Fields lose their outer blanks and quotes. Returns the number
/// of fields filled; the others are empty.
std::size_t split_columns(std::string_view line, std::span<std::string_view> fields);

/// A whole number from 0 to max_position, also as R and spreadsheets write it (1e+05, 12.0).
std::optional<Position> to_position(std::string_view field);
/// The same, but anything else, or a number below `least`, is an error.
Position read_position(std::string_view field, Position least, const LineReader& lines);

/// Nothing for a field that gives no strand, such as "." or "?".
std::optional<Strand> to_strand(std::string_view field);

}  // namespace cistron
