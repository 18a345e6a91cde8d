// Expressions that are mostly well typed, since a type error at the root hides everything below it.
import type { Random } from './random.ts';
import { CONSTANTS, SIGNATURES } from './vocabulary.ts';

const SORTS = ['string', 'number', 'bool', 'sequence', 'mapping'];
const SEQUENCES_OF: Record<string, string> = { strings: 'string', numbers: 'number', bools: 'bool' };

class Generator {
  private readonly random: Random;
  /** The loop variables in scope. */
  private bound: string[] = [];

  constructor(random: Random) {
    this.random = random;
  }

  expression(wanted: string, depth: number): string {
    const { chance, pick } = this.random;
    // A computed path could lead out of the project's folder.
    if (wanted === 'Path') return pick(['$', '$', '$', 'sensitive($)']).replace('$', () => this.ofSort(wanted, 0));
    if (this.bound.length > 0 && chance(0.35)) return pick(this.bound);
    if (chance(0.03)) return this.ofSort(pick([...SORTS, 'any']), depth - 1);
    if (chance(0.05)) return `sensitive(${this.ofSort(wanted, depth)})`;
    if (depth > 0 && chance(0.16)) return this.ofAnySort(wanted, depth - 1);
    return this.ofSort(wanted, depth);
  }

  private ofSort(sort: string, depth: number): string {
    const { chance, pick } = this.random;
    if (sort === 'any') return chance(0.15) ? pick(CONSTANTS.any!) : this.ofSort(pick(SORTS), depth);
    if (sort in SEQUENCES_OF)
      return chance(0.8) ? this.sequence(SEQUENCES_OF[sort]!, depth) : this.ofSort('sequence', depth);
    if (sort === 'lists') return this.mapping('strings', depth);
    // Counts and sizes stay small, or both programs would run out of memory.
    if (!SORTS.includes(sort)) return chance(0.06) ? 'var.unknown_string' : pick(CONSTANTS[sort]!);
    if (depth > 0 && chance(0.4)) return this.call(sort, depth - 1);
    if (sort === 'sequence' && chance(0.8)) return this.sequence(pick([...SORTS, 'any', 'string', 'number']), depth);
    if (sort === 'mapping' && chance(0.8)) return this.mapping(pick([...SORTS, 'any', 'string', 'number']), depth);
    if (depth > 0 && chance(0.6)) return this.operation(sort, depth - 1);
    return pick(CONSTANTS[sort]!);
  }

  private ofAnySort(sort: string, depth: number): string {
    const part = (wanted: string) => this.expression(wanted, depth);
    const forms = [
      () => `(${part('bool')} ? ${part(sort)} : ${part(sort)})`,
      () => `(${part('bool')} ? ${part(sort)} : ${part(sort)})`,
      () => `(var.unknown_bool ? ${part(sort)} : ${part(sort)})`,
      () => `${this.sequence(sort, depth)}[${part('small')}]`,
      () => `${this.mapping(sort, depth)}[${part('Key')}]`,
      () => `${this.mapping(sort, depth)}.a`,
      () => `try(${part(sort)}, ${part(sort)})`,
      () => `"\${${part(sort)}}"`,
    ];
    if (SORTS.includes(sort) || sort === 'any') {
      forms.push(
        () => `(${part('sequence')})[${part('small')}]`,
        () => `(${part('mapping')})${this.random.pick(['.a', '.b', '["a"]'])}`,
        () => this.call('any', depth),
      );
    }
    return this.random.pick(forms)();
  }

  call(result: string | undefined, depth: number): string {
    const { chance, pick, several } = this.random;
    const { name, parameters } = pick(
      SIGNATURES.filter((signature) => result === undefined || signature.result === result),
    );
    const one = (sort: string) => this.expression(sort, sort === 'small' ? 0 : depth);
    const given = parameters.flatMap((sort) =>
      sort.endsWith('*') ? several(2, () => one(sort.slice(0, -1))) : one(sort),
    );
    if (chance(0.02)) given.pop();
    if (given.length > 0 && chance(0.04)) return `${name}(${pick(['', 'tolist'])}([${given.join(', ')}])...)`;
    return `${name}(${given.join(', ')})`;
  }

  private operation(sort: string, depth: number): string {
    const { pick, several } = this.random;
    const part = (wanted: string) => this.expression(wanted, depth);
    if (sort === 'string') return `"${several(3, () => this.templatePart(depth)).join('')}"`;
    if (sort === 'number') {
      return pick([
        () => `(-${part(sort)})`,
        ...['+', '-', '*', '/', '%'].map((sign) => () => `(${part(sort)} ${sign} ${part(sort)})`),
      ])();
    }
    if (sort === 'bool') {
      const compared = pick([...SORTS, 'any']);
      const left = part(compared);
      return pick([
        () => `(!${part('bool')})`,
        () => `(${part('bool')} ${pick(['&&', '||'])} ${part('bool')})`,
        () => `(${part('number')} ${pick(['<', '<=', '>', '>='])} ${part('number')})`,
        () => `(${left} ${pick(['==', '!='])} ${pick([left, 'null', part(compared), part(compared)])})`,
      ])();
    }
    return this.loop(depth, (head) => {
      const condition = this.random.chance(0.4) ? ` if ${part('bool')}` : '';
      if (sort === 'sequence') return `[${head} : ${part('any')}${condition}]`;
      return `{ ${head} : ${part(pick(['string', 'Key']))} => (${part('any')})${pick(['', '...'])}${condition} }`;
    });
  }

