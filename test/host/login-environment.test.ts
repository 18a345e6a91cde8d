import { expect, test } from 'vitest';
import { readLoginEnvironment } from '../../src-main/host/login-environment.ts';
import { scratchFolder } from '../support/scratch.ts';

const withProfile = (profile: string) => ({
  HOME: scratchFolder({ '.profile': profile }),
  SHELL: '/bin/sh',
  KEPT: 'yes',
  DROPPED: 'yes',
});

test('what the shell files set is read whole, whatever else they print', async () => {
  const profile = "echo A=greeting\nexport TF_VAR_key='one\ntwo=2' EMPTY=\nunset DROPPED\ntrap 'echo B=bye' EXIT\n";
  const environment = await readLoginEnvironment(withProfile(profile));
  expect(environment).toMatchObject({ TF_VAR_key: 'one\ntwo=2', EMPTY: '', KEPT: 'yes' });
  expect(['A', 'B', 'two', 'DROPPED'].filter((name) => name in environment)).toEqual([]);
});

test('a shell that gives up, or is missing, is named', async () => {
  await expect(readLoginEnvironment(withProfile('exit 3\n'))).rejects.toThrow('/bin/sh ended without listing');
  await expect(readLoginEnvironment({ SHELL: '/no/such/shell' })).rejects.toThrow('/no/such/shell ENOENT');
});
