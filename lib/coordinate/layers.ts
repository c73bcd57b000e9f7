// Nested spans with flat tags, for any learner: tag each clause for its outermost spans, then the inside of each span again.
import type { Sentence, Span } from '../record.js';
import type { Annotator } from '../stage.js';
import type { Fold } from '../text/fold.js';
import { clausesOf, countJoints, roleFinder } from './clauses.js';
import { spansToTags, tagsToSpans } from './tags.js';

/** The words that a learner tags as one sequence: a clause at depth 0, or else a span that was found one layer up. */
export interface Stretch {
  sentence: Sentence;
  /** Of every word in the sentence. */
  roles: number[];
  first: number;
  pastLast: number;
  depth: number;
}

/** Which stretches are tagged. A model keeps the search that it was trained with. */
export interface Search {
  /** `marked` skips what has no coordinator of its own. */
  clauses: 'marked' | 'all';
  /** 1 finds no nested spans. */
  layers: number;
}

/** Gives each stretch its tags, as a legal sequence. */
export type StretchTagger = (stretches: Stretch[]) => ArrayLike<number>[];

export class Layers {
  private readonly rolesOf: (sentence: Sentence) => number[];

  constructor(fold: Fold, private readonly search: Search) {
    this.rolesOf = roleFinder(fold);
  }

  /** What to learn from an annotated sentence. The tags cannot express a span of one word, or one across a clause mark. */
  examples(sentence: Sentence): { stretch: Stretch; tags: number[] }[] {
    const stretches = this.clauses(sentence);
    const examples = [];
    // The list grows as it is walked.
    for (const stretch of stretches) {
      const spans = outermostIn(stretch, sentence.coordinations ?? []);
      examples.push({ stretch, tags: spansToTags(spans, stretch.first, stretch.pastLast) });
      stretches.push(...this.insides(stretch, spans));
    }
    return examples;
  }

  /** `tag` gets the stretches of a whole batch, one layer at a time. */
  annotator(tag: StretchTagger): Annotator {
    return (sentences) => {
      let stretches: Stretch[] = [];
      for (const sentence of sentences) {
        sentence.coordinations = [];
        for (const clause of this.clauses(sentence)) stretches.push(clause);
      }
      while (stretches.length > 0) {
        const tags = tag(stretches);
        stretches = stretches.flatMap((stretch, index) => {
          const spans = tagsToSpans(tags[index], stretch.first).filter((span) => fitsIn(stretch, span));
          stretch.sentence.coordinations!.push(...spans);
          return this.insides(stretch, spans);
        });
      }
      for (const { coordinations } of sentences) if (coordinations!.length > 1) coordinations!.sort((a, b) => a[0] - b[0] || b[1] - a[1]);
    };
  }

  private clauses(sentence: Sentence): Stretch[] {
    const roles = this.rolesOf(sentence);
    return this.worthTagging({ sentence, roles }, clausesOf(roles), 0);
  }

  private insides(stretch: Stretch, spans: Span[]): Stretch[] {
    return stretch.depth + 1 < this.search.layers ? this.worthTagging(stretch, spans, stretch.depth + 1) : [];
  }

  private worthTagging({ sentence, roles }: Pick<Stretch, 'sentence' | 'roles'>, ranges: Span[], depth: number): Stretch[] {
    // A span needs a word and a coordinator more than the span that it holds.
    const extra = depth > 0 ? 1 : 0;
    const stretches: Stretch[] = [];
    for (const [first, pastLast] of ranges) {
      const canHoldSpan = this.search.clauses === 'all' ? pastLast - first >= 2 + extra : countJoints(roles, first, pastLast) >= 1 + extra;
      if (canHoldSpan) stretches.push({ sentence, roles, first, pastLast, depth });
    }
    return stretches;
  }
}

function fitsIn({ first, pastLast, depth }: Stretch, [start, end]: Span): boolean {
  return start >= first && end <= pastLast && end - start >= 2 && (depth === 0 || end - start < pastLast - first);
}

function outermostIn(stretch: Stretch, spans: readonly Span[]): Span[] {
  const outermost: Span[] = [];
  for (const span of spans) if (fitsIn(stretch, span) && span[0] >= (outermost.at(-1)?.[1] ?? 0)) outermost.push(span);
  return outermost;
}
