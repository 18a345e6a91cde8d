import type { ReactNode } from 'react';
import { printModulePath } from '../../shared/address/instance.ts';
import { parseNode } from '../../shared/address/node.ts';
import type { FittingType } from '../../shared/api/edit.ts';
import { useReply } from '../api/use-reply.ts';
import { Dialog } from '../controls/dialog.tsx';
import { ItemFace } from '../palette/item-face.tsx';
import { addItem } from './actions.ts';
import { ChoiceList } from './choice-list.tsx';
import { Refusals } from './form-dialog.tsx';
import { closeDialog } from './store.ts';

function keyOf({ item, role }: FittingType): string {
  return `${item.type} ${role}`;
}

export function FittingDialog({
  id,
  onAdded,
}: {
  readonly id: string;
  readonly onAdded: (added: string) => void;
}): ReactNode {
  const { reply, refused } = useReply('suggestTypes', { id });

  async function add(key: string): Promise<void> {
    const chosen = reply?.find((fitting) => keyOf(fitting) === key);
    if (!chosen) return;
    closeDialog();
    const module = printModulePath(parseNode(id)?.module ?? []);
    const added = await addItem(chosen.item, { module, connected: { id, role: chosen.role } }, 'canvas');
    if (added !== undefined) onAdded(added);
  }

  const choices = reply?.map((fitting) => ({
    key: keyOf(fitting),
    content: (
      <>
        <ItemFace item={fitting.item} />
        <span className="spacer" />
        <small className="muted">{fitting.role === 'reader' ? 'uses it' : 'is used by it'}</small>
      </>
    ),
  }));
  return (
    <Dialog title="Add and connect" description={`Types that fit ${id}.`} onClose={closeDialog}>
      <Refusals diagnostics={refused} />
      {choices && <ChoiceList label="Search the types that fit" choices={choices} onPick={(key) => void add(key)} />}
    </Dialog>
  );
}
