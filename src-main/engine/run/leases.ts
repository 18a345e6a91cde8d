// Keeps ephemeral resources alive while a run lasts, and closes them at its end.
import { printInstance, type InstanceAddress } from '../../../shared/address/instance.ts';
import type { Diagnostic } from '../../../shared/diagnostic.ts';
import type { EngineContext } from '../context.ts';
import type { Answer, EphemeralLease, Provider } from '../provider/provider.ts';
import { RenewedLease } from '../provider/renewed-lease.ts';

export class Leases {
  readonly #held: { readonly address: InstanceAddress; readonly lease: RenewedLease }[] = [];
  readonly #observe: EngineContext['observe'];
  readonly #diagnostics: Diagnostic[];

  constructor(observe: EngineContext['observe'], diagnostics: Diagnostic[]) {
    this.#observe = observe;
    this.#diagnostics = diagnostics;
  }

  hold(provider: Provider, address: InstanceAddress, opened: EphemeralLease): void {
    const lease = new RenewedLease(provider, address.resource.type, opened, (answer) => this.#report(address, answer));
    this.#held.push({ address, lease });
  }

  #report(address: InstanceAddress, { diagnostics }: Answer): void {
    this.#diagnostics.push(...diagnostics.map((diagnostic) => ({ ...diagnostic, address: printInstance(address) })));
  }

  /** The last opened closes first, because it may stand on the earlier ones. */
  async close(): Promise<void> {
    for (const { address, lease } of this.#held.splice(0).toReversed()) {
      this.#observe({ kind: 'started', activity: 'close', address });
      this.#report(address, await lease.close());
      this.#observe({ kind: 'finished', activity: 'close', address });
    }
  }
}
