#include <gmock/gmock.h>

#include <set>

#include "experiments/baselines.hpp"
#include "experiments/training_pool.hpp"
#include "experiments/trials.hpp"
#include "inference/sampler.hpp"
#include "learning/negative_model.hpp"
#include "support/planted.hpp"
#include "support/scratch.hpp"

namespace cistron::experiments {
namespace {

using testing::HasSubstr;

/// Genes are short here, so the longest operons lose their terminator's label to give negatives.
Planted sparsely_labelled() {
  Planted planted(240);
  Labels kept;
  int ends = 0;
  for (const Label& label : planted.labels) {
    if (label.type != "transcription_end_site" || ends++ % 3 != 2) kept.push_back(label);
  }
  planted.labels = kept;
  return planted;
}

TEST(Baselines, ScoreTheBestStem) {
  EXPECT_EQ(best_stem_score("AAAAAAAAAAAA"), 0);
  EXPECT_EQ(best_stem_score("AAGGGGAAAACCCCAA"), 12);
  EXPECT_EQ(best_stem_score("CCCAGGGAAAACCCGGG"), 18 - 5);
  EXPECT_EQ(best_stem_score("GGNNNNNNNNNNNNCC"), 6 - 4);
}

TEST(Baselines, InterpolatedMarkovModelIsADistributionThatLearnsWords) {
  std::string repeats;
  while (repeats.size() < 3000) repeats += "AAC";
  const InterpolatedMarkovModel model(std::vector{repeats});
  double total = 0;
  for (int word = 0; word < 64; ++word) {
    const std::string bases{"ACGT"[word / 16], "ACGT"[word / 4 % 4], "ACGT"[word % 4]};
    total += std::exp(model.log_probability(bases));
  }
  EXPECT_NEAR(total, 1, 1e-9);
  EXPECT_NEAR(std::exp(model.log_probability("CAAC") - model.log_probability("CAA")), 1, 0.01);
}

TEST(Trials, AverageOverRepeats) {
  Trials trials(2);
  trials.repeats = {{{2, true}, {1, false}}, {{3, true}, {2, false}, {1, true}}};
  EXPECT_THAT(trials.areas(), testing::ElementsAre(1, 0.5));
  EXPECT_EQ(trials.roc("").points[50], (Point{0.5, 0.75}));
  EXPECT_EQ(trials.roc("").points.back(), (Point{1, 1}));
}

TEST(GeneEnds, HeldOutExamplesShareNoBaseWithTheRest) {
  const Planted planted = sparsely_labelled();
  Random random(1);
  const Partition sides = partition(find_gene_ends(planted.genome, planted.labels), random);
  ASSERT_GT(sides.test.size(), 100);
  const auto read_by = [](const GeneEnd& end) {
    return end.view.locus({end.at - 60, end.at + 310});
  };
  for (const GeneEnd& held_out : sides.test) {
    const Locus one = read_by(held_out);
    EXPECT_TRUE(std::ranges::none_of(sides.training, [&](const GeneEnd& end) {
      return read_by(end).begin < one.end && one.begin < read_by(end).end;
    }));
  }
}

TEST(GeneEnds, WindowsHoldTheirTerminatorsOnBothStrands) {
  const Planted planted = sparsely_labelled();
  const Windows windows = intrinsic_windows(find_gene_ends(planted.genome, planted.labels));
  const auto terminator = testing::MatchesRegex(".{33}GCC....GGAAAC....GGCTTTTTTT.{10}");
  EXPECT_EQ(windows.positive.size(), 160);
  EXPECT_THAT(windows.positive, testing::Each(terminator));
  EXPECT_THAT(windows.negative, testing::Each(testing::Not(terminator)));
}

TEST(TrainingPool, GivesEachGeneOnceAndNothingHeldOut) {
  const Planted planted = sparsely_labelled();
  const Tracks tracks;
  const Survey survey(planted.genome, tracks);
  Random random(1);
  const Partition sides = partition(find_gene_ends(planted.genome, planted.labels), random);
  const TrainingPool pool(survey, planted.labels, sides);
  for (const Kind kind : {Kind::weak, Kind::unlabelled, Kind::predicted}) {
    const TrainingSet set = pool.draw(20, kind, 25);
    const std::vector<std::string>& extra = kind == Kind::unlabelled ? set.unlabelled : set.weak;
    EXPECT_EQ(set.strong.size(), 20);
    EXPECT_EQ(extra.size(), 25);
    std::set<std::string> taken(set.negative.begin(), set.negative.end());
    for (const GeneEnd& end : set.strong) taken.insert(flank_of(end));
    for (const GeneEnd& end : sides.test) taken.insert(flank_of(end));
    for (const std::string& bases : extra) EXPECT_TRUE(taken.insert(bases).second);
    EXPECT_THAT(set.weak, testing::Each(HasSubstr("GGCTTTTTTT")));
  }
}

TEST(Mixture, FindsTheShareOfTheUnlabelledAndTrainsBothModels) {
  Sampler positive(model_of("S -> motif(\"ggggcgcggggg\");"), {}, 1);
  Sampler negative(model_of("S -> motif(\"w\"){12};"), {}, 2);
  std::vector<std::string> unlabelled(400);
  for (int k = 0; k < 400; ++k) unlabelled[k] = (k % 4 == 0 ? positive : negative).draw().bases;
  Model model = model_of("S -> motif(\"ssssssssssss\");");
  const CompiledRule rule(model.grammar, {}, Match::whole);
  EXPECT_NEAR(fit_mixture(model, rule, expect_sequences(rule, {}), {unlabelled}), 0.25, 0.02);
  EXPECT_NEAR(model.background[0], 6.0 / 14, 0.02);
  EXPECT_NEAR(std::exp(model.weights[2]), 6.0 / 9, 0.1);
}

TEST(Mixture, IsReachedFromTrain) {
  const Scratch scratch;
  scratch.write("positive.fa", ">a\nTAA\n>b\nTAG\n");
  scratch.write("negative.fa", ">a\nAAAA\n");
  scratch.write("open.fa", ">a\nTGA\n>b\nCCC\n>c\nCCC\n>d\nCCC\n");
  const std::string train =
      "train --grammar stop_codon --sequences positive.fa --negatives negative.fa -o out.model";
  scratch.cistron(train);
  EXPECT_THAT(scratch.read("out.model"), HasSubstr("background 0.625 0.125 0.125 0.125\n"));
  EXPECT_THAT(scratch.cistron(train + " --unlabelled open.fa").err,
              HasSubstr("33% of 4 unlabelled"));
}

class Experiment : public testing::Test {
 protected:
  Experiment() {
    scratch_.write("genome.gff3", as_gff(planted_.genome));
    scratch_.write("known.gff3", as_gff(planted_.genome, planted_.labels));
  }

