// The JSON syntax. `JSON.parse` cannot serve: ranges, exact numbers, the order of keys and repeated keys all matter.
import { error, type Diagnostic, type SourceRange } from '../diagnostic.ts';
import { bodyOfJson } from './json-blocks.ts';
import { MAX_NESTING } from './limits.ts';
import { parseTemplate } from './parse-native.ts';
import { diagnosticOfFault, SyntaxFault } from './token-cursor.ts';
import type { Expression, ObjectItem, SourceFile } from './tree.ts';

const SPACE = /[ \t\r\n]*/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const KEYWORD = /true|false|null/y;
const STRING_STOP = /\\.|["\n]/g;

class JsonParser {
  private readonly file: string;
  private readonly text: string;
  private offset: number;

  constructor(file: string, text: string) {
    this.file = file;
    this.text = text;
    this.offset = text.startsWith('\uFEFF') ? 1 : 0;
  }

  readDocument(): Expression {
    const value = this.readValue(0);
    this.match(SPACE);
    if (this.offset < this.text.length) this.fail('Extraneous data after value', 'More text follows the JSON value.');
    return value;
  }

  private fail(summary: string, detail: string): never {
    const end = Math.min(this.offset + 1, this.text.length);
    throw new SyntaxFault(error(summary, detail, { file: this.file, start: this.offset, end }));
  }

  private rangeFrom(start: number): SourceRange {
    return { file: this.file, start, end: this.offset };
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.offset;
    const found = pattern.exec(this.text)?.[0];
    this.offset += found?.length ?? 0;
    return found;
  }

  private at(character: string): boolean {
    this.match(SPACE);
    return this.text[this.offset] === character;
  }

  private accept(character: string): boolean {
    const found = this.at(character);
    if (found) this.offset++;
    return found;
  }

  private readValue(depth: number): Expression {
    if (depth > MAX_NESTING) this.fail('Nesting too deep', `JSON may be nested at most ${MAX_NESTING} levels deep.`);
    if (this.at('"')) return this.readString();
    const start = this.offset;
    if (this.accept('{')) {
      const items = this.readList('}', () => this.readProperty(depth + 1));
      return { kind: 'object', items, range: this.rangeFrom(start) };
    }
    if (this.accept('[')) {
      const elements = this.readList(']', () => this.readValue(depth + 1));
      return { kind: 'tuple', elements, range: this.rangeFrom(start) };
    }
    const word = this.match(KEYWORD) ?? this.match(NUMBER);
    if (word === undefined) this.fail('Invalid start of value', 'Expected a JSON value here. JSON has no comments.');
    const range = this.rangeFrom(start);
    if (word === 'null') return { kind: 'null', range };
    if (word === 'true' || word === 'false') return { kind: 'bool', value: word === 'true', range };
    return { kind: 'number', text: word, range };
  }

  private readList<Item>(closing: string, readItem: () => Item): Item[] {
    if (this.accept(closing)) return [];
    const items = [readItem()];
    while (this.accept(',')) {
      if (this.at(closing)) this.fail('Trailing comma', `JSON allows no comma before "${closing}".`);
      items.push(readItem());
    }
    if (!this.accept(closing)) this.fail('Missing separator', `Expected a comma or "${closing}" here.`);
    return items;
  }

  private readProperty(depth: number): ObjectItem {
    if (!this.at('"'))
      this.fail('Invalid object property name', 'The name of a property is a string in double quotes.');
    const key = this.readString();
    if (!this.accept(':')) this.fail('Missing property value colon', 'A colon must follow the name of a property.');
    return { key, value: this.readValue(depth) };
  }

  private readString(): Expression {
    const start = this.offset;
    STRING_STOP.lastIndex = start + 1;
    while (STRING_STOP.exec(this.text)?.[0].length === 2);
    const end = STRING_STOP.lastIndex;
    let text: string;
    try {
      text = String(JSON.parse(this.text.slice(start, end)));
    } catch {
      this.fail('Invalid JSON string', 'This string is not closed, or holds a bad escape or a control character.');
    }
    this.offset = end;
    const template = parseTemplate(text, this.file, start + 1).expression;
    return { kind: 'json-string', text, template, range: this.rangeFrom(start) };
  }
}

export function parseJsonFile(name: string, text: string): SourceFile {
  const range = { file: name, start: 0, end: text.length };
  try {
    const diagnostics: Diagnostic[] = [];
    const body = bodyOfJson(new JsonParser(name, text).readDocument(), diagnostics);
    return { name, syntax: 'json', text, body: { ...body, range }, diagnostics };
  } catch (thrown) {
    const body = { attributes: [], blocks: [], range };
    return { name, syntax: 'json', text, body, diagnostics: [diagnosticOfFault(thrown)] };
  }
}
