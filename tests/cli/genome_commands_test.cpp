#include <gmock/gmock.h>

#include "support/planted.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace cistron {
namespace {

using testing::HasSubstr;
using testing::IsSupersetOf;

class GenomeCommands : public testing::Test {
 protected:
  GenomeCommands() {
    scratch.write("g.gff3", as_gff(planted.genome));
    scratch.write("known.gff3", as_gff(planted.genome, planted.labels));
    scratch.write("small.gram", small_unit_grammar);
  }

  Outcome run(const std::string& arguments) const {
    return scratch.run(split_text(arguments, ' '));
  }

  Outcome succeed(const std::string& arguments) const {
    Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome;
  }

  /// The named columns of the rows whose `column` is `value`.
  std::vector<std::string> rows_with(const std::string& table, const std::string& column,
                                     const std::string& value,
                                     std::vector<std::string> names) const {
    names.insert(names.begin(), column);
    std::vector<std::string> rows;
    for (const std::string& row : columns_of(scratch.read(table), names)) {
      if (row.starts_with(value + ' ')) rows.push_back(row.substr(value.size() + 1));
    }
    return rows;
  }

  std::vector<std::string> places_of(const char* type) const {
    std::vector<std::string> places;
    for (const Label& label : of_type(planted.labels, type)) {
      places.push_back(fmt::format("{} {}", symbol(label.locus.strand), label.locus.end));
    }
    std::ranges::sort(places);
    return places;
  }

  Planted planted{14};
  Scratch scratch;
};

TEST_F(GenomeCommands, ParseHoldsWhatIsKnown) {
  succeed("parse g.gff3 --known known.gff3 -o out");
  EXPECT_EQ(rows_with("out/promoters.tsv", "status", "known", {"strand", "tss"}), places_of("TSS"));
  EXPECT_EQ(rows_with("out/terminators.tsv", "status", "known", {"strand", "end3"}),
            places_of("transcription_end_site"));
  EXPECT_EQ(rows_with("out/operons.tsv", "status", "known", {"strand", "end"}),
            places_of("operon"));
}

TEST_F(GenomeCommands, ACatalogIsKnownInputForParseAndTrain) {
  Locus nested = planted.genome.genes[7].locus;
  ASSERT_EQ(nested.strand, Strand::minus);
  nested = {0, nested.begin + 30, nested.end - 30, nested.strand};
  std::string text = as_gff(planted.genome);
  scratch.write("g.gff3", text.insert(text.find("##FASTA"),
                                      gff_row(planted.genome, nested, "ncRNA", "ID=nested")));
  succeed("parse g.gff3 -o a");
  succeed("parse g.gff3 --known a/catalog.gff3 -o b");
  EXPECT_EQ(rows_with("b/promoters.tsv", "status", "known", {"tss", "sigma", "minus10"}),
            rows_with("a/promoters.tsv", "best", "yes", {"tss", "sigma", "minus10"}));
  EXPECT_EQ(rows_with("b/terminators.tsv", "status", "known", {"end3", "class"}),
            rows_with("a/terminators.tsv", "best", "yes", {"end3", "class"}));
  EXPECT_EQ(rows_with("b/operons.tsv", "status", "known", {"genes"}),
            columns_of(scratch.read("a/operons.tsv"), {"genes"}));

  const Outcome trained = succeed("train g.gff3 --known a/catalog.gff3 --objective joint -o m");
  EXPECT_THAT(trained.err, testing::Not(HasSubstr("TSS: 0 of")));
  succeed("parse g.gff3 --model m -o c");
}

TEST_F(GenomeCommands, ATrainedModelScoresWellOnAnotherGenome) {
  const Planted more(40, 2);
  scratch.write("more.gff3", as_gff(more.genome));
  scratch.write("labels.gff3", as_gff(more.genome, more.labels));
  succeed("train more.gff3 --known labels.gff3 --grammar small.gram -o m --credit planted");
  EXPECT_THAT(scratch.read("m"), HasSubstr("\nsource planted\n"));
  succeed("parse g.gff3 --model m -o out");
  EXPECT_THAT(columns_of(scratch.read("out/terminators.tsv"), {"strand", "end3"}),
              IsSupersetOf(places_of("transcription_end_site")));
  EXPECT_EQ(columns_of(scratch.read("out/operons.tsv"), {"strand", "end"}), places_of("operon"));
  EXPECT_THAT(succeed("evaluate g.gff3 --known known.gff3 --catalog out -o scores").out,
              testing::ContainsRegex("pairs.* 1\\.000"));
}

TEST_F(GenomeCommands, EvaluateCrossValidates) {
  const Outcome outcome = succeed(
      "evaluate g.gff3 --known known.gff3 --folds 2 --grammar small.gram --objective joint -o cv");
  EXPECT_THAT(outcome.out, HasSubstr("promoters"));
  EXPECT_FALSE(scratch.list("cv").empty());
}

TEST_F(GenomeCommands, ScorersAreComparedWithTheBuiltInKernelGrammar) {
  const Outcome outcome =
      succeed("experiment scorers g.gff3 --known known.gff3 --folds 2 --objective joint -o cv");
  EXPECT_THAT(outcome.out, testing::ContainsRegex("grammar.*kernel.*both"));
  EXPECT_THAT(run("experiment scorers g.gff3 --known known.gff3 --grammar unit -o cv").err,
              HasSubstr("needs a grammar with a kernel"));
}

TEST_F(GenomeCommands, OneBadGenomeDoesNotStopABatch) {
  scratch.write("protein.fa", ">p\nMKLVEEPQFFILLKEEPQ\n");
  scratch.write("list.tsv", "name\tgenome\nbad\tprotein.fa\ngood\tg.gff3\n");
  const Outcome outcome = run("parse --genomes list.tsv -o batch");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("1 of 2 genomes failed"));
  EXPECT_THAT(outcome.out + outcome.err, HasSubstr("protein.fa"));
  EXPECT_THAT(scratch.list("batch"), testing::ElementsAre("good"));
  succeed("parse g.gff3 -o single");
  EXPECT_EQ(scratch.read("batch/good/operons.tsv"), scratch.read("single/operons.tsv"));
}

