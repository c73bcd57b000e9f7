import { FeatureExtractor, type Features } from '../crf/features.js';
import { CrfModel, type CrfWeights, type Decoder } from '../crf/model.js';
import { parseTemplates, type Template } from '../crf/templates.js';
import type { Part } from '../pack/part.js';
import type { Annotator } from '../stage.js';
import type { Fold } from '../text/fold.js';
import { COLUMN_NAMES, StretchColumns, type WordTables } from './columns.js';
import { Layers, type Search, type Stretch } from './layers.js';

/** The part's arrays are its `CrfWeights` and `WordTables`. */
export interface CrfConfig extends Search {
  templates: string[];
}

export type Featuriser = (stretch: Stretch) => Features;

export const columnsOf = (templates: readonly Template[]): Set<string> => new Set(templates.flat().map(({ column }) => column));

export function featuriser(templates: readonly Template[], tables: WordTables, fold: Fold): Featuriser {
  const columns = new StretchColumns(fold, tables, columnsOf(templates));
  const extractor = new FeatureExtractor(templates, columns.columns);
  // Inside a span, a coordinator is mostly that span's own, so the inner layers have weights of their own.
  return (stretch) => extractor.extract(columns.fill(stretch), Math.min(stretch.depth, 1));
}

export function crfAnnotator(layers: Layers, featuresOf: Featuriser, decoder: Decoder): Annotator {
  return layers.annotator((stretches) => stretches.map((stretch) => decoder.decode(featuresOf(stretch))));
}

export function loadCrfCoordinator({ config, arrays }: Part<CrfConfig>, fold: Fold): Annotator {
  const templates = parseTemplates(config.templates.join(';'), COLUMN_NAMES);
  return crfAnnotator(new Layers(fold, config), featuriser(templates, arrays, fold), new CrfModel(arrays as CrfWeights));
}
