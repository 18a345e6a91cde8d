import { useState, type ReactNode } from 'react';
import { WellKnownProviders } from '../palette/providers.tsx';
import { addProvider, initialise, selectNew } from './actions.ts';
import { FormDialog, TextField } from './form-dialog.tsx';
import { closeDialog, gesture } from './store.ts';

function filled(text: string): string | undefined {
  return text.trim() === '' ? undefined : text.trim();
}

export function ProviderDialog(): ReactNode {
  const [source, setSource] = useState('');
  const [version, setVersion] = useState('');
  return (
    <FormDialog
      title="Add a provider"
      description="It is written to required_providers and installed."
      confirm="Add"
      disabled={filled(source) === undefined}
      onSubmit={() => addProvider(source.trim(), filled(version))}
    >
      <TextField label="Source" placeholder="namespace/name" value={source} onChange={setSource} />
      <TextField label="Version (optional)" placeholder="~> 1.0" value={version} onChange={setVersion} />
      <div className="provider-grid">
        <WellKnownProviders onChosen={closeDialog} />
      </div>
    </FormDialog>
  );
}

export function ModuleDialog({ module }: { readonly module: string }): ReactNode {
  const [name, setName] = useState('');
  const [source, setSource] = useState('');
  const [version, setVersion] = useState('');
  const localFolder = `./modules/${filled(name) ?? 'NAME'}`;

  async function submit(): Promise<void> {
    const request = { module, name: name.trim(), source: filled(source) ?? localFolder, version: filled(version) };
    selectNew([await gesture('addModule', request)]);
    initialise();
  }

  return (
    <FormDialog
      title="Add a module"
      description="Its source is a folder, a registry address or a URL. A folder that does not exist is created."
      confirm="Add"
      disabled={filled(name) === undefined}
      onSubmit={submit}
    >
      <TextField label="Name" value={name} onChange={setName} />
      <TextField label="Source" placeholder={localFolder} value={source} onChange={setSource} />
      <TextField label="Version (registry modules only)" value={version} onChange={setVersion} />
    </FormDialog>
  );
}
