// Remembers where nodes were, so that an edit moves nothing else and a ghost appears where its block stood.
import type { Positions } from '../../../shared/diagram/layout/layout-file.ts';
import type { Anchors, LayoutGraph } from '../../../shared/diagram/layout/picture.ts';
import { renameAnchors, type Renames } from '../../../shared/diagram/layout/renames.ts';

/** By the key of the choices that they were made for. */
const remembered = new Map<string, Anchors>();

/** More new nodes than this, if they are also the majority, make a new picture and not an edit. */
const MANY_NEW = 8;

export function recall(key: string): Anchors {
  return remembered.get(key) ?? new Map();
}

export function remember(key: string, anchors: Anchors): void {
  remembered.set(key, new Map([...recall(key), ...anchors]));
}

export function forgetPositions(): void {
  remembered.clear();
}

export function followRenames(renames: Renames): void {
  if (renames.size === 0) return;
  for (const [key, anchors] of remembered) remembered.set(key, renameAnchors(anchors, renames));
}

export function anchorsFor(key: string, { nodes }: LayoutGraph, saved: Positions | undefined, moves: Renames): Anchors {
  const known = recall(key);
  const unknown = nodes.filter(({ id }) => !known.has(id)).length;
  const isEdit = unknown <= MANY_NEW || unknown < nodes.length / 2;
  return new Map([...renameAnchors(new Map(Object.entries(saved ?? {})), moves), ...(isEdit ? known : [])]);
}
