import { ChevronDown, Download, DoorOpen, Import, Radar, RefreshCw, ShieldOff, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import icon from '../../assets/icon.svg';
import { diagnosticsOf } from '../../shared/api/channel.ts';
import type { ProjectView } from '../../shared/api/project.ts';
import { attempt } from '../api/client.ts';
import { Button } from '../controls/button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../controls/menu.tsx';
import { showDialog } from '../controls/shown-dialog.tsx';
import { ImportDialog } from '../inspection/import-dialog.tsx';
import { notify } from '../notices/store.ts';
import { closeProject } from '../project/store.ts';
import { startReview } from '../review/store.ts';

export function ProjectMenu({ project }: { readonly project: ProjectView }): ReactNode {
  const disabled = !project.trusted;
  const trigger = (
    <Button variant="quiet" className="project-name" title={project.folder} aria-label={`Project ${project.name}`}>
      <img src={icon} alt="" width={20} height={20} />
      <h1 className="clipped">{project.name}</h1>
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem icon={Download} disabled={disabled} onSelect={() => void attempt('initialise', {})}>
        Initialise
      </MenuItem>
      <MenuItem icon={Download} disabled={disabled} onSelect={() => void attempt('initialise', { upgrade: true })}>
        Upgrade providers and modules
      </MenuItem>
      <MenuItem icon={RefreshCw} disabled={disabled} onSelect={() => void attempt('retryPreview', {})}>
        Read the state and data sources again
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Import} disabled={disabled} onSelect={() => showDialog(ImportDialog)}>
        Import an existing object…
      </MenuItem>
      <MenuItem icon={Radar} disabled={disabled} onSelect={() => startReview({ mode: 'refresh-only' })}>
        Check for drift…
      </MenuItem>
      <MenuItem icon={Trash2} disabled={disabled} onSelect={() => startReview({ mode: 'destroy' })}>
        Destroy everything…
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={ShieldOff} disabled={disabled} onSelect={() => void attempt('trustProject', { trusted: false })}>
        Stop trusting this folder
      </MenuItem>
      <MenuItem icon={DoorOpen} onSelect={() => void closeProject().catch((thrown) => notify(diagnosticsOf(thrown)))}>
        Close project
      </MenuItem>
    </Menu>
  );
}
