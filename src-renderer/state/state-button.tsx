import { CircleAlert, Database, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/button.tsx';
import { showDialog } from '../controls/shown-dialog.tsx';
import { StateDialog } from './state-dialog.tsx';
import { useStateView } from './store.ts';
import './state.css';

export function StateButton(): ReactNode {
  const { view } = useStateView();
  if (!view) return null;
  const stored = view.kind === 'stored' ? view : undefined;
  const label = stored?.type ?? (view.kind === 'moved' ? 'not set up' : 'unreachable');
  const storedIcon = stored?.lock ? Lock : Database;
  return (
    <Button
      variant="quiet"
      icon={stored ? storedIcon : CircleAlert}
      title={stored?.location}
      aria-label={`State: ${label}${stored?.lock ? ', locked' : ''}`}
      onClick={() => showDialog(StateDialog)}
    >
      {label}
    </Button>
  );
}
