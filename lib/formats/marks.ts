/** Each opening quote or bracket, with its closing one. */
export const CLOSING_MARKS = new Map('“” ‘’ 「」 『』 《》 〈〉 （） () 【】 [] 〔〕'.split(' ').map((pair) => [pair[0], pair[1]]));

/** The marks that end a clause. A coordination span never holds one. */
export const CLAUSE_MARKS = new Set('，,；;：:。！!？?');
