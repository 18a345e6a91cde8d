// What a start of the app asks for. A second start hands this to the app that is running, and ends.
import { resolve } from 'node:path';
import { isatty } from 'node:tty';
import { app, dialog } from 'electron';
import * as z from 'zod';
import { messageOf } from '../../shared/diagnostic.ts';
import { readLoginEnvironment } from '../host/login-environment.ts';

/** Chromium passes at most 32 KB between two starts, the command line included. */
const MOST_HANDED_BYTES = 24_000;

const launchSchema = z.object({
  path: z.string().optional(),
  /** Present when a terminal started the app: `AWS_PROFILE=prod groundplan .` has to mean what it says. */
  environment: z.record(z.string(), z.string().optional()).optional(),
});

export type Launch = z.infer<typeof launchSchema>;

export function thisLaunch(): Launch {
  const operands = process.argv.slice(1).filter((word) => !word.startsWith('-'));
  // Run from a checkout, Electron's first operand is the app itself.
  const path = operands[process.defaultApp ? 1 : 0];
  const hasEnvironment = process.platform === 'win32' || isatty(0) || app.commandLine.hasSwitch('keep-environment');
  return { path: path && resolve(path), environment: hasEnvironment ? { ...process.env } : undefined };
}

/** Says whether a running app took the launch. One that is too large to hand over runs as an app of its own. */
export function handOver(launch: Launch): boolean {
  const text = JSON.stringify(launch);
  return Buffer.byteLength(text) <= MOST_HANDED_BYTES && !app.requestSingleInstanceLock({ text });
}

export function onLaterLaunch(listener: (launch: Launch) => void): void {
  app.on('second-instance', (_event, _words, _folder, handed) => {
    const { text } = z.object({ text: z.string() }).parse(handed);
    listener(launchSchema.parse(JSON.parse(text)));
  });
}

let loginEnvironment: Promise<NodeJS.ProcessEnv> | undefined;

export function environmentOf({ environment }: Launch): Promise<NodeJS.ProcessEnv> {
  if (environment) return Promise.resolve(environment);
  loginEnvironment ??= readLoginEnvironment(process.env).catch((thrown: unknown) => {
    void dialog.showMessageBox({
      type: 'warning',
      message: "Your shell's settings could not be read",
      detail: `${messageOf(thrown)} Credentials and programs that it sets up will be missing. To have them, run "groundplan" in a terminal.`,
    });
    return process.env;
  });
  return loginEnvironment;
}
