import { deepFreeze, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { ApiResponse } from '../../../../core/programs/wire.js'
import { invalid } from '../../contract/field-error.js'
import { ownersFromScale, ownersToScale } from '../../fields/scale.js'
import { workloadScale } from '../../kinds/generic/hooks.js'
import type { ScaleRules } from '../../contract/kind-rules.js'
import {
  badRequest,
  conflict,
  invalidObject,
  internalError,
  unclassified,
  preconditionFailed,
} from '../../contract/refusal.js'
import { bindName, receive, withoutOwnership, structReader } from '../calls/body.js'
import { type Call, draftOf, existingObject } from '../calls/call.js'
import { patched, sentObject, withOwnership } from './edit.js'
import { withValueAt } from '../../fields/shallow-copy.js'
import { NO_WEBHOOKS, type Webhooks, webhooksOf } from './webhooks.js'
import { replace } from './write.js'

const SCALE = structReader('autoscaling/v1', 'Scale', 'io.k8s.api.autoscaling.v1.Scale')

/** A fault of the real server, which controllers meet: it cannot apply to a custom resource's unowned replicas. */
const UNOWNED_CUSTOM_SCALE =
  'failed to create manager for existing fields: failed to convert live object (/; autoscaling/v1, Kind=Scale) to proper version: request to convert CR to an invalid group/version: autoscaling/v1'

/** Nor can it finish an apply that changes them. */
const CHANGED_CUSTOM_SCALE = UNOWNED_CUSTOM_SCALE.replace(/^.*live object/, 'failed to convert new object')

const rulesOf = (call: Call): ScaleRules => call.definition.rules.scale ?? workloadScale

function scaleOf(rules: ScaleRules, parent: KubeObject): KubeObject {
  const { name, namespace, uid, resourceVersion, creationTimestamp } = parent.metadata
  const replicas = valueAt(parent, ...rules.specReplicasPath)
  const selector = rules.selector(parent)
  return deepFreeze({
    kind: SCALE.served.kind,
    apiVersion: SCALE.served.apiVersion,
    metadata: { name, ...(namespace && { namespace }), uid, resourceVersion, creationTimestamp },
    spec: replicas ? { replicas } : {},
    status: { replicas: valueAt(parent, ...rules.statusReplicasPath) ?? 0, ...(selector && { selector }) },
  })
}

const pathText = ({ specReplicasPath }: ScaleRules): string => `".${specReplicasPath.join('.')}"`

const lacksReplicas = (call: Call, parent: KubeObject): boolean =>
  call.definition.custom && valueAt(parent, ...rulesOf(call).specReplicasPath) === undefined

export function getScale(call: Call): ApiResponse {
  const rules = rulesOf(call)
  const parent = existingObject(call)
  if (lacksReplicas(call, parent)) {
    throw internalError(`the spec replicas field ${pathText(rules)} does not exist`)
  }
  return { status: 200, body: scaleOf(rules, parent) }
}

/** What a custom resource without replicas shows to a write, which has to replace it. */
const UNSET_REPLICAS = -(2 ** 31)

/** Updates or patches a Scale, which is an update of its parent's replicas. */
export function writeScale(call: Call): ApiResponse {
  const rules = rulesOf(call)
  const path = rules.specReplicasPath
  const body = receive(call.request.body)
  const sent = call.request.verb === 'update' ? sentObject(call, SCALE, body) : undefined
  if (sent) bindName(call, sent)
  const parent = existingObject(call)
  const unset = lacksReplicas(call, parent) && { spec: { replicas: UNSET_REPLICAS } }
  const live = ownersToScale(parent, path, { ...scaleOf(rules, parent), ...unset })
  const isCustomApply = call.definition.custom && call.request.patchType === 'apply'
  if (isCustomApply && !live.metadata.managedFields) throw unclassified(UNOWNED_CUSTOM_SCALE)
  const owned = sent ? withOwnership(call, SCALE, live, sent) : patched(call, SCALE, live, body)
  if (isCustomApply && !jsonEqual(withoutOwnership(call.sent ?? owned), withoutOwnership(live))) {
    throw unclassified(CHANGED_CUSTOM_SCALE)
  }
  bindName(call, owned)
  const scale = webhooksOf(call, live, SCALE).mutate(owned)
  const { uid, resourceVersion } = scale.metadata
  if (uid && uid !== parent.metadata.uid) {
    throw conflict(call.definition.served, call.name, preconditionFailed('UID', uid, parent.metadata.uid))
  }
  const replicas = Number(valueAt(scale, 'spec', 'replicas') ?? 0)
  if (call.definition.custom && replicas === UNSET_REPLICAS) {
    throw badRequest(`the spec replicas field ${pathText(rules)} cannot be empty`)
  }
  if (replicas < 0 && !call.definition.custom) {
    const negative = invalid('spec.replicas', replicas, 'must be greater than or equal to 0')
    throw invalidObject(SCALE.served, call.name, [negative])
  }
  const scaled = withValueAt(ownersFromScale(parent, path, scale), path, replicas) as KubeObject
  const draft = draftOf(scaled)
  draft.metadata.resourceVersion = resourceVersion || parent.metadata.resourceVersion
  const { validate } = webhooksOf(call, withoutOwnership(live), SCALE)
  const asScale: Webhooks = { ...NO_WEBHOOKS, validate: (object) => validate(scaleOf(rules, object)) }
  return { status: 200, body: scaleOf(rules, replace(call, draft, parent, asScale).body as KubeObject) }
}
