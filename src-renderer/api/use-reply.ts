import { useEffect, useState } from 'react';
import { diagnosticsOf } from '../../shared/api/channel.ts';
import type { ChannelName, Reply, Request } from '../../shared/api/index.ts';
import type { Diagnostic } from '../../shared/diagnostic.ts';
import { call } from './client.ts';

export interface Fetched<Value> {
  readonly reply?: Value;
  readonly refused?: readonly Diagnostic[];
}

/** The reply to a request, asked again when `version` changes. A reply to another request is never returned. */
export function useReply<Name extends ChannelName>(
  channel: Name,
  request: Request<Name>,
  version?: unknown,
): Fetched<Reply<Name>> {
  const asked = JSON.stringify(request);
  const [fetched, setFetched] = useState<Fetched<Reply<Name>> & { readonly asked?: string }>({});
  useEffect(() => {
    let current = true;
    call(channel, JSON.parse(asked) as Request<Name>).then(
      (reply) => current && setFetched({ asked, reply }),
      (thrown: unknown) => current && setFetched({ asked, refused: diagnosticsOf(thrown) }),
    );
    return () => {
      current = false;
    };
  }, [channel, asked, version]);
  return fetched.asked === asked ? fetched : {};
}
