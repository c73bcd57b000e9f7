import { ZhpipeError } from '../errors.js';
import type { TrainingJob } from '../train/job.js';
import { countJoints, roleFinder } from './clauses.js';
import type { Search } from './layers.js';

// Derived from UD, about one span in twenty has no coordinator, and a model finds few of those even when it looks.
const MOST_UNMARKED = 0.1;

/** Reads the corpus once, for its tags and for whether clauses with no coordinator can be skipped. */
export async function surveyCorpus({ corpus, fold }: TrainingJob): Promise<{ xpos: string[]; clauses: Search['clauses'] }> {
  const rolesOf = roleFinder(fold);
  const tags = new Set<string>();
  let [spans, unmarked] = [0, 0];
  for await (const sentences of corpus.once()) {
    for (const sentence of sentences) {
      for (const tag of sentence.xpos ?? []) tags.add(tag);
      if (!sentence.coordinations?.length) continue;
      const roles = rolesOf(sentence);
      spans += sentence.coordinations.length;
      unmarked += sentence.coordinations.filter((span) => countJoints(roles, ...span) === 0).length;
    }
  }
  if (spans === 0) {
    throw new ZhpipeError('BAD_INPUT',
      'the training text has no coordination spans. Mark them as in {改革/v 和/c 发展/v}, or give UD trees.');
  }
  tags.delete('');
  return { xpos: [...tags].sort(), clauses: unmarked > MOST_UNMARKED * spans ? 'all' : 'marked' };
}
