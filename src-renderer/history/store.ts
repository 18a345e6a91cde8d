import { create } from 'zustand';
import type { PastRun } from '../../shared/api/history.ts';
import { attempt, onEvent } from '../api/client.ts';
import { showPastRun } from '../plan/store.ts';

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const usePastRun = create<{ readonly past?: PastRun }>(() => ({}));

export function printMoment(time: number): string {
  return MOMENT.format(time);
}

export async function openPastRun(id: string): Promise<void> {
  const past = await attempt('readRun', { id });
  usePastRun.setState({ past });
  showPastRun(past?.run ?? null);
}

export function closePastRun(): void {
  usePastRun.setState({ past: undefined });
  showPastRun(null);
}

onEvent('run', closePastRun);
