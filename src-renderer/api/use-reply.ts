import { useEffect, useRef, useState } from 'react';
import { diagnosticsOf } from '../../shared/api/channel.ts';
import type { ChannelName, Reply, Request } from '../../shared/api/index.ts';
import type { Diagnostic } from '../../shared/diagnostic.ts';
import { isTyping, useProject } from '../project/store.ts';
import { call } from './client.ts';

export interface Fetched<Value> {
  readonly reply?: Value;
  readonly refused?: readonly Diagnostic[];
}

/** Each keystroke makes a revision. Its preview goes first, and the panes follow when the typing pauses. */
const TYPING_PAUSE_MS = 200;

/** The reply to a request, asked again when `version` changes. A reply to another request is never returned. */
export function useReply<Name extends ChannelName>(
  channel: Name,
  request: Request<Name>,
  version?: unknown,
): Fetched<Reply<Name>> {
  const asked = JSON.stringify(request);
  const [fetched, setFetched] = useState<Fetched<Reply<Name>> & { readonly asked?: string }>({});
  const answered = useRef<string>(undefined);
  useEffect(() => {
    let current = true;
    function show(outcome: Fetched<Reply<Name>>): void {
      if (!current) return;
      answered.current = asked;
      setFetched({ asked, ...outcome });
    }
    function ask(): void {
      call(channel, JSON.parse(asked) as Request<Name>).then(
        (reply) => show({ reply }),
        (thrown: unknown) => show({ refused: diagnosticsOf(thrown) }),
      );
    }
    const mayWait = answered.current === asked && isTyping(useProject.getState().view);
    const timer = mayWait ? setTimeout(ask, TYPING_PAUSE_MS) : undefined;
    if (!mayWait) ask();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [channel, asked, version]);
  return fetched.asked === asked ? fetched : {};
}
