// Heads count from 0 here, and the root is its own head.

/** Whether `heads` is one projective tree. Takes linear time: it attaches neighbours on a stack, as they complete. */
export function isProjectiveTree(heads: number[]): boolean {
  const awaited = new Array<number>(heads.length).fill(0);
  heads.forEach((head, word) => head !== word && awaited[head]++);
  const stack: number[] = [];
  for (let word = 0; word < heads.length; word++) {
    let top = word;
    while (stack.length > 0) {
      const below = stack[stack.length - 1];
      if (heads[below] === top && awaited[below] === 0) awaited[top]--;
      else if (heads[top] === below && awaited[top] === 0) awaited[(top = below)]--;
      else break;
      stack.pop();
    }
    stack.push(top);
  }
  return stack.length === 1 && heads[stack[0]] === stack[0];
}

/** Lifts crossing arcs to the head's head until none is left. `heads` must be a tree. */
export function madeProjective(heads: number[]): number[] {
  const lifted = [...heads];
  const isUnder = (word: number, top: number): boolean => word === top || (lifted[word] !== word && isUnder(lifted[word], top));
  while (!isProjectiveTree(lifted)) {
    lifted.forEach((head, word) => {
      let between = Math.min(head, word) + 1;
      while (between < Math.max(head, word) && isUnder(between, head)) between++;
      if (between < Math.max(head, word)) lifted[word] = lifted[head];
    });
  }
  return lifted;
}
