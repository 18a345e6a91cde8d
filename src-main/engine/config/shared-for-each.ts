// An object can be destroyed only while its provider instance exists. With one for_each for both, they go together.
import { warning, type Diagnostic } from '../../../shared/diagnostic.ts';
import { traversalsIn } from '../../../shared/hcl/traversals.ts';
import type { Expression } from '../../../shared/hcl/tree.ts';
import { providerName } from './blocks/meta-arguments.ts';
import type { Module, ProviderReference, Repetition } from './model.ts';

function codeIn({ files }: Module, { range }: Expression): string | undefined {
  return files
    .find(({ name }) => name === range.file)
    ?.text.slice(range.start, range.end)
    .replace(/\s/g, '');
}

function checkUse(module: Module, repetition: Repetition, reference: ProviderReference): Diagnostic[] {
  if (repetition.kind !== 'for_each' || !reference.key) return [];
  const name = providerName(reference);
  const forEach = module.providers.get(name)?.forEach;
  // Constants are two texts, which can be edited one after the other.
  if (!forEach || traversalsIn(forEach).length === 0) return [];
  if (codeIn(module, forEach) !== codeIn(module, repetition.expression)) return [];
  const detail =
    `A key that is taken out would take away the instance of ${name} that has to destroy its objects. ` +
    'Let the provider keep its keys for one more apply, as by filtering them here.';
  return [warning("The for_each is the same as its provider's", detail, repetition.expression.range)];
}

export function checkSharedForEach(module: Module): Diagnostic[] {
  const managed = [...module.resources.values()].filter(({ address }) => address.mode === 'managed');
  return [
    ...managed.flatMap(({ repetition, providerReference }) => checkUse(module, repetition, providerReference)),
    ...[...module.calls.values()].flatMap(({ repetition, providers = [] }) =>
      providers.flatMap(({ inParent }) => checkUse(module, repetition, inParent)),
    ),
  ];
}
