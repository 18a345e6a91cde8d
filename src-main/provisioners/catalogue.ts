import type { Provisioners } from '../engine/context.ts';
import { CONNECTION_SCHEMA } from './connection.ts';
import { fileProvisioner } from './file.ts';
import { localExec } from './local-exec.ts';
import { remoteExec } from './remote-exec.ts';

// A provisioner's arguments arrive without marks, so no diagnostic here quotes a command, a script or their output.
// Those go to `print`, which the engine silences when an argument is sensitive.
export const provisioners: Provisioners = {
  connection: CONNECTION_SCHEMA,
  types: new Map([
    ['local-exec', localExec],
    ['remote-exec', remoteExec],
    ['file', fileProvisioner],
  ]),
};
