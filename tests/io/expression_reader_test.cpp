#include "io/expression_reader.hpp"

#include <cmath>

#include "io/toy.hpp"

namespace cistron {
namespace {

class ExpressionReader : public ReaderTest {
 protected:
  std::vector<float> read(const std::string& text) {
    notes.clear();
    return read_expression({file(text)}, genome, notes).values;
  }
  std::string error(const std::string& text) {
    return error_of([&] { read(text); });
  }
};

auto is_near(const std::vector<float>& values) {
  return testing::Pointwise(testing::NanSensitiveFloatNear(1e-4), values);
}

auto is_log_of(std::vector<float> tpm) {
  for (float& value : tpm) value = std::log2(value + 1);
  return is_near(tpm);
}

TEST_F(ExpressionReader, LogsStayAsTheyAreHoweverTheyAreSaved) {
  for (const char* text : {
           "gene | a | b\nT_001 | 1.5 | -2\nT_003 | NA | 4.25\n",
           "\xEF\xBB\xBFMy title;;\r\n;;\r\ngene;a;b\r\nOLD1;1,5;-2\r\n\r\nxyzC;;4,25\r\n",
           "\"\",\"id\",\"a\",\"b\"\n\"1\",\"gene-T_001\",1.5,-2\n\"2\",\"t_003\",NA,4.25\n",
           "gene,Size (aa),a,b\nT_001,300,1.5,-2\nT_003,29,,4.25\n",
           "a b\nT_001 1.5 -2\nT_003 NaN 4.25\n",
           "a,b,Length,tag\n1.5,-2,90,T_001\n,4.25,90,T_003\n",
           "a,b,tag\n1.5,-2,T_001\n#DIV/0!,4.25,T_003\n",
           "a,b,tag\n#a comment\n1.5,-2,T_001\n\"#REF!\",4.25,T_003\n",
           "gene | 0 | 10\nT_001 | 1.5 | -2\nT_003 | - | 4.25\n",
           "T_001|ID:7|abcA| | a ligase | 1.5 | -2\nlcl|chr_cds_T_003_3 | unknown | NA | 4.25\n",
       }) {
    EXPECT_THAT(read(text), is_near({1.5, -2, NAN, NAN, NAN, 4.25, NAN, NAN})) << text;
    EXPECT_THAT(notes, ElementsAre(HasSubstr("2 of 2 rows match a gene; 2 samples of logs")))
        << text;
  }
}

TEST_F(ExpressionReader, CountsBecomeLogTpm) {
  for (const char* text : {
           "T_001 | 9\nT_002 | 27\nT_003 | 0\nT_004 | 36\n__no_feature | 999\n",
           "# Program:featureCounts\nGeneid | Chr | Start | End | Strand | Length | a.bam\n"
           "T_001 | chr;chr | 11;50 | 50;100 | +;+ | 90 | 4.5\nT_002 | chr | 121 | 210 | + | 90 | "
           "13.5\n"
           "T_003 | chr | 301 | 390 | - | 90 | 0\nT_004 | chr | 571 | 606 | + | 36 | 18\n",
           "Name | Length | EffectiveLength | TPM | NumReads\nT_001 | 90 | 9 | 1 | 5\n"
           "T_002 | 90 | 9 | 3 | 6\nT_003 | 90 | 9 | 0 | 0\nT_004 | 36 | 9 | 10 | 7\n",
           "target_id | length | eff_length | est_counts | tpm\nT_001 | 90 | 9 | 5 | 10.5\n"
           "T_002 | 90 | 9 | 6 | 31.5\nT_003 | 90 | 9 | 0 | 0\nT_004 | 36 | 9 | 7 | 105\n",
           "gene,a\nT_001,900\nT_002,\"2,700\"\nT_003,0\nT_004,3\u00A0600\n",
       }) {
    EXPECT_THAT(read(text), is_log_of({1e6 / 14, 3e6 / 14, 0, 10e6 / 14})) << text;
  }
}

TEST_F(ExpressionReader, CoordinatesAreNeverSamples) {
  const std::string rows =
      "chr | 10 | 100 | T_001 | 1000 | + | 90 | 9\nchr | 120 | 210 | T_002 | 1000 | + | 90 | 27\n"
      "chr | 300 | 390 | T_003 | 1000 | - | 90 | 0\nchr | 570 | 606 | T_004 | 1000 | + | 36 | 36\n";
  for (const char* header : {"", "Kontig | Anfang | Ende | Gen | Wert | Strang | Basen | a\n",
                             "chrom | start | end | name | score | strand | length | a\n"}) {
    EXPECT_THAT(read(header + rows), is_log_of({1e6 / 14, 3e6 / 14, 0, 10e6 / 14})) << header;
    EXPECT_THAT(notes, ElementsAre(HasSubstr("4 of 4 rows match a gene; 1 sample of counts")));
  }
}

TEST_F(ExpressionReader, ARowMayStartAtZeroAsInBed) {
  genome.genes[0].locus.begin = 0;
  EXPECT_THAT(read("chrom | start | end | a\nchr | 0 | 100 | 1.5\nchr | 0 | 0 | 9.5\n"),
              is_near({1.5, NAN, NAN, NAN}));
}

TEST_F(ExpressionReader, LowCountsAreNotTheStartsOfGenesOnShortContigs) {
  for (Gene& gene : genome.genes) gene.locus = {0, 0, 90};
  EXPECT_THAT(read("T_001 | 1\nT_002 | 3\nT_003 | 0\nT_004 | 4\n"),
              is_log_of({1e6 / 8, 3e6 / 8, 0, 4e6 / 8}));
}

TEST_F(ExpressionReader, AHeaderMayHaveSeveralRows) {
  for (const std::string header :
       {"Gene | Sizes | | Values\nName | Length | EffectiveLength | TPM | NumReads\n",
        "Name | Length | EffectiveLength | TPM | NumReads\n | bp | bp | per million | reads\n"}) {
    EXPECT_THAT(read(header + "T_001 | 90 | 9 | 1 | 5\nT_002 | 90 | 9 | 3 | 6\n"),
                is_log_of({1e6 / 8, 3e6 / 8, NAN, NAN}))
        << header;
    EXPECT_THAT(notes, ElementsAre(HasSubstr("2 of 2 rows match a gene; 1 sample")));
  }
}

TEST_F(ExpressionReader, ProbesAreAveragedWithinGenes) {
  EXPECT_THAT(read("position | strand | a\n20 | + | 1.5\n80 | + | 2.5\n110 | + | 9\n150 | - | 9\n"
                   "350 | - | 3\n2 | + | 4\n"),
              is_near({2, NAN, 3, 4}));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("4 of 6 probes lie in a gene")));
  EXPECT_THAT(read("chrom | start | end | a\nchr | 130 | 155 | 7\n"), is_near({NAN, 7, NAN, NAN}));
}

