import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { PaletteItem } from '../../shared/api/edit.ts';

const MOST_RECENT = 4;

export function keyOf({ kind, type, provider }: PaletteItem): string {
  return [kind, type, provider].join(' ');
}

/** The keys of the types that were added last, newest first. */
export const useRecent = create<{ readonly keys: readonly string[] }>()(
  persist(() => ({ keys: [] as readonly string[] }), { name: 'groundplan.recent-types', version: 1 }),
);

export function rememberItem(item: PaletteItem): void {
  const key = keyOf(item);
  useRecent.setState(({ keys }) => ({ keys: [key, ...keys.filter((other) => other !== key)].slice(0, MOST_RECENT) }));
}
