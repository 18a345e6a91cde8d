import type { ChangeKind, ObjectPlan } from '../../api/plan.ts';
import { badgesOf, type NodeChanges } from '../changes.ts';
import type { Picture } from '../layout/picture.ts';
import type { View, ViewNode } from '../view/view.ts';

export interface Drawing {
  readonly view: View;
  readonly changesOf: (node: ViewNode) => NodeChanges;
}

export interface PlacedDrawing extends Drawing {
  readonly picture: Picture;
}

/** The window's light theme. */
export const INK = {
  canvas: '#f8fafc',
  surface: '#ffffff',
  border: '#cfd4dc',
  text: '#111827',
  muted: '#5f6878',
  edge: '#8793a5',
  accent: '#1d4ed8',
} as const;

export interface Paint {
  readonly line: string;
  readonly fill: string;
}

export const CHANGE_PAINTS: Readonly<Record<ChangeKind, Paint>> = {
  create: { line: '#15773a', fill: '#eefaf2' },
  update: { line: '#a84b08', fill: '#fff7e8' },
  replace: { line: '#7e22ce', fill: '#f7f0ff' },
  destroy: { line: '#b91c1c', fill: '#fef0f0' },
  read: { line: '#0e6f88', fill: '#e9f8fc' },
  forget: { line: INK.muted, fill: '#f3f4f6' },
  unchanged: { line: INK.border, fill: INK.surface },
};

/** Characters that XML cannot hold, or that would end a line of a text format. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\u2028\u2029\ufffe\uffff]/gu, ' ');
}

export function escapeXml(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function badgeText(objects: readonly ObjectPlan[]): string {
  return badgesOf(objects)
    .map(({ text }) => text)
    .join(' ');
}

/** All that a node says, for formats that have only plain labels. */
export function linesOf(node: ViewNode, { own, folded }: NodeChanges): string[] {
  const foldedText = badgeText(folded);
  return [
    [node.title, node.stack].filter(Boolean).join(' '),
    node.subtitle,
    node.facts,
    node.tag === undefined ? '' : `in ${node.tag}`,
    badgeText(own),
    foldedText && `folded: ${foldedText}`,
  ]
    .filter(Boolean)
    .map(printable);
}
