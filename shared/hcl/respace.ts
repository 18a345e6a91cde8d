// The layout half of `fmt`: indentation, the space between tokens, and the alignment of `=` and of comments.
// Only spaces change. Line breaks stay where the author put them.
import { tokenize } from './lexer.ts';
import { INDENT } from './lines.ts';
import { widthOf } from './position.ts';
import type { Token, TokenKind } from './tokens.ts';

interface Word {
  readonly kind: TokenKind;
  readonly text: string;
}

/** A line in three columns, already spaced within each: `name`, `= value` and `# comment`. */
interface Row {
  lead: string;
  readonly assignment: string | undefined;
  readonly comment: string | undefined;
  readonly lineEnd: string;
}

const OPENERS = new Set<TokenKind>(['{', '[', '(', 'open-interpolation', 'open-directive']);
const CLOSERS = new Set<TokenKind>(['}', ']', ')', 'close-sequence']);
const BEFORE_A_SIGN = new Set<string>('( { [ = : , ? + - * / % == != < <= > >= && || !'.split(' '));
const TIGHT_AFTER = new Set<TokenKind>(['text', 'open-quote', 'open-heredoc']);
const TIGHT_BEFORE = new Set<TokenKind>(['text', 'close-quote', 'close-heredoc']);

function opensSequence(kind: TokenKind): boolean {
  return kind === 'open-interpolation' || kind === 'open-directive';
}

function needsSpace(earlier: Word | undefined, left: Word, { kind: right }: Word): boolean {
  if (left.kind === '.' || right === '.' || right === ',' || right === '...') return false;
  if (left.kind === ',') return true;
  if (TIGHT_AFTER.has(left.kind) || TIGHT_BEFORE.has(right)) return false;
  if (left.kind === '::' || left.kind === '!') return false;
  if (left.kind === 'name' && (right === '(' || right === '::')) return false;
  if (left.kind === '-') return earlier !== undefined && !BEFORE_A_SIGN.has(earlier.kind);
  if (right === '[') {
    if (left.kind === 'name') return left.text === 'in' && earlier?.kind === 'name';
    if (left.kind === 'number' || CLOSERS.has(left.kind)) return false;
  }
  if (left.kind === '{') return right !== '}';
  if (right === '}') return true;
  if (opensSequence(left.kind)) return right === '{';
  if (right === 'close-sequence') return left.kind === '}';
  if (left.kind === 'close-sequence' && opensSequence(right)) return false;
  return !OPENERS.has(left.kind) && !CLOSERS.has(right);
}

function joinWords(words: readonly Word[]): string {
  return words
    .map((word, index) => {
      const left = words[index - 1];
      return left && needsSpace(words[index - 2], left, word) ? ` ${word.text}` : word.text;
    })
    .join('');
}

/** Brackets opened minus brackets closed, up to a heredoc. */
function bracketBalance(words: readonly Word[]): number {
  let balance = 0;
  for (const { kind } of words) {
    if (kind === 'open-heredoc') break;
    if (OPENERS.has(kind)) balance++;
    if (CLOSERS.has(kind)) balance--;
  }
  return balance;
}

/** However many brackets a line opens, what follows is indented one level. */
class Indentation {
  private readonly openBracketsPerLevel: number[] = [];

  levelOf(balance: number): number {
    const levels = this.openBracketsPerLevel;
    if (balance > 0) return levels.push(balance) - 1;
    let closing = -balance;
    while (closing > 0 && levels.length > 0) {
      const open = levels.pop() ?? 0;
      if (open > closing) levels.push(open - closing);
      closing -= open;
    }
    return levels.length;
  }
}

function rowOf(words: readonly Word[], lineEnd: string, indentation: Indentation): Row {
  const last = words.at(-1);
  const endsInComment = last?.kind === 'comment' && (lineEnd === '' || !last.text.startsWith('/*'));
  const comment = endsInComment && words.length > 1 ? last.text : undefined;
  const code = comment === undefined ? words : words.slice(0, -1);
  const equals = code.findIndex(({ kind }, index) => kind === '=' && index > 0);
  // A value that goes on in the next lines is not aligned with its neighbours.
  const aligns = equals > 0 && bracketBalance(code.slice(equals)) === 0;
  const lead = aligns ? code.slice(0, equals) : code;
  const assignment = aligns ? code.slice(equals) : [];
  const level = indentation.levelOf(bracketBalance(lead) + totalBalance(assignment));
  return {
    lead: lead.length === 0 ? '' : INDENT.repeat(level) + joinWords(lead),
    assignment: aligns ? joinWords(assignment) : undefined,
    comment,
    lineEnd,
  };
}

function totalBalance(words: readonly Word[]): number {
  return words.filter(({ kind }) => OPENERS.has(kind)).length - words.filter(({ kind }) => CLOSERS.has(kind)).length;
}

function rowsOf(text: string, tokens: readonly Token[]): Row[] {
  const rows: Row[] = [];
  const indentation = new Indentation();
  let words: Word[] = [];
  for (const { kind, start, end } of tokens) {
    if (kind === 'newline' || kind === 'end') {
      rows.push(rowOf(words, text.slice(start, end), indentation));
      words = [];
    } else if (kind !== 'space' && kind !== 'byte-order-mark') {
      words.push({ kind, text: text.slice(start, end) });
    }
  }
  return rows;
}

/** Appends `column` to each row's lead, at one position for all neighbouring rows that have it. */
function alignColumn(rows: readonly Row[], column: 'assignment' | 'comment'): void {
  let run: { row: Row; width: number }[] = [];
  for (const row of [...rows, undefined]) {
    if (row?.[column] !== undefined) {
      run.push({ row, width: widthOf(row.lead) });
      continue;
    }
    const widest = run.reduce((most, { width }) => Math.max(most, width), 0);
    for (const { row: member, width } of run) member.lead += ' '.repeat(widest - width + 1) + (member[column] ?? '');
    run = [];
  }
}

/** Like OpenTofu, this drops a byte order mark, and keeps the spaces at the very end of the text. */
export function respace(text: string): string {
  const tokens = tokenize(text);
  const rows = rowsOf(text, tokens);
  alignColumn(rows, 'assignment');
  alignColumn(rows, 'comment');
  const last = tokens.at(-2);
  const trailing = last?.kind === 'space' ? last.end - last.start : 0;
  return rows.map(({ lead, lineEnd }) => lead + lineEnd).join('') + ' '.repeat(trailing);
}
