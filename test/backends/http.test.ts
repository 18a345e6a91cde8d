import { afterAll, beforeEach, expect, test } from 'vitest';
import { scratchProject } from '../support/project.ts';
import { startHttpState } from './servers/http-state.ts';
import { serve } from './servers/loopback.ts';
import { backendBlock, namesIn, stateAccess, stateOf } from './support.ts';

const { held, answer, settings, environment, stop } = await startHttpState();
afterAll(stop);
const project = scratchProject({ 'main.tf': backendBlock('http', settings) }, environment);
const ours = stateAccess(project);
await ours.init();
beforeEach(() => void Object.assign(held, { state: undefined, lock: undefined, fault: undefined }));

test('requests whose first answer is lost are repeated, the lock included', async () => {
  const seen = new Set<string>();
  held.fault = (call) => {
    const name = `${call.method} ${call.url.pathname}`;
    if (seen.has(name)) return undefined;
    seen.add(name);
    answer(call);
    return [502];
  };
  expect(await ours.save(stateOf('terraform_data.a'))).toEqual([]);
  expect(namesIn(await ours.read())).toEqual(['terraform_data.a']);
  expect(held.lock).toBeUndefined();
});

test('a refused password and a sign-in page are errors, not an empty state', async () => {
  const stranger = stateAccess({ ...project, environment: { ...project.environment, TF_HTTP_PASSWORD: 'wrong' } });
  await expect(stranger.read()).rejects.toThrow('credentials were refused');
  held.fault = () => [200, '<html>Sign in</html>'];
  await expect(ours.read()).rejects.toThrow('not valid JSON');
});

test('a redirect takes no credentials to another host, and never turns a write into a read', async () => {
  const heard: unknown[] = [];
  const other = await serve(({ headers }) => {
    heard.push(headers.authorization);
    return [204];
  });
  held.fault = ({ url }) => (url.pathname === '/state' ? [302, '', { location: other.origin }] : undefined);
  expect(await ours.save(stateOf('terraform_data.a'))).toMatchObject([
    { detail: expect.stringContaining('answered 302') },
  ]);
  expect(new Set(heard)).toEqual(new Set([undefined]));
  await other.stop();
});

test('an apply does not begin on a state that was written while it waited for its answer', async () => {
  const apply = ours.session(async ({ recorder }) => {
    held.lock = undefined;
    await ours.save(stateOf('terraform_data.theirs'));
    await recorder.begin(stateOf());
  });
  await expect(apply).rejects.toThrow('Somebody else wrote');
});

test('a lock that cannot be released is reported', async () => {
  held.fault = ({ method }) => (method === 'DELETE' ? [500] : undefined);
  const reported: string[] = [];
  await ours.session(async () => undefined, { onUnlockFailure: ({ detail }) => reported.push(detail) });
  expect(reported).toEqual([expect.stringContaining('force-unlock')]);
});
