import type { Diagnostic, SourceRange } from '../../../shared/diagnostic.ts';
import type { Body } from '../../../shared/hcl/tree.ts';
import type { Path } from '../values/path.ts';
import type { ProviderDiagnostic } from './provider.ts';

/** The place in a body that is nearest to a path into its value. */
export function locate(body: Body, path: Path): SourceRange | undefined {
  const [step, next] = path;
  if (step?.kind !== 'attribute') return undefined;
  const attribute = body.attributes.find(({ name }) => name === step.name);
  if (attribute) return attribute.expression.range;
  const blocks = body.blocks.filter(({ type, labels }) => (type === 'dynamic' ? labels[0]?.value : type) === step.name);
  const block = (next?.kind === 'index' ? blocks[next.index] : undefined) ?? blocks[0];
  if (!block) return undefined;
  return locate(block.body, path.slice(next?.kind === 'attribute' ? 1 : 2)) ?? block.headerRange;
}

export interface Written {
  readonly body: Body;
  readonly block: { readonly headerRange: SourceRange };
}

/** Gives a provider's diagnostics a place in the source. */
export function placed(diagnostics: readonly ProviderDiagnostic[], written: Written | undefined): Diagnostic[] {
  return diagnostics.map(({ path, ...diagnostic }) => {
    const range = written && (locate(written.body, path ?? []) ?? written.block.headerRange);
    return range ? { ...diagnostic, range } : diagnostic;
  });
}
