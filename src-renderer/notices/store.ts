import { create } from 'zustand';
import { diagnosticsOf } from '../../shared/api/channel.ts';
import type { Diagnostic } from '../../shared/diagnostic.ts';

const MOST_NOTICES = 3;

export const useNotices = create<{ readonly notices: readonly Diagnostic[] }>(() => ({ notices: [] }));

/** Shows diagnostics over the window until they are dismissed. */
export function notify(diagnostics: readonly Diagnostic[]): void {
  const repeated = (old: Diagnostic): boolean => diagnostics.some(({ summary }) => summary === old.summary);
  useNotices.setState(({ notices }) => ({
    notices: [...diagnostics, ...notices.filter((old) => !repeated(old))].slice(0, MOST_NOTICES),
  }));
}

export function dismiss(notice: Diagnostic): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }));
}

/** Shows a refusal as a notice. */
export async function reported<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (thrown) {
    notify(diagnosticsOf(thrown));
    return undefined;
  }
}
