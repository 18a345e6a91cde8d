// The window's only way to the host and the engine.
import { unwrap } from '../../shared/api/channel.ts';
import type { ChannelName, Events, Reply, Request } from '../../shared/api/index.ts';
import { eventUnpacker } from '../../shared/api/patched-events.ts';
import type { EventMessage, Transport } from '../../shared/api/transport.ts';
import { error } from '../../shared/diagnostic.ts';
import { notify, reported } from '../notices/store.ts';
import { httpTransport } from './http-transport.ts';
import { token } from './launch.ts';

declare global {
  interface Window {
    /** Set by the desktop app's preload script. */
    readonly groundplan?: Transport;
  }
}

function reportLostHost(): void {
  notify([
    error(
      'The connection to Groundplan is lost',
      'Reload this page. If "groundplan web" has ended, start it again and open its new address.',
    ),
  ]);
}

const transport = window.groundplan ?? httpTransport(token, reportLostHost);
const listeners = new Map<string, Set<(payload: never) => void>>();

function deliver(message: EventMessage): void {
  for (const listener of listeners.get(message.event) ?? []) listener(message.payload as never);
}

export function connect(): Promise<void> {
  return transport.listen(eventUnpacker(deliver));
}

/** Rejects with a `Refusal` when the engine refuses. */
export async function call<Name extends ChannelName>(channel: Name, request: Request<Name>): Promise<Reply<Name>> {
  return unwrap(await transport.send({ channel, request })) as Reply<Name>;
}

/** Like `call`, but a refusal becomes a notice. */
export function attempt<Name extends ChannelName>(
  channel: Name,
  request: Request<Name>,
): Promise<Reply<Name> | undefined> {
  return reported(call(channel, request));
}

/** Returns a function that stops listening. */
export function onEvent<Name extends keyof Events>(event: Name, listener: (payload: Events[Name]) => void): () => void {
  const group = listeners.get(event) ?? new Set();
  listeners.set(event, group.add(listener));
  return () => group.delete(listener);
}
