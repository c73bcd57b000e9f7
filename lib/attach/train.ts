import { z } from 'zod';
import type { Sentence } from '../record.js';
import { developmentScore } from '../train/development.js';
import type { Trainer } from '../train/job.js';
import { trainNetwork } from '../train/network-trainer.js';
import { checked, count, encoderSettings, size } from '../train/settings.js';
import { Tally } from '../train/tally.js';
import { prepareWords, wordSettings } from '../train/word-task.js';
import { headChoiceLoss, likelihoodLoss, marginLoss, type ScoredBatch } from './loss.js';
import { ArcScorer, DISTANCES, type ParserConfig } from './network.js';
import { DECODERS, parser } from './parser.js';
import { madeProjective } from './projective.js';

const schema = z.strictObject({
  ...wordSettings,
  ...encoderSettings([56, 56]),
  pruneSize: size.default(64),
  candidates: count.default(3),
  filters: size.default(24),
  hiddenSize: count.default(56),
  plainScorer: z.boolean().default(false),
  loss: z.enum(['likelihood', 'margin']).default('likelihood'),
  decoder: z.enum(['eisner', 'mst']).default('eisner'),
});

// Wider than at run time, so that the scorer has met every kind of arc that it will be shown.
const MARGIN = 6;

export const trainParser: Trainer = async (job) => {
  const settings = checked(schema, job.settings, 'attach settings');
  const [ofRoots, ofOthers] = [new Tally<string>(), new Tally<string>()];
  const words = await prepareWords(job, settings, ({ heads, deprels }) => {
    heads!.forEach((head, word) => (head === 0 ? ofRoots : ofOthers).add(deprels![word]));
  });
  const relations = [...new Set([...ofOthers.commonest(), ...ofRoots.commonest()])];
  const indicesOf = (seen: Tally<string>): number[] => (seen.size > 0 ? seen.commonest() : relations).map((name) => relations.indexOf(name));
  const { units, cell, bidirectional, pruneSize, candidates, filters, hiddenSize, plainScorer, decoder } = settings;
  const config: ParserConfig = {
    ...words.part.config, encoder: { units, cell, bidirectional }, pruneSize, candidates, filters, hiddenSize, plainScorer, decoder,
    relations, rootRelations: indicesOf(ofRoots), otherRelations: indicesOf(ofOthers),
  };
  const treeLoss = settings.loss === 'margin' ? marginLoss(DECODERS[decoder]) : likelihoodLoss;
  const allowsCrossing = settings.loss === 'margin' && decoder === 'mst';

  const trained = await trainNetwork(job, settings, {
    ...words,
    part: { ...words.part, config },
    tables: { ...words.tables, distance: { rows: DISTANCES, columns: hiddenSize } },
    learn(layers, batch, random) {
      const inputs = words.noisyBatch(batch, random);
      const { ranges } = inputs;
      const goldHeadRows = batch.flatMap((sentence, index) =>
        (allowsCrossing ? treeOf(sentence) : madeProjective(treeOf(sentence))).map((head) => ranges[2 * index] + head));
      const goldRelations = batch.flatMap(({ deprels }) => deprels!.map((name) => relations.indexOf(name)));
      const scorer = new ArcScorer(layers, config, inputs);
      const { arcs, firstArc } = scorer.candidates(MARGIN, goldHeadRows);
      const scored: ScoredBatch = {
        coarse: scorer.coarse, fine: scorer.relationScores(arcs), relationCount: relations.length, arcs, firstArc, goldHeadRows, goldRelations,
      };
      let loss = 0;
      for (let at = 0; at < ranges.length; at += 2) {
        loss += headChoiceLoss(scored, ranges[at], ranges[at + 1]) + treeLoss(scored, ranges[at], ranges[at + 1]);
      }
      scorer.finishGradient();
      return loss;
    },
    score: (layers) => developmentScore(job.dev, ['heads', 'deprels'], parser(layers, config, words.inputs), ['las']),
  });
  return { ...trained, labels: { ...words.labels, deprels: relations } };
};

/** Heads from 0, with the root as its own. Any further roots go under the first. */
function treeOf({ heads }: Sentence): number[] {
  const root = heads!.indexOf(0);
  return heads!.map((head) => (head === 0 ? root : head - 1));
}
