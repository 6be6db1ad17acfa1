import { expect, test } from 'vitest'
import { valueAt } from '../../core/objects/json/fields.js'
import { describeRef, type KubeObject } from '../../core/objects/object.js'
import { placementController } from '../../core/index.js'
import type { Step } from '../../sim/index.js'
import { playScenario } from '../../sim/scenario/player.js'
import { isCountedWrite } from '../../sim/world/counted-writes.js'
import { createSimulation } from '../../sim/world/simulation.js'

const API = 'fleetwright.dev/v1alpha1'
const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }
const SECRET = { apiVersion: 'v1', kind: 'Secret' }
const SNAPSHOT = { apiVersion: API, kind: 'PlacementSnapshot' }
const PLACEMENT = { apiVersion: API, kind: 'Placement', metadata: { name: 'app' } }
const seed = 1
const MEMBERS = ['eu', 'us']

/** Size, not count, makes three parts here: with 101 objects there would be hundreds of runs. */
const BULK = 'x'.repeat(640_000)

/** Each object is labelled with the revision that first holds it. */
const metadata = (name: string, since: number) => ({ name, labels: { since: String(since) } })
const large = (name: string) => ({ ...CONFIG_MAP, metadata: metadata(name, 0), data: { bulk: BULK } })
const small = (name: string, since: number) => ({ ...CONFIG_MAP, metadata: metadata(name, since) })
const login = (since: number) => ({
  ...SECRET,
  metadata: metadata('login', since),
  data: { p: btoa(`${since}`) },
})

const count = (kind: typeof SECRET, count: number, cluster = 'hub'): Step => ({
  cluster,
  expectCount: { ...kind, count },
})
const runs = (revision: number, objects: KubeObject[]): Step[] => [
  { expect: { ...PLACEMENT, status: { revision, conditions: [{ type: 'Synced', status: 'True' }] } } },
  ...MEMBERS.flatMap((cluster) => [{ cluster, expect: objects }, count(CONFIG_MAP, 4, cluster)]),
  {
    expect: { ...SNAPSHOT, metadata: { name: `app-resource-snapshot-${revision}` }, spec: { partCount: 3 } },
  },
  count(SNAPSHOT, 3),
  count(SECRET, 2),
]

const unchanged = ['a', 'b', 'c'].map(large)
const first = [...unchanged, small('old', 0), login(0)]
const spec = { resourceSelectors: [CONFIG_MAP, SECRET], revisionHistoryLimit: 0 }

/** The partition makes three edits one revision. */
const edit: Step[] = [
  { partition: 'hub' },
  { delete: small('old', 0) },
  { apply: [small('new', 1), login(1)] },
  { heal: 'hub' },
]
const phases: Record<string, Step[]> = {
  'a three-part snapshot and its rollout': [{ apply: [...first, { ...PLACEMENT, spec }] }, ...runs(0, first)],
  'a second revision, and the pruning of the first': [
    ...edit,
    ...runs(1, [...unchanged, small('new', 1), login(1)]),
  ],
  'a deletion': [
    { delete: PLACEMENT },
    { expectAbsent: PLACEMENT },
    ...MEMBERS.flatMap((cluster) => [count(CONFIG_MAP, 0, cluster), count(SECRET, 0, cluster)]),
    count(SNAPSHOT, 0),
    count(SECRET, 1),
  ],
}

const clusters = ['hub', ...MEMBERS].map((name) => ({ name }))
const WRITTEN_KINDS = [CONFIG_MAP, SECRET, SNAPSHOT, PLACEMENT].map(({ kind }) => kind)

/** Without what differs from run to run: uids, versions and times. */
function comparable({ metadata, data, spec, status }: KubeObject) {
  const { 'fleetwright.dev/snapshot-owner-uid': owner, ...annotations } = metadata.annotations ?? {}
  const conditions = status?.conditions?.map((condition) => ({ ...condition, lastTransitionTime: undefined }))
  const { labels, finalizers } = metadata
  return { labels, annotations, finalizers, owned: !!owner, data, spec, status: { ...status, conditions } }
}

/** Plays the phases before this one undisturbed, and then this one with a crash after that many writes. */
function play(phase: number, afterWrites?: number) {
  const simulation = createSimulation({ clusters, controllers: [placementController], seed })
  const server = (name: string) => simulation.clusters.server(name)
  const hasPrimary = (revision: number) =>
    server('hub')
      .objects()
      .some(({ kind, spec }) => kind === SNAPSHOT.kind && spec.index === revision && spec.partCount === 3)

  // The servers are watched directly, since the write that a crash follows is never answered.
  const received: { object: string; committed: boolean }[] = []
  const committed = new Set<number>()
  server('hub').observe(() => [0, 1].filter(hasPrimary).forEach((revision) => committed.add(revision)))
  for (const member of MEMBERS) {
    server(member).observe(({ after }) => {
      const since = valueAt(after, 'metadata', 'labels', 'since')
      if (since)
        received.push({ object: `${member}: ${describeRef(after)}`, committed: committed.has(Number(since)) })
    })
  }

  const stories = Object.values(phases)
  const before = stories.slice(0, phase).flat()
  const crash: Step[] = afterWrites ? [{ crash: { afterWrites } }] : []
  const steps = [...before, ...crash, ...stories[phase], { expectQuiet: '2m' }]
  let writes = 0
  const observe = (moment) => {
    if (moment.type === 'step' && moment.number === before.length + 1) writes = 0
    if (moment.type === 'request' && moment.actor === 'controllers' && isCountedWrite(moment.request))
      writes++
  }
  const scenario = { version: 1, name: 'crashes', clusters, steps }
  const result = simulation.run(playScenario(simulation.stage, { scenario }, { seed, observe }))
  const objects = clusters.flatMap(({ name }) =>
    server(name)
      .objects()
      .filter(({ kind }) => WRITTEN_KINDS.includes(kind))
      .map((object) => [`${name}: ${describeRef(object)}`, comparable(object)]),
  )
  return { result, writes, received, objects: Object.fromEntries(objects) }
}

const MAX_WRITES = 60

test.each(Object.keys(phases).map((name, phase) => [name, phase] as const))(
  'a crash after any write of %s changes nothing in the end',
  (_, phase) => {
    const undisturbed = play(phase)
    expect(undisturbed.result.failure).toBeUndefined()
    let crashes = 0
    for (; crashes < MAX_WRITES; crashes++) {
      const { result, received, objects } = play(phase, crashes + 1)
      const when = `with a crash after write ${crashes + 1}`
      expect(result.failure, when).toBeUndefined()
      expect(received.length, when).toBeGreaterThanOrEqual(first.length * MEMBERS.length)
      expect(
        received.filter(({ committed }) => !committed),
        when,
      ).toEqual([])
      expect(objects, when).toEqual(undisturbed.objects)
      if (result.unfiredFaults.some(({ summary }) => summary.startsWith('crash'))) break
    }
    expect(crashes).toBe(undisturbed.writes)
  },
)
