// YAML requires the later lines of `[...]`, `{...}` and quoted text to be indented. OpenTofu does not, so such files
// exist. Leading spaces mean nothing there, and adding them gives a valid document with the same meaning.
import { loadPackage } from './lazy-packages.ts';

interface FlowNode {
  readonly start: number;
  /** Undefined when the lexer gave up before the node was closed. */
  readonly end: number | undefined;
}

/** The outermost bracketed and quoted nodes, up to the first that is cut short. */
function* flowNodesIn(text: string): Generator<FlowNode> {
  const { CST, Lexer } = loadPackage('yaml');
  let offset = 0;
  let start = 0;
  let depth = 0;
  let previous = '';
  for (const token of new Lexer().lex(text)) {
    const isScalarText = previous === CST.SCALAR;
    previous = token;
    if (token === CST.DOCUMENT || token === CST.SCALAR) continue;
    if (depth === 0) start = offset;
    offset += token.length;
    if (isScalarText) continue;
    const isQuoted = /^["']/.test(token);
    if (token === CST.FLOW_END || (isQuoted && !token.slice(1).endsWith(token.charAt(0)))) {
      return yield { start, end: undefined };
    }
    if (token === '[' || token === '{') depth++;
    const closes = depth > 0 && (token === ']' || token === '}');
    if (closes) depth--;
    if (depth === 0 && (closes || isQuoted)) yield { start, end: offset };
  }
}

function startOfCutNode(text: string): number | undefined {
  return [...flowNodesIn(text)].find(({ end }) => end === undefined)?.start;
}

export function indentFlowNodes(text: string): string {
  let result = '';
  let rest = text;
  for (let start = startOfCutNode(rest); start !== undefined; start = startOfCutNode(rest)) {
    // At the root of a document, a node needs no indentation.
    const [node] = flowNodesIn(rest.slice(start));
    if (node?.end === undefined) break;
    const column = start - rest.lastIndexOf('\n', start);
    result += rest.slice(0, start) + rest.slice(start, start + node.end).replaceAll('\n', `\n${' '.repeat(column)}`);
    rest = rest.slice(start + node.end);
  }
  return result + rest;
}
