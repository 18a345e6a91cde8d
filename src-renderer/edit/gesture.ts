import type { ChannelName, Reply, Request } from '../../shared/api/index.ts';
import { call, onEvent } from '../api/client.ts';
import { settle } from '../documents/store.ts';
import { reported } from '../notices/store.ts';
import { rememberItem } from '../palette/recent.ts';
import { select, type SelectionOrigin } from '../selection/store.ts';

/** Nodes drawn in this window since its last apply. */
export const freshNodes = new Set<string>();
onEvent('run', () => freshNodes.clear());

/** Makes a gesture, after the text that was typed before it has arrived. */
export async function gesture<Name extends ChannelName>(channel: Name, request: Request<Name>): Promise<Reply<Name>> {
  await settle();
  return call(channel, request);
}

export function selectNew(ids: readonly string[], origin?: SelectionOrigin): void {
  for (const id of ids) freshNodes.add(id);
  select(ids, origin);
}

/** What is added on the canvas is in sight already, so with that `origin` the canvas does not go looking for it. */
export async function addBlock(request: Request<'addItem'>, origin?: SelectionOrigin): Promise<string | undefined> {
  const id = await reported(gesture('addItem', request));
  if (id === undefined) return undefined;
  if (request.item.type !== undefined) rememberItem(request.item);
  selectNew([id], origin);
  return id;
}