  Outcome run(const std::string& arguments) const {
    return scratch_.cistron("experiment " + arguments + " genome.gff3 --known=known.gff3");
  }

  /// Runs on one thread and on three, and returns the table.
  std::string results(const std::string& arguments) const {
    const Outcome outcome = run(arguments + " --threads 1 -o one");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    run(arguments + " --threads 3 -o three");
    EXPECT_EQ(scratch_.shell("diff -r -x '.*' one three").status, 0);
    return scratch_.read("one/results.tsv");
  }

  Scratch scratch_;
  Planted planted_ = sparsely_labelled();
};

TEST_F(Experiment, TerminatorsAreFoundByTheTrainedGrammar) {
  const std::string table = results("terminators --repeats 2");
  EXPECT_THAT(table, testing::ContainsRegex("^method\tauc\tauc_sd.*\nSCFG\t(1|0.99[0-9]*)\t"));
  EXPECT_EQ(std::ranges::count(table, '\n'), 5);
  run("terminators --repeats 2 --seed 2 -o other");
  EXPECT_NE(scratch_.read("other/results.tsv"), table);
}

TEST_F(Experiment, RefinementHasARowForEachHeuristicAndSplit) {
  const std::string table = results("refinement --repeats 1 --splits 1");
  EXPECT_THAT(table, testing::StartsWith("heuristic\tadded\tauc\tauc_sd\t"));
  EXPECT_EQ(std::ranges::count(table, '\n'), 1 + 4 * 2);
  EXPECT_THAT(scratch_.list("one"), testing::IsSupersetOf({"auc.svg", "roc.svg"}));
}

TEST_F(Experiment, WeakLabelsLeavesOutSizesThatTheLabelsCannotFill) {
  const std::string table = results("weak-labels --repeats 1");
  EXPECT_THAT(table, testing::StartsWith("kind\tstrong\textra\tauc\tauc_sd\t"));
  EXPECT_THAT(table, testing::ContainsRegex("\nweak\t0\t25\t(1|0.9)"));
  EXPECT_THAT(table, HasSubstr("\npredicted\t80\t25\t"));
  EXPECT_THAT(table, testing::Not(HasSubstr("\t140\t")));
}

TEST_F(Experiment, RefusesLabelsWithoutTerminators) {
  scratch_.write("known.gff3", as_gff(planted_.genome, of_type(planted_.labels, "operon")));
  for (const std::string name : {"terminators", "refinement", "weak-labels"}) {
    EXPECT_THAT(run(name + " -o out").err, HasSubstr("too few terminators"));
  }
  EXPECT_FALSE(scratch_.exists("out"));
}

}  // namespace
}  // namespace cistron::experiments
