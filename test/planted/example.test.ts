import { describePlanted } from './harness.js'

const SUBJECT = `export * as options from './docs/examples/machine-fuzz.ts'`
const RECORDER = 'core/runtime/events/recorder.ts'
const REPORT = `yield* reportStatus(machine, { phase: 'Running', conditions: [health] }, { cluster })`

const inExample = (from, to) => ({ file: 'docs/examples/machine.ts', from, to })
const importing = (names) => inExample('import { type Controller,', `import { ${names}, type Controller,`)

describePlanted(SUBJECT, [
  {
    name: 'an edge-triggered reconciler',
    invariants: ['health-matches-alarms'],
    replacements: [
      importing('memory'),
      inExample('export const machines', 'const lastAlarms = () => new Map()\nexport const machines'),
      // It acts on a change of the alarm, so a change whose write failed is never made up for.
      inExample(
        REPORT,
        `const last = yield* memory(lastAlarms)
        if (last.has(machine.metadata.uid) && last.get(machine.metadata.uid) === alarm) return
        last.set(machine.metadata.uid, alarm)
        ${REPORT}`,
      ),
    ],
  },
  {
    name: 'an event before its status write',
    invariants: ['events-follow-status'],
    replacements: [
      importing('conditionEvents, diffConditions, recordEvent, update'),
      inExample(
        REPORT,
        `const before = machine.status?.conditions ?? []
        for (const event of conditionEvents(diffConditions(before, [health])))
          yield* recordEvent(machine, event, { cluster })
        if (before[0]?.status !== health.status || before[0].message !== health.message)
          yield* update({ ...machine, status: { conditions: [health] } }, { cluster, subresource: 'status' })`,
      ),
    ],
  },
  {
    name: 'an event repeated after a restart',
    invariants: ['events-follow-status'],
    replacements: [
      importing('conditionEvents, diffConditions, memory, recordEvent, update'),
      inExample('export const machines', 'const told = () => new Map()\nexport const machines'),
      inExample(
        REPORT,
        `const [stored] = machine.status?.conditions ?? []
        const changed = stored?.status !== health.status || stored.message !== health.message
        if (changed)
          yield* update({ ...machine, status: { conditions: [health] } }, { cluster, subresource: 'status' })
        const last = yield* memory(told)
        if (!changed && last.has(machine.metadata.uid)) return
        for (const event of conditionEvents(diffConditions(last.get(machine.metadata.uid) ?? [], [health])))
          yield* recordEvent(machine, event, { cluster })
        last.set(machine.metadata.uid, [health])`,
      ),
    ],
  },
  {
    name: 'a failed read taken for absence',
    invariants: ['no-false-recovery', 'health-matches-alarms'],
    replacements: [
      importing('attempt'),
      inExample(
        'const { object } = yield* routed.get<Alarms>(alarms, { live: true })',
        'const object = (yield* attempt(routed.get<Alarms>(alarms, { live: true }))).right?.object',
      ),
    ],
  },
  {
    name: 'a status rewritten with a fresh time on every pass',
    invariants: ['converges', 'stays-quiet'],
    replacements: [
      importing('now'),
      inExample('conditions: [health] }', 'conditions: [health], fields: { checkedAtMs: yield* now() } }'),
    ],
  },
  {
    name: 'a recorder that misses late members',
    invariants: ['events-stay-in-zone'],
    replacements: [
      {
        file: RECORDER,
        from: 'RoutingTable | undefined,\n  ) {}',
        to: `RoutingTable | undefined,
        ) {
          postal.clock.after(0, () => (this.founders = postal.membership.all().map(({ name }) => name)))
        }`,
      },
      {
        file: RECORDER,
        from: 'const cluster = named ?? this.route(controller, regarding)',
        to: `const meant = named ?? this.route(controller, regarding)
        const cluster = this.founders.includes(meant) ? meant : this.postal.membership.hub`,
      },
    ],
  },
])
