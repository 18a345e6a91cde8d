import { impliedFromData } from '../../src-main/engine/values/json.ts';
import { convert } from '../../src-main/engine/values/convert.ts';
import type { BlockSchema } from '../../src-main/engine/provider/schema.ts';
import { objectType } from '../../src-main/engine/values/type.ts';
import { NULL, type Value } from '../../src-main/engine/values/value.ts';
import { provisioners } from '../../src-main/provisioners/catalogue.ts';
import { scratchFolder } from '../support/scratch.ts';

export function blockOf(schema: BlockSchema, data: object | undefined): Value {
  if (data === undefined) return NULL;
  const attributes = [...schema.attributes].map(([name, { type }]) => [name, type] as const);
  const converted = convert(impliedFromData(data), objectType(attributes, new Set(schema.attributes.keys())));
  if ('problem' in converted) throw new Error(converted.problem);
  return converted.value;
}

interface Options {
  connection?: object;
  folder?: string;
  environment?: Record<string, string>;
  /** The run is interrupted when this line is printed. */
  stopAt?: string;
}

export async function provision(name: string, config: object, options: Options = {}) {
  const provisioner = provisioners.types.get(name)!;
  const lines: string[] = [];
  const stopper = new AbortController();
  const diagnostics = await provisioner.run({
    config: blockOf(provisioner.schema, config),
    connection: blockOf(provisioners.connection, options.connection),
    folder: options.folder ?? scratchFolder(),
    environment: { PATH: process.env.PATH, ...options.environment },
    signal: stopper.signal,
    print(line) {
      lines.push(line);
      if (line === options.stopAt) stopper.abort();
    },
  });
  return { lines, problem: diagnostics[0]?.detail };
}
