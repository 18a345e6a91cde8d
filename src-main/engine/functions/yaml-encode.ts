// The exact text matters, as it ends up in attributes that replace a resource when they change.
import { elementsOf, entriesOf } from '../values/inspect.ts';
import { printNumber } from '../values/number.ts';
import { stringValue, type Value } from '../values/value.ts';
import { checkTextLength } from './limits.ts';

const LINE_WIDTH = 80;
const MAX_INLINE_KEY_BYTES = 128;
const BREAK = /[\n\r\x85\u2028\u2029]/;
const UNPRINTABLE = /[^\n\x20-\x7e\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
/** A block cannot show a space at the end of a line. */
const HIDDEN_SPACE = / ([\n\u2028\u2029]|$)/;
const SHORT_ESCAPES = new Map(
  [...'\0\x07\b\t\n\v\f\r\x1b"\\\x85\xa0\u2028\u2029'].map((character, index) => [
    character,
    '0abtnvfre"\\N_LP'[index],
  ]),
);

function escaped(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const [letter, width] = code <= 0xff ? ['x', 2] : code <= 0xffff ? ['u', 4] : ['U', 8];
  return `\\${SHORT_ESCAPES.get(character) ?? letter + code.toString(16).toUpperCase().padStart(width, '0')}`;
}

/** With an indent, it goes on to a new line at the first space past the line width. */
function quoted(text: string, startColumn: number, indent?: number): string {
  const characters = [...text];
  const escapesAll = text.startsWith('\ufeff');
  let result = '"';
  let lineStart = -startColumn;
  for (const [index, character] of characters.entries()) {
    const mayFold = character === ' ' && index > 0 && index < characters.length - 1 && characters[index - 1] !== ' ';
    if (escapesAll || UNPRINTABLE.test(character) || BREAK.test(character) || '"\\'.includes(character)) {
      result += escaped(character);
    } else if (indent !== undefined && mayFold && result.length - lineStart > LINE_WIDTH) {
      lineStart = result.length + 1;
      result += `\n${' '.repeat(indent)}${characters[index + 1] === ' ' ? '\\' : ''}`;
    } else {
      result += character;
    }
  }
  return `${result}"`;
}

function literalBlock(text: string, indent: number): string {
  const indentHint = text.startsWith(' ') || BREAK.test(text.charAt(0)) ? '2' : '';
  const endsInBreak = BREAK.test(text.slice(-1));
  const keepsBreaks = endsInBreak && BREAK.test(text.at(-2) ?? '\n');
  const lines = text.replace(/[^\n\u2028\u2029]+/g, (line) => ' '.repeat(indent) + line);
  return `|${indentHint}${endsInBreak ? (keepsBreaks ? '+' : '') : '-'}\n${lines}${endsInBreak ? '' : '\n'}`;
}

class Writer {
  text = '';

  private put(text: string): void {
    checkTextLength(this.text.length + text.length);
    this.text += text;
  }

  /** Writes from `column` to the end of the value's last line. `indent` is that of the collection around it. */
  private writeLeaf(value: Value, column: number, indent: number): void {
    if (value.kind !== 'string') {
      const emptyCollection = 'elements' in value ? '[]' : 'entries' in value ? '{}' : undefined;
      const word = value.kind === 'number' ? printNumber(value.value) : value.kind === 'bool' ? value.value : 'null';
      this.put(`${emptyCollection ?? word}\n`);
    } else if (value.value.includes('\n') && !UNPRINTABLE.test(value.value) && !HIDDEN_SPACE.test(value.value)) {
      this.put(literalBlock(value.value, indent + 2));
    } else {
      this.put(`${quoted(value.value, column, indent + 2)}\n`);
    }
  }

  private writeAfterIndicator(indicator: string, value: Value, indent: number): void {
    this.put(`${indicator} `);
    this.write(value, indent + 2, indent);
  }

  private writeEntry(key: string, value: Value, indent: number): void {
    if (BREAK.test(key) || Buffer.byteLength(key) > MAX_INLINE_KEY_BYTES) {
      this.writeAfterIndicator('?', stringValue(key), indent);
      this.put(' '.repeat(indent));
      this.writeAfterIndicator(':', value, indent);
      return;
    }
    const label = `${quoted(key, indent)}:`;
    const isSequence = elementsOf(value).length > 0;
    if (isSequence || entriesOf(value).size > 0) {
      const column = isSequence ? indent : indent + 2;
      this.put(`${label}\n${' '.repeat(column)}`);
      this.write(value, column, indent);
    } else {
      this.put(`${label} `);
      this.writeLeaf(value, indent + label.length + 1, indent);
    }
  }

  /** The items of a collection line up at `column`, where the first line has already arrived. */
  write(value: Value, column: number, indent: number): void {
    const items =
      'entries' in value ? [...value.entries] : elementsOf(value).map((element) => [undefined, element] as const);
    if (items.length === 0) this.writeLeaf(value, column, indent);
    for (const [index, [key, item]] of items.entries()) {
      if (index > 0) this.put(' '.repeat(column));
      if (key === undefined) this.writeAfterIndicator('-', item, column);
      else this.writeEntry(key, item, column);
    }
  }
}

export function encodeYaml(value: Value): string {
  const writer = new Writer();
  writer.write(value, 0, 0);
  // A bare word could go on in the next line, so a marker ends the document.
  const isBareWord = value.kind === 'null' || value.kind === 'number' || value.kind === 'bool';
  return isBareWord ? `${writer.text}...\n` : writer.text;
}
