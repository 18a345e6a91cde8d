import { defineConfig } from '@playwright/test';
import { toolchain } from './test/support/toolchain.ts';

export default defineConfig({
  testDir: 'test/e2e',
  testMatch: '*.spec.ts',
  globalSetup: './test/e2e/build.ts',
  workers: 1,
  // Generous, as they only bound a failure: the AWS provider alone takes seconds to start on a busy machine.
  timeout: 600_000,
  expect: { timeout: 120_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 120_000,
    launchOptions: {
      executablePath: toolchain.chromium,
      // The browser can reach loopback and nothing else.
      args: ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    },
  },
});
