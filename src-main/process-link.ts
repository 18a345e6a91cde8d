// Calls and events in both directions between a host and a process that it forked.
import type { ChildProcess } from 'node:child_process';
import type { Outcome } from '../shared/api/channel.ts';
import { error } from '../shared/diagnostic.ts';

type Message =
  | { readonly kind: 'call'; readonly id: number; readonly channel: string; readonly request: unknown }
  | { readonly kind: 'outcome'; readonly id: number; readonly outcome: Outcome }
  | { readonly kind: 'event'; readonly event: string; readonly payload: unknown };

export interface Link {
  /** Never rejects: a process that ends refuses every call. */
  readonly call: (channel: string, request: unknown) => Promise<Outcome>;
  readonly emit: (event: string, payload: unknown) => void;
}

export interface LinkListeners {
  readonly answer?: Link['call'];
  readonly onEvent?: Link['emit'];
}

const GONE: Outcome = { refused: [error('A background process has ended', 'It stopped before it could answer.')] };

export function openLink(peer: ChildProcess | NodeJS.Process, { answer, onEvent }: LinkListeners): Link {
  const events: NodeJS.EventEmitter = peer;
  const waiting = new Map<number, (outcome: Outcome) => void>();
  let lastId = 0;

  function send(message: Message): void {
    // Without a callback, a channel that has just closed raises an error event; `disconnect` deals with that case.
    if (peer.connected) peer.send?.(message, undefined, undefined, () => undefined);
  }

  events.on('message', (message: Message) => {
    if (message.kind === 'event') onEvent?.(message.event, message.payload);
    else if (message.kind === 'call') {
      const { id, channel, request } = message;
      void answer?.(channel, request).then((outcome) => send({ kind: 'outcome', id, outcome }));
    } else {
      waiting.get(message.id)?.(message.outcome);
      waiting.delete(message.id);
    }
  });
  events.once('disconnect', () => waiting.forEach((resolve) => resolve(GONE)));

  return {
    emit: (event, payload) => send({ kind: 'event', event, payload }),
    call: (channel, request) =>
      new Promise((resolve) => {
        if (!peer.connected) return resolve(GONE);
        lastId += 1;
        waiting.set(lastId, resolve);
        send({ kind: 'call', id: lastId, channel, request });
      }),
  };
}
