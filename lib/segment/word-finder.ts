import type { Pack } from '../pack/pack.js';
import type { EngineName, ModelOptions } from '../stage.js';
import { readEntries, readWords } from '../text/dictionary-file.js';
import { ScannedText, type Passage } from '../text/scanned-text.js';
import { endSentences } from '../text/sentences.js';
import { UserDictionary } from '../text/user-dictionary.js';
import type { Cutter } from './characters.js';

export type SegmenterOptions = ModelOptions & { engine?: EngineName };

/** Rules, dictionaries and a model, over one batch of texts at a time: clear `scanned`, `add` each text, `cut`, read `scanned`. */
export class WordFinder {
  readonly scanned: ScannedText;

  constructor(pack: Pack, private readonly cutter: Cutter, readonly dictionary?: UserDictionary, readonly wholeLines = false) {
    this.scanned = new ScannedText(pack.fold);
  }

  static async load(pack: Pack, options: SegmenterOptions): Promise<WordFinder> {
    const { xpos = [], upos = [] } = pack.parts.tag?.labels ?? {};
    const packTags = [...xpos, ...upos];

    let dictionary: UserDictionary | undefined;
    for await (const entries of readEntries([options.dict ?? []].flat(), packTags)) {
      dictionary ??= new UserDictionary(pack.fold);
      for (const entry of entries) dictionary.add(entry);
    }
    const lexicon = await readWords([options.lexicon ?? []].flat(), packTags);

    return new WordFinder(pack, await loadCutter(pack, options, lexicon), dictionary, options.sentencePerLine);
  }

  /** `tags` gets the tags of dictionary words, by their first character. */
  add(text: string, tags?: Map<number, string>): Passage {
    const passage = this.scanned.add(text);
    this.dictionary?.apply(this.scanned, passage, tags);
    if (this.wholeLines) this.scanned.endSentence(passage.pastLast);
    else endSentences(this.scanned, passage);
    return passage;
  }

  cut(): void {
    if (this.scanned.length > 0) this.cutter(this.scanned);
  }
}

async function loadCutter(pack: Pack, { fast, engine = 'wasm' }: SegmenterOptions, lexicon: string[]): Promise<Cutter> {
  const part = fast ? 'fast' : 'segment';
  // A pack without this model still serves text that has its words. Reading the part refuses any other.
  if (!pack.parts[part]) return () => void pack.read(part);
  if (fast) return (await import('./fast/load.js')).loadFastKernel(pack, lexicon).cut;
  return (await import('./bilstm/cutter.js')).loadBilstmCutter(pack, engine, lexicon);
}
