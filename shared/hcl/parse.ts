import { parseJsonFile } from './parse-json.ts';
import { parseNativeFile } from './parse-native.ts';
import type { SourceFile } from './tree.ts';

export { parseExpression, parseTemplate, type ParsedExpression } from './parse-native.ts';

/** Always gives a tree: what is wrong with the text is in its diagnostics. */
export function parseFile(name: string, text: string): SourceFile {
  return name.endsWith('.json') ? parseJsonFile(name, text) : parseNativeFile(name, text);
}
