#include "io/gff.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "io/columns.hpp"
#include "io/sequences.hpp"
#include "io/text.hpp"

namespace cistron {
namespace {

using Fields = std::array<std::string_view, 9>;

/// A line's fields in the order of GFF.
struct Columns {
  Fields fields;
  std::size_t count = 0;
  Position first_base = 1;

  bool has_positions() const { return to_position(fields[3]) && to_position(fields[4]); }
  /// Whether the line has nothing of a row, as a title or a header has not.
  bool is_heading() const {
    return !to_position(fields[3]) && !to_position(fields[4]) && !to_strand(fields[6]);
  }
};

/// BEDOPS writes GFF and GTF as BED: the same columns in another order, and bases counted from 0.
Columns split_row(std::string_view line) {
  Columns columns;
  columns.count = split_columns(line, columns.fields);
  if (!to_position(columns.fields[2])) return columns;
  std::array<std::string_view, 10> bed;
  split_columns(line, bed);
  if (bed[8].size() != 1 || bed[9].find_first_of("=\"") == std::string_view::npos) return columns;
  return {
      {bed[0], bed[6], bed[7], bed[1], bed[2], bed[4], bed[5], bed[8], bed[9]}, columns.count, 0};
}

/// Undoes percent escapes, in `buffer` if there are any.
std::string_view unescape(std::string_view escaped, std::string& buffer) {
  if (!text::contains(escaped, "%")) return escaped;
  buffer.clear();
  for (std::size_t at = 0; at < escaped.size(); ++at) {
    const char* const digits = escaped.data() + at + 1;
    unsigned char byte = 0;
    const bool is_escape = escaped[at] == '%' && at + 2 < escaped.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    buffer += is_escape ? static_cast<char>(byte) : escaped[at];
    if (is_escape) at += 2;
  }
  return buffer;
}

std::string_view trim_quotes(std::string_view value) {
  value = text::trim(value);
  while (value.size() > 1 && value.front() == '"' && value.back() == '"') {
    value = value.substr(1, value.size() - 2);
  }
  return value;
}

/// Removes and returns the text up to the next semicolon outside quotes, which may be doubled.
std::string_view take_gtf_value(std::string_view& rest) {
  rest = text::trim(rest);
  std::size_t from = 0;
  if (rest.starts_with('"') && !rest.starts_with("\"\";") && !rest.starts_with("\"\"\"\";")) {
    from = rest.find('"', rest.find_first_not_of('"'));
  }
  return text::take_until(rest, ';', from);
}

bool is_whole_sequence(std::string_view type) {
  return text::is_one_of(type, {"region", "chromosome", "contig", "supercontig", "scaffold",
                                "plasmid", "source", "databank_entry"});
}

/// GTF keeps the stop codon out of the CDS, and may give an RNA gene nothing but exons. EMBOSS
/// describes a feature in pieces on a region that is their parent, with `featflags=type:CDS`.
std::optional<Role> role_of_row(const GffReader::Row& row, bool is_gtf) {
  if (is_gtf && row.type == "stop_codon") return Role::cds;
  if (is_gtf && row.type == "exon") return Role::transcript;
  if (row.type != "biological_region") return role_of(row.type);
  const text::Words words = text::split(row.attributes, ";:,");
  const auto flag = std::ranges::find(words, "featflags=type");
  if (words.end() - flag > 1 && role_of(flag[1])) return Role::transcript;
  return std::nullopt;
}

/// `Name` may be a gene's name, but is as often its tag, its ID or its product.
void adopt_title(FileFeature& feature, std::string title) {
  if (title.empty() || title == feature.tag) return;
  if (text::contains(title, " ")) {
    if (feature.product.empty()) feature.product = std::move(title);
  } else if (!is_gene_symbol(title)) {
    feature.aliases.push_back(std::move(title));
  } else if (feature.name.empty() && title != feature.product &&
             (feature.role == Role::gene || feature.parent.empty())) {
    feature.name = std::move(title);
  }
}

void read_attributes(GffReader& rows, FileFeature& feature) {
  std::string title;
  std::string gene_id;
  std::string transcript_id;
  for (std::string_view key, value; rows.next_attribute(key, value);) {
    if (key == "ID") feature.id = value;
    if (key == "Derives_from" || (key == "Parent" && feature.parent.empty())) {
      feature.parent = value;
    }
    if (key == "Name") title = value;
    if (key == "gene_id") gene_id = value;
    if (key == "transcript_id") transcript_id = value;
    feature.describe(key, value);
  }
  if (rows.is_gtf()) {
    feature.id = gene_id.empty() ? transcript_id : gene_id;
  } else if (feature.tag.empty() && feature.id == "gene:" + gene_id) {
    feature.tag = gene_id;
  }
  adopt_title(feature, std::move(title));
}

}  // namespace

bool GffReader::next(Row& row) {
  for (std::string_view line; lines_.next(line);) {
    line = strip_line(line);
    if (line.starts_with("##FASTA") || line.starts_with('>')) {
      read_sequences(lines_, file_, line.starts_with('>') ? line : "");
    } else if (is_preamble(line)) {
      read_comment(line);
    } else if (read_row(line, row)) {
      if (!is_whole_sequence(row.type)) return true;
      describe_sequence(row);
    }
  }
  return false;
}

void GffReader::read_comment(std::string_view line) {
  if (text::take_word(line) != "##sequence-region") return;
  const text::Words words = text::split(line);
  if (words.size() != 3 || words[1] != "1") return;
  const int sequence = file_.sequence_index(unescape(words[0], unescaped_));
  file_.sequences[sequence].stated_length = to_position(words[2]).value_or(0);
}

bool GffReader::read_row(std::string_view line, Row& row) {
  const Columns columns = split_row(line);
  if (!has_rows_ && columns.is_heading()) return false;
  has_rows_ = true;
  const auto& [fields, count, first_base] = columns;
  if (count < fields.size() - 1) {
    throw lines_.error("expected the 9 columns of GFF, found {}: {}", count, text::quote(line));
  }
  row.sequence = file_.sequence_index(unescape(fields[0], unescaped_));
  row.type = fields[2];
  row.span = {read_position(fields[3], first_base, lines_) - first_base,
              read_position(fields[4], 1, lines_)};
  row.strand = to_strand(fields[6]);
  row.attributes = attributes_ = fields[8];
  const std::size_t mark = attributes_.find_first_of("=\" ");
  is_gtf_ = mark != std::string_view::npos && attributes_[mark] != '=' &&
            !text::trim(attributes_.substr(mark)).starts_with('=');
  return true;
}

void GffReader::describe_sequence(const Row& row) {
  Sequence& sequence = file_.sequences[row.sequence];
  if (row.span.begin != 0) return;
  if (sequence.stated_length == 0) sequence.stated_length = row.span.end;
  for (std::string_view key, value; next_attribute(key, value);) {
    if (text::equal_ignoring_case(key, "Is_circular")) {
      sequence.circular = text::equal_ignoring_case(value, "true");
    }
  }
}

bool GffReader::next_attribute(std::string_view& key, std::string_view& value) {
  if (attributes_.empty()) return false;
  if (is_gtf_) {
    key = text::take_word(attributes_);
    value = trim_quotes(take_gtf_value(attributes_));
  } else {
    value = text::take_until(attributes_, ';');
    key = text::trim(text::take_until(value, '='));
    value = unescape(trim_quotes(value), unescaped_);
  }
  return true;
}

bool is_gff_row(std::string_view line) {
  const Columns columns = split_row(line);
  return columns.count >= columns.fields.size() - 1 && !to_position(columns.fields[2]) &&
         columns.has_positions();
}

void read_gff(LineReader& lines, Annotation& file) {
  GffReader rows(lines, file);
  for (GffReader::Row row; rows.next(row);) {
    const std::optional<Role> role = role_of_row(row, rows.is_gtf());
    if (!role) continue;
    if (!row.strand) throw lines.error("the {} has no strand (+ or -)", text::quote(row.type));
    FileFeature feature{.sequence = row.sequence,
                        .role = *role,
                        .strand = *row.strand,
                        .line = lines.line_number(),
                        .pieces = {row.span}};
    if (row.type.ends_with("RNA_gene")) feature.kind = GeneKind::rna;
    if (row.type.starts_with("pseudogen")) feature.kind = GeneKind::pseudogene;
    read_attributes(rows, feature);
    const bool spans_genes = *role == Role::transcript && text::contains(feature.parent, ",");
    if (!spans_genes) file.features.push_back(std::move(feature));
  }
}

}  // namespace cistron
