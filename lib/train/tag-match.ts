import { ZhpipeError } from '../errors.js';
import type { Pack, PartName } from '../pack/pack.js';
import type { Corpus } from './job.js';

const READERS: PartName[] = ['coordinate', 'split', 'attach'];
const SAMPLE_WORDS = 20_000;
// Corpora of one standard differ in a few rare tags.
const MATCH = 0.9;

/**
 * Refuses to train `name` on tags that its neighbours in the pack do not share: a tagger's are read by the later
 * stages, and a later stage's come from the tagger. `replaced` are the parts that this build will train anew.
 */
export async function checkTagsMatch(name: PartName, corpus: Corpus, pack: Pack, replaced: PartName[]): Promise<void> {
  const neighbours = name === 'tag' ? READERS.filter((part) => !replaced.includes(part)) : READERS.includes(name) ? ['tag' as const] : [];
  const sample: string[] = [];
  for await (const lot of corpus.once()) {
    for (const { xpos, starts } of lot) sample.push(...(xpos ?? starts.map(() => '')));
    if (sample.length >= SAMPLE_WORDS) break;
  }
  // A later stage gets its missing tags from the tagger.
  const tags = name === 'tag' ? sample : sample.filter(Boolean);
  for (const neighbour of neighbours) {
    const known = new Set(pack.parts[neighbour]?.labels?.xpos);
    const foreign = tags.filter((tag) => !known.has(tag));
    if (known.size === 0 || foreign.length <= (1 - MATCH) * tags.length) continue;
    const examples = [...new Set(foreign)].slice(0, 6).map((tag) => tag || '_').join(' ');
    const remedy = name === 'tag' ? '' : ', "--retag" to learn from the base\'s own tags';
    throw new ZhpipeError('BAD_INPUT', `the training data's tags (${examples} …) do not match those of the base's ${neighbour} model `
      + `(${[...known].slice(0, 6).join(' ')} …). Use a base with these tags${remedy}, or "--base none" to start a pack of your own.`);
  }
}
