import type { ReactNode } from 'react';
import { Tabs } from '../controls/tabs.tsx';
import { RunList } from '../history/run-list.tsx';
import { showTab, usePanes } from './panes.ts';
import { slots } from './slots.ts';

export function LeftPane(): ReactNode {
  const current = usePanes((state) => state.left);
  const tabs = [
    { id: 'add', label: 'Add', content: slots.Palette && <slots.Palette /> },
    { id: 'outline', label: 'Outline', content: slots.Outline && <slots.Outline /> },
    { id: 'runs', label: 'Runs', content: <RunList /> },
  ];
  return (
    <nav className="pane" aria-label="Project">
      <Tabs label="Project" tabs={tabs} current={current} onChange={(tab) => showTab('left', tab)} />
    </nav>
  );
}
