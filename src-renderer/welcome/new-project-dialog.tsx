import { useState, type ReactNode } from 'react';
import { diagnosticsOf } from '../../shared/api/channel.ts';
import type { Sample, Welcome } from '../../shared/api/host.ts';
import type { Diagnostic } from '../../shared/diagnostic.ts';
import { call } from '../api/client.ts';
import { Button } from '../controls/button.tsx';
import { DiagnosticList } from '../controls/diagnostic-list.tsx';
import { Dialog } from '../controls/dialog.tsx';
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
  const [problems, setProblems] = useState<readonly Diagnostic[]>([]);

  function create(): void {
    call('createProject', { parent, name, sample: sample?.id }).then(
      ({ folder }) => openProject(folder),
      (thrown: unknown) => setProblems(diagnosticsOf(thrown)),
    );
  }

  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" onClick={create}>
        Create
      </Button>
    </>
  );
  return (
    <Dialog
      title={sample?.title ?? 'New project'}
      description="A project is a new folder of plain .tf files. Its .gitignore keeps state and secrets out of Git."
      onClose={onClose}
      footer={footer}
    >
      <label className="field">
        Name
        <input
          className="input"
          value={name}
          onChange={(event) => setName(event.target.value)}
          onKeyDown={(event) => event.key === 'Enter' && create()}
        />
      </label>
      <div className="field">
        <label htmlFor="parent-folder">Inside the folder</label>
        <div className="row">
          <input
            id="parent-folder"
            className="input mono"
            value={parent}
            onChange={(event) => setParent(event.target.value)}
          />
          <ChooseFolderButton welcome={welcome} action="Choose" onChoose={setParent}>
            Choose…
          </ChooseFolderButton>
        </div>
      </div>
      <DiagnosticList diagnostics={problems} />
    </Dialog>
  );
}
