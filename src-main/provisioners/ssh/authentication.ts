// The ways of logging in that a connection offers, in the order in which they are tried.
import { existsSync, readFileSync } from 'node:fs';
import ssh2, { type AnyAuthMethod, type BaseAgent, type ParsedKey } from 'ssh2';
import type { Connection, Login } from '../connection.ts';
import { readPrivateKey, readPublicKey } from './keys.ts';

/** Servers allow only a few attempts, so the key that `agent_identity` names, by file or by comment, goes first. */
export function openAgent({ socket, identity }: NonNullable<Connection['agent']>): BaseAgent {
  const agent = ssh2.createAgent(socket) as BaseAgent<ParsedKey>;
  if (!identity) return agent;
  const files = [`${identity}.pub`, identity].filter((path) => existsSync(path));
  const named = files.flatMap((path) => readPublicKey(readFileSync(path))?.getPublicSSH() ?? []);
  const isPreferred = (key: ParsedKey): boolean =>
    key.comment.endsWith(identity) || named.some((blob) => blob.equals(key.getPublicSSH()));

  const listAll = agent.getIdentities.bind(agent);
  agent.getIdentities = (done) =>
    listAll((failure, listed) => {
      const keys = (listed ?? []) as ParsedKey[];
      done(failure, [...keys.filter(isPreferred), ...keys.filter((key) => !isPreferred(key))]);
    });
  return agent;
}

export function authenticationMethods(
  { user: username, privateKey, password }: Login,
  agent?: BaseAgent,
): AnyAuthMethod[] {
  const methods: AnyAuthMethod[] = [];
  if (privateKey !== undefined) methods.push({ type: 'publickey', username, key: readPrivateKey(privateKey) });
  if (password !== undefined) {
    methods.push(
      { type: 'password', username, password },
      {
        type: 'keyboard-interactive',
        username,
        prompt: (_name, _instructions, _language, prompts, answer) => answer(prompts.map(() => password)),
      },
    );
  }
  if (agent) methods.push({ type: 'agent', username, agent });
  // Some hosts know who is calling by other means, as on a private mesh network.
  return [{ type: 'none', username }, ...methods];
}
