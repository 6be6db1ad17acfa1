import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

const source = (path: string) => fileURLToPath(new URL(path, import.meta.url))

const CAMPAIGNS = [
  'test/campaigns/*.test.ts',
  'test/adapters/cli/fuzz.test.ts',
  'test/sim/fuzz/vary-campaign.test.ts',
  'test/sim/fuzz/scenario-campaign.test.ts',
  'test/sim/models/workloads/histories.test.ts',
  'test/core/controllers/*/faults.test.ts',
  'docs/examples/machine-fuzz.test.ts',
  'docs/examples/operator/guide.test.ts',
  'docs/examples/tutorial/commands.test.ts',
]

/** Each starts the compiler, the linter or a fresh Node on the whole source. */
const TOOLING = [
  'test/{imports,lint-rules,public-types}.test.ts',
  'test/types/{programs,command}.test.ts',
  'test/adapters/eslint/*.test.ts',
]

export default defineConfig({
  // Examples import the package by name, as users do.
  resolve: {
    alias: [
      { find: /^fleetwright$/, replacement: source('core/index.ts') },
      { find: /^fleetwright\/kinds$/, replacement: source('core/kinds/index.ts') },
      { find: /^fleetwright\/sim$/, replacement: source('sim/index.ts') },
      { find: /^fleetwright\/fuzz$/, replacement: source('sim/fuzz/index.ts') },
      { find: /^fleetwright\/node$/, replacement: source('adapters/index.ts') },
    ],
  },
  test: {
    globalSetup: ['test/build-folder.ts'],
    setupFiles: ['test/seed.ts'],
    // The default leaves one core idle, which on a small machine is half of them.
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: {
          name: 'browser',
          include: ['test/browser/*.test.ts'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts', 'docs/**/*.test.ts'],
          exclude: ['test/live/**', 'test/browser/**', 'test/planted/**', ...CAMPAIGNS, ...TOOLING],
          isolate: false,
          testTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: { name: 'tooling', include: TOOLING, isolate: false, testTimeout: 60_000 },
      },
      {
        extends: true,
        test: { name: 'campaigns', include: CAMPAIGNS, testTimeout: 300_000 },
      },
      {
        extends: true,
        test: {
          name: 'planted',
          include: ['test/planted/**/*.test.ts'],
          testTimeout: 300_000,
          hookTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'live',
          include: ['test/live/**/*.test.ts'],
          // Each file starts servers of its own, and spends most of its time waiting for them.
          maxWorkers: 2,
          testTimeout: 300_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
})
