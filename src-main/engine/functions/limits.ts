// One call can turn a small argument into a huge result. These are checked before the result is built.
import { FunctionError } from './spec.ts';

export const MAX_TEXT_LENGTH = 128 * 1024 * 1024;
export const MAX_ELEMENTS = 1_000_000;

export function checkTextLength(length: number): void {
  if (length > MAX_TEXT_LENGTH) throw new FunctionError('the result would be longer than the limit of 128 MiB');
}

export function checkElementCount(count: number): void {
  if (count > MAX_ELEMENTS) throw new FunctionError('the result would have more than the limit of 1,000,000 elements');
}

export function joinWithinLimit(texts: readonly string[], separator: string): string {
  checkTextLength(texts.reduce((length, text) => length + text.length, separator.length * (texts.length - 1)));
  return texts.join(separator);
}
