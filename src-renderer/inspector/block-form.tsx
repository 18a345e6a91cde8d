import { Plus, Trash2 } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useContext, useEffect, useRef, useState, type ReactNode } from 'react';
import type { BlockGroup, Field, FormBlock } from '../../shared/api/assist.ts';
import { Button } from '../controls/button.tsx';
import { reported } from '../edit/actions.ts';
import { ChoiceList } from '../edit/choice-list.tsx';
import { gesture } from '../edit/store.ts';
import { ArgumentField } from './argument-field.tsx';
import { FormContext } from './form-context.ts';
import { IconButton } from './icon-button.tsx';

function Picker({
  entries,
  nested,
  onPick,
}: {
  readonly entries: readonly (Field | BlockGroup)[];
  readonly nested: boolean;
  readonly onPick: (name: string) => void;
}): ReactNode {
  const [open, setOpen] = useState(false);
  const choices = entries.map((entry) => ({
    key: entry.name,
    content: (
      <>
        <span className="mono clipped" title={entry.description}>
          {entry.name}
        </span>
        <span className="spacer" />
        <small className="muted">{entry.deprecated ? 'deprecated' : 'type' in entry ? entry.type.kind : 'block'}</small>
      </>
    ),
  }));
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Button icon={Plus} className="form-picker" variant={nested ? 'quiet' : 'plain'}>
          {nested ? 'Add to this block' : 'Add an argument or block'}
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="menu form-popover"
          aria-label="Arguments and blocks"
          align="start"
          sideOffset={4}
          onCloseAutoFocus={(event) => event.preventDefault()}
        >
          <ChoiceList
            label="Search arguments and blocks"
            choices={choices}
            onPick={(name) => {
              setOpen(false);
              onPick(name);
            }}
          />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function NestedBlock({ group, block }: { readonly group: BlockGroup; readonly block: FormBlock }): ReactNode {
  const { id } = useContext(FormContext);
  const title = [group.name, ...block.labels].join(' ');
  return (
    <section className="form-block" data-block={group.name}>
      <div className="form-heading">
        <h3 className="clipped" title={group.description}>
          {title}
        </h3>
        {!block.written && <small data-tone="warning">required</small>}
        {group.deprecated && <small data-tone="warning">deprecated</small>}
        <span className="spacer" />
        {block.written && (
          <IconButton
            icon={Trash2}
            label="Remove block"
            onClick={() => void reported(gesture('removeNestedBlock', { id, path: block.path }))}
          />
        )}
      </div>
      <BlockForm block={block} />
    </section>
  );
}

/** The order does not depend on what is set, so that no field moves while it is being filled in. */
function rankOf({ name, required, meta }: Field): number {
  if (meta) return name === 'depends_on' ? 3 : 0;
  return required ? 1 : 2;
}

export function BlockForm({ block }: { readonly block: FormBlock }): ReactNode {
  const { id } = useContext(FormContext);
  const { path, fields, groups } = block;
  const holder = useRef<HTMLDivElement>(null);
  const [picked, setPicked] = useState<readonly string[]>([]);
  const isShown = ({ name, required, prominent, source }: Field) =>
    required || prominent || source !== undefined || picked.includes(name);
  const shown = fields
    .filter(isShown)
    .toSorted((left, right) => rankOf(left) - rankOf(right) || left.name.localeCompare(right.name));
  const offered = [...fields.filter((field) => !isShown(field)), ...groups.filter(({ canAdd }) => canAdd)];
  const deprecatedLast = offered.toSorted((left, right) => Number(left.deprecated) - Number(right.deprecated));
  const lastPicked = picked.at(-1);

  useEffect(() => {
    const field = holder.current?.querySelector(`:scope > [data-argument="${CSS.escape(lastPicked ?? '')}"]`);
    field?.querySelector<HTMLElement>('textarea, input, select, .cm-content, .form-add-item')?.focus();
  }, [lastPicked]);

  function pick(name: string): void {
    if (fields.some((field) => field.name === name)) setPicked([...picked, name]);
    else void reported(gesture('addNestedBlock', { id, path, name }));
  }

  return (
    <div className="form-body" ref={holder}>
      {shown.map((field) => (
        <ArgumentField
          key={field.name}
          path={path}
          field={field}
          onRemoved={() => setPicked(picked.filter((name) => name !== field.name))}
        />
      ))}
      {groups.flatMap((group) =>
        group.blocks.map((nested, index) => (
          <NestedBlock key={`${group.name} ${index} of ${group.blocks.length}`} group={group} block={nested} />
        )),
      )}
      {offered.length > 0 && <Picker entries={[...deprecatedLast, ...shown]} nested={path.length > 0} onPick={pick} />}
    </div>
  );
}
