// Sends the window a diagram for each revision of the project, and the layout file whenever it changes.
import type { Events } from '../../../shared/api/index.ts';
import { hasErrors, messageOf } from '../../../shared/diagnostic.ts';
import { LAYOUT_FILE } from '../../../shared/diagram/layout/layout-file.ts';
import { findRenames } from '../../../shared/diagram/layout/renames.ts';
import { EMPTY_DIAGRAM, type Diagram } from '../../../shared/diagram/model.ts';
import { buildDiagram } from '../../design/diagram/diagram.ts';
import { keepLastGood } from '../../design/diagram/last-good.ts';
import type { FileChange, Project, Revision } from '../project.ts';
import { followRenames, readLayout } from './saved-layout.ts';

/** Returns a way to get the latest diagram. */
export function publishDiagrams(project: Project): () => Diagram {
  let latest = 0;
  let shown = EMPTY_DIAGRAM;
  let lastGood: Diagram | undefined;
  let lastSaved: { readonly diagram: Diagram; readonly step: FileChange | undefined } | undefined;
  const sent = new Map<string, string>();

  /** An event that says nothing new would only make the window lay out again. */
  function send<Name extends 'diagram' | 'layout'>(event: Name, payload: Events[Name]): void {
    const text = JSON.stringify(payload);
    if (sent.get(event) !== text) project.publish(event, payload);
    sent.set(event, text);
  }

  async function publish({ number, loaded, settled }: Revision): Promise<void> {
    latest = number;
    const step = project.documents.history.latest?.changes.find(({ file }) => file !== LAYOUT_FILE);
    const current = await buildDiagram({ ...loaded, confineTo: project.confineTo });
    if (number !== latest) return;
    const files = [...loaded.configuration.files.values()];
    const brokenFiles = files.filter(({ diagnostics }) => hasErrors(diagnostics)).map(({ name }) => name);
    shown = lastGood && brokenFiles.length > 0 ? keepLastGood(lastGood, current, new Set(brokenFiles)) : current;
    send('diagram', { diagram: shown, brokenFiles });
    if (brokenFiles.length > 0) return;
    lastGood = current;
    if (!settled) return;
    const before = lastSaved;
    lastSaved = { diagram: current, step };
    // Only a rename that was made here rewrites the layout file: a checkout must not leave a change behind.
    if (before && step && step !== before.step) await followRenames(project, findRenames(before.diagram, current));
  }

  send('layout', readLayout(project));
  project.onFileChange((files) => {
    if (files.includes(LAYOUT_FILE)) send('layout', readLayout(project));
  });
  project.onRevision((revision) => {
    publish(revision).catch((thrown: unknown) =>
      send('diagram', { diagram: shown, brokenFiles: [], failure: messageOf(thrown) }),
    );
  });
  return () => shown;
}
