/** Sets have no steps of their own: a path ends at the set. */
export type PathStep =
  | { readonly kind: 'attribute'; readonly name: string }
  | { readonly kind: 'key'; readonly key: string }
  | { readonly kind: 'index'; readonly index: number };

export type Path = readonly PathStep[];

export function printPath(path: Path): string {
  const steps = path.map((step) => {
    if (step.kind === 'attribute') return `.${step.name}`;
    return `[${step.kind === 'key' ? JSON.stringify(step.key) : step.index}]`;
  });
  return steps.join('').replace(/^\./, '');
}
