import { messageOf } from '../../../shared/diagnostic.ts';
import { quoteText } from '../values/text.ts';
import { DYNAMIC, objectType, STRING } from '../values/type.ts';
import { listValue, objectValue, stringValue, type Value } from '../values/value.ts';
import { define, stringParameter, textOf, type Family } from './define.ts';
import { loadPackage } from './lazy-packages.ts';
import { checkElementCount } from './limits.ts';
import { FunctionError } from './spec.ts';

function readRows(text: string): string[][] {
  const { parse } = loadPackage('csv-parse/sync');
  try {
    // Line ends are normalised inside quoted fields too.
    return parse(text.replace(/\r(?=\n|$)/g, ''), { record_delimiter: '\n', skip_empty_lines: true });
  } catch (thrown) {
    throw new FunctionError(`it is not valid CSV: ${messageOf(thrown)}`, 0);
  }
}

function decodeCsv(text: string): Value {
  const [names, ...rows] = readRows(text);
  if (names === undefined) throw new FunctionError('it has no header line', 0);
  checkElementCount(rows.length);
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) throw new FunctionError(`two columns are named ${quoteText(name)}`, 0);
    seen.add(name);
  }
  const objects = rows.map((row) => objectValue(names.map((name, column) => [name, stringValue(row[column] ?? '')])));
  return listValue(objectType(names.map((name) => [name, STRING])), objects);
}

export const csvFunctions: Family = {
  csvdecode: define({
    parameters: [stringParameter('str')],
    returns: DYNAMIC,
    call: ([text]) => decodeCsv(textOf(text)),
  }),
};
