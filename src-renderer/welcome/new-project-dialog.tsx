import { useState, type ReactNode } from 'react';
import type { Sample, Welcome } from '../../shared/api/host.ts';
import { call } from '../api/client.ts';
import { FormDialog } from '../controls/form-dialog.tsx';
import { TextField } from '../controls/text-field.tsx';
import { openProject } from '../project/store.ts';
import { ChooseFolderButton } from './choose-folder-button.tsx';

interface NewProjectDialogProps {
  readonly welcome: Welcome;
  readonly sample?: Sample;
  readonly onClose: () => void;
}

export function NewProjectDialog({ welcome, sample, onClose }: NewProjectDialogProps): ReactNode {
  const [name, setName] = useState(sample?.id ?? 'infrastructure');
  const [parent, setParent] = useState(welcome.home);
  return (
    <FormDialog
      title={sample?.title ?? 'New project'}
      description="A project is a new folder of plain .tf files. Its .gitignore keeps state and secrets out of Git."
      action="Create"
      onSubmit={async () => openProject((await call('createProject', { parent, name, sample: sample?.id })).folder)}
      onClose={onClose}
    >
      <TextField label="Name" value={name} onChange={setName} />
      <div className="parent-folder">
        <TextField label="Inside the folder" value={parent} onChange={setParent} />
        <ChooseFolderButton welcome={welcome} action="Choose" onChoose={setParent}>
          Choose…
        </ChooseFolderButton>
      </div>
    </FormDialog>
  );
}