  private loop(depth: number, body: (head: string) => string): string {
    const collection = this.expression(this.random.pick(['sequence', 'mapping']), depth);
    const outer = this.bound;
    const names = [`k${outer.length}`, `v${outer.length}`].slice(this.random.below(2));
    this.bound = [...outer, ...names];
    const text = body(`for ${names.join(', ')} in ${collection}`);
    this.bound = outer;
    return text;
  }

  private templatePart(depth: number): string {
    const { pick } = this.random;
    const text = () => pick(['a', ' b ', 'id-', 'e', '\\u0301', '']);
    const value = () =>
      `\${${pick(['', '~'])} ${this.expression(pick(['string', 'string', 'number', 'bool']), depth)} ${pick(['', '~'])}}`;
    return pick([
      text,
      text,
      value,
      value,
      () =>
        `%{ if ${this.expression('bool', depth)} ~}${text()}${value()}${pick(['', `%{ else }${text()}`])}%{ endif }`,
      () => this.loop(depth, (head) => `%{ ${head} }${value()}${text()}%{~ endfor }`),
    ])();
  }

  private sequence(element: string, depth: number): string {
    const { chance, pick, several } = this.random;
    if (depth > 0 && chance(0.15)) {
      const source = this.expression(pick(['sequence', 'sequence', 'any']), depth - 1);
      return `(${source})${pick(['[*]', '[*]', '[*].a', '[*][0]', '.*.a', '.*.a[0]', '[*].a[*]', '[*][*]'])}`;
    }
    if (depth < -1) return '[]';
    const elements = several(3, () => this.expression(element, depth - 1));
    return `${pick(['', '', 'tolist', 'toset'])}([${elements.join(', ')}])`;
  }

  private mapping(element: string, depth: number): string {
    const { chance, pick, several } = this.random;
    if (depth < -1) return '{}';
    const key = (index: number) => (chance(0.85) ? 'abc'[index] : `(${this.expression(pick(['Key', 'string']), 0)})`);
    const items = several(3, (index) => `${key(index)} = ${this.expression(element, depth - 1)}`);
    return `${pick(['', '', 'tomap'])}({ ${items.join(', ')} })`;
  }
}

export function generateExpression(random: Random): string {
  const generator = new Generator(random);
  const depth = random.below(3);
  return random.chance(0.5) ? generator.call(undefined, depth) : generator.expression('any', depth + 1);
}

interface Shape {
  readonly type: string;
  readonly value: () => string;
}

/** A type, and a maker of values that nearly always fit it. */
function generateShape(random: Random, depth: number): Shape {
  const { chance, pick, several } = random;
  const anything = (): string => generateShape(random, depth - 1).value();
  const shape = (type: string, value: () => string): Shape => ({
    type,
    value: () => (chance(0.1) ? 'null' : chance(0.04) && depth >= 0 ? anything() : value()),
  });
  const scalar = () =>
    pick([
      shape('string', () => pick(['"a"', '"1"', '2', 'true'])),
      shape('number', () => pick(['1', '2.5', '"3"'])),
      shape('bool', () => pick(['true', '"false"'])),
    ]);
  if (depth < 0) return scalar();
  if (depth === 0 || chance(0.2))
    return chance(0.35) ? shape('any', () => generateShape(random, pick([-1, -1, 1]) * depth || -1).value()) : scalar();

  const kind = pick(['list', 'set', 'map', 'tuple', 'object', 'object']);
  const element = generateShape(random, depth - 1);
  if (kind === 'map')
    return shape(
      `map(${element.type})`,
      () => `{ ${several(3, (index) => `k${index} = ${element.value()}`).join(', ')} }`,
    );
  if (kind === 'list' || kind === 'set')
    return shape(`${kind}(${element.type})`, () => `[${several(3, element.value).join(', ')}]`);
  const parts = several(3, () => generateShape(random, depth - 1));
  if (kind === 'tuple') {
    return shape(
      `tuple([${parts.map((part) => part.type).join(', ')}])`,
      () => `[${parts.map((part) => part.value()).join(', ')}]`,
    );
  }
  const types = parts.map((part) =>
    pick([part.type, `optional(${part.type})`, `optional(${part.type}, ${part.value()})`]),
  );
  const isGiven = (index: number) => chance(types[index]!.startsWith('optional') ? 0.5 : 0.97);
  return shape(`object({ ${types.map((type, index) => `a${index} = ${type}`).join(', ')} })`, () => {
    const given = parts.flatMap((part, index) => (isGiven(index) ? `a${index} = ${part.value()}` : []));
    return `{ ${[...given, ...(chance(0.1) ? ['extra = 1'] : [])].join(', ')} }`;
  });
}

export interface Declaration {
  readonly type: string;
  readonly value: string;
}

export function generateDeclaration(random: Random): Declaration {
  const { type, value } = generateShape(random, 1 + random.below(3));
  return { type, value: value() };
}
