import { checkTextLength } from './limits.ts';
import { FunctionError } from './spec.ts';

/** The standard alphabet with padding; line breaks may stand anywhere. Node's decoder takes anything at all. */
export function isBase64(text: string): boolean {
  const symbols = text.replace(/[\r\n]/g, '');
  return symbols.length % 4 === 0 && !/[^A-Za-z0-9+/]/.test(symbols.replace(/==?$/, ''));
}

export function fromBase64(text: string): Buffer {
  if (!isBase64(text)) throw new FunctionError('it is not valid Base64', 0);
  return Buffer.from(text, 'base64');
}

export function toBase64(bytes: Buffer): string {
  checkTextLength((bytes.length / 3) * 4);
  return bytes.toString('base64');
}
