// Keeps ephemeral resources alive while a run lasts, and closes them at its end.
import { printInstance, type InstanceAddress } from '../../../shared/address/instance.ts';
import type { Diagnostic } from '../../../shared/diagnostic.ts';
import type { EngineContext } from '../context.ts';
import type { Answer, EphemeralLease, Provider } from '../provider/provider.ts';

interface Held {
  readonly provider: Provider;
  readonly address: InstanceAddress;
  lease: EphemeralLease;
  timer?: NodeJS.Timeout;
  renewal?: Promise<void>;
}

const LONGEST_TIMER = 2 ** 31 - 1;

export class Leases {
  readonly #held: Held[] = [];
  readonly #observe: EngineContext['observe'];
  readonly #diagnostics: Diagnostic[];

  constructor(observe: EngineContext['observe'], diagnostics: Diagnostic[]) {
    this.#observe = observe;
    this.#diagnostics = diagnostics;
  }

  hold(provider: Provider, address: InstanceAddress, lease: EphemeralLease): void {
    const held: Held = { provider, address, lease };
    this.#held.push(held);
    this.#schedule(held);
  }

  #report({ address }: Held, { diagnostics }: Answer): void {
    this.#diagnostics.push(...diagnostics.map((diagnostic) => ({ ...diagnostic, address: printInstance(address) })));
  }

  #schedule(held: Held): void {
    const { renewAt } = held.lease;
    if (!renewAt) return;
    const renew = async (): Promise<void> => {
      const answer = await held.provider.renewEphemeral(held.address.resource.type, held.lease);
      this.#report(held, answer);
      held.lease = { privateData: answer.privateData ?? held.lease.privateData, renewAt: answer.renewAt };
      this.#schedule(held);
    };
    const delay = Math.min(LONGEST_TIMER, Math.max(0, renewAt.getTime() - Date.now()));
    held.timer = setTimeout(() => {
      held.renewal = renew();
    }, delay);
  }

  /** The last opened closes first, because it may stand on the earlier ones. */
  async close(): Promise<void> {
    for (const held of this.#held.splice(0).toReversed()) {
      const { provider, address } = held;
      clearTimeout(held.timer);
      await held.renewal;
      clearTimeout(held.timer);
      this.#observe({ kind: 'started', activity: 'close', address });
      this.#report(held, await provider.closeEphemeral(address.resource.type, held.lease));
      this.#observe({ kind: 'finished', activity: 'close', address });
    }
  }
}
