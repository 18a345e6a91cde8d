import { Check, ChevronDown, Layers, Plus, SlidersHorizontal, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProjectView } from '../../shared/api/project.ts';
import { attempt } from '../api/client.ts';
import { useReply } from '../api/use-reply.ts';
import { Button } from '../controls/button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../controls/menu.tsx';
import { showDialog } from '../controls/shown-dialog.tsx';
import { ChoicesDialog } from './choices-dialog.tsx';
import { DeleteWorkspaceDialog, NewWorkspaceDialog } from './workspace-dialogs.tsx';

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
      {refused && <MenuItem disabled>The others cannot be listed: {refused[0]?.summary}</MenuItem>}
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
      <MenuItem icon={Trash2} disabled={!trusted} onSelect={() => showDialog(DeleteWorkspaceDialog)}>
        Delete a workspace…
      </MenuItem>
      <MenuItem icon={SlidersHorizontal} onSelect={() => showDialog(ChoicesDialog)}>
        Variables and environment…
      </MenuItem>
    </Menu>
  );
}
