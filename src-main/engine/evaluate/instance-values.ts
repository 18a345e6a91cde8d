import { printKey, SINGLE, type InstanceKey } from '../../../shared/address/instance.ts';
import type { Repetition } from '../config/model.ts';
import { NULL, objectValue, tupleValue, UNKNOWN, type Value } from '../values/value.ts';

/** The values of the instances of one resource or module call. Reading one never builds them all. */
export class InstanceValues {
  readonly #kind: Repetition['kind'];
  readonly #instances = new Map<string, { readonly key: InstanceKey; readonly value: Value }>();
  #whole: Value | undefined;

  constructor(kind: Repetition['kind']) {
    this.#kind = kind;
  }

  set(key: InstanceKey, value: Value): void {
    this.#instances.set(printKey(key), { key, value });
    this.#whole = undefined;
  }

  get(key: InstanceKey): Value | undefined {
    return this.#instances.get(printKey(key))?.value;
  }

  /** What the bare address stands for: an object, or a tuple or map of them. */
  whole(): Value {
    return (this.#whole ??= this.#assemble());
  }

  #assemble(): Value {
    const instances = [...this.#instances.values()];
    switch (this.#kind) {
      case 'single':
        return this.get(SINGLE) ?? UNKNOWN;
      case 'enabled':
        return this.get(SINGLE) ?? NULL;
      case 'for_each':
        return objectValue(
          instances.flatMap(({ key, value }) => (key.kind === 'each' ? [[key.key, value] as const] : [])),
        );
      case 'count': {
        // With -target, instances before the last one may not exist.
        const sparse: Value[] = [];
        for (const { key, value } of instances) if (key.kind === 'count') sparse[key.index] = value;
        return tupleValue(Array.from(sparse, (value: Value | undefined) => value ?? UNKNOWN));
      }
    }
  }
}
