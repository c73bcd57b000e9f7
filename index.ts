export {
  readBraces,
  readBrackets,
  readConllu,
  readConllx,
  readHuffman,
  readJson,
  readJsonl,
  readObjects,
  readTagged,
  readText,
  readWords,
  type ReadJsonOptions,
  type ReadObjectsOptions,
  type ReadOptions,
} from './transforms/readers.js';
export {
  binarySplit,
  dependencyAttach,
  segment,
  tagCoordination,
  type SegmentOptions,
  type StageOptions,
} from './transforms/stages.js';
export {
  toObjects,
  writeBraces,
  writeBrackets,
  writeConllu,
  writeConllx,
  writeHtml,
  writeHuffman,
  writeJsonl,
  writeSpans,
  writeTagged,
  writeWords,
  type ResultOptions,
  type WriteOptions,
  type WriteWordsOptions,
} from './transforms/writers.js';
export { annotate, type AnnotateOptions } from './transforms/annotate.js';
export { analyse, type AnalyseOptions, type Analysis } from './transforms/analyse.js';
export type { StageChoice } from './transforms/stage-names.js';

export { ZhpipeError, type ErrorCode, type Position } from './lib/errors.js';
export type { AnalysedSentence, Token } from './lib/formats/index.js';
export { formsOf, type Place, type Sentence, type Span, type TextRecord } from './lib/record.js';
export type { ModelOptions } from './lib/stage.js';
export * from './lib/vectors/index.js';
