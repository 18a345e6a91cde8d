// An open ephemeral resource, renewed whenever its provider asks for it.
import type { Answer, EphemeralLease, Provider } from './provider.ts';

const LONGEST_TIMER = 2 ** 31 - 1;

export class RenewedLease {
  readonly #provider: Provider;
  readonly #type: string;
  readonly #onRenewal: ((answer: Answer) => void) | undefined;
  #lease: EphemeralLease;
  #timer: NodeJS.Timeout | undefined;
  #renewal: Promise<void> | undefined;

  constructor(provider: Provider, type: string, lease: EphemeralLease, onRenewal?: (answer: Answer) => void) {
    this.#provider = provider;
    this.#type = type;
    this.#lease = lease;
    this.#onRenewal = onRenewal;
    this.#schedule();
  }

  #schedule(): void {
    const { renewAt } = this.#lease;
    if (!renewAt) return;
    const delay = Math.min(LONGEST_TIMER, Math.max(0, renewAt.getTime() - Date.now()));
    this.#timer = setTimeout(() => {
      this.#renewal = this.#renew();
    }, delay);
  }

  async #renew(): Promise<void> {
    const answer = await this.#provider.renewEphemeral(this.#type, this.#lease);
    this.#onRenewal?.(answer);
    this.#lease = { privateData: answer.privateData ?? this.#lease.privateData, renewAt: answer.renewAt };
    this.#schedule();
  }

  async close(): Promise<Answer> {
    clearTimeout(this.#timer);
    // A renewal that is under way brings the private data to close with, and sets the timer again.
    await this.#renewal;
    clearTimeout(this.#timer);
    return this.#provider.closeEphemeral(this.#type, this.#lease);
  }
}
