import { valueAt } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { callOn, otherBuild, speedUp } from '../comparison.js'
import {
  byLabel,
  CONFIG_MAP,
  configMap,
  cpuMsOf,
  fleetOf,
  namespaceNamed,
  PLACEMENT,
  placement,
  requireCopies,
  times,
} from '../large-fleet.js'
import type { Figure, Line } from '../line.js'
import { type Build, thisBuild } from '../package-under-test.js'

const PLACEMENTS = 1000
const MEMBERS_EACH = 100
const NAMESPACES = 50
const LIMIT_GIB = 4

const SECRET = { apiVersion: 'v1', kind: 'Secret' }
const ACCOUNT = { apiVersion: 'v1', kind: 'ServiceAccount' }
const KINDS = [CONFIG_MAP, SECRET, ACCOUNT]

function application(index: number, groups: number): KubeObject[] {
  const [namespace, app] = [`team-${Math.floor((index * NAMESPACES) / PLACEMENTS)}`, `app-${index}`]
  const metadata = { namespace, name: app, labels: { app } }
  return [
    configMap(namespace, app, app),
    { ...SECRET, metadata, stringData: { token: `token of ${app}` } },
    { ...ACCOUNT, metadata },
    placement(namespace, app, {
      resourceSelectors: KINDS.map((kind) => byLabel(app, kind)),
      clusterSelector: { matchLabels: { group: `g${index % groups}` } },
    }),
  ]
}

const isSynced = (object: KubeObject): boolean =>
  (valueAt(object, 'status', 'conditions') as { type: string; status: string }[]).some(
    ({ type, status }) => type === 'Synced' && status === 'True',
  )

interface Cost {
  readonly cpuMs: number
  readonly peakGiB: number
}

export function converge(members: number): Cost {
  const groups = members / MEMBERS_EACH
  const fleet = fleetOf(members, groups)
  const cpuMs = cpuMsOf(() => {
    fleet.apply([
      ...times(NAMESPACES, (i) => namespaceNamed(`team-${i}`)),
      ...times(PLACEMENTS, (i) => application(i, groups)).flat(),
    ])
    fleet.settle()
  })
  requireCopies(fleet, members, PLACEMENTS * KINDS.length * MEMBERS_EACH, KINDS)
  if (!fleet.list(PLACEMENT).every(isSynced)) throw new Error('a placement is not synced')
  return { cpuMs, peakGiB: process.resourceUsage().maxRSS / 2 ** 20 }
}

const costOn = (build: Build, members: number): Promise<Cost> =>
  callOn(build, import.meta.url, 'converge', members)

const workOn = (members: number): string =>
  `1,000 placements of three objects, each on 100 of ${members.toLocaleString('en-US')} members`

const memoryFigure = (members: number, { cpuMs, peakGiB }: Cost): Figure => ({
  work: workOn(members),
  measured: `converged in ${(cpuMs / 1000).toFixed(0)} s of processor time`,
  result: `${peakGiB.toFixed(2)} GiB of peak RSS`,
  target: `within ${LIMIT_GIB} GiB`,
  met: peakGiB <= LIMIT_GIB,
})

const line: Line = async () => {
  const other = await otherBuild()
  const ours = await costOn(thisBuild, 1000)
  const theirs = await costOn(other, 1000)
  return [
    speedUp(workOn(1000), other, { ours: ours.cpuMs, theirs: theirs.cpuMs }, 2),
    memoryFigure(1000, ours),
    memoryFigure(10_000, await costOn(thisBuild, 10_000)),
  ]
}

export default line
