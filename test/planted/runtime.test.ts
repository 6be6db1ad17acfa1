import { describePlanted } from './harness.js'

const SUBJECT = `export * as options from './docs/examples/machine-fuzz.ts'`

describePlanted(SUBJECT, [
  {
    name: 'a leader that acts for longer than its Lease lasts',
    invariants: ['one-leader'],
    replacements: [
      {
        file: 'core/runtime/election.ts',
        from: 'RENEW_DEADLINE_MS = 10_000',
        to: 'RENEW_DEADLINE_MS = 60_000',
      },
    ],
  },
  {
    name: 'two passes for one target at once',
    // The write that is overtaken may leave a wrong status behind.
    invariants: ['passes-in-order', 'health-matches-alarms'],
    replacements: [
      {
        file: 'core/runtime/scheduling/work-queue.ts',
        from: 'if (this.running.has(key)) return void this.running.set(key, item)',
        to: '',
      },
      {
        file: 'core/runtime/scheduling/worker.ts',
        from: 'if (!isRouted) return this.reconcile(',
        to: 'return this.reconcile(',
      },
    ],
  },
])
