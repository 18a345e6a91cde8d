import { Check, ChevronDown, Layers, Plus, SlidersHorizontal } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ProjectView } from '../../shared/api/project.ts';
import { attempt, call } from '../api/client.ts';
import { useReply } from '../api/use-reply.ts';
import { Button } from '../controls/button.tsx';
import { FormDialog } from '../controls/form-dialog.tsx';
import { Menu, MenuItem, MenuSeparator } from '../controls/menu.tsx';
import { showDialog, type Closable } from '../controls/shown-dialog.tsx';
import { TextField } from '../controls/text-field.tsx';
import { ChoicesDialog } from './choices-dialog.tsx';

export function NewWorkspaceDialog({ onClose }: Closable): ReactNode {
  const [name, setName] = useState('');
  return (
    <FormDialog
      title="New workspace"
      description="It uses the same code, with a state and settings of its own."
      action="Create"
      onSubmit={() => call('createWorkspace', { name })}
      onClose={onClose}
    >
      <TextField label="Name" required value={name} onChange={setName} />
    </FormDialog>
  );
}

/** Mounted when the menu opens, so the backend is asked only then. */
function Workspaces({ current }: { readonly current: string }): ReactNode {
  const { reply: names = [current], refused } = useReply('listWorkspaces', {});
  return (
    <>
      {names.map((name) => (
        <MenuItem
          key={name}
          icon={name === current ? Check : undefined}
          onSelect={() => void attempt('selectWorkspace', { name })}
        >
          {name}
        </MenuItem>
      ))}
      {refused && <p className="menu-item muted">{refused[0]?.summary}</p>}
    </>
  );
}

export function WorkspaceMenu({ project: { workspace, trusted } }: { readonly project: ProjectView }): ReactNode {
  const trigger = (
    <Button icon={Layers} aria-label={`Workspace ${workspace}`}>
      {workspace}
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <Workspaces current={workspace} />
      <MenuSeparator />
      <MenuItem icon={Plus} disabled={!trusted} onSelect={() => showDialog(NewWorkspaceDialog)}>
        New workspace…
      </MenuItem>
      <MenuItem icon={SlidersHorizontal} onSelect={() => showDialog(ChoicesDialog)}>
        Variables and environment…
      </MenuItem>
    </Menu>
  );
}
