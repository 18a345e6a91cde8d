import { defineConfig } from 'vitest/config';

// `quick` needs nothing but Node. `real` runs providers, servers and OpenTofu: its files end in `.real.test.ts`.
export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    // The default leaves one core free, which is half of a small machine.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'quick',
          include: ['test/**/*.test.ts'],
          exclude: ['**/*.real.test.ts'],
          env: { GROUNDPLAN_TEST_QUICK: '1' },
          testTimeout: 60_000,
        },
      },
      { test: { name: 'real', include: ['test/**/*.real.test.ts'], testTimeout: 300_000, hookTimeout: 300_000 } },
    ],
  },
});
