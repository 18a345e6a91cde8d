// Splits native syntax into tokens that cover every character. It never fails: what is wrong becomes a token too.
import { PUNCTUATION, type Token, type TokenKind } from './tokens.ts';

type Mode =
  | { readonly kind: 'code'; openBraces: number }
  | { readonly kind: 'quoted' | 'bare' }
  | { readonly kind: 'heredoc'; readonly marker: string };

const SPACE = /[ \t]+/y;
const NEWLINE = /\r?\n/y;
const NAME = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
// As greedy as HCL's own rule, so that `1.2.3` is one bad number.
const NUMBER = /\d+(?:\.*(?:\d+|[eE][+-]?\d+))*/y;
const HEREDOC = /<<-?([\p{ID_Start}_][\p{ID_Continue}-]*)\r?\n/uy;
const OPEN_SEQUENCE = /[$%]\{~?/y;
const QUOTED_STOP = /\$\$\{|%%\{|\\[^\r\n]|[$%]\{|["\r\n]/g;
const HEREDOC_STOP = /\$\$\{|%%\{|[$%]\{|\n|\r(?!\n)/g;
const LINE_STOP = /\$\$\{|%%\{|[$%]\{|\n/g;
const PUNCTUATION_BY_START = new Map(
  PUNCTUATION.map((symbol) => [symbol[0], PUNCTUATION.filter((other) => other[0] === symbol[0])]),
);

class Lexer {
  readonly tokens: Token[] = [];
  private readonly text: string;
  private readonly outerModes: Mode[] = [];
  private mode: Mode;
  private offset = 0;
  private lastOffsetOfLine: Map<string, number> | undefined;
  private lastCommentEnd: number | undefined;

  constructor(text: string, mode: Mode) {
    this.text = text;
    this.mode = mode;
  }

  run(): Token[] {
    if (this.mode.kind === 'code' && this.text.startsWith('\uFEFF')) this.emit('byte-order-mark', 1);
    while (this.offset < this.text.length) {
      const mode = this.mode;
      if (mode.kind === 'code') this.scanCode(mode);
      else if (mode.kind === 'quoted') this.scanQuoted();
      else if (mode.kind === 'heredoc') this.scanHeredoc(mode.marker);
      else this.scanLine(LINE_STOP);
    }
    if (this.mode.kind === 'quoted') this.emit('unclosed-quote', this.offset);
    this.emit('end', this.offset);
    return this.tokens;
  }

  private emit(kind: TokenKind, end: number): void {
    this.tokens.push({ kind, start: this.offset, end });
    this.offset = end;
  }

  private emitMatch(kind: TokenKind, pattern: RegExp): boolean {
    pattern.lastIndex = this.offset;
    if (!pattern.test(this.text)) return false;
    this.emit(kind, pattern.lastIndex);
    return true;
  }

  private enter(mode: Mode): void {
    this.outerModes.push(this.mode);
    this.mode = mode;
  }

  private leave(kind: TokenKind, end: number): void {
    this.emit(kind, end);
    this.mode = this.outerModes.pop() ?? this.mode;
  }

  private lineEnd(): number {
    const feed = this.text.indexOf('\n', this.offset);
    if (feed < 0) return this.text.length;
    return this.text[feed - 1] === '\r' ? feed - 1 : feed;
  }

  private scanCode(mode: { openBraces: number }): void {
    if (this.emitMatch('space', SPACE) || this.emitMatch('name', NAME)) return;
    if (this.emitMatch('newline', NEWLINE) || this.emitMatch('number', NUMBER)) return;
    const { text, offset } = this;
    const character = text[offset];
    if (character === '#' || text.startsWith('//', offset)) return this.emit('comment', this.lineEnd());
    if (text.startsWith('/*', offset)) return this.scanBlockComment();
    if (character === '<' && this.openHeredoc()) return;
    if (character === '"') {
      this.emit('open-quote', offset + 1);
      return this.enter({ kind: 'quoted' });
    }
    if (mode.openBraces === 0 && this.outerModes.length > 0) {
      if (character === '}') return this.leave('close-sequence', offset + 1);
      if (text.startsWith('~}', offset)) return this.leave('close-sequence', offset + 2);
    }
    if (character === '{') mode.openBraces++;
    if (character === '}') mode.openBraces--;
    const symbol = PUNCTUATION_BY_START.get(character)?.find((candidate) => text.startsWith(candidate, offset));
    if (symbol) return this.emit(symbol, offset + symbol.length);
    this.emit('invalid-character', offset + ((text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1));
  }

  private scanBlockComment(): void {
    this.lastCommentEnd ??= this.text.lastIndexOf('*/');
    if (this.lastCommentEnd < this.offset + 2) this.emit('unclosed-comment', this.offset + 2);
    else this.emit('comment', this.text.indexOf('*/', this.offset + 2) + 2);
  }

  /** Knowing this beforehand keeps a heredoc that is never closed from swallowing the rest of the file. */
  private hasLineAhead(marker: string): boolean {
    if (!this.lastOffsetOfLine) {
      this.lastOffsetOfLine = new Map();
      let start = 0;
      for (const line of this.text.split('\n').slice(0, -1)) {
        this.lastOffsetOfLine.set(line.trim(), start);
        start += line.length + 1;
      }
    }
    return (this.lastOffsetOfLine.get(marker) ?? -1) >= this.offset;
  }

  private openHeredoc(): boolean {
    HEREDOC.lastIndex = this.offset;
    const [opening, marker] = HEREDOC.exec(this.text) ?? [];
    if (opening === undefined || marker === undefined) return false;
    if (this.hasLineAhead(marker)) {
      this.emit('open-heredoc', this.offset + opening.length);
      this.enter({ kind: 'heredoc', marker });
    } else {
      this.emit('unclosed-heredoc', this.offset + opening.trimEnd().length);
    }
    return true;
  }

  private openSequence(): boolean {
    const kind = this.text[this.offset] === '$' ? 'open-interpolation' : 'open-directive';
    if (!this.emitMatch(kind, OPEN_SEQUENCE)) return false;
    this.enter({ kind: 'code', openBraces: 0 });
    return true;
  }

  /** Where literal text ends: at the first match of `stops` that is not an escape. */
  private textEnd(stops: RegExp): number {
    stops.lastIndex = this.offset;
    for (let stop = stops.exec(this.text); stop; stop = stops.exec(this.text)) {
      const escaped = stop[0].length === 3 || stop[0].startsWith('\\');
      if (!escaped) return stop.index;
    }
    return this.text.length;
  }

  private scanQuoted(): void {
    const character = this.text[this.offset];
    if (character === '"') this.leave('close-quote', this.offset + 1);
    else if (character === '\n' || character === '\r') this.leave('unclosed-quote', this.offset);
    else if (!this.openSequence()) this.emit('text', this.textEnd(QUOTED_STOP));
  }

  private scanHeredoc(marker: string): void {
    if (this.text[this.offset - 1] === '\n') {
      if (!this.hasLineAhead(marker)) return this.leave('unclosed-heredoc', this.offset);
      const end = this.lineEnd();
      if (this.text.slice(this.offset, end).trim() === marker) return this.leave('close-heredoc', end);
    }
    const loneReturn = this.text[this.offset] === '\r' && this.text[this.offset + 1] !== '\n';
    if (loneReturn) this.emit('invalid-character', this.offset + 1);
    else this.scanLine(HEREDOC_STOP);
  }

  private scanLine(stops: RegExp): void {
    if (this.openSequence()) return;
    const end = this.textEnd(stops);
    this.emit('text', this.text[end] === '\n' ? end + 1 : end);
  }
}

/** The last token is always `end`. */
export function tokenize(text: string): Token[] {
  return new Lexer(text, { kind: 'code', openBraces: 0 }).run();
}

/** For text that is a template from its first character, as a `templatefile` is. */
export function tokenizeTemplate(text: string): Token[] {
  return new Lexer(text, { kind: 'bare' }).run();
}
