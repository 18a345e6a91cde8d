// In the JSON syntax only a schema says which properties are blocks, and how many labels they have.
import { error, type Diagnostic } from '../diagnostic.ts';
import type { Attribute, Block, Body, Expression, Label } from './tree.ts';

const COMMENT_KEY = '//';

/** The properties of an object, or of each object in an array. */
function propertiesOf(value: Expression, diagnostics: Diagnostic[]): Attribute[] {
  if (value.kind === 'null') return [];
  return (value.kind === 'tuple' ? value.elements : [value]).flatMap((object) => {
    if (object.kind !== 'object') {
      diagnostics.push(error('Incorrect JSON value type', 'Expected an object or an array of objects.', object.range));
      return [];
    }
    return object.items.map(({ key, value: expression }): Attribute => {
      const name = key.kind === 'json-string' ? key.text : '';
      return { name, nameRange: key.range, expression, range: { ...key.range, end: expression.range.end }, json: true };
    });
  });
}

/** Repeated names are kept, as they may be blocks. */
export function bodyOfJson(value: Expression, diagnostics: Diagnostic[]): Body {
  const attributes = propertiesOf(value, diagnostics).filter(({ name }) => name !== COMMENT_KEY);
  return { attributes, blocks: [], range: value.range };
}

export function blocksOfJsonAttribute(
  attribute: Attribute,
  labelCount: number,
): { blocks: Block[]; diagnostics: Diagnostic[] } {
  const { name: type, nameRange: typeRange } = attribute;
  const diagnostics: Diagnostic[] = [];

  function blocksIn(value: Expression, labels: readonly Label[]): Block[] {
    if (labels.length < labelCount) {
      const problemsBefore = diagnostics.length;
      const properties = propertiesOf(value, diagnostics);
      if (properties.length === 0 && diagnostics.length === problemsBefore) {
        const detail = `Expected at least one property here, whose name is a label of the ${type} block.`;
        diagnostics.push(error('Missing block label', detail, value.range));
      }
      return properties.flatMap(({ name, nameRange, expression }) =>
        blocksIn(expression, [...labels, { value: name, range: nameRange }]),
      );
    }
    if (value.kind === 'null') return [];
    const headerRange = labels.at(-1)?.range ?? typeRange;
    return (value.kind === 'tuple' ? value.elements : [value]).map((content) => {
      return { type, typeRange, labels, body: bodyOfJson(content, diagnostics), headerRange, range: content.range };
    });
  }

  return { blocks: blocksIn(attribute.expression, []), diagnostics };
}
