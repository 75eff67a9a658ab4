// Runs the manual's examples on the first part of the demo genome.

#include <gmock/gmock.h>

#include "support/scratch.hpp"

namespace cistron {
namespace {

using testing::HasSubstr;

class Manual : public testing::Test {
 protected:
  void SetUp() override {
    const Outcome cut =
        scratch.shell("mkdir genomes && zcat " + source("genomes/ecoli_mg1655.fna.gz") +
                      " | head -c 500000 | sed '1c >part' | gzip >genomes/ecoli_mg1655.fna.gz");
    ASSERT_EQ(cut.status, 0) << cut.err;
  }

  static std::string source(const std::string& path) {
    return Scratch::quote(CISTRON_SOURCE_DIR "/" + path);
  }

  /// Runs the shell blocks of a page, less the lines that match `skipped`. An experiment is cut
  /// short.
  Outcome run_page(const std::string& page, const std::string& skipped) const {
    const std::string folder = std::filesystem::path(CISTRON_PROGRAM).parent_path();
    return scratch.shell("sed -n '/^```sh$/,/^```$/{/^```/!p}' " + source(page) + " | grep -vE '" +
                         skipped +
                         "' | sed 's/experiment refinement/& --repeats 1 --splits 2/'"
                         " >page.sh && PATH=" +
                         Scratch::quote(folder) + ":$PATH sh -e page.sh");
  }

  Scratch scratch;
};

TEST_F(Manual, TheReadmesJobsRunAndSoDoThePagesThatBuildOnThem) {
  const Outcome readme = run_page("README.md", "^scripts/|^export |https:");
  ASSERT_EQ(readme.status, 0) << readme.err;
  EXPECT_THAT(scratch.read("catalog/operons.tsv"), HasSubstr("\tpart\t"));
  EXPECT_THAT(scratch.read("my.model"), HasSubstr("labels.gff3"));
  EXPECT_THAT(scratch.read("refinement/results.tsv"), HasSubstr("chi2"));

  scratch.shell(
      "zcat genomes/*.gz | tee genome.fna >genome.fa && cp catalog/genes.gff3 . && "
      "cistron=" +
      Scratch::quote(CISTRON_PROGRAM) +
      " && $cistron grammar terminator --print >my.gram && "
      "$cistron sample -n 60 | tee sequences.fa >examples.fa");
  for (const char* page : {"docs/training.md", "docs/grammar.md", "docs/refinement.md"}) {
    const Outcome outcome = run_page(page, "^$");
    EXPECT_EQ(outcome.status, 0) << page << ": " << outcome.err;
  }
}

TEST_F(Manual, ThePagesOnGenesRelativesAndKernelsRun) {
  scratch.write("annotated.tsv", "name\tgenome\tgenes\none\tgenome.fna\tb.gff3\n");
  const Outcome made = scratch.shell("cistron=" + Scratch::quote(CISTRON_PROGRAM) + " && cp " +
                                     source("grammar/orf.gram") + R"( my_orf.gram &&
      zcat genomes/*.gz | head -c 100000 | tee genome.fna genome.gbk a.gbk b.fna >c.fna &&
      $cistron parse genome.fna -o found && cp found/genes.gff3 b.gff3 &&
      cp found/proteins.faa proteins.fa && cp annotated.tsv list.tsv &&
      $cistron sample -n 40 | tee sites.fa new.fa bound.fa >aptamers.fa &&
      echo id,label >labels.tsv &&
      awk '/^>/ { print substr($1, 2) "," (n++ % 2 ? 1 : -1) }' sites.fa >>labels.tsv)");
  ASSERT_EQ(made.status, 0) << made.err;
  for (const char* page : {"docs/genes.md", "docs/related.md", "docs/kernels.md"}) {
    const Outcome outcome = run_page(page, "^bench/|experiment");
    EXPECT_EQ(outcome.status, 0) << page << ": " << outcome.err;
  }
  for (const char* file : {"my.model", "catalogs/one/operons.tsv", "profile.svg", "kmers.tsv"}) {
    EXPECT_TRUE(scratch.exists(file)) << file;
  }
}

}  // namespace
}  // namespace cistron
