import type { Body, Expression } from '../../../shared/hcl/tree.ts';
import type { Configuration } from '../../engine/config/model.ts';

const MOST_LITERALS = 30;
const LONGEST_LITERAL = 200;

export type Argument = readonly [name: string, expression: Expression];

export function argumentsOf({ attributes, blocks }: Body): Argument[] {
  const own = attributes.map(({ name, expression }): Argument => [name, expression]);
  return [...own, ...blocks.flatMap(({ body }) => argumentsOf(body))];
}

/** The arguments that have text or a number in them, as they are written. */
export function literalsOf(written: readonly Argument[], { files }: Configuration): string[] {
  const literals = written.flatMap(([name, { kind, range }]) => {
    const text =
      files.get(range.file)?.text.slice(range.start, Math.min(range.end, range.start + LONGEST_LITERAL)) ?? '';
    return kind === 'number' || text.includes('"') ? `${name} = ${text.replace(/\s+/g, ' ')}` : [];
  });
  return literals.slice(0, MOST_LITERALS);
}
