// Marks keep secrets out of what we print ourselves. But a provider may copy one into an attribute that it does not
// mark, or quote it in an error, so text on its way to the window is also searched for the secrets that are known.
import { quote } from '../../shared/address/instance.ts';
import type { Plan } from '../engine/plan/plan.ts';
import type { StoredObject } from '../engine/state/state.ts';
import { elementsOf, entriesOf, valueAt } from '../engine/values/inspect.ts';
import { impliedFromJson } from '../engine/values/json.ts';
import { deepMarks, NO_MARKS } from '../engine/values/marks.ts';
import type { PathStep } from '../engine/values/path.ts';
import type { Value } from '../engine/values/value.ts';
import type { LoadedProject } from './project.ts';

/** Shorter text turns up by chance, and hiding it would garble what people have to read. */
const SHORTEST_SECRET = 8;
const SHORTEST_SECRET_LINE = 24;
/** The fields of our views that hold free text. Names and addresses are never touched. */
const TEXT_FIELDS = new Set(['text', 'summary', 'detail', 'statement', 'importId', 'reason']);
/** The parts of an event or an outcome that may quote a provider or a backend. */
const MESSAGE_FIELDS = new Set(['diagnostics', 'need', 'reason', 'refused']);

export class Secrets {
  readonly #known = new Set<string>();
  readonly #seen = new WeakSet<object>();
  #longestFirst: readonly string[] | undefined;

  #add(text: string): void {
    const lines = text.split(/\r?\n/).filter((line) => line.length >= SHORTEST_SECRET_LINE);
    for (const secret of text.length < SHORTEST_SECRET ? [] : [text, quote(text).slice(1, -1), ...lines]) {
      if (!this.#known.has(secret)) this.#longestFirst = undefined;
      this.#known.add(secret);
    }
  }

  #learn(value: Value, within = false): void {
    if (!within && deepMarks(value) === NO_MARKS) return;
    const secret = within || value.marks !== NO_MARKS;
    if (secret && value.kind === 'string') this.#add(value.value);
    for (const part of [...elementsOf(value), ...entriesOf(value).values()]) this.#learn(part, secret);
  }

  #isNew(source: object): boolean {
    return !this.#seen.has(source) && Boolean(this.#seen.add(source));
  }

  learnFromVariables({ configuration, variables }: LoadedProject): void {
    for (const { name, sensitive, ephemeral } of configuration.root.module.variables.values()) {
      const given = variables.get(name);
      if (given && (sensitive || ephemeral)) this.#learn(given.value, true);
    }
  }

  learnFromPlan(plan: Plan): void {
    if (!this.#isNew(plan)) return;
    for (const change of [...plan.changes, ...plan.drift]) {
      if (this.#isNew(change)) [change.before, change.after].forEach((side) => this.#learn(side));
    }
    for (const object of plan.priorState.objects.values()) this.learnFromStored(object);
  }

  learnFromStored(object: StoredObject): void {
    if (object.sensitivePaths.length === 0 || typeof object.attributes !== 'string' || !this.#isNew(object)) return;
    const stored = impliedFromJson(object.attributes);
    for (const path of object.sensitivePaths) {
      // JSON does not tell a map from an object.
      const steps = path.map((step): PathStep => (step.kind === 'key' ? { kind: 'attribute', name: step.key } : step));
      const part = valueAt(stored, steps);
      if (part) this.#learn(part, true);
    }
  }

  hideInText(text: string): string {
    this.#longestFirst ??= [...this.#known].sort((left, right) => right.length - left.length);
    return this.#longestFirst.reduce((hidden, secret) => hidden.replaceAll(secret, '(sensitive value)'), text);
  }

  /** Leaves the rest alone, which may be large, or the person's own text. */
  hideInMessages<Data>(data: Data): Data {
    if (typeof data !== 'object' || data === null || this.#known.size === 0) return data;
    const messages = Object.entries(data).filter(([field]) => MESSAGE_FIELDS.has(field));
    return messages.length === 0 ? data : { ...data, ...this.hide(Object.fromEntries(messages)) };
  }

  /** A copy of plain data. */
  hide<Data extends object>(data: Data): Data {
    if (this.#known.size === 0) return data;
    const replace = (field: string, value: unknown): unknown =>
      typeof value === 'string' && TEXT_FIELDS.has(field) ? this.hideInText(value) : value;
    return JSON.parse(JSON.stringify(data, replace)) as Data;
  }
}
