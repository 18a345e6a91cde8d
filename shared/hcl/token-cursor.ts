import { error, type Diagnostic, type SourceRange } from '../diagnostic.ts';
import { MAX_NESTING } from './limits.ts';
import type { Token, TokenKind } from './tokens.ts';

/** Unwinds the parser to the argument or block in which it can recover. It never leaves the parser. */
export class SyntaxFault extends Error {
  readonly diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    super(diagnostic.summary);
    this.diagnostic = diagnostic;
  }
}

export function diagnosticOfFault(thrown: unknown): Diagnostic {
  if (thrown instanceof SyntaxFault) return thrown.diagnostic;
  throw thrown;
}

const CHARACTER_ADVICE = new Map([
  [';', 'Separate arguments and blocks with line breaks, and the elements of a collection with commas.'],
  ["'", 'Strings are enclosed in double quotes (").'],
  ['`', 'For a string of several lines use a heredoc, such as <<EOT.'],
  ['“', 'Strings are enclosed in straight double quotes (").'],
  ['”', 'Strings are enclosed in straight double quotes (").'],
  ['&', 'There are no bitwise operators. Did you mean "&&"?'],
  ['|', 'There are no bitwise operators. Did you mean "||"?'],
]);

/** The summary and detail for a token that is wrong wherever it stands. */
function lexicalProblem(kind: TokenKind, text: string): readonly [string, string] | undefined {
  switch (kind) {
    case 'invalid-character': {
      const code = (text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
      const advice = CHARACTER_ADVICE.get(text) ?? 'It may appear only in strings and comments.';
      return ['Invalid character', `The character ${JSON.stringify(text)} (U+${code}) is not valid here. ${advice}`];
    }
    case 'unclosed-comment':
      return ['Unterminated comment', 'No "*/" closes this comment.'];
    case 'unclosed-heredoc':
      return [
        'Unterminated template string',
        'A heredoc ends with its marker, alone on a line and followed by a line break.',
      ];
    case 'unclosed-quote':
      return [
        'Unterminated template string',
        'The closing quote is missing on this line. For a line break write \\n, or use a heredoc.',
      ];
    default:
      return undefined;
  }
}

/** Reads the tokens that matter to the grammar. Line ends matter in bodies and objects, but not inside other brackets. */
export class TokenCursor {
  readonly text: string;
  /** The index of the next token. */
  position = 0;
  private readonly tokens: readonly Token[];
  private readonly file: string;
  private readonly baseOffset: number;
  private seesNewlines = true;
  private nesting = 0;

  constructor(text: string, tokens: readonly Token[], file: string, baseOffset: number) {
    this.text = text;
    this.tokens = tokens.filter(({ kind }) => kind !== 'space' && kind !== 'comment' && kind !== 'byte-order-mark');
    this.file = file;
    this.baseOffset = baseOffset;
  }

  private tokenAt(position: number): Token {
    return this.tokens[position] ?? { kind: 'end', start: this.text.length, end: this.text.length };
  }

  private nextPosition(): number {
    let position = this.position;
    if (!this.seesNewlines) while (this.tokenAt(position).kind === 'newline') position++;
    return position;
  }

  peek(): Token {
    return this.tokenAt(this.nextPosition());
  }

  previous(): Token {
    return this.tokenAt(this.position - 1);
  }

  next(): Token {
    const position = this.nextPosition();
    const token = this.tokenAt(position);
    if (token.kind !== 'end') this.position = position + 1;
    return token;
  }

  at(kind: TokenKind): boolean {
    return this.peek().kind === kind;
  }

  accept(kind: TokenKind): Token | undefined {
    return this.at(kind) ? this.next() : undefined;
  }

  acceptKeyword(keyword: string): Token | undefined {
    return this.at('name') && this.textOf(this.peek()) === keyword ? this.next() : undefined;
  }

  expect(kind: TokenKind, summary: string, detail: string): Token {
    return this.accept(kind) ?? this.fail(summary, detail);
  }

  skipNewlines(): void {
    while (this.tokenAt(this.position).kind === 'newline') this.position++;
  }

  textOf(token: Token): string {
    return this.text.slice(token.start, token.end);
  }

  range(start: number, end: number): SourceRange {
    return { file: this.file, start: this.baseOffset + start, end: this.baseOffset + end };
  }

  rangeOf(token: Token): SourceRange {
    return this.range(token.start, token.end);
  }

  /** From `first` to the last token read. */
  rangeFrom(first: Token): SourceRange {
    return this.range(first.start, this.previous().end);
  }

  /** Fails at `token`; if that is wrong in itself, says so instead. */
  fail(summary: string, detail: string, token: Token = this.peek()): never {
    const [shownSummary, shownDetail] = lexicalProblem(token.kind, this.textOf(token)) ?? [summary, detail];
    throw new SyntaxFault(error(shownSummary, shownDetail, this.rangeOf(token)));
  }

  withNewlines<Result>(parse: () => Result): Result {
    const sawNewlines = this.seesNewlines;
    this.seesNewlines = true;
    try {
      return parse();
    } finally {
      this.seesNewlines = sawNewlines;
    }
  }

  /** Parses one level deeper. */
  nested<Result>(newlines: 'ignored' | 'unchanged', parse: () => Result): Result {
    if (this.nesting >= MAX_NESTING) {
      this.fail('Nesting too deep', `Blocks and expressions may be nested at most ${MAX_NESTING} levels deep.`);
    }
    const sawNewlines = this.seesNewlines;
    if (newlines === 'ignored') this.seesNewlines = false;
    this.nesting++;
    try {
      return parse();
    } finally {
      this.nesting--;
      this.seesNewlines = sawNewlines;
    }
  }
}
