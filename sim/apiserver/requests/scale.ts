import { deepFreeze, valueAt } from '../../../core/objects/json.js'
import type { KubeObject } from '../../../core/objects/object.js'
import type { ApiResponse } from '../../../core/runtime/wire.js'
import { invalid } from '../field-error.js'
import { ownersFromScale, ownersToScale } from '../fields/scale.js'
import { workloadScale } from '../kinds/generic.js'
import type { ScaleRules } from '../kinds/rules.js'
import { conflict, invalidObject, unclassified } from '../refusal.js'
import { definition } from '../schema/built-in.js'
import { decodeTyped } from '../schema/decode.js'
import { type Reader, bindName, receive } from './body.js'
import { type Call, draftOf, existingObject } from './call.js'
import { patched, sentObject, withOwnership } from './edit.js'
import { withValueAt } from './reset-fields.js'
import { replace } from './write.js'

const SCALE: Reader = {
  served: { apiVersion: 'autoscaling/v1', kind: 'Scale' },
  custom: false,
  rules: {},
  schema: () => definition('io.k8s.api.autoscaling.v1.Scale'),
  decode: (body) => decodeTyped(SCALE.schema(), body),
}

/** A fault of the real server, which controllers meet: it cannot apply to a custom resource's unowned replicas. */
const UNOWNED_CUSTOM_SCALE =
  'failed to create manager for existing fields: failed to convert live object (/; autoscaling/v1, Kind=Scale) to proper version: request to convert CR to an invalid group/version: autoscaling/v1'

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

export const getScale = (call: Call): ApiResponse => ({
  status: 200,
  body: scaleOf(rulesOf(call), existingObject(call)),
})

/** Updates or patches a Scale, which is an update of its parent's replicas. */
export function writeScale(call: Call): ApiResponse {
  const rules = rulesOf(call)
  const path = rules.specReplicasPath
  const body = receive(call.request.body)
  const sent = call.request.verb === 'update' ? sentObject(call, SCALE, body) : undefined
  if (sent) bindName(call, sent)
  const parent = existingObject(call)
  const live = ownersToScale(parent, path, scaleOf(rules, parent))
  if (call.definition.custom && call.request.patchType === 'apply' && !live.metadata.managedFields) {
    throw unclassified(UNOWNED_CUSTOM_SCALE)
  }
  const scale = sent ? withOwnership(call, SCALE, live, sent) : patched(call, SCALE, live, body)
  bindName(call, scale)
  const { uid, resourceVersion } = scale.metadata
  if (uid && uid !== parent.metadata.uid) {
    const cause = `Precondition failed: UID in precondition: ${uid}, UID in object meta: ${parent.metadata.uid}`
    throw conflict(call.definition.served, call.name, cause)
  }
  const replicas = Number(valueAt(scale, 'spec', 'replicas') ?? 0)
  if (replicas < 0) {
    const negative = invalid('spec.replicas', replicas, 'must be greater than or equal to 0')
    throw invalidObject(SCALE.served, call.name, [negative])
  }
  const scaled = withValueAt(ownersFromScale(parent, path, scale), path, replicas) as KubeObject
  const draft = draftOf(scaled)
  draft.metadata.resourceVersion = resourceVersion || parent.metadata.resourceVersion
  return { status: 200, body: scaleOf(rules, replace(call, draft, parent).body as KubeObject) }
}
