// One state with a lock, served as GitLab serves it: POST and DELETE on /lock, 204 before the first write.
import { serve, type Answer, type Call } from './loopback.ts';

export async function startHttpState() {
  const held = {
    state: undefined as Buffer | undefined,
    lock: undefined as { ID: string } | undefined,
    /** Answers in the server's place when it returns something. */
    fault: undefined as ((call: Call) => Answer | undefined) | undefined,
  };

  function answer({ method, url, headers, body }: Call): Answer {
    if (headers.authorization !== `Basic ${btoa('shop:swordfish')}`) return [401, { message: '401 Unauthorized' }];
    switch (`${method} ${url.pathname}`) {
      case 'GET /state':
        return held.state ? [200, held.state] : [204];
      case 'POST /state':
        if (held.lock && held.lock.ID !== url.searchParams.get('ID')) return [409, { message: 'The state is locked' }];
        held.state = body;
        return [200];
      case 'POST /state/lock':
        if (held.lock) return [409, held.lock];
        held.lock = JSON.parse(body.toString());
        return [200];
      case 'DELETE /state/lock':
        if (held.lock && held.lock.ID !== JSON.parse(body.toString()).ID) return [409, held.lock];
        held.lock = undefined;
        return [200];
      default:
        return [405];
    }
  }

  const { origin, stop } = await serve((call) => held.fault?.(call) ?? answer(call));
  const settings = `address = "${origin}/state"
    lock_address = "${origin}/state/lock"
    unlock_address = "${origin}/state/lock"
    lock_method = "POST"
    unlock_method = "DELETE"
    retry_wait_min = 0
    username = "shop"`;
  return { held, answer, settings, environment: { TF_HTTP_PASSWORD: 'swordfish' }, stop };
}
