import { create } from 'zustand';
import { LOG_LIMIT, type LogLine } from '../../shared/api/project.ts';
import { attempt, onEvent } from '../api/client.ts';

export const useLog = create<{ readonly lines: readonly LogLine[] }>(() => ({ lines: [] }));

function append(news: readonly LogLine[]): void {
  useLog.setState(({ lines }) => {
    const first = news[0]?.serial ?? Infinity;
    return { lines: [...lines.filter(({ serial }) => serial < first), ...news].slice(-LOG_LIMIT) };
  });
}

onEvent('log', append);

/** Fetches what was logged before this window arrived. */
export async function loadLog(): Promise<void> {
  const earlier = await attempt('readLog', {});
  const last = earlier?.at(-1)?.serial ?? 0;
  useLog.setState(({ lines }) => ({ lines: [...(earlier ?? []), ...lines.filter(({ serial }) => serial > last)] }));
}
