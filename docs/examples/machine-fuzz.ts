import fc from 'fast-check'
import type { Condition, KubeObject } from 'fleetwright'
import type { FleetState, HistoryGenerator, Invariant } from 'fleetwright/fuzz'

export { controllers } from './machine.js'

const MACHINE = { apiVersion: 'example.com/v1', kind: 'Machine' }
const EVENT = { apiVersion: 'events.k8s.io/v1', kind: 'Event' }
const ALARMS = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'alarms' } }

const kind = 'example.com/v1/Machine'
const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } }
const crd = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'machines.example.com' },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Machine', plural: 'machines' },
    versions: [{ name: 'v1', served: true, storage: true, subresources: { status: {} }, schema }],
  },
}
const machine = (name: string, zone: string) => ({ ...MACHINE, metadata: { name }, spec: { zone } })
const name = fc.constantFrom('m1', 'm2')
const zone = fc.constantFrom('a', 'a', 'b')
const alarm = fc.constantFrom('disk failed', 'fan stopped', undefined)
const report = fc.record({ m1: alarm, m2: alarm }).map((data) => ({ apply: { ...ALARMS, data } }))

export const generators: HistoryGenerator[] = [
  {
    name: 'machines',
    setting: {
      clusters: [{ name: 'hub' }, { name: 'a' }],
      routing: {
        home: { name: 'hub', kinds: ['v1/ConfigMap'] },
        remotes: ['a', 'b'].map((zone) => ({ name: zone, labels: { zone }, kinds: [kind] })),
        routers: [{ kind, field: 'spec.zone', clusterLabel: 'zone' }],
      },
      // One healthy machine and one that is not, so that the first fault already has work to disturb.
      steps: [
        { apply: { ...ALARMS, data: { m1: 'disk failed' } } },
        { cluster: 'a', apply: [crd, machine('m1', 'a'), machine('m2', 'a')] },
      ],
    },
    actions: {
      create: fc.tuple(name, zone).map(([name, zone]) => ({ cluster: zone, apply: machine(name, zone) })),
      editZone: fc.record({ cluster: zone, patch: fc.tuple(name, zone).map((x) => machine(...x)) }),
      remove: fc.record({ cluster: zone, delete: name.map((name) => ({ ...MACHINE, metadata: { name } })) }),
      report,
      flap: fc.tuple(report, report, report),
      clearAll: fc.constant({ delete: ALARMS }),
      openZone: name.map((name) => [
        { join: { name: 'b' } },
        { cluster: 'b', apply: [crd, machine(name, 'b')] },
      ]),
      closeZone: fc.constant({ leave: 'b' }),
    },
  },
]

interface Machine extends KubeObject {
  readonly status?: { readonly phase?: string; readonly conditions?: readonly Condition[] }
}

interface Event extends KubeObject {
  readonly reason: string
  readonly regarding: { readonly name: string; readonly uid: string }
  readonly series?: { readonly count: number }
}

const statusOf = (machine?: Machine) => machine?.status
const healthOf = (machine?: Machine) => statusOf(machine)?.conditions?.find(({ type }) => type === 'Healthy')
const alarmOf = (fleet: FleetState, name: string) =>
  fleet.get<KubeObject & { data?: Record<string, string> }>(ALARMS)?.data?.[name]

const healthMatchesAlarms: Invariant = {
  name: 'health-matches-alarms',
  atRest(fleet) {
    for (const { name: cluster, reachable } of fleet.clusters()) {
      if (cluster === fleet.hub || !reachable) continue
      for (const machine of fleet.list<Machine>(MACHINE, { cluster })) {
        const { name } = machine.metadata
        const [health, alarm] = [healthOf(machine), alarmOf(fleet, name)]
        if (health?.status !== (alarm ? 'False' : 'True') || (alarm && health.message !== alarm))
          return `${name} in ${cluster} shows ${JSON.stringify(health)}, but its alarm is: ${alarm ?? 'none'}`
      }
    }
  },
}

const noFalseRecovery: Invariant = {
  name: 'no-false-recovery',
  start() {
    // By uid, the names of unhealthy machines whose alarm has stood ever since they became so.
    const alarmed = new Map<string | undefined, string>()
    return {
      afterWrite({ cluster, before, after }, fleet) {
        if (after?.kind === 'Machine') {
          const { uid, name } = after.metadata
          const [was, is] = [healthOf(before)?.status, healthOf(after)?.status]
          if (is === 'True' && alarmed.has(uid)) return `${name} in ${cluster} recovered during its alarm`
          if (is === 'False' && was !== 'False') alarmed.set(uid, name)
        }
        for (const [uid, name] of alarmed) if (!alarmOf(fleet, name)) alarmed.delete(uid)
      },
    }
  },
}

const eventsStayInZone: Invariant = {
  name: 'events-stay-in-zone',
  start() {
    const zones = new Map<string | undefined, string>()
    return {
      afterWrite({ cluster, after }, fleet) {
        if (after?.kind === 'Machine') zones.set(after.metadata.uid, cluster)
        if (after?.kind !== 'Event') return
        for (const { regarding } of fleet.list<Event>(EVENT, { cluster })) {
          const zone = zones.get(regarding.uid)
          if (zone !== cluster) return `an event about ${regarding.name} of zone ${zone} went to ${cluster}`
        }
      },
    }
  },
}

/** At most, not exactly: a crash between a status write and its event loses the event. */
const eventsFollowStatus: Invariant = {
  name: 'events-follow-status',
  start() {
    const transitions: string[] = []
    return {
      afterWrite({ cluster, before, after }, fleet) {
        if (after?.kind === 'Machine') {
          const { uid } = after.metadata
          const reason = healthOf(after)?.reason
          if (reason !== healthOf(before)?.reason) transitions.push(`${uid} ${reason}`)
          if (statusOf(after)?.phase !== statusOf(before)?.phase) transitions.push(`${uid} PhaseChange`)
        }
        if (after?.kind !== 'Event') return
        const untold = [...transitions]
        for (const { regarding, reason, series } of fleet.list<Event>(EVENT, { cluster })) {
          for (let told = 0; told < (series?.count ?? 1); told++) {
            const index = untold.indexOf(`${regarding.uid} ${reason}`)
            if (index < 0)
              return `${regarding.name} has more ${reason} events than its status had transitions`
            untold.splice(index, 1)
          }
        }
      },
    }
  },
}

export const invariants = [healthMatchesAlarms, noFalseRecovery, eventsStayInZone, eventsFollowStatus]
