import { ArrowLeftRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Suggestion } from '../../shared/api/edit.ts';
import { useReply } from '../api/use-reply.ts';
import { Button } from '../controls/button.tsx';
import { select } from '../selection/store.ts';
import { connect } from './actions.ts';
import { ChoiceList } from './choice-list.tsx';
import { FormDialog, Refusals } from './form-dialog.tsx';
import { gesture } from './store.ts';

const EFFECTS = { set: '', append: 'adds to the list', replace: 'replaces its value' } as const;

function wayOf({ blocks, argument }: Suggestion): string {
  return [...blocks, argument].join('.');
}

function Row({ suggestion }: { readonly suggestion: Suggestion }): ReactNode {
  const { attribute, effect } = suggestion;
  const way = wayOf(suggestion);
  return (
    <>
      <span className="mono clipped">
        {way}
        {attribute !== undefined && <span className="muted"> ← {attribute}</span>}
      </span>
      <span className="spacer" />
      <small className="muted">{way === 'depends_on' ? 'only waits for it' : EFFECTS[effect]}</small>
    </>
  );
}

export function ConnectDialog({ reader, source }: { readonly reader: string; readonly source: string }): ReactNode {
  const { reply, refused } = useReply('suggestConnections', { reader, source });
  const [picked, setPicked] = useState<{ way: string | undefined; attribute?: string }>();
  const suggestions = reply?.suggestions ?? [];
  const chosen = picked ? suggestions.find((suggestion) => wayOf(suggestion) === picked.way) : suggestions[0];
  const attribute = picked?.attribute ?? chosen?.attribute;

  async function submit(): Promise<void> {
    if (!chosen) return;
    await gesture('connect', {
      reader,
      source,
      connection: { blocks: chosen.blocks, argument: chosen.argument, attribute },
    });
    select([reader]);
  }

  return (
    <FormDialog
      title="Connect"
      description={
        <>
          <code>{reader}</code> will refer to <code>{source}</code>.
        </>
      }
      confirm="Connect"
      disabled={!chosen}
      onSubmit={submit}
      aside={
        <Button icon={ArrowLeftRight} onClick={() => connect(source, reader)}>
          Swap
        </Button>
      }
    >
      <Refusals diagnostics={refused} />
      {reply && (
        <ChoiceList
          label="Search arguments"
          choices={suggestions.map((suggestion) => ({
            key: wayOf(suggestion),
            content: <Row suggestion={suggestion} />,
          }))}
          onHighlight={(way) => setPicked({ way })}
        />
      )}
      {chosen?.attribute !== undefined && (
        <label className="field">
          Attribute
          <select
            className="input mono"
            value={attribute}
            onChange={(event) => setPicked({ way: wayOf(chosen), attribute: event.target.value })}
          >
            {reply?.attributes.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
    </FormDialog>
  );
}
