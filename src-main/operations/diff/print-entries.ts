// The structural diff as text, in the symbols that Terraform's users know.
import { quote } from '../../../shared/address/instance.ts';
import { counted } from '../../../shared/counted.ts';
import {
  foldEntries,
  foldLines,
  printLeaf,
  type DiffAction,
  type DiffEntry,
  type Folded,
  type ValueDiff,
} from '../../../shared/diff.ts';
import { isName } from '../../../shared/hcl/tokens.ts';

export type DiffStyle = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';
export type Painter = (style: DiffStyle, text: string) => string;
type DiffOf<Kind> = Extract<ValueDiff, { readonly kind: Kind }>;
type Collection = Extract<ValueDiff, { readonly entries: unknown }>;

/** The text that continues the current line, then whole lines. */
type Rendering = readonly [head: string, ...rest: string[]];

const SYMBOLS = { create: ['green', '+'], update: ['yellow', '~'], delete: ['red', '-'] } as const;

function appended([head, ...rest]: Rendering, suffix: string): Rendering {
  const last = rest.pop();
  return last === undefined ? [head + suffix] : [head, ...rest, last + suffix];
}

export class EntryPrinter {
  readonly #paint: Painter;

  constructor(paint: Painter) {
    this.#paint = paint;
  }

  /** `parent` is what happens to the whole. Inside an update, what is unchanged is only counted. */
  entries(kind: Collection['kind'], entries: readonly DiffEntry[], depth: number, parent: DiffAction): string[] {
    const rowsOf = (some: readonly DiffEntry[]): Folded<DiffEntry>[] =>
      parent === 'update' ? foldEntries(kind, some) : some.map((shown) => ({ shown }));
    const values = rowsOf(entries.filter((entry) => !entry.block));
    const blocks = rowsOf(entries.filter((entry) => entry.block));
    const nameOf = ({ name }: DiffEntry): string =>
      name === undefined ? '' : kind === 'object' && isName(name) ? name : quote(name);
    const width = values.reduce((widest, row) => Math.max(widest, 'shown' in row ? nameOf(row.shown).length : 0), 0);

    const valueLines = values.flatMap((row) => {
      if ('hidden' in row) return [this.#folded(depth, row.hidden.length, kind === 'object' ? 'attribute' : 'element')];
      const { name, diff } = row.shown;
      if (name === undefined) return this.#row(depth, diff, '', ',');
      const wasNull = diff.kind === 'leaf' && diff.before?.kind === 'literal' && diff.before.text === 'null';
      const gone = diff.action === 'delete' && !wasNull && parent !== 'delete';
      return this.#row(
        depth,
        diff,
        `${nameOf(row.shown).padEnd(width)} = `,
        gone ? this.#paint('dim', ' -> null') : '',
      );
    });
    const blockLines = blocks.flatMap((row, index) => {
      const gap = index > 0 || valueLines.length > 0 ? [''] : [];
      return [
        ...gap,
        ...('hidden' in row ? [this.#folded(depth, row.hidden.length, 'block')] : this.#block(depth, row.shown)),
      ];
    });
    return [...valueLines, ...blockLines];
  }

  #line(depth: number, action: DiffAction, text: string): string {
    const symbol = action === 'no-op' ? ' ' : this.#paint(SYMBOLS[action][0], SYMBOLS[action][1]);
    return `${'    '.repeat(depth)}  ${symbol} ${text}`;
  }

  #folded(depth: number, count: number, noun: string): string {
    return this.#line(depth, 'no-op', this.#paint('dim', `# (${counted(count, `unchanged ${noun}`)} hidden)`));
  }

  #notes(diff: ValueDiff): string {
    const notes = [
      diff.forcesReplacement && this.#paint('red', ' # forces replacement'),
      diff.kind === 'json' && diff.action === 'update' && diff.inner.action === 'no-op' && ' # only the layout changes',
      diff.kind === 'leaf' && diff.sensitivity === 'gained' && ' # becomes sensitive',
      diff.kind === 'leaf' && diff.sensitivity === 'lost' && ' # no longer sensitive after this change',
    ];
    return notes.filter(Boolean).join('');
  }

  #row(depth: number, diff: ValueDiff, prefix: string, suffix: string): string[] {
    const [head, ...rest] = appended(this.#value(depth, diff), suffix);
    return [this.#line(depth, diff.action, prefix + head + this.#notes(diff)), ...rest];
  }

  #block(depth: number, { name = '', label, diff }: DiffEntry): string[] {
    const header = label === undefined ? name : `${name} ${quote(label)}`;
    return this.#row(depth, diff, `${header} `, '');
  }

  #value(depth: number, diff: ValueDiff): Rendering {
    switch (diff.kind) {
      case 'leaf':
        return [this.#leaf(diff)];
      case 'text':
        return this.#text(depth, diff);
      case 'json': {
        const [head, ...rest] = this.#value(depth, diff.inner);
        return appended([`jsonencode(${head}`, ...rest], ')');
      }
      case 'swap': {
        const [head, ...rest] = this.#value(depth, diff.after);
        return [...appended(this.#value(depth, diff.before), `${this.#paint('yellow', ' -> ')}${head}`), ...rest];
      }
      default:
        return this.#collection(depth, diff);
    }
  }

  #leaf({ action, before, after }: DiffOf<'leaf'>): string {
    const texts = [before, after].flatMap((leaf) => (leaf ? [printLeaf(leaf)] : []));
    const oneIsEnough = action !== 'update' || (before?.kind === 'sensitive' && after?.kind === 'sensitive');
    return (oneIsEnough ? texts.slice(-1) : texts).join(this.#paint('yellow', ' -> '));
  }

  #text(depth: number, { action, lines }: DiffOf<'text'>): Rendering {
    const rows = action === 'update' ? foldLines(lines) : lines.map((shown) => ({ shown }));
    const printed = rows.map((row) => {
      if ('hidden' in row) return this.#folded(depth + 1, row.hidden.length, 'line');
      const text = row.shown.text.replace(/(?!\t)\p{Cc}/gu, (control) => quote(control).slice(1, -1));
      return this.#line(depth + 1, action === 'update' ? row.shown.action : 'no-op', text);
    });
    return ['<<-EOT', ...printed, this.#line(depth, 'no-op', 'EOT')];
  }

  #collection(depth: number, { kind, entries, action }: Collection): Rendering {
    const [open, close] = kind === 'object' || kind === 'map' ? ['{', '}'] : ['[', ']'];
    if (entries.length === 0) return [open + close];
    return [open, ...this.entries(kind, entries, depth + 1, action), this.#line(depth, 'no-op', close)];
  }
}