TEST_F(GenomeCommands, AGenomeTooLargeForMemoryDoesNotStopABatch) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "AddressSanitizer cannot run with a limit on its address space";
#endif
  scratch.write("list.tsv", "name\tgenome\nhuge\t/dev/stdin\ngood\tg.gff3\n");
  const Outcome outcome = scratch.shell(
      "ulimit -v 400000; (echo '>a'; yes " + std::string(1000, 'A') + " | head -c 1G) | " +
      Scratch::quote(CISTRON_PROGRAM) + " parse --genomes list.tsv --threads 1 -o batch");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("huge: failed: out of memory"));
  EXPECT_THAT(scratch.list("batch"), testing::ElementsAre("good"));
}

TEST_F(GenomeCommands, EarlierOutputSurvivesAFailure) {
  succeed("parse g.gff3 -o out");
  scratch.write("old.model", "earlier");
  scratch.write("empty.gff3", "");
  scratch.write("new.model", "cistron-model 99\n");
  scratch.shell("gzip -c g.gff3 | head -c 3000 >cut.gff3.gz; cp -r out copy");
  const std::vector<std::string> files = scratch.list();
  for (const auto& [arguments, cause] :
       {std::pair("parse cut.gff3.gz -o out", "cut.gff3.gz"),
        std::pair("parse empty.gff3 -o out", "empty.gff3"),
        std::pair("parse g.gff3 --model new.model -o out", "new.model:1"),
        std::pair("train g.gff3 --known empty.gff3 -o old.model", "empty.gff3")}) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(split_text(outcome.err, '\n'), testing::ElementsAre(HasSubstr(cause), ""));
  }
  EXPECT_EQ(scratch.shell("diff -r out copy").status, 0);
  EXPECT_EQ(scratch.read("old.model"), "earlier");
  EXPECT_EQ(scratch.list(), files);
}

TEST_F(GenomeCommands, ParseReadsAUrl) {
  scratch.write("serve.py", R"(
import http.server, os, subprocess, sys, threading
server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), http.server.SimpleHTTPRequestHandler)
threading.Thread(target=server.serve_forever, daemon=True).start()
url = f"http://127.0.0.1:{server.server_port}/g.gff3.gz"
direct = dict(os.environ, no_proxy="127.0.0.1")
sys.exit(subprocess.call([sys.argv[1], "parse", url, "-o", "remote"], env=direct))
)");
  const Outcome outcome =
      scratch.shell("gzip -k g.gff3 && python3 serve.py " + Scratch::quote(CISTRON_PROGRAM));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  succeed("parse g.gff3 -o local");
  EXPECT_EQ(scratch.read("remote/promoters.tsv"), scratch.read("local/promoters.tsv"));
}

TEST_F(GenomeCommands, TheTutorialFindsBindingSitesThatItWasNotTold) {
  Labels sites = of_type(planted.labels, "TF_binding_site");
  sites.resize(4);
  scratch.write("genome.gff3", as_gff(planted.genome));
  scratch.write("crp.gff3", as_gff(planted.genome, sites));
  scratch.shell("sed -n '/^```sh$/,/^```$/{/^```/!p}' " +
                Scratch::quote(CISTRON_SOURCE_DIR "/docs/tutorial.md") + " >tutorial.sh");
  const std::string folder = std::filesystem::path(CISTRON_PROGRAM).parent_path();
  const Outcome outcome =
      scratch.shell("PATH=" + Scratch::quote(folder) + ":$PATH sh -e tutorial.sh");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  // The site is a palindrome, so the two between divergent genes count on both strands.
  std::vector<std::string> expected = places_of("TF_binding_site");
  expected.push_back(fmt::format("- {}", sites[0].locus.end));
  expected.push_back(fmt::format("+ {}", sites[3].locus.end));
  EXPECT_THAT(
      rows_with("catalog/sites.tsv", "best", "yes", {"strand", "end"}),
      testing::AllOf(IsSupersetOf(places_of("TF_binding_site")), testing::IsSubsetOf(expected)));
  EXPECT_THAT(scratch.read("catalog/catalog.gff3"), HasSubstr("\tTF_binding_site\t"));
}

}  // namespace
}  // namespace cistron
