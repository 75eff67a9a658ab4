#include <gmock/gmock.h>

#include "support/scratch.hpp"

namespace cistron {
namespace {

using testing::HasSubstr;

/// The workflow's jobs run a stand-in for cistron, which records its calls and needs its first
/// file.
class Workflow : public testing::Test {
 protected:
  Workflow() {
    scratch.write("stand-in", "#!/bin/sh\n[ \"$2\" != --genomes ] || exec " +
                                  Scratch::quote(CISTRON_PROGRAM) +
                                  " \"$@\"\n(IFS='|'; echo \"$*\") >>calls\ntest -f \"$2\"\n");
    scratch.shell("chmod +x stand-in");
  }

  Outcome run() const {
    return scratch.shell("snakemake --cores 1 --keep-going --snakefile " +
                         Scratch::quote(CISTRON_SOURCE_DIR "/workflow/Snakefile") +
                         " --config genomes=data/list.tsv cistron=./stand-in");
  }

  std::string take_calls() const {
    return scratch.shell("sed \"s|$PWD/||g\" calls | sort; rm calls").out;
  }

  Scratch scratch;
};

TEST_F(Workflow, OneBadGenomeDoesNotStopTheRestAndIsResumedAlone) {
  scratch.write("data/it's $a.fna", "");
  scratch.write("data/list.tsv",
                "\xEF\xBB\xBFname\tgenome\tgenes\tcoverage\r\n"
                "late\tb.gbk\tNA\r\n"
                "\r\n"
                "strain 1\tit's $a.fna\ta.gff\tp.bw,m.bw;r.bam\r\n");
  EXPECT_NE(run().status, 0);
  const std::string late = "parse|data/b.gbk|-o|catalogs/late|--threads|1\n";
  EXPECT_EQ(take_calls(), late +
                              "parse|data/it's $a.fna|data/a.gff|--coverage|data/p.bw,data/m.bw|"
                              "--coverage|data/r.bam|-o|catalogs/strain 1|--threads|1\n");

  scratch.write("data/b.gbk", "");
  EXPECT_EQ(run().status, 0);
  EXPECT_EQ(take_calls(), late);
}

TEST_F(Workflow, RefusesANameThatComesTwice) {
  scratch.write("data/list.tsv", "My strains\nname,genome\na,x.fna\na,y.fna\n");
  const Outcome outcome = run();
  EXPECT_NE(outcome.status, 0);
  EXPECT_THAT(outcome.out + outcome.err, HasSubstr("list.tsv:4: two genomes are named 'a'"));
  EXPECT_FALSE(scratch.exists("calls"));
}

}  // namespace
}  // namespace cistron
