import * as E from 'fp-ts/lib/Either.js'
import { type KubeObject, refOf } from '../../../objects/object.js'
import { FINALIZER } from '../../../placement/api/names.js'
import type { Verdict } from '../../../placement/api/problems.js'
import type { PlacementStatus } from '../../../placement/api/status.js'
import type { Site } from '../../../placement/how-many-replicas/sites.js'
import { DRAINED } from '../../../placement/what-to-report/drained.js'
import { MATCHED } from '../../../placement/what-to-report/matched.js'
import { lacksOnlyCount } from '../../../placement/what-to-report/next-status.js'
import { mirroredVerdict, mirrorOf, type Total } from '../../../placement/what-to-report/summed-status.js'
import { get, patch, update } from '../../../programs/client.js'
import { all, attempt, fleet, follow, type Program, requeue } from '../../../programs/program.js'
import { reportStatus } from '../../../programs/status/report-status.js'
import { FIELD_MANAGER } from '../../../sync/marks.js'
import { readOlderMirrors } from '../observe/rivals.js'

/** The one place where a status is written: if it changed, and if the placement has not. */
export function* writeStatus(placement: KubeObject, next: PlacementStatus): Program<KubeObject> {
  const { conditions, ...fields } = lacksOnlyCount(placement, next)
    ? { ...next, syncedClusters: undefined }
    : next
  return yield* reportStatus(
    placement,
    { conditions, fields },
    { cluster: (yield* fleet()).hub, silent: [MATCHED, DRAINED] },
  )
}

/** The version keeps the patch from overwriting a list that somebody has changed since. */
export function* holdPlacement(placement: KubeObject, held: boolean): Program<KubeObject> {
  const { uid, resourceVersion, finalizers: present = [] } = placement.metadata
  if (present.includes(FINALIZER) === held) return placement
  const finalizers = held ? [...present, FINALIZER] : present.filter((name) => name !== FINALIZER)
  return yield* patch(placement, { metadata: { uid, resourceVersion, finalizers } })
}

function* mirror(
  total: Total,
  older: KubeObject | undefined,
  sites: readonly Site[],
  cluster: string,
): Program<Verdict | undefined> {
  const object = yield* get(total.assignment.object, { cluster })
  if (older) yield* follow(refOf(older))
  const next = object ? mirrorOf(total, sites, object, older) : E.right(undefined)
  if (E.isLeft(next)) return next.left
  if (next.right) yield* update(next.right, { cluster, subresource: 'status', fieldManager: FIELD_MANAGER })
  return undefined
}

/** Writes each total to the hub's object, and gives the `StatusMirrored` condition. */
export function* mirrorTotals(
  placement: KubeObject,
  totals: readonly Total[],
  sites: readonly Site[],
): Program<Verdict> {
  const { hub } = yield* fleet()
  const older = yield* attempt(readOlderMirrors(placement))
  const results = E.isLeft(older)
    ? [older]
    : yield* all(
        totals.map((total) => attempt(mirror(total, older.right.get(total.assignment.identity), sites, hub))),
      )
  if (results.some(E.isLeft)) yield* requeue('backoff')
  return mirroredVerdict(results)
}
