// Reads the names of types, arguments and attributes as words.
import { SYNONYMS } from './known-uses.ts';
import type { NamedSlot } from './slots.ts';

/** Endings that say which identifier an argument takes, and the order of preference when there is none. */
export const IDENTIFIERS = ['id', 'name', 'arn', 'self_link', 'url', 'uri', 'identifier', 'email', 'result'];
/** Arguments that take any value at all. */
export const PAYLOADS = new Set(['content', 'value', 'values', 'input', 'secret_string', 'triggers', 'keepers']);

export function wordsOf(name: string): string[] {
  const words = name.split(/[_-]/).map((word) => word.replace(/ies$/, 'y').replace(/(?<=[^su]{2})s$/, ''));
  return words.flatMap((word) => SYNONYMS.get(word)?.split(' ') ?? word);
}

export function endsWith(words: readonly string[], ending: readonly string[]): boolean {
  return (
    ending.length <= words.length && ending.every((word, index) => words[words.length - ending.length + index] === word)
  );
}

/** What an argument's name is about, and which identifier it asks for: `subnet` and `id` for `subnet_ids`. */
export function readName({ path, name }: NamedSlot): { subject: string[]; identifier?: string } {
  const words = wordsOf(name);
  const identifier = IDENTIFIERS.find((candidate) => endsWith(words, candidate.split('_')));
  const subject = words.slice(0, words.length - (identifier?.split('_').length ?? 0));
  return { subject: subject.length > 0 ? subject : wordsOf(path.at(-1)?.type ?? ''), identifier };
}
