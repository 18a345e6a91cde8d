import { create } from 'zustand';
import type { InitView } from '../../shared/api/runs.ts';
import type { FileView } from '../../shared/api/project.ts';
import { onEvent } from '../api/client.ts';
import { useProject } from '../project/store.ts';

export const useInit = create<{ readonly init: InitView | null }>(() => ({ init: null }));

onEvent('init', (init) => useInit.setState({ init }));

// What an init found is about the text of that moment.
useProject.subscribe(({ view }, previous) => {
  const texts = (files: readonly FileView[] = []): string => files.map(({ hash }) => hash).join();
  const edited = previous.view !== undefined && texts(view?.files) !== texts(previous.view.files);
  if (edited && !useInit.getState().init?.running) useInit.setState({ init: null });
});
