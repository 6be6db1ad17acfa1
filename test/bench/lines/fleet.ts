import { valueAt } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'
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
import type { Line } from '../line.js'

const MEMBERS = 1000
const PLACEMENTS = 1000
const GROUPS = 10
const NAMESPACES = 50
const LIMIT_GIB = 4

const SECRET = { apiVersion: 'v1', kind: 'Secret' }
const ACCOUNT = { apiVersion: 'v1', kind: 'ServiceAccount' }
const KINDS = [CONFIG_MAP, SECRET, ACCOUNT]

function application(index: number): KubeObject[] {
  const [namespace, app] = [`team-${Math.floor((index * NAMESPACES) / PLACEMENTS)}`, `app-${index}`]
  const metadata = { namespace, name: app, labels: { app } }
  return [
    configMap(namespace, app, app),
    { ...SECRET, metadata, stringData: { token: `token of ${app}` } },
    { ...ACCOUNT, metadata },
    placement(namespace, app, {
      resourceSelectors: KINDS.map((kind) => byLabel(app, kind)),
      clusterSelector: { matchLabels: { group: `g${index % GROUPS}` } },
    }),
  ]
}

const isSynced = (object: KubeObject): boolean =>
  (valueAt(object, 'status', 'conditions') as { type: string; status: string }[]).some(
    ({ type, status }) => type === 'Synced' && status === 'True',
  )

const line: Line = async () => {
  const fleet = fleetOf(MEMBERS, GROUPS)
  const cpuMs = cpuMsOf(() => {
    fleet.apply([
      ...times(NAMESPACES, (i) => namespaceNamed(`team-${i}`)),
      ...times(PLACEMENTS, application).flat(),
    ])
    fleet.settle()
  })
  requireCopies(fleet, MEMBERS, (PLACEMENTS * KINDS.length * MEMBERS) / GROUPS, KINDS)
  if (!fleet.list(PLACEMENT).every(isSynced)) throw new Error('a placement is not synced')
  const peakGiB = process.resourceUsage().maxRSS / 2 ** 20
  return [
    {
      work: '1,000 placements of three objects, each on 100 of 1,000 members',
      measured: `converged in ${(cpuMs / 1000).toFixed(0)} s of processor time`,
      result: `${peakGiB.toFixed(2)} GiB of peak RSS`,
      target: `within ${LIMIT_GIB} GiB`,
      met: peakGiB <= LIMIT_GIB,
    },
  ]
}
export default line
