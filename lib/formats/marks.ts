/** Each opening quote or bracket, with its closing one. */
export const CLOSING_MARKS = new Map('“” ‘’ 「」 『』 《》 〈〉 （） () 【】 [] 〔〕'.split(' ').map((pair) => [pair[0], pair[1]]));
