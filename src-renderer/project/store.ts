import { create } from 'zustand';
import { sharingWith } from '../../shared/api/patch.ts';
import type { ProjectView } from '../../shared/api/project.ts';
import { attempt, call, onEvent } from '../api/client.ts';
import { rememberFolder } from '../api/launch.ts';

interface ProjectStore {
  /** Set from the moment that a project starts to open. */
  readonly folder?: string;
  readonly view?: ProjectView;
}

export const useProject = create<ProjectStore>(() => ({}));

/** What has not changed keeps its identity, so that the panes which show it are not drawn again. */
onEvent('project', (next) => useProject.setState(({ view }) => ({ view: sharingWith(view, next) })));

export function isTyping(view: ProjectView | undefined): boolean {
  return view?.files.some(({ unsettled }) => unsettled) ?? false;
}

/** Resolves to whether it opened. */
export async function openProject(wanted: string): Promise<boolean> {
  const opened = await attempt('openProject', { folder: wanted });
  rememberFolder(opened?.folder);
  if (!opened) return false;
  useProject.setState({ folder: opened.folder });
  await attempt('replayEvents', {});
  return true;
}

/** Reloads the page, so that no store carries anything into the next project. */
export async function closeProject(next?: string): Promise<void> {
  await call('settle', {});
  await call('closeProject', {});
  rememberFolder(next);
  location.reload();
}

/** A new revision alone may be for another state or other settings. */
export function onTextChange(listener: () => void): void {
  const hashesOf = (view?: ProjectView): string | undefined => view?.files.map(({ hash }) => hash).join();
  useProject.subscribe(({ view }, previous) => {
    if (previous.view && hashesOf(view) !== hashesOf(previous.view)) listener();
  });
}
