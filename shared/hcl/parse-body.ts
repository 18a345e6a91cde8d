// Arguments and blocks. After a mistake the parser finds its way back by indentation, so that the mistake costs only
// the block it is in.
import { error, type Diagnostic } from '../diagnostic.ts';
import { checkDepth, readExpression } from './parse-expression.ts';
import { decodeQuoted } from './template-text.ts';
import { diagnosticOfFault, type TokenCursor } from './token-cursor.ts';
import type { Token } from './tokens.ts';
import type { Attribute, Block, Body, Label } from './tree.ts';

interface Items {
  readonly attributes: Map<string, Attribute>;
  readonly blocks: Block[];
}

interface Header extends Pick<Block, 'type' | 'typeRange' | 'labels' | 'headerRange'> {
  readonly first: Token;
  readonly openingBrace: Token;
}

class BodyParser {
  readonly problems: Diagnostic[] = [];
  private readonly cursor: TokenCursor;

  constructor(cursor: TokenCursor) {
    this.cursor = cursor;
  }

  readItems(insideBlock: boolean): Items {
    const { cursor } = this;
    const items: Items = { attributes: new Map(), blocks: [] };
    for (cursor.skipNewlines(); !cursor.at('end') && !(insideBlock && cursor.at('}')); cursor.skipNewlines()) {
      const first = cursor.peek();
      const start = cursor.position;
      try {
        this.readItem(items);
      } catch (thrown) {
        this.problems.push(diagnosticOfFault(thrown));
        cursor.position = start;
        this.skipItem(first, insideBlock);
      }
    }
    return items;
  }

  private indentationAt(offset: number): number {
    const { text } = this.cursor;
    const lineStart = text.lastIndexOf('\n', offset) + 1;
    let end = lineStart;
    while (text[end] === ' ' || text[end] === '\t') end++;
    return end - lineStart;
  }

  /** Moves to the next line that starts an item no deeper than `first`, or that closes the block around it. */
  private skipItem(first: Token, insideBlock: boolean): void {
    const { cursor } = this;
    const indentation = this.indentationAt(first.start);
    let openBraces = 0;
    for (let token = cursor.next(); token.kind !== 'end'; token = cursor.next()) {
      if (token.kind === '{') openBraces++;
      if (token.kind === '}') openBraces--;
      if (token.kind !== 'newline') continue;
      const { kind, start } = cursor.peek();
      if (kind === 'name' && this.indentationAt(start) <= indentation) return;
      if (kind === '}' && insideBlock && (openBraces <= 0 || this.indentationAt(start) < indentation)) return;
    }
  }

  private readItem(items: Items): void {
    const { cursor } = this;
    if (cursor.at('open-quote')) cursor.fail('Invalid argument name', 'The name of an argument has no quotes.');
    const name = cursor.expect(
      'name',
      'Argument or block definition required',
      'Expected an argument or a block here.',
    );
    if (cursor.accept('=')) {
      this.readAttribute(name, items);
      this.expectLineEnd('Missing newline after argument', 'Each argument stands on its own line, without a comma.');
    } else {
      this.readBlock(this.readHeader(name), items);
    }
  }

  private expectLineEnd(summary: string, detail: string): void {
    if (!this.cursor.at('end')) this.cursor.expect('newline', summary, detail);
  }

  private readAttribute(nameToken: Token, { attributes }: Items): void {
    const { cursor } = this;
    const name = cursor.textOf(nameToken);
    const nameRange = cursor.rangeOf(nameToken);
    const valueStart = cursor.peek().start;
    if (attributes.has(name)) {
      cursor.fail('Attribute redefined', `The argument "${name}" is already set. It may be set only once.`, nameToken);
    }
    try {
      const expression = checkDepth(readExpression(cursor));
      attributes.set(name, { name, nameRange, expression, range: cursor.rangeFrom(nameToken) });
    } catch (thrown) {
      const lineLength = cursor.text.slice(valueStart).search(/\r?\n|$/);
      const range = cursor.range(valueStart, valueStart + lineLength);
      const expression = { kind: 'invalid', diagnostic: diagnosticOfFault(thrown), range } as const;
      attributes.set(name, { name, nameRange, expression, range: { ...range, start: nameRange.start } });
      throw thrown;
    }
  }

  private readLabel(): Label {
    const { cursor } = this;
    const first = cursor.next();
    if (first.kind === 'name') return { value: cursor.textOf(first), range: cursor.rangeOf(first) };
    const text = cursor.accept('text');
    cursor.expect('close-quote', 'Invalid string literal', 'A label is plain text: it cannot hold "${" or "%{".');
    return { value: text ? decodeQuoted(cursor, text) : '', range: cursor.rangeFrom(first) };
  }

