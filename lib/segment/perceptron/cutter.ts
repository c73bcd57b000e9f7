import { FeatureExtractor, type Column, type Features } from '../../crf/features.js';
import { CrfModel, type CrfWeights, type Decoder } from '../../crf/model.js';
import { parseTemplates } from '../../crf/templates.js';
import type { Part } from '../../pack/part.js';
import { pieceCutter } from '../bilstm/bmes.js';
import type { DictionaryKeys } from '../bilstm/dictionary.js';
import { CharacterInputs, type FeatureSizes, type Piece } from '../bilstm/inputs.js';
import type { Cutter } from '../characters.js';

export interface PerceptronConfig {
  sizes: FeatureSizes;
  templates: string[];
}

/** The templates' columns are the BiLSTM's inputs. */
export const CHARACTER_COLUMNS = ['unigram', 'bigram', 'class', 'starts', 'inside', 'ends'];

export type Featuriser = (codes: Uint16Array, piece: Piece) => Features;

export function characterFeatures(templates: string[], inputs: CharacterInputs): Featuriser {
  const columns = Object.fromEntries(CHARACTER_COLUMNS.map((name): [string, Column] => [name, { values: new Int32Array(0), width: 1 }]));
  const extractor = new FeatureExtractor(parseTemplates(templates.join(';'), CHARACTER_COLUMNS), columns);
  return (codes, piece) => {
    for (const { table, ids } of inputs.batch(codes, [piece]).lookups) columns[table].values = ids;
    return extractor.extract(piece.to - piece.from);
  };
}

export function decodingCutter(featuresOf: Featuriser, decoder: Decoder): Cutter {
  return pieceCutter((codes, _, pieces) => pieces.map((piece) => decoder.decode(featuresOf(codes, piece))));
}

export function perceptronCutter(part: Part<PerceptronConfig>, lexicon?: DictionaryKeys): Cutter {
  return decodingCutter(characterFeatures(part.config.templates, new CharacterInputs(part, lexicon)), new CrfModel(part.arrays as CrfWeights));
}
