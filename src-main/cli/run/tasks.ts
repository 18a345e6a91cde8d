// Turns the engine's events into tasks with a start, a duration and an end.
import type { Activity, EngineEvent } from '../../engine/context.ts';
import { objectKey, type ObjectAddress } from '../../engine/state/state.ts';
import type { Log } from '../log.ts';
import { printable } from '../print/printable.ts';
import type { RunView } from './view.ts';

export interface Task extends ObjectAddress {
  readonly activity: Activity;
  readonly id?: string;
  readonly startedAt: number;
}

const TICK_MS = 200;
const REMINDER_SECONDS = 10;

const WORDS: Readonly<Record<Activity, readonly [doing: string, noun: string]>> = {
  refresh: ['Refreshing state', 'Refresh'],
  read: ['Reading', 'Read'],
  import: ['Importing', 'Import'],
  open: ['Opening', 'Open'],
  close: ['Closing', 'Close'],
  create: ['Creating', 'Creation'],
  update: ['Modifying', 'Modifications'],
  delete: ['Destroying', 'Destruction'],
  forget: ['Forgetting', 'Forgetting'],
};

export function secondsOf(task: Task): number {
  return Math.floor((performance.now() - task.startedAt) / 1000);
}

export function describeTask(task: Task, stage: 'started' | 'running' | 'finished' | 'failed'): string {
  const [doing, noun] = WORDS[task.activity];
  const seconds = secondsOf(task);
  const time = seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m${seconds % 60}s`;
  const id = task.id === undefined ? '' : ` [id=${printable(task.id).replace(/\n.*/s, '…')}]`;
  const texts = {
    started: `${doing}...${id}`,
    running: `Still ${doing.toLowerCase()}... [${time} elapsed]`,
    finished: `${noun} complete after ${time}${id}`,
    failed: `${noun} failed after ${time}`,
  };
  return `${objectKey(task)}: ${texts[stage]}`;
}

export function trackTasks(view: RunView, log?: Log): { observe: (event: EngineEvent) => void; stop: () => void } {
  const running = new Map<string, Task>();
  const reminders = new WeakMap<Task, number>();
  let ended = 0;

  const timer = setInterval(() => {
    for (const task of running.values()) {
      const due = Math.floor(secondsOf(task) / REMINDER_SECONDS);
      if (due > (reminders.get(task) ?? 0)) view.stillRunning(task);
      reminders.set(task, due);
    }
    view.tick([...running.values()], ended);
  }, TICK_MS).unref();

  function observe(event: EngineEvent): void {
    if (event.kind === 'provisioning') return view.provisioning(event);
    if (event.kind === 'planned')
      return log?.('DEBUG', 'engine', `${objectKey(event.change)}: planned ${event.change.action}`);
    if (event.kind === 'skipped') return log?.('WARN', 'engine', `${objectKey(event)}: skipped`);
    log?.(event.kind === 'failed' ? 'ERROR' : 'INFO', 'engine', `${objectKey(event)}: ${event.activity} ${event.kind}`);
    const { address, deposed, activity } = event;
    const key = `${activity} ${objectKey(event)}`;
    const id = event.kind === 'failed' ? undefined : event.id;
    const task = { address, deposed, activity, id, startedAt: running.get(key)?.startedAt ?? performance.now() };
    if (event.kind === 'started') {
      running.set(key, task);
      return view.started(task);
    }
    running.delete(key);
    ended++;
    view.ended(task, event.kind);
    if (running.size === 0) view.tick([], ended);
  }

  return { observe, stop: () => clearInterval(timer) };
}
