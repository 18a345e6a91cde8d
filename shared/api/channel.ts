// A channel table types both ends of a call, and lets the receiving end validate what arrives.
import * as z from 'zod';
import { error, messageOf, Refusal, type Diagnostic } from '../diagnostic.ts';

/** Replies come from our own processes, so they are typed but not validated. */
export interface ReplyType<Reply> {
  readonly example?: Reply;
}

export function replyOf<Reply = void>(): ReplyType<Reply> {
  return {};
}

export interface Channel {
  readonly request: z.ZodType;
  readonly reply: ReplyType<unknown>;
}

export type ChannelTable = Readonly<Record<string, Channel>>;
export type RequestOf<C extends Channel> = z.infer<C['request']>;
export type ReplyOf<C extends Channel> = C['reply'] extends ReplyType<infer Reply> ? Reply : never;

export type Handlers<Table extends ChannelTable> = {
  readonly [Name in keyof Table]: (
    request: RequestOf<Table[Name]>,
  ) => ReplyOf<Table[Name]> | Promise<ReplyOf<Table[Name]>>;
};

export const NOTHING = z.strictObject({});

export type Outcome = { readonly reply: unknown } | { readonly refused: readonly Diagnostic[] };

export function diagnosticsOf(thrown: unknown): readonly Diagnostic[] {
  return thrown instanceof Refusal ? thrown.diagnostics : [error('Unexpected failure', messageOf(thrown))];
}

export function unwrap(outcome: Outcome): unknown {
  if ('refused' in outcome) throw new Refusal(...outcome.refused);
  return outcome.reply;
}

/** Validates a request and runs its handler. Never rejects. */
export async function dispatch<Table extends ChannelTable>(
  table: Table,
  handlers: Handlers<Table>,
  name: string,
  request: unknown,
): Promise<Outcome> {
  const channel = Object.hasOwn(table, name) ? table[name] : undefined;
  if (!channel) return { refused: [error('Unknown request', `There is no channel "${name}".`)] };
  const parsed = channel.request.safeParse(request);
  if (!parsed.success) return { refused: [error(`Invalid request to ${name}`, z.prettifyError(parsed.error))] };
  try {
    const handler = handlers[name] as (request: unknown) => unknown;
    return { reply: await handler(parsed.data) };
  } catch (thrown) {
    return { refused: diagnosticsOf(thrown) };
  }
}
