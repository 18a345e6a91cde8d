import { expect, test } from 'vitest';
import type { Diagnostic } from '../../../shared/diagnostic.ts';
import { parseFile } from '../../../shared/hcl/parse.ts';
import { decodeModule } from '../../../src-main/engine/config/module.ts';
import { decodeBody } from '../../../src-main/engine/evaluate/body.ts';
import { earlyScope } from '../../../src-main/engine/evaluate/early.ts';
import { attributeSchema, blockSchema } from '../../../src-main/engine/provider/schema.ts';
import { plainJson } from '../../../src-main/engine/values/json.ts';
import { NUMBER, objectType, setType, STRING } from '../../../src-main/engine/values/type.ts';

const RULE = objectType([
  ['port', NUMBER],
  ['note', STRING],
]);
const SCHEMA = blockSchema({ rule: attributeSchema(setType(RULE), { optional: true, computed: true }) });

function decode(text: string): unknown {
  const scope = earlyScope({
    folder: '.',
    module: decodeModule('.', [], ''),
    workspace: 'default',
    variables: new Map(),
  });
  const diagnostics: Diagnostic[] = [];
  const value = decodeBody(parseFile('main.tf', text).body, SCHEMA, scope, diagnostics);
  return diagnostics.length > 0 ? diagnostics.map(({ summary }) => summary) : JSON.parse(plainJson(value));
}

const dynamicOver = (ports: string) => `dynamic "rule" {\nfor_each = ${ports}\ncontent { port = rule.value }\n}\n`;

// Null leaves the rules to whoever made them, while an empty set deletes them.
test.for([
  ['', { rule: null }],
  [dynamicOver('[]'), { rule: null }],
  ['rule = []', { rule: [] }],
  [`rule = []\n${dynamicOver('[]')}`, { rule: [] }],
  [
    `rule { port = 1 }\n${dynamicOver('[2]')}`,
    {
      rule: [
        { note: null, port: 1 },
        { note: null, port: 2 },
      ],
    },
  ],
  ['rule = [{ port = 1 }]', ['Incorrect attribute value type']],
  ['rule = []\nrule { port = 1 }', ['Unsupported argument']],
] as const)('an argument that may be written as blocks: %j', ([text, expected]) => {
  expect(decode(text)).toEqual(expected);
});
