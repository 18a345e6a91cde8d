export const PUNCTUATION = [
  ...(['...', '==', '!=', '<=', '>=', '&&', '||', '=>', '::'] as const),
  ...(['{', '}', '[', ']', '(', ')', '=', ',', '.', '?', ':', '!', '<', '>', '+', '-', '*', '/', '%'] as const),
];

export type TokenKind =
  | (typeof PUNCTUATION)[number]
  | 'byte-order-mark'
  | 'space'
  | 'newline'
  /** A line comment stops before its line end. */
  | 'comment'
  | 'name'
  | 'number'
  | 'open-quote'
  | 'close-quote'
  /** With the line end that follows the marker. */
  | 'open-heredoc'
  /** The marker's whole line, without its line end. */
  | 'close-heredoc'
  /** Literal text of a template, at most one line of it. */
  | 'text'
  /** `${` and `%{`, and the `}` that closes either, each with its strip marker. */
  | 'open-interpolation'
  | 'open-directive'
  | 'close-sequence'
  | 'invalid-character'
  | 'unclosed-comment'
  | 'unclosed-heredoc'
  /** Empty: stands where the closing quote is missing. */
  | 'unclosed-quote'
  | 'end';

export interface Token {
  readonly kind: TokenKind;
  readonly start: number;
  readonly end: number;
}

const WHOLE_NAME = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u;

/** Whether `text` can be written without quotes, as the name of a block, an argument or an attribute. */
export function isName(text: string): boolean {
  return WHOLE_NAME.test(text);
}
