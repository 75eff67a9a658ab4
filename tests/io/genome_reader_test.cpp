#include "io/genome_reader.hpp"

#include "io/coverage_reader.hpp"
#include "io/label_reader.hpp"
#include "io/text.hpp"
#include "io/toy.hpp"

namespace cistron {
namespace {

class GenomeReader : public ReaderTest {
 protected:
  /// Each gene as "id locus kind name product".
  Strings read(const Strings& texts) {
    Strings paths;
    for (const std::string& text : texts) paths.push_back(file(text));
    genome = read_genome(paths, notes);
    Strings genes;
    for (const Gene& gene : genome.genes) {
      const char* const kinds[] = {"coding", "rna", "pseudo"};
      genes.emplace_back(
          text::trim(fmt::format("{} {} {} {} {}", gene.id, describe(gene.locus),
                                 kinds[static_cast<int>(gene.kind)], gene.name, gene.product)));
    }
    return genes;
  }

  Strings read_genes(const std::string& text) { return read({text, toy_fasta()}); }
  std::string error(const Strings& texts) {
    return error_of([&] { read(texts); });
  }
};

const std::string features = R"(     source          1..600
     gene            11..100
                     /gene="abcA"
                     /locus_tag="T_001"
     CDS             join(11..50,
                     50..100)
                     /locus_tag="T_001"
                     /note="a note whose next line
                     /pseudo only looks like a qualifier"
                     /product="2,
                     6-""di""-
                     acid ligase;
                     long"
     gene            complement(<301..390)
                     /locus_tag="T_003"
                     /pseudo
     tRNA            420..490
                     /locus_tag="T_005"
     rep_origin      500..510
     CDS             join(571..600,1..6)
                     /locus_tag="T_004"
)";

const std::string gff3 =
    "##gff-version 3\n" + gff_row("region", 1, 600, '+', "Is_circular=true") +
    gff_row("gene", 11, 100, '+', "ID=g1;Name=abcA;locus_tag=T_001;old_locus_tag=A1%2CA_1") +
    gff_row("CDS", 11, 50, '+', "ID=c1;Parent=g1;product=2%2C6-\"di\"-acid ligase%3B long") +
    gff_row("CDS", 50, 100, '+', "ID=c1;Parent=g1") +
    gff_row("pseudogene", 301, 390, '-', "ID=g3;Name=T_003;locus_tag=T_003") +
    gff_row("tRNA", 420, 490, '+', "ID=r5;locus_tag=T_005") + gff_row("oriC", 500, 510, '?') +
    gff_row("CDS", 571, 606, '+', "ID=c4;locus_tag=T_004");

const Strings genes = {"T_001 11..100+ coding abcA 2,6-\"di\"-acid ligase; long",
                       "T_003 301..390- pseudo", "T_005 420..490+ rna", "T_004 571..606+ coding"};

std::string genbank(std::string_view locus = "chr 600 bp DNA circular", bool has_bases = true) {
  return fmt::format(
      "LOCUS       {}\nVERSION\nFEATURES  Location/Qualifiers\n{}{}\n//\n", locus, features,
      has_bases ? "ORIGIN\n  1 " + text::lower(toy_bases()) : "CONTIG      join(X.1:1..600)");
}

std::string embl() {
  std::string table;
  for (std::string_view rest = features; !rest.empty();) {
    table += fmt::format("FT{}\n", text::take_until(rest, '\n').substr(2));
  }
  return fmt::format(
      "ID   chr; ; circular; DNA; ; PRO; 600 BP.\nXX\n{}SQ   Sequence\n  {} 600\n//\n", table,
      toy_bases());
}

TEST_F(GenomeReader, EveryFormatGivesTheSameGenome) {
  const std::vector<Strings> inputs = {{gff3, toy_fasta()},
                                       {toy_fasta(), gff3},
                                       {gff3 + "##FASTA\n" + toy_fasta()},
                                       {gff3 + toy_fasta()},
                                       {genbank()},
                                       {genbank("chr600 bp DNA circular")},
                                       {genbank("chr 600 bp DNA circular", false), toy_fasta()},
                                       {embl()},
                                       {embl(), toy_fasta(), genbank(), gff3}};
  for (const Strings& texts : inputs) {
    SCOPED_TRACE(texts.front());
    EXPECT_EQ(read(texts), genes);
    ASSERT_EQ(genome.contigs.size(), 1);
    EXPECT_EQ(genome.contigs[0].name, "chr");
    EXPECT_EQ(genome.contigs[0].bases, toy_bases());
    EXPECT_TRUE(genome.contigs[0].circular);
  }
}

TEST_F(GenomeReader, GenBankWithoutGenesIsABareSequence) {
  const std::string head = "LOCUS       chr 600 bp DNA circular\nFEATURES\n     source  1..600\n";
  EXPECT_THAT(read({head + "ORIGIN\n" + toy_bases() + "\n//\n"}), ElementsAre());
  EXPECT_EQ(genome.contigs.at(0).bases, toy_bases());
  EXPECT_THAT(error({head + "//\n", toy_fasta()}), HasSubstr("no gene, CDS or RNA features"));
}

TEST_F(GenomeReader, MatchesNamesLessADescriptionOrRefSeqsPrefix) {
  for (const char* name : {"CP1.1 Bacillus sp. plasmid", "NZ_CP1.1"}) {
    EXPECT_THAT(
        read({gff_row("CDS", 11, 100, '+', "ID=a", name), ">CP2.1\nAC\n" + toy_fasta("CP1.1")}),
        ElementsAre("a 11..100+ coding"));
    EXPECT_EQ(genome.genes[0].locus.contig, 1);
  }
}

TEST_F(GenomeReader, KeepsOtherKeysAsAliases) {
  read_genes(gff3);
  EXPECT_THAT(genome.genes[0].aliases, ElementsAre("A1", "A_1", "c1", "g1"));
}

TEST_F(GenomeReader, ReadsWhatWindowsAndSpreadsheetsSave) {
  EXPECT_THAT(read_genes("\xEF\xBB\xBF##gff-version 3\t\t\t\r\n\"# a, b\"\r\n\t\t\r\n"
                         "chr | . | CDS | 11 | 1e+02 | . | + | 0 | \"ID=a;product=b, c\"\t\r\n"
                         "chr . CDS 121 210 . + 0 ID=d;product=e f"),
              ElementsAre("a 11..100+ coding  b, c", "d 121..210+ coding  e f"));
}

TEST_F(GenomeReader, ReadsCsvWithTitlesAndAHeader) {
  for (const char* text : {
           "Table 3,,,,,,,,\r\nseqid,source,type,start,end,score,strand,phase,attributes\r\n"
           "chr,.,CDS,11,100,.,+,0,\"ID=a,b\"\r\n,,,,,,,,\r\nchr,.,CDS,301,390,.,-,0,ID=c\r\n",
           "##gff-version 3;;;;;;;;\nchr;.;CDS;11;100;.;+;0;\"ID=a,b;Note=x\"\n"
           "chr;.;CDS;301;390;.;-;0;ID=c\n",
           "My genes\nchrom,from,to,name,score,strand\nchr,10,100,\"a,b\",0,+\nchr,300,390,c,0,-\n",
           "chr;10;100;a,b;0;+\n;;;;;\nchr;300;390;c;0;-\n",
       }) {
    EXPECT_THAT(read_genes(text), ElementsAre(testing::StartsWith("a,b 11..100+ coding"),
                                              testing::StartsWith("c 301..390- coding")))
        << text;
  }
}

TEST_F(GenomeReader, ADamagedFirstRowIsNoTitle) {
  EXPECT_THAT(error({"##gff-version 3\nchr | . | CDS | ? | ? | . | + | 0 | ID=a\n", toy_fasta()}),
              HasSubstr(":2: expected a position"));
  EXPECT_THAT(error({"chr | ? | 100 | a | 0 | +\nchr | 300 | 390 | c | 0 | -\n", toy_fasta()}),
              HasSubstr(":1: expected a position"));
}

TEST_F(GenomeReader, ReadsFilesThatWereConcatenated) {
  const std::string other = "##gff-version 3\n" + gff_row("CDS", 11, 100, '+', "ID=p", "plasmid");
  Strings both = genes;
  both.emplace_back("p 11..100+ coding");
  EXPECT_EQ(read({gff3 + "##FASTA\n" + toy_fasta() + other + "##FASTA\n" + toy_fasta("plasmid")}),
            both);
  EXPECT_EQ(read({toy_fasta() + gff3}), genes);
}

TEST_F(GenomeReader, BedFromAWholeAnnotationHasEachLocusOnce) {
  EXPECT_THAT(
      read_genes("chr | 0 | 600 | . | . | + | RefSeq | region | . | ID=chr;Is_circular=true\n"
                 "chr | 4 | 110 | . | . | + | RefSeq | gene | . | ID=g;locus_tag=T_001\n"
                 "chr | 10 | 100 | . | . | + | Protein Homology | CDS | 0 | ID=c;Parent=g\n"
                 "chr | 499 | 510 | . | . | ? | Bakta | oriC | . | ID=o\n"),
      ElementsAre("T_001 11..100+ coding"));
  EXPECT_TRUE(genome.contigs[0].circular);
  EXPECT_THAT(read_genes("chr | 10 | 100 | T_001 | . | +\nchr | 10 | 100 | cds | . | +\n"),
              ElementsAre("T_001 11..100+ coding"));
}

TEST_F(GenomeReader, ARegionOfEmbossJoinsItsPieces) {
  EXPECT_THAT(
      read_genes(gff_row("gene", 11, 100, '+', "ID=1;locus_tag=T_001") +
                 gff_row("biological_region", 11, 100, '+',
                         "ID=2;featflags=type:CDS;locus_tag=T_001;product=ligase") +
                 gff_row("CDS", 11, 30, '+', "Parent=2") +
                 gff_row("CDS", 61, 100, '+', "Parent=2") +
                 gff_row("biological_region", 121, 210, '+', "ID=3;featflags=type:repeat_region")),
      ElementsAre("T_001 11..100+ coding  ligase"));
}

TEST_F(GenomeReader, ReadsAHeaderThatASpreadsheetQuoted) {
  EXPECT_EQ(read({gff3 + "##FASTA\t\t\n\">chr a, b\"\t\t\n" + toy_bases() + "\t\t\n"}), genes);
}

TEST_F(GenomeReader, BareFastaHasNoGenesAndOnlyFiveLetters) {
  EXPECT_THAT(read({">a [topology=circular]\nacgu\nRYn-\n>b circular=false\nAC"}), ElementsAre());
  EXPECT_EQ(genome.contigs[0].bases, "ACGTNNNN");
  EXPECT_TRUE(genome.contigs[0].circular);
  EXPECT_FALSE(genome.contigs[1].circular);
}

TEST_F(GenomeReader, HierarchyIsOneGeneThatSpansItsCds) {
  EXPECT_THAT(
      read_genes(gff_row("CDS", 11, 100, '+', "ID=CDS:p;Parent=transcript:t") +
                 gff_row("mRNA", 5, 110, '+', "ID=transcript:t;Parent=gene:G1;Name=abcA-1") +
                 gff_row("exon", 5, 110, '+', "Parent=transcript:t") +
                 gff_row("gene", 5, 110, '+', "ID=gene:G1;gene_id=G1;Name=abcA")),
      ElementsAre("G1 11..100+ coding abcA"));
}

TEST_F(GenomeReader, AnOperonDoesNotMergeItsMembers) {
  EXPECT_THAT(read_genes(gff_row("operon", 11, 210, '+', "ID=op") +
                         gff_row("CDS", 11, 100, '+', "ID=a;Parent=op") +
                         gff_row("CDS", 121, 210, '+', "ID=b;Parent=op")),
              ElementsAre("a 11..100+ coding", "b 121..210+ coding"));
}

TEST_F(GenomeReader, MakesUpUniqueIds) {
  EXPECT_THAT(
      read_genes(gff_row("gene", 11, 100, '+') + gff_row("CDS", 11, 100, '+') +
                 gff_row("CDS", 121, 210, '+', "ID=x") + gff_row("CDS", 301, 390, '-', "ID=x")),
      ElementsAre("chr_1 11..100+ coding", "x 121..210+ coding", "x_2 301..390- coding"));
}

TEST_F(GenomeReader, ReadsEachNotationAcrossTheOrigin) {
  for (const std::string& rows :
       {gff_row("CDS", 571, 606, '+', "ID=a"), gff_row("CDS", 571, 6, '+', "ID=a"),
        gff_row("CDS", 1, 6, '+', "ID=a") + gff_row("CDS", 571, 600, '+', "ID=a")}) {
    EXPECT_THAT(read_genes(rows), ElementsAre("a 571..606+ coding"));
    EXPECT_TRUE(genome.contigs[0].circular);
  }
}

TEST_F(GenomeReader, GtfGenesIncludeTheirStopCodons) {
  const std::string first = R"(gene_id "a"; gene_name "abcA"; product "b; c";)";
  const std::string second = R"("gene_id ""b""; transcript_id """";")";
  const auto expected = ElementsAre("a 11..100+ coding abcA b; c", "b 301..390- coding");
  const std::string rows =
      gff_row("CDS", 11, 97, '+', first) + gff_row("CDS", 304, 390, '-', second);
  EXPECT_THAT(read_genes(rows), expected);
  EXPECT_THAT(read_genes(rows + gff_row("stop_codon", 98, 100, '+', first) +
                         gff_row("stop_codon", 301, 303, '-', second)),
              expected);
}

TEST_F(GenomeReader, BedGenesAreCodingIfTheyEndInAStop) {
  EXPECT_THAT(
      read_genes("track name=x\nchr | 10 | 100 | abcA | 0 | +\nchr | 419 | 490 | T_005 | 0 | -\n"),
      ElementsAre("abcA 11..100+ coding abcA", "T_005 420..490- rna"));
}

TEST_F(GenomeReader, ReadsProdigalsGenbankOutput) {
  EXPECT_THAT(read_genes("DEFINITION  seqnum=1;seqlen=600;seqhdr=\"chr x\";version=Prodigal\n"
                         "FEATURES   Location/Qualifiers\n     CDS             11..100\n//\n"),
              ElementsAre("chr_1 11..100+ coding"));
}

TEST_F(GenomeReader, MatchesContigsWhenThatIsUnambiguous) {
  const std::string fasta = ">other\nACGT\n" + toy_fasta("NC_1.2");
  for (const std::string name : {"NC_1", "accn|NC_1", "gi|7|ref|NC_1.2|", "sized"}) {
    notes.clear();
    read({fasta, (name == "sized" ? "##sequence-region sized 1 600\n" : "") +
                     gff_row("CDS", 11, 100, '+', "", name)});
    EXPECT_EQ(genome.genes.at(0).locus.contig, 1);
    EXPECT_THAT(notes, ElementsAre(HasSubstr("read '" + name + "' as 'NC_1.2'")));
  }
  EXPECT_THAT(
      error({fasta, gff_row("CDS", 11, 100, '+', "", "NC_1.1")}),
      HasSubstr("this file has 'NC_1.1'; the genome has 'other' (4 bp), 'NC_1.2' (600 bp)"));
}

TEST_F(GenomeReader, TheSameBasesUnderTwoNamesAreOneContig) {
  EXPECT_EQ(read({genbank(), toy_fasta("renamed")}), genes);
  ASSERT_EQ(genome.contigs.size(), 1);
  EXPECT_EQ(genome.contigs[0].name, "renamed");
}

TEST_F(GenomeReader, RefusesGenesThatDoNotFit) {
  EXPECT_THAT(error({toy_fasta(), gff_row("CDS", 580, 660, '+', "ID=a")}),
              HasSubstr(":1: the genes do not fit the sequence: 'a' at 580..660 (+) lies past the "
                        "end of 'chr' (600 bp)"));
  EXPECT_THAT(error({toy_fasta(), gff_row("CDS", 21, 110, '+') + gff_row("CDS", 131, 220, '+') +
                                      gff_row("CDS", 311, 400, '-')}),
              HasSubstr("3 of 3 lack a stop codon"));
  EXPECT_THAT(error({toy_fasta(), gff_row("CDS", 100, 11, '-')}), HasSubstr("lies after the end"));
}

TEST_F(GenomeReader, NamesWhatIsMissingOrWrong) {
  EXPECT_THAT(error({gff3}), HasSubstr("no sequence, only 4 genes on 1 contig of 600 bp"));
  EXPECT_THAT(error({toy_fasta(), "##gff-version 3\n"}), HasSubstr("no gene, CDS or RNA features"));
  EXPECT_THAT(error({""}), HasSubstr("the file is empty"));
  EXPECT_THAT(error({">p\nMKTLLE\n"}), HasSubstr("'L' at position 4, so it is perhaps a protein"));
  EXPECT_THAT(error({">a\nAC\n>a\nGT\n"}), HasSubstr("two sequences are named 'a'"));
  EXPECT_THAT(error({">chr\nACGT\n", genbank()}),
              HasSubstr("differs from the sequence of that name"));
  EXPECT_THAT(error({genbank().substr(0, genbank().size() - 50)}), HasSubstr("truncated"));
  EXPECT_THAT(error({genbank("chr 601 bp")}), HasSubstr("should have 601 bases but has 600"));
  EXPECT_THAT(error({gff3 + "chr | . | CDS | 5"}), HasSubstr(":10: expected the 9 columns"));
  for (const std::string& text :
       {std::string(">Feature chr\n1 | 9 | CDS\n"), std::string("a\0b", 3)}) {
    EXPECT_THAT(error({text}), HasSubstr("FASTA, GFF3, GTF, GenBank, EMBL and BED"));
  }
}

TEST_F(GenomeReader, LabelsAndCoverageMayUseEitherNameOfAContig) {
  for (const std::string& annotation : {gff3, genbank()}) {
    read({annotation, toy_fasta("assembly")});
    for (const std::string name : {"chr", "assembly"}) {
      const Labels labels = read_labels(file(gff_row("TSS", 5, 5, '+', "", name)), genome, notes);
      EXPECT_EQ(describe(labels.at(0).locus), "5..5+");
      EXPECT_EQ(read_coverage({file(name + " | 20 | 30 | 2\n")}, genome, notes).depth[0][0][20], 2);
    }
  }
}

}  // namespace
}  // namespace cistron