  private readHeader(first: Token): Header {
    const { cursor } = this;
    const labels: Label[] = [];
    while (cursor.at('name') || cursor.at('open-quote')) labels.push(this.readLabel());
    const headerRange = cursor.rangeFrom(first);
    if (labels.length === 0 && !cursor.at('{')) {
      const detail = 'To set an argument write "name = value". To start a block write "name {".';
      cursor.fail(
        'Argument or block definition required',
        detail,
        cursor.at('invalid-character') ? cursor.peek() : first,
      );
    }
    const openingBrace = cursor.expect(
      '{',
      'Invalid block definition',
      'Expected "{" after the labels, on the same line.',
    );
    return { type: cursor.textOf(first), typeRange: cursor.rangeOf(first), labels, headerRange, first, openingBrace };
  }

  private readOneLineBody(): Items {
    const { cursor } = this;
    const items: Items = { attributes: new Map(), blocks: [] };
    const summary = 'Invalid single-argument block definition';
    const detail =
      'A block on one line holds one argument and closes on that line. Otherwise start a new line after "{".';
    const name = cursor.expect('name', summary, detail);
    cursor.expect('=', summary, detail);
    this.readAttribute(name, items);
    if (!cursor.at('}')) cursor.fail(summary, detail);
    return items;
  }

  private readBlock({ first, openingBrace, ...header }: Header, parent: Items): void {
    const { cursor, problems } = this;
    const problemsBefore = problems.length;
    const oneLine = !cursor.at('newline') && !cursor.at('}') && !cursor.at('end');
    const items = cursor.nested('unchanged', () => (oneLine ? this.readOneLineBody() : this.readItems(true)));
    const closingBrace = cursor.accept('}');

    // A block that never closes has swallowed the blocks after it: they are those indented no deeper than itself.
    const indentation = closingBrace ? -1 : this.indentationAt(first.start);
    const swallowed = closingBrace
      ? -1
      : items.blocks.findIndex(({ range }) => this.indentationAt(range.start) <= indentation);
    const followers = swallowed < 0 ? [] : items.blocks.splice(swallowed);
    const bodyEnd = closingBrace?.start ?? followers[0]?.range.start ?? cursor.text.length;
    const hasProblem = problems.slice(problemsBefore).some(({ range }) => (range?.start ?? 0) <= bodyEnd);
    if (!closingBrace && !hasProblem) {
      problems.push(error('Unclosed configuration block', 'No "}" closes this block.', cursor.rangeOf(openingBrace)));
    }

    parent.blocks.push({
      ...header,
      body: bodyOf(items, cursor.range(openingBrace.end, bodyEnd)),
      range: cursor.range(first.start, closingBrace?.end ?? bodyEnd),
      ...((hasProblem || !closingBrace) && { broken: true }),
    });
    for (const follower of followers) parent.blocks.push(follower);
    if (cursor.at('newline') || cursor.at('end')) return;
    const stray = cursor.peek();
    problems.push(
      error('Missing newline after block definition', 'A line break must follow "}".', cursor.rangeOf(stray)),
    );
    if (stray.kind !== '}') this.skipItem(first, true);
  }
}

function bodyOf({ attributes, blocks }: Items, range: Body['range']): Body {
  return { attributes: [...attributes.values()], blocks, range };
}

/** A second error in a block is most often a consequence of the first. */
function firstProblemOfEachBlock(problems: readonly Diagnostic[], blocks: readonly Block[]): Diagnostic[] {
  const startOf = ({ range }: Diagnostic) => range?.start ?? 0;
  let index = 0;
  let reported: Block | undefined;
  return problems
    .toSorted((left, right) => startOf(left) - startOf(right))
    .filter((problem) => {
      while ((blocks[index + 1]?.range.start ?? Infinity) <= startOf(problem)) index++;
      const block = blocks[index];
      if (!block || startOf(problem) < block.range.start || startOf(problem) > block.range.end) return true;
      const isFirst = block !== reported;
      reported = block;
      return isFirst;
    });
}

export function parseFileBody(cursor: TokenCursor): { body: Body; diagnostics: Diagnostic[] } {
  const parser = new BodyParser(cursor);
  const body = bodyOf(parser.readItems(false), cursor.range(0, cursor.text.length));
  return { body, diagnostics: firstProblemOfEachBlock(parser.problems, body.blocks) };
}
