import { blockOf, printBlock } from '../../../shared/address/instance.ts';
import type { Handlers } from '../../../shared/api/channel.ts';
import type { inspectionChannels, StoredValues } from '../../../shared/api/inspection.ts';
import { error, hasErrors, Refusal } from '../../../shared/diagnostic.ts';
import type { DiffEntry } from '../../../shared/diff.ts';
import { parseExpression } from '../../../shared/hcl/parse.ts';
import { openEvaluation } from '../../engine/evaluate/console.ts';
import { deepMarks, NO_MARKS, SENSITIVE, unmarkDeep, withMarks } from '../../engine/values/marks.ts';
import { printValue } from '../../engine/values/print.ts';
import { blockEntries } from '../../operations/diff/block-diff.ts';
import { diffOutput } from '../../operations/diff/plan-diff.ts';
import { loadSchemas, resourceSchema } from '../../operations/schemas.ts';
import { storedValue } from '../../operations/stored-value.ts';
import type { Services } from '../handlers.ts';
import type { Preview, Project } from '../project.ts';
import { importObject } from './import.ts';

export function inspectionHandlers(
  project: Project,
  { occupation, closing }: Services,
): Handlers<typeof inspectionChannels> {
  function currentPreview(): Preview {
    project.requireTrust();
    if (project.preview) return project.preview;
    throw new Refusal(
      error('There is no preview yet', 'It is on its way, or the bar above the diagram says what it needs.'),
    );
  }

  function storedValues(entries: readonly DiffEntry[], isMarked: boolean, reveal: boolean): StoredValues {
    const hidden = project.secrets.hide(entries);
    return {
      entries: reveal ? entries : hidden,
      hasSecrets: isMarked || JSON.stringify(hidden) !== JSON.stringify(entries),
    };
  }

  return {
    listStored: ({ id }) =>
      [...currentPreview().state.objects].flatMap(([key, { address }]) =>
        printBlock(blockOf(address)) === id ? [key] : [],
      ),

    async readStored({ key, reveal }) {
      const { state, plan, context } = currentPreview();
      // The plan's copy has been brought up to the provider's schema version, which the stored one may be behind.
      const object = state.objects.has(key) ? (plan.priorState.objects.get(key) ?? state.objects.get(key)) : undefined;
      if (!object) throw new Refusal(error('Not in the state', `${key} is not in the state.`));
      const { provider } = object.provider;
      const schemas = await loadSchemas(context.providers, [provider]);
      const value = storedValue(object, schemas);
      const shown = reveal ? unmarkDeep(value) : value;
      const { block } = resourceSchema(schemas, provider, object.address.resource);
      const entries = blockEntries(block, { before: shown, after: shown, forcing: [] });
      return storedValues(entries, deepMarks(value) !== NO_MARKS, reveal);
    },
    readOutputs({ reveal }) {
      const outputs = [...currentPreview().state.outputs];
      const entries = outputs.map(([name, { value, sensitive }]) => {
        const marked = sensitive ? withMarks(value, SENSITIVE) : value;
        return diffOutput({ name, action: 'no-op', before: marked, after: marked }, { reveal });
      });
      return storedValues(
        entries,
        outputs.some(([, { sensitive }]) => sensitive),
        reveal,
      );
    },
    async evaluateExpression({ text }) {
      const parsed = parseExpression(text, '<console>');
      const unplaced = (found: typeof parsed.diagnostics) =>
        found.map((diagnostic) => ({ ...diagnostic, range: undefined }));
      if (hasErrors(parsed.diagnostics)) return { diagnostics: unplaced(parsed.diagnostics) };
      const { context, state, plan } = currentPreview();
      const evaluation = await openEvaluation(context, state, plan);
      const { value, diagnostics } = await evaluation.evaluate(parsed.expression);
      const result = hasErrors(diagnostics) ? undefined : printValue(value);
      return project.secrets.hide({ text: result, diagnostics: unplaced(diagnostics) });
    },

    importObject({ address, id }) {
      project.requireTrust();
      return occupation.during('An object is being imported', () => importObject(project, address, id, closing));
    },
  };
}
