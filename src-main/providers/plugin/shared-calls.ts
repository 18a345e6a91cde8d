interface Call<Reply> {
  readonly question: Uint8Array;
  readonly reply: Promise<Reply>;
}

/** Lets callers who ask the same thing at the same time share one call. Nothing is remembered past its answer. */
export class SharedCalls<Reply> {
  readonly #latest = new Map<string, Call<Reply>>();

  share(topic: string, question: Uint8Array, ask: () => Promise<Reply>): Promise<Reply> {
    const running = this.#latest.get(topic);
    if (running && Buffer.compare(running.question, question) === 0) return running.reply;
    const reply = ask().finally(() => {
      if (this.#latest.get(topic)?.reply === reply) this.#latest.delete(topic);
    });
    this.#latest.set(topic, { question, reply });
    return reply;
  }
}
