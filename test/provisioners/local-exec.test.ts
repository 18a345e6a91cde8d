import { expect, test } from 'vitest';
import { objectValue, unknownValue } from '../../src-main/engine/values/value.ts';
import { STRING } from '../../src-main/engine/values/type.ts';
import { provisioners } from '../../src-main/provisioners/catalogue.ts';
import { scratchFolder } from '../support/scratch.ts';
import { blockOf, provision } from './run.ts';

test('prints the command and both of its streams by line', async () => {
  const { lines, problem } = await provision('local-exec', { command: 'echo one; printf "twö" >&2' });
  expect(problem).toBeUndefined();
  expect(lines[0]).toBe('Executing: ["/bin/sh" "-c" "echo one; printf \\"twö\\" >&2"]');
  expect(lines.slice(1).sort()).toEqual(['one', 'twö']);
});

test('a script may write to /dev/stdout and /dev/stderr', async () => {
  const command = 'set -e; echo one > /dev/stderr; echo two | tee /dev/stdout; head -c 200000 /dev/zero | tr "\\0" x';
  const { lines, problem } = await provision('local-exec', { command });
  expect(problem).toBeUndefined();
  expect(lines.slice(1).sort()).toEqual(['one', 'two', 'two', 'x'.repeat(200_000)]);
});

test('takes an interpreter, a folder and an environment, and hides a quiet command', async () => {
  const folder = scratchFolder({ 'work/note': 'found' });
  const config = {
    interpreter: [process.execPath, '-p'],
    command: '[fs.readFileSync("note"), process.env.WORD, process.env.KEPT, process.env.ELECTRON_RUN_AS_NODE].join()',
    working_dir: 'work',
    environment: { WORD: `"a" $b`, KEPT: null },
    quiet: true,
  };
  const { lines } = await provision('local-exec', config, {
    folder,
    environment: { KEPT: 'k', ELECTRON_RUN_AS_NODE: '1' },
  });
  expect(lines).toEqual(['Executing: (hidden by quiet = true)', 'found,"a" $b,k,']);
});

test.each([
  [{ command: 'echo secret; exit 3' }, 'The command ended with exit status 3.'],
  [{ command: 'kill -9 $$' }, 'The command was ended by SIGKILL.'],
  [{ command: '' }, 'The "command" is empty.'],
  [{ command: 'secret\0' }, 'A command and its environment cannot hold a NUL character.'],
  [{ command: 'x', interpreter: ['no-such-program'] }, 'The interpreter could not be started (ENOENT).'],
  [{ command: 'x', working_dir: 'missing' }, 'The folder that "working_dir" names does not exist.'],
])('explains a failure without quoting the command: %j', async (config, expected) => {
  expect((await provision('local-exec', config)).problem).toBe(expected);
});

test('is interrupted even if the command ignores the request', async () => {
  const command = 'trap "" TERM; echo started; while :; do sleep 1; done';
  const { problem } = await provision('local-exec', { command }, { stopAt: 'started' });
  expect(problem).toBe('It was interrupted before it had finished.');
});

test.each([
  ['remote-exec', { inline: ['x'] }, { host: 'h', type: 'winrm' }, /does not speak WinRM/],
  ['file', { content: 'x' }, { host: 'h', certificate: 'c' }, /SSH certificate/],
  ['file', { content: 'x' }, { host: 'h', target_platform: 'vms' }, /"unix" or "windows"/],
  ['remote-exec', { inline: ['x'], script: 'y' }, { host: 'h' }, /exactly one of/],
  ['file', {}, { host: 'h' }, /exactly one of "source", "content"/],
])('validation refuses %s with %j over %j', (name, config, connection, expected) => {
  const provisioner = provisioners.types.get(name)!;
  const diagnostics = provisioner.validate(
    blockOf(provisioner.schema, config),
    blockOf(provisioners.connection, connection),
  );
  expect(diagnostics.map(({ detail }) => detail).join()).toMatch(expected);
});

test('validation waits for unknown arguments', () => {
  const [config, connection] = [
    objectValue([['source', unknownValue(STRING)]]),
    objectValue([['type', unknownValue(STRING)]]),
  ];
  expect(provisioners.types.get('file')!.validate(config, connection)).toEqual([]);
});
