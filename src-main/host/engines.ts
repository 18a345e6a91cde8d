// The engine processes of a host: one for each open project, shared by the windows that show it.
import { isUnderWay, type RunView } from '../../shared/api/runs.ts';
import { testsAreRunning, type TestsView } from '../../shared/api/tests.ts';
import type { EventMessage } from '../../shared/api/transport.ts';
import { openLink, type Link } from '../process-link.ts';
import type { EngineProcess, SpareEngine } from './spare-engine.ts';

/** How long an engine outlives its last window, so that a reload finds it again. */
const LINGER_MS = 30_000;

export type EventListener = (message: EventMessage) => void;

export interface Engine {
  readonly call: Link['call'];
  readonly environment: NodeJS.ProcessEnv;
  readonly isApplying: () => boolean;
  readonly isInUse: () => boolean;
  /** Returns the function that stops listening. */
  readonly listen: (listener: EventListener) => () => void;
  /** Resolves once the process has finished its calls in flight, saved, unlocked and ended. */
  readonly stop: () => Promise<void>;
}

export interface Engines {
  readonly engineFor: (folder: string, environment?: NodeJS.ProcessEnv) => Engine;
  readonly all: () => readonly Engine[];
}

function startEngine(folder: string, started: EngineProcess, store: Link['call'], onEnd: () => void): Engine {
  const { child, environment } = started;
  const listeners = new Set<EventListener>();
  let applying = false;
  let stopping = false;
  let linger: NodeJS.Timeout | undefined;

  function onEvent(event: string, payload: unknown): void {
    // An engine does one of these at a time, and tests make real objects too.
    if (event === 'run' && payload !== null) applying = isUnderWay(payload as RunView);
    if (event === 'tests') applying = testsAreRunning(payload as TestsView | null);
    for (const listener of listeners) listener({ event, payload });
  }

  const ended = new Promise<string>((resolve) => {
    child.once('exit', (status, signal) => resolve(`It ended with ${signal ?? `status ${status}`}.`));
    child.once('error', ({ message }) => resolve(`It could not start: ${message}.`));
  }).then((reason) => {
    applying = false;
    if (stopping) return;
    stopping = true;
    onEnd();
    onEvent('crashed', { reason });
  });

  function stop(): Promise<void> {
    if (!stopping) onEnd();
    stopping = true;
    link.emit('quit', undefined);
    return ended;
  }

  function stopWhenUnused(): void {
    clearTimeout(linger);
    linger = setTimeout(() => {
      if (listeners.size > 0) return;
      if (applying) stopWhenUnused();
      else void stop();
    }, LINGER_MS).unref();
  }

  const link = openLink(child, { answer: store, onEvent });
  link.emit('open', folder);
  return {
    call: link.call,
    environment,
    isApplying: () => applying,
    isInUse: () => applying || listeners.size > 0,
    stop,
    listen(listener) {
      listeners.add(listener);
      return () => {
        listeners.delete(listener);
        stopWhenUnused();
      };
    },
  };
}

export function createEngines(hostEnvironment: NodeJS.ProcessEnv, store: Link['call'], spare: SpareEngine): Engines {
  const running = new Map<string, Engine>();
  return {
    all: () => [...running.values()],
    engineFor(folder, environment = hostEnvironment) {
      const lingering = running.get(folder);
      // It would plan and apply with the credentials of the window that was closed.
      if (lingering && lingering.environment !== environment && !lingering.isInUse()) void lingering.stop();
      const engine =
        running.get(folder) ?? startEngine(folder, spare.take(environment), store, () => running.delete(folder));
      running.set(folder, engine);
      return engine;
    },
  };
}
