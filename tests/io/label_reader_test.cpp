#include "io/label_reader.hpp"

#include "io/toy.hpp"

namespace cistron {
namespace {

class LabelReader : public ReaderTest {
 protected:
  /// Each label as "type:subclass locus genes...".
  Strings read_path(const std::string& path) {
    Strings labels;
    for (const Label& label : read_labels(path, genome, notes)) {
      labels.push_back(fmt::format("{}:{} {}", label.type, label.subclass, describe(label.locus)));
      for (const int gene : label.genes) labels.back() += fmt::format(" {}", gene);
    }
    return labels;
  }

  Strings read(const std::string& text) { return read_path(file(text)); }
  std::string error(const std::string& text) {
    return error_of([&] { read(text); });
  }
};

TEST_F(LabelReader, MapsSynonymsAndKeepsOtherTypes) {
  EXPECT_THAT(read(gff_row("region", 1, 600, '+') + gff_row("gene", 11, 100, '+') +
                   gff_row("transcription_start_site", 5, 5, '+', "sigma=Sigma70,sigma38") +
                   gff_row("TTS", 290, 290, '-', "class=rho-independent") +
                   gff_row("regulatory_region", 1, 6, '+', "regulatory_class=minus_10_signal") +
                   gff_row("my_site", 7, 9, '+') + gff_row("TSS", 8, 8, '.')),
              ElementsAre("TSS:70,38 5..5+", "transcription_end_site:intrinsic 290..290-",
                          "minus_10_signal: 1..6+", "my_site: 7..9+"));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("left out 1 row without a strand")));
}

TEST_F(LabelReader, UnitsTakeGenesFromTheirListOrSpan) {
  EXPECT_THAT(read(gff_row("TU", 11, 210, '.', "genes=abcB,OLD1") + gff_row("operon", 5, 130, '+') +
                   gff_row("operon", 571, 700, '+', "genes=T_001,T_004") +
                   gff_row("operon", 560, 220, '+', "genes=lost") + gff_row("operon", 5, 130, '-')),
              ElementsAre("transcription_unit: 11..210+ 0 1", "operon: 5..130+ 0",
                          "operon: 571..700+ 3 0", "operon: 560..820+ 3 0 1"));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("1 row whose unit holds no gene")));
}

TEST_F(LabelReader, MinusUnitsRunFromFiveToThree) {
  genome.genes[1].locus.strand = Strand::minus;
  EXPECT_THAT(read(gff_row("operon", 121, 390, '-') +
                   gff_row("operon", 121, 390, '-', "genes=T_002,T_003")),
              testing::Each("operon: 121..390- 2 1"));
}

TEST_F(LabelReader, BedTypesComeFromNames) {
  EXPECT_THAT(read("chr | 4 | 5 | TSS_1 | 0 | +\nchr | 250 | 280 | terminator2 | 0 | -\n"),
              ElementsAre("TSS: 5..5+", "terminator: 251..280-"));
  const std::string row = "chr\t4\t5\ttus\t0\t+\n";
  EXPECT_THAT(read_path(scratch.write("my_terminators.bed", row)),
              ElementsAre("transcription_end_site: 5..5+"));
  EXPECT_THAT(read("chr | 4 | 5 | TSS_1 | . | + | RefSeq | gene | . | ID=g\n"),
              ElementsAre("TSS: 5..5+"));
  EXPECT_THAT(error(row), HasSubstr(":1: cannot tell what 'tus' is"));
}

TEST_F(LabelReader, RegulonDbLosesItsPredictions) {
  EXPECT_THAT(
      read("# License\n1)tuId | 5)tuGenes | 8)tuEvidence\nU1 | abcB;abcA; | [COMP:W][EXP-IDA:S]\n"
           "U2 | xyzC; | [COMP-AINF:W]\nU3 | xyzC;lost; | [EXP:W]\n"),
      ElementsAre("transcription_unit: 11..210+ 0 1"));
  EXPECT_THAT(notes, ElementsAre(AllOf(HasSubstr("1 row without experimental evidence"),
                                       HasSubstr("1 row with gene names"))));
  EXPECT_THAT(read("3)strand,4)posTSS,5)sigmaFactor,6)pmSequence,9)pmEvidence\n"
                   "reverse,301,sigma24,ggtaAgg,[EXP:S]\nforward,,,,[EXP:S]\n"),
              ElementsAre("TSS:24 301..301-"));
}

TEST_F(LabelReader, RegulonDbSitesMustFitTheSequence) {
  const std::string header = "terminatorId | leftEndPos | rightEndPos | strand | sequence | type\n";
  EXPECT_THAT(read(header + "M1 | 98 | 100 | forward | ccTAAcc | rho-dependent\n"),
              ElementsAre("rho_dependent_bacterial_terminator: 98..100+"));
  EXPECT_THAT(error(header + "M1 | 148 | 150 | forward | ccTAAcc | rho-dependent\n"),
              HasSubstr("1 of 1 rows are not at their positions"));
}

TEST_F(LabelReader, ALabelJustPastTheEndOfACircleLiesAfterTheOrigin) {
  const std::string rows = gff_row("TSS", 601, 601, '+') + gff_row("terminator", 606, 630, '-');
  EXPECT_THAT(read(rows), ElementsAre("TSS: 1..1+", "terminator: 6..30-"));
  genome.contigs[0].circular = false;
  EXPECT_THAT(error(rows), HasSubstr(":1: 601..601 lies past the end"));
}

TEST_F(LabelReader, RefusesLabelsForAnotherSequence) {
  EXPECT_THAT(error(gff_row("TSS", 5, 5, '+', "", "other")),
              HasSubstr("this file has 'other'; the genome has 'chr' (600 bp)"));
  EXPECT_THAT(error("##sequence-region chr 1 700\n" + gff_row("TSS", 5, 5, '+')),
              HasSubstr("another sequence"));
  EXPECT_THAT(error(gff_row("TSS", 607, 607, '+')), HasSubstr("lies past the end"));
  EXPECT_THAT(error(gff_row("gene", 11, 100, '+')), HasSubstr("gives no operons"));
}

}  // namespace
}  // namespace cistron
