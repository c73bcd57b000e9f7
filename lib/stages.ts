import { oneOf, ZhpipeError } from './errors.js';
import { Pack } from './pack/pack.js';
import type { Sentence } from './record.js';
import { ENGINE_NAMES, type Annotator, type EngineName, type ModelOptions, type Stage, type StageName } from './stage.js';

interface SentenceStage {
  transform: string;
  /** For a stage whose time grows faster than a sentence's length. */
  mostWords?: number;
  isDone(sentence: Sentence, pack: Pack): boolean;
  load(pack: Pack, engine: EngineName): Promise<Annotator>;
}

/** A long line is analysed in lots, so that a stage's working objects die young. */
const LOT_SENTENCES = 512;

const isComplete = (labels?: string[]): boolean => labels !== undefined && !labels.includes('');

function isTagged(sentence: Sentence, pack: Pack): boolean {
  const labels = pack.parts.tag?.labels;
  return (!labels?.xpos?.length || isComplete(sentence.xpos)) && (!labels?.upos?.length || isComplete(sentence.upos));
}

// Each stage's code is imported only when it runs, which keeps start-up short.
const SENTENCE_STAGES: Record<Exclude<StageName, 'segment'>, SentenceStage> = {
  tag: {
    transform: 'segment',
    isDone: isTagged,
    load: async (pack, engine) => (await import('./tag/tagger.js')).loadTagger(pack, engine),
  },
  coordinate: {
    transform: 'tagCoordination',
    isDone: (sentence) => sentence.coordinations !== undefined,
    load: async (pack, engine) => (await import('./coordinate/coordinator.js')).loadCoordinator(pack, engine),
  },
  split: {
    transform: 'binarySplit',
    mostWords: 1000,
    isDone: (sentence) => sentence.gapDepths !== undefined,
    load: async (pack, engine) => (await import('./split/splitter.js')).loadSplitter(pack, engine),
  },
  attach: {
    transform: 'dependencyAttach',
    mostWords: 1000,
    isDone: (sentence) => sentence.heads !== undefined && isComplete(sentence.deprels),
    load: async (pack, engine) => (await import('./attach/parser.js')).loadParser(pack, engine),
  },
};

/** Refuses a wrong engine or pack at once, before any model is read. */
export function checkModelOptions(options: ModelOptions): { pack: Pack; engine: EngineName } {
  return { engine: oneOf('engine', options.engine ?? 'wasm', ENGINE_NAMES), pack: Pack.open(options.model) };
}

/** Loads one stage's model. The `segment` stage finds sentences and words; `tag` adds their tags. */
export async function loadStage(name: StageName, options: ModelOptions = {}): Promise<Stage> {
  const { pack, engine } = checkModelOptions(options);
  if (name === 'segment') return (await import('./segment/segmenter.js')).loadSegmenter(pack, { ...options, engine });

  // A pack with no tagger takes its tags from the input.
  if (name === 'tag' && !pack.parts.tag) return () => {};

  const stage = SENTENCE_STAGES[name];
  const needsGivenTags = !pack.parts.tag && Boolean(pack.parts[name]?.labels?.xpos?.length);
  const annotate = await stage.load(pack, engine);
  return (records) => {
    const pending: Sentence[] = [];
    for (const { sentences, place } of records) {
      const missing = (what: string): ZhpipeError =>
        new ZhpipeError('MISSING_STAGE', `${stage.transform}() needs ${what}. Add segment() before it.`, { position: place });
      if (!sentences) throw missing('words');
      for (const sentence of sentences) {
        if (stage.isDone(sentence, pack)) continue;
        if (name !== 'tag' && !isTagged(sentence, pack)) throw missing('tags');
        if (needsGivenTags && !sentence.xpos) {
          throw new ZhpipeError('BAD_INPUT', `the pack "${pack.name}" has no tagger, and its ${name} model reads tags. Give tagged input, or train a tagger.`, { position: place });
        }
        if (sentence.starts.length > (stage.mostWords ?? Infinity)) {
          throw new ZhpipeError('BAD_INPUT', `this sentence has over ${stage.mostWords} words, and its annotation keeps it from being cut. Divide it.`, { position: place });
        }
        pending.push(sentence);
      }
    }
    for (let from = 0; from < pending.length; from += LOT_SENTENCES) annotate(pending.slice(from, from + LOT_SENTENCES));
  };
}
