import { Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { isUnderWay } from '../../shared/api/runs.ts';
import { Button } from '../controls/button.tsx';
import { redo, undo } from '../documents/store.ts';
import { PreviewCounts } from '../plan/preview-counts.tsx';
import { usePlan } from '../plan/store.ts';
import { useProject } from '../project/store.ts';
import { startReview } from '../review/store.ts';
import { Search } from '../search/search.tsx';
import { StateButton } from '../state/state-button.tsx';
import { WorkspaceMenu } from '../workspaces/workspace-menu.tsx';
import { ProjectMenu } from './project-menu.tsx';

export function TopBar(): ReactNode {
  const project = useProject((state) => state.view);
  const applying = usePlan((state) => isUnderWay(state.run));
  if (!project) return null;
  return (
    <header className="top-bar">
      <title>{`${project.name} – Groundplan`}</title>
      <ProjectMenu project={project} />
      <WorkspaceMenu project={project} />
      <StateButton />
      <Search />
      <Button
        variant="quiet"
        icon={Undo2}
        aria-label="Undo"
        title={`Undo ${project.undo ?? ''}`}
        disabled={project.undo === undefined && !project.files.some((file) => file.unsettled)}
        onClick={() => void undo()}
      />
      <Button
        variant="quiet"
        icon={Redo2}
        aria-label="Redo"
        title={`Redo ${project.redo ?? ''}`}
        disabled={project.redo === undefined}
        onClick={() => void redo()}
      />
      <span className="spacer" />
      <PreviewCounts />
      <Button variant="primary" disabled={!project.trusted || applying} onClick={() => startReview({ mode: 'normal' })}>
        Review and apply…
      </Button>
    </header>
  );
}
