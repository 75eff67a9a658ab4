#include "io/expression_header.hpp"

#include <algorithm>

#include "io/text.hpp"

namespace cistron {
namespace {

bool is_description(std::string_view name) {
  return text::is_one_of(
      name, {"length",    "len",    "genelength", "lengthbp", "lengthnt",  "effectivelength",
             "efflength", "width",  "size",       "gc",       "gccontent", "id",
             "geneid",    "entrez", "entrezid",   "taxid",    "index",     "probe",
             "probeid",   "frame",  "phase",      "score"});
}

}  // namespace

ExpressionHeader::ExpressionHeader(const std::vector<std::string>& names) {
  for (const std::string& written : names) {
    std::string name = text::squeeze(written);
    is_description_.push_back(is_description(name));
    names_.push_back(std::move(name));
  }
  sequence =
      find({"seqid", "chr", "chrom", "chromosome", "contig", "seqname", "seqnames", "replicon"});
  position = find({"position", "pos", "coordinate", "probeposition"});
  start = find({"start", "begin", "left", "genestart", "chromstart"});
  end = find({"end", "stop", "right", "geneend", "chromend"});
  strand = find({"strand", "orientation"});
  for (const Column column : {sequence, position, start, end, strand}) {
    if (column) is_description_[*column] = true;
  }
  if (std::ranges::count(names_, "tpm") == 1) tpm_ = find({"tpm"});
}

ExpressionHeader::Column ExpressionHeader::find(
    std::initializer_list<std::string_view> choices) const {
  const auto found = std::ranges::find_if(
      names_, [&](const auto& name) { return text::is_one_of(name, choices); });
  return found == names_.end() ? Column() : found - names_.begin();
}

std::size_t ExpressionHeader::known() const {
  return std::ranges::count(is_description_, true) + (says_test_results() ? 1 : 0);
}

bool ExpressionHeader::may_be_sample(std::size_t column) const {
  if (tpm_) return column == tpm_;
  return column >= names_.size() || !is_description_[column];
}

bool ExpressionHeader::says_counts() const {
  const bool is_featurecounts = names_.size() > 6 && names_[0] == "geneid" && names_[5] == "length";
  return is_featurecounts || find({"numreads", "estcounts", "expectedcount"});
}

bool ExpressionHeader::says_test_results() const {
  return find({"log2foldchange", "logfc"}) && find({"pvalue", "padj", "fdr"});
}

bool ExpressionHeader::says_probes() const {
  return position || (start && (sequence == 0 || find({"probe", "probeid", "probename"})));
}

}  // namespace cistron
