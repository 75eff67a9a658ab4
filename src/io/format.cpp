#include "io/format.hpp"

#include "io/bed.hpp"
#include "io/columns.hpp"
#include "io/gff.hpp"
#include "io/text.hpp"

namespace cistron {

Format find_format(std::string_view head) {
  constexpr int most_title_lines = 20;
  int titles = 0;
  while (!head.empty() && titles < most_title_lines) {
    std::string_view line = text::take_until(head, '\n');
    line = strip_line(line.substr(0, line.find('\r')));
    for (const std::string_view directive :
         {"##gff-version", "##sequence-region", "#gtf-version"}) {
      if (line.starts_with(directive)) return Format::gff;
    }
    if (is_preamble(line) || line.starts_with(';')) continue;
    if (line.starts_with(">Feature ")) return Format::unknown;
    if (line.starts_with('>') && titles == 0) return Format::fasta;
    if (line.starts_with("LOCUS ") || line.starts_with("ID   ") ||
        line.starts_with("DEFINITION  seqnum=")) {
      return Format::flat_file;
    }
    if (is_gff_row(line)) return is_bed_row(line) ? Format::bedops : Format::gff;
    if (is_bed_row(line)) return Format::bed;
    ++titles;
  }
  return titles == 0 ? Format::empty : Format::unknown;
}

}  // namespace cistron
