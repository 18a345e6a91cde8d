// `provider::terraform::…`: values to and from the text of `.tfvars` files, with the bytes that OpenTofu writes.
import { hasErrors, type Diagnostic } from '../../../shared/diagnostic.ts';
import { parseFile } from '../../../shared/hcl/parse.ts';
import { widthOf } from '../../../shared/hcl/position.ts';
import { evaluate } from '../../engine/evaluate/expression.ts';
import type { FunctionAnswer } from '../../engine/provider/provider.ts';
import type { FunctionSchema } from '../../engine/provider/schema.ts';
import { isWhollyKnown } from '../../engine/values/inspect.ts';
import { printNumber } from '../../engine/values/number.ts';
import { DYNAMIC, STRING, type Type } from '../../engine/values/type.ts';
import { objectValue, stringValue, UNKNOWN, unknownValue, type Value } from '../../engine/values/value.ts';

export interface BuiltInFunction extends FunctionSchema {
  readonly call: (argument: Value) => FunctionAnswer;
}

const IDENTIFIER = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u;
const NEEDS_ESCAPE = /["\\]|[$%](?=\{)|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu;
const ESCAPES = new Map(
  Object.entries({ '\n': '\\n', '\r': '\\r', '\t': '\\t', '"': '\\"', '\\': '\\\\', $: '$$', '%': '%%' }),
);

function escapeCharacter(character: string): string {
  const code = (character.codePointAt(0) ?? 0).toString(16);
  return ESCAPES.get(character) ?? (code.length > 4 ? `\\U${code.padStart(8, '0')}` : `\\u${code.padStart(4, '0')}`);
}

function quote(text: string): string {
  return `"${text.replace(NEEDS_ESCAPE, escapeCharacter)}"`;
}

function printKey(key: string): string {
  return IDENTIFIER.test(key) ? key : quote(key);
}

/** The equals signs line up within each run of entries that fit on one line. */
function printEntries(entries: ReadonlyMap<string, Value>, indent: string): string {
  const runs: { key: string; width: number; text: string }[][] = [[]];
  for (const [name, entry] of entries) {
    const key = printKey(name);
    const line = { key, width: widthOf(key), text: printLiteral(entry, indent) };
    if (line.text.includes('\n')) runs.push([line], []);
    else runs.at(-1)?.push(line);
  }
  return runs
    .flatMap((run) => {
      const widest = run.reduce((most, { width }) => Math.max(most, width), 0);
      return run.map(({ key, width, text }) => `${indent}${key}${' '.repeat(widest - width)} = ${text}\n`);
    })
    .join('');
}

function printLiteral(value: Value, indent: string): string {
  if (value.kind === 'string') return quote(value.value);
  if (value.kind === 'number') return printNumber(value.value);
  if (value.kind === 'bool') return String(value.value);
  if ('elements' in value) return `[${value.elements.map((element) => printLiteral(element, indent)).join(', ')}]`;
  if (!('entries' in value)) return 'null';
  return value.entries.size === 0 ? '{}' : `{\n${printEntries(value.entries, `${indent}  `)}${indent}}`;
}

function refuse(text: string): FunctionAnswer {
  return { value: UNKNOWN, error: { text, argument: 0 } };
}

function encodeTfvars(input: Value): FunctionAnswer {
  if (input.kind !== 'object') return refuse('it must be an object with one attribute for each variable');
  const invalid = [...input.entries.keys()].find((name) => !IDENTIFIER.test(name));
  if (invalid !== undefined) return refuse(`${quote(invalid)} cannot be the name of a variable`);
  return { value: isWhollyKnown(input) ? stringValue(printEntries(input.entries, '')) : unknownValue(STRING) };
}

function encodeExpression(value: Value): FunctionAnswer {
  return { value: isWhollyKnown(value) ? stringValue(printLiteral(value, '')) : unknownValue(STRING) };
}

function decodeTfvars(content: Value): FunctionAnswer {
  if (content.kind !== 'string') return refuse('it must be a string');
  const { body, diagnostics: syntaxProblems } = parseFile('content.tfvars', content.value);
  const diagnostics: Diagnostic[] = [...syntaxProblems];
  const entries = body.attributes.map(
    ({ name, expression }) => [name, evaluate(expression, undefined, diagnostics)] as const,
  );
  if (hasErrors(diagnostics))
    return refuse(diagnostics.map(({ summary, detail }) => `${summary}: ${detail}`).join(' '));
  if (body.blocks.length > 0) return refuse('the text may hold only assignments, and no blocks');
  return { value: objectValue(entries) };
}

function unary(
  name: string,
  type: Type,
  returns: Type,
  summary: string,
  call: BuiltInFunction['call'],
): BuiltInFunction {
  const parameters = [{ name, type, allowNull: false, allowUnknown: false, description: '' }];
  return { parameters, returns, summary, description: summary, call };
}

export const BUILT_IN_FUNCTIONS: ReadonlyMap<string, BuiltInFunction> = new Map([
  ['decode_tfvars', unary('content', STRING, DYNAMIC, 'Reads the text of a .tfvars file as an object.', decodeTfvars)],
  ['encode_expr', unary('expr', DYNAMIC, STRING, 'Writes a value as an expression.', encodeExpression)],
  ['encode_tfvars', unary('input', DYNAMIC, STRING, 'Writes an object as the text of a .tfvars file.', encodeTfvars)],
]);
