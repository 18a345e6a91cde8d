// The object that a mocked or overridden resource is given: its configuration, the test's values, and made-up ones.
import { createHash } from 'node:crypto';
import { error, type Diagnostic } from '../../../shared/diagnostic.ts';
import { didYouMean } from '../../../shared/suggest.ts';
import type { AttributeSchema, BlockSchema } from '../../engine/provider/schema.ts';
import { attributeMapper, isCollection, withoutWriteOnly } from '../../engine/provider/walk-schema.ts';
import { convert, describeMismatch } from '../../engine/values/convert.ts';
import { elementsOf, entriesOf, mapChildren } from '../../engine/values/inspect.ts';
import type { Type } from '../../engine/values/type.ts';
import {
  FALSE,
  listValue,
  mapValue,
  nullValue,
  numberValue,
  objectValue,
  setValue,
  stringValue,
  tupleValue,
  type Value,
} from '../../engine/values/value.ts';
import type { GivenValues } from './model.ts';

const MADE_UP_LENGTH = 10;
const NOTHING_GIVEN: GivenValues = new Map();

/** `ignore_changes = all` copies them from the state into the configuration. */
const withoutComputedOnly = attributeMapper(
  ({ computed, optional }) => computed && !optional,
  (value) => nullValue(value.type),
);

class Composer {
  readonly diagnostics: Diagnostic[] = [];
  readonly #type: string;
  #stringsMade = 0;

  constructor(type: string) {
    this.#type = type;
  }

  #refuse(name: string, problem: string): void {
    this.diagnostics.push(error('Invalid mock or override value', `"${name}" of ${this.#type} ${problem}`));
  }

  /** The same on every call, so that the apply keeps the plan's promises and the next plan finds no change. */
  #madeUpString(): Value {
    const hash = createHash('sha256').update(`${this.#type} ${this.#stringsMade++}`).digest('base64');
    return stringValue(
      hash
        .replace(/[^a-z\d]/gi, '')
        .replace(/^\d+/, '')
        .slice(0, MADE_UP_LENGTH),
    );
  }

  #madeUp(type: Type): Value {
    switch (type.kind) {
      case 'string':
        return this.#madeUpString();
      case 'number':
        return numberValue(0);
      case 'bool':
        return FALSE;
      case 'list':
        return listValue(type.element, []);
      case 'set':
        return setValue(type.element, []);
      case 'map':
        return mapValue(type.element, []);
      case 'tuple':
        return tupleValue(type.elements.map((element) => this.#madeUp(element)));
      case 'object':
        return objectValue([...type.attributes].map(([name, attribute]) => [name, this.#madeUp(attribute)]));
      case 'dynamic':
        return nullValue(type);
    }
  }

  #attribute(name: string, { type, computed }: AttributeSchema, configured: Value, given: Value | undefined): Value {
    if (given === undefined) return configured.kind === 'null' && computed ? this.#madeUp(type) : configured;
    const converted = convert(given, type);
    if (!computed) this.#refuse(name, 'is not computed by the provider, so a test cannot give it a value.');
    else if (configured.kind !== 'null')
      this.#refuse(name, 'is set in the configuration, so a test cannot give it a value.');
    else if ('problem' in converted) this.#refuse(name, `has the wrong type: ${describeMismatch(converted)}.`);
    else return converted.value;
    return configured;
  }

  /** The given values of a nested block go to each block of that type. */
  compose(schema: BlockSchema, config: Value, given: GivenValues): Value {
    const names = [...schema.attributes.keys(), ...schema.blocks.keys()];
    for (const name of given.keys())
      if (!names.includes(name)) this.#refuse(name, `does not exist.${didYouMean(name, names)}`);

    return mapChildren(config, (configured, key) => {
      const name = String(key);
      const [attribute, nested, value] = [schema.attributes.get(name), schema.blocks.get(name), given.get(name)];
      if (attribute) return this.#attribute(name, attribute, configured, value);
      if (!nested) return configured;
      const isWritten = elementsOf(configured).length + entriesOf(configured).size > 0;
      if (value && value.kind !== 'object') this.#refuse(name, 'is a block, so it takes one object of values.');
      else if (value && !isWritten) this.#refuse(name, 'is a block that the configuration does not have.');
      const composeBlock = (block: Value): Value =>
        this.compose(nested.block, block, value ? entriesOf(value) : NOTHING_GIVEN);
      return isCollection(nested.nesting) ? mapChildren(configured, composeBlock) : composeBlock(configured);
    });
  }
}

export function mockObject(
  type: string,
  schema: BlockSchema,
  config: Value,
  given = NOTHING_GIVEN,
): { readonly value: Value; readonly diagnostics: readonly Diagnostic[] } {
  const composer = new Composer(type);
  const value = composer.compose(schema, withoutComputedOnly(schema, config), given);
  return { value: withoutWriteOnly(schema, value), diagnostics: composer.diagnostics };
}
