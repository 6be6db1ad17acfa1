import { jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, type KubeObject } from '../../../../core/objects/object.js'
import type { OurWrite } from '../../invariant.js'
import { OUR_GROUP } from '../model/marks.js'
import { conditionOf, isPlacement, type Placement } from '../model/placement.js'
import { isPart, ownerUidOf } from '../model/revisions.js'
import type { Chronicle } from '../past/chronicle.js'

/** A revision goes with its owner, and its Secrets cannot be edited. */
function loosePiece(piece: KubeObject): string | undefined {
  const uid = ownerUidOf(piece)
  if (uid === undefined) return undefined
  if (!piece.metadata.ownerReferences?.some((owner) => owner.uid === uid)) return 'would outlive its owner'
  return isPart(piece) || piece['immutable'] === true ? undefined : 'is not immutable'
}

const othersFinalizers = ({ metadata }: KubeObject): string[] =>
  (metadata.finalizers ?? []).filter((name) => !name.startsWith(`${OUR_GROUP}/`))

function carelessFinalizers(before: Placement, body: KubeObject): string | undefined {
  if (valueAt(body, 'metadata', 'finalizers') === undefined) return undefined
  if (!body.metadata.resourceVersion) return "names no resourceVersion, and could drop another's finalizer"
  return jsonEqual(othersFinalizers(before), othersFinalizers(body))
    ? undefined
    : "changes others' finalizers"
}

/** A condition's time is that of its last change of status, in whole seconds. */
function misdatedCondition(chronicle: Chronicle, before: Placement, after: Placement): string | undefined {
  const timeOf = (condition: unknown): number => Date.parse(String(valueAt(condition, 'lastTransitionTime')))
  const misdated = after.status?.conditions?.find((condition) => {
    const [earlier, atMs] = [conditionOf(before, condition.type), timeOf(condition)]
    if (earlier?.status === condition.status) return timeOf(earlier) !== atMs
    return !(atMs > chronicle.actingSinceMs() - 1000 && atMs <= chronicle.fleet.now())
  })
  return misdated && `gives ${misdated.type} a lastTransitionTime at which it did not change`
}

/** What is wrong with the bookkeeping in a write to the hub. */
export function flawInHubWrite(
  chronicle: Chronicle,
  { before, after, request }: OurWrite,
): string | undefined {
  const body = request.body as KubeObject
  const flaw = isPlacement(before)
    ? (carelessFinalizers(before, body) ??
      (isPlacement(after) ? misdatedCondition(chronicle, before, after) : undefined))
    : request.verb === 'create' && loosePiece(body)
  return flaw ? `the write of ${describeRef((after ?? before) as KubeObject)} ${flaw}` : undefined
}
