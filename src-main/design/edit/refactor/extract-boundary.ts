// The values that cross the edge of an extracted module: inwards as variables, outwards as outputs.
import { isResource, printLocal, type NodeAddress } from '../../../../shared/address/node.ts';
import type { SourceRange } from '../../../../shared/diagnostic.ts';
import { findArgument } from '../arguments.ts';
import { leadsTo } from '../disconnect.ts';
import type { Draft } from '../draft.ts';
import { claimName, nameForValue, RESERVED_ADDRESSES } from '../names.ts';
import type { Reference } from '../references.ts';
import { blockCode, sourceOf } from '../text/code.ts';

interface Crossing {
  readonly name: string;
  /** The expression on the side where the value comes from. */
  readonly code: string;
  /** Further arguments of its block. */
  readonly items: readonly string[];
}

/** One kind of crossing. The same expression crosses only once. */
export class Boundary {
  readonly #draft: Draft;
  readonly #kind: 'variable' | 'output';
  readonly #byCode = new Map<string, Crossing>();
  readonly #taken = new Set(RESERVED_ADDRESSES);

  constructor(draft: Draft, kind: 'variable' | 'output') {
    this.#draft = draft;
    this.#kind = kind;
  }

  get crossings(): readonly Crossing[] {
    return [...this.#byCode.values()];
  }

  pass(code: string, wantedName: string, items: readonly string[] = []): string {
    const crossing = this.#byCode.get(code) ?? {
      code,
      items,
      name: claimName(this.#taken, { module: [], kind: this.#kind, name: wantedName }).name,
    };
    this.#byCode.set(code, crossing);
    return crossing.name;
  }

  /**
   * Passes the attribute that is read, when the object is sure to exist. Otherwise it passes the whole node, as the
   * reference may stand in a branch that is not taken. Gives the name, and the range that it stands for.
   */
  passReference(reference: Reference): { readonly name: string; readonly range: SourceRange } {
    const { target, rest, addressRange } = reference;
    const hasAttributes = isResource(target) || target.kind === 'module';
    const mayBeAbsent = hasAttributes && this.#written(target, 'enabled', 'lifecycle') !== undefined;
    const step = hasAttributes && !mayBeAbsent && rest[0]?.kind === 'attribute' ? rest[0] : undefined;
    const code = printLocal(target) + (step ? `.${step.name}` : '');
    const isEphemeral = leadsTo(
      this.#draft,
      reference,
      (node) => node.kind === 'ephemeral' || (node.kind === 'variable' && this.#written(node, 'ephemeral') === 'true'),
    );
    const description = target.kind === 'variable' ? this.#written(target, 'description') : undefined;
    const type = target.kind === 'variable' ? this.#written(target, 'type') : undefined;
    const items = [
      description && `description = ${description}`,
      type && `type = ${type}`,
      isEphemeral && 'ephemeral = true',
    ];
    const name = this.pass(
      code,
      nameForValue(target, step?.name),
      items.filter((item) => typeof item === 'string'),
    );
    return { name, range: { ...addressRange, end: (step?.range ?? addressRange).end } };
  }

  #written(node: NodeAddress, name: string, block?: string): string | undefined {
    const found = findArgument(this.#draft, {
      node,
      path: block === undefined ? [] : [{ type: block, index: 0 }],
      name,
    });
    return found && found.file.syntax === 'native' ? sourceOf(found.file, found.attribute.expression.range) : undefined;
  }

  blocks(): string[] {
    return this.crossings.map(({ name, code, items }) =>
      blockCode(this.#kind, [name], this.#kind === 'output' ? [`value = ${code}`, ...items] : items),
    );
  }
}