TEST_F(ExpressionReader, TablesStandSideBySide) {
  const Expression both =
      read_expression({file("T_001 | 1.5\n"), file("T_002 | 2.5\n")}, genome, notes);
  EXPECT_EQ(both.samples, 2);
  EXPECT_THAT(both.values, is_near({1.5, NAN, NAN, 2.5, NAN, NAN, NAN, NAN}));
}

TEST_F(ExpressionReader, NamesWhatIsWrong) {
  EXPECT_THAT(error("x1 | 5\nx2 | 6\n"),
              HasSubstr("the table has 'x1', 'x2'; the genome has 'T_001'"));
  EXPECT_THAT(error("T_001 | 5\nT_002 | high\nT_003 | 6\n"),
              HasSubstr(":2: expected a number in column 2, found 'high'"));
  EXPECT_THAT(error("T_001;12.345\nT_002;678\nT_003;90\n"),
              HasSubstr("'12.345' may mean 12345 or 12.345"));
  EXPECT_THAT(error("id,baseMean,log2FoldChange,padj\nT_001,5,1,0.1\n"), HasSubstr("test results"));
  EXPECT_THAT(error("T_001 | 0\nT_002 | 0\n"), HasSubstr("value is zero"));
  EXPECT_THAT(error("gene | a\n"), HasSubstr("no rows"));
}

}  // namespace
}  // namespace cistron
