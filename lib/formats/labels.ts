export const UPOS_TAGS = new Set('ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X'.split(' '));

export const UD_RELATIONS = new Set((
  'acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated expl fixed flat ' +
  'goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root vocative xcomp'
).split(' '));

/** `nmod` for `nmod:tmod`. */
export function baseRelation(deprel: string): string {
  const colon = deprel.indexOf(':');
  return colon < 0 ? deprel : deprel.slice(0, colon);
}

export const isUdRelation = (deprel: string): boolean => UD_RELATIONS.has(deprel) || UD_RELATIONS.has(baseRelation(deprel));

/** Files write `_` for a missing label; a sentence has ''. */
export const labelOf = (written: string): string => (written === '_' ? '' : written);

/** A column with no label at all is an analysis that has not been made. */
export const unlessEmpty = (labels: string[]): string[] | undefined => (labels.some(Boolean) ? labels : undefined);
