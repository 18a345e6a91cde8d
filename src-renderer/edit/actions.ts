// What the canvas, the palette and the inspector ask for. Each is one undo step, after any question it needs.
import { diagnosticsOf } from '../../shared/api/channel.ts';
import { paletteItem, type PaletteItem } from '../../shared/api/edit.ts';
import type { Request } from '../../shared/api/index.ts';
import { attempt, call } from '../api/client.ts';
import { notify } from '../notices/store.ts';
import { rememberItem } from '../palette/recent.ts';
import { useProject } from '../project/store.ts';
import { select, type SelectionOrigin } from '../selection/store.ts';
import { freshNodes, gesture, openDialog } from './store.ts';

/** The type of the data that a palette item carries while it is dragged. */
export const PALETTE_ITEM = 'application/x-groundplan-item';

/** Shows a refusal as a notice. */
export async function reported<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (thrown) {
    notify(diagnosticsOf(thrown));
    return undefined;
  }
}

export function selectNew(ids: readonly string[], origin?: SelectionOrigin): void {
  for (const id of ids) freshNodes.add(id);
  select(ids, origin);
}

/** Installs what an edit has come to need. An untrusted project asks for trust first, in its own bar. */
export function initialise(): void {
  if (useProject.getState().view?.trusted) void attempt('initialise', {});
}

/** What is added on the canvas is in sight already, so with that `origin` the canvas does not go looking for it. */
export async function addItem(
  item: PaletteItem,
  where: Omit<Request<'addItem'>, 'item'>,
  origin?: SelectionOrigin,
): Promise<string | undefined> {
  if (item.kind === 'module') {
    openDialog({ kind: 'module', module: where.module });
    return undefined;
  }
  const id = await reported(gesture('addItem', { item, ...where }));
  if (id === undefined) return undefined;
  if (item.type !== undefined) rememberItem(item);
  selectNew([id], origin);
  return id;
}

export async function dropItem(
  payload: string,
  where: { module: string; container?: string },
): Promise<string | undefined> {
  return addItem(paletteItem.parse(JSON.parse(payload)), where, 'canvas');
}

export async function addProvider(source: string, version?: string): Promise<void> {
  await gesture('addProvider', { source, version });
  initialise();
}

export function connect(reader: string, source: string): void {
  openDialog({ kind: 'connect', reader, source });
}

/** For an edge that was dragged from a node onto empty canvas. */
export function offerFittingTypes(id: string, onAdded: (added: string) => void): void {
  openDialog({ kind: 'fitting', id, onAdded });
}

export async function disconnect(reader: string, source: string): Promise<void> {
  await reported(gesture('disconnect', { reader, source }));
}

export async function moveInto(id: string, container: string): Promise<void> {
  await reported(gesture('moveInto', { id, container }));
}

export function remove(ids: readonly string[]): void {
  openDialog({ kind: 'remove', ids });
}

export async function copy(ids: readonly string[]): Promise<void> {
  await reported(call('copyNodes', { ids }).then((code) => navigator.clipboard.writeText(code)));
}

export async function paste(code: string, module: string): Promise<void> {
  const ids = await reported(gesture('pasteCode', { code, module }));
  if (ids) selectNew(ids);
}

export async function duplicate(ids: readonly string[], module: string): Promise<void> {
  const code = await attempt('copyNodes', { ids });
  if (code !== undefined) await paste(code, module);
}
