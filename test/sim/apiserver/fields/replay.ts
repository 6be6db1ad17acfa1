import { jsonPatch } from '../../../../core/objects/json/json-patch.js'
import { compareText, deepFreeze, jsonEqual } from '../../../../core/objects/json/fields.js'
import { mergePatch } from '../../../../core/objects/json/merge-patch.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { serverSideApply, trackUpdate } from '../../../../sim/apiserver/fields/field-manager.js'
import { ownersFromScale, ownersToScale } from '../../../../sim/apiserver/fields/scale.js'
import { canonicalJson } from '../../../../sim/apiserver/fields/steps.js'
import { strategicMergePatch } from '../../../../sim/apiserver/patch/strategic.js'
import { builtInKinds, definition, objectMetaSchema } from '../../../../sim/apiserver/schema/built-in.js'
import { decodeTyped } from '../../../../sim/apiserver/schema/decode.js'

const text = { type: 'scalar', format: 'string' }
const integer = { type: 'scalar', format: 'int64' }
const struct = (fields, rest = {}) => ({
  type: 'object',
  atomic: false,
  fields: new Map(Object.entries(fields).map(([name, schema]) => [name, { schema }])),
  ...rest,
})
const list = (items, listType, keys = []) => ({ type: 'list', items, listType, keys })
const pair = struct({ a: text, b: text })

/** The custom resource that the recordings use. It has the status subresource. */
const widget = struct({
  apiVersion: text,
  kind: text,
  metadata: objectMetaSchema(),
  spec: struct({
    count: integer,
    pair,
    whole: { ...pair, atomic: true },
    pairs: struct({}, { values: pair }),
    plain: list(text, 'atomic'),
    set: list(text, 'set'),
    keyed: list(struct({ name: text, value: integer, set: list(text, 'set') }), 'map', ['name']),
    free: { type: 'any', atomic: false },
  }),
  status: pair,
})

/** The server fills these in after a merge, so they are left out of the comparison. */
const FILLED_IN = new Set([
  ...['uid', 'resourceVersion', 'generation', 'creationTimestamp', 'namespace', 'managedFields'],
  ...['imagePullPolicy', 'terminationMessagePath', 'terminationMessagePolicy', 'protocol', 'targetPort'],
  ...['dnsPolicy', 'restartPolicy', 'schedulerName', 'securityContext', 'terminationGracePeriodSeconds'],
  ...['progressDeadlineSeconds', 'revisionHistoryLimit', 'strategy', 'clusterIP', 'clusterIPs', 'type'],
  ...['internalTrafficPolicy', 'ipFamilies', 'ipFamilyPolicy', 'sessionAffinity'],
])
const content = (object) =>
  JSON.parse(
    JSON.stringify(object, (key, x) =>
      FILLED_IN.has(key) || (key === 'replicas' && x === 1) ? undefined : x,
    ),
  )

// The real server lists the managers in a conflict in random order.
const byOwner = (left, right) => compareText(left.message, right.message)

export const observed = ({ status, answer }) =>
  status < 300
    ? { content: content(answer), managedFields: answer.metadata.managedFields }
    : {
        status,
        ...(status === 409 && { message: answer.message, causes: answer.details.causes.toSorted(byOwner) }),
      }

const refused = ({ status, malformed, message, causes }) =>
  observed({ status: status ?? (malformed ? 400 : 422), answer: { message, details: { causes } } })

const timeless = ({ metadata }) =>
  metadata.managedFields?.map((entry) => canonicalJson({ ...entry, time: undefined })).sort()

const withoutNulls = (value) => JSON.parse(JSON.stringify(value, (_, x) => x ?? undefined))

function decode(schema, object) {
  if (schema !== widget) return decodeTyped(schema, object).value
  const metadata = decodeTyped(objectMetaSchema(), object.metadata).value
  const free = object.spec?.free
  const decoded = { ...withoutNulls(object), metadata }
  return free ? { ...decoded, spec: { ...decoded.spec, free } } : decoded
}

function write(schema, live, { type, body, force, answer, status }, writer) {
  if (type === 'apply') return serverSideApply(schema, live, body, writer, force)
  const patched =
    type === 'strategic'
      ? strategicMergePatch(schema, live, body)
      : type === 'json'
        ? jsonPatch(live, body)
        : { right: type === 'merge' ? mergePatch(live, body) : body }
  if (patched.left) return patched
  const decoded = decode(schema, patched.right)
  if (patched.right.metadata.managedFields?.length === 0) decoded.metadata.managedFields = []
  const next = deepFreeze(decoded)
  // Ownership is worked out after defaulting, and the answer shows the defaults.
  const hasDefaults = status < 300 && next.kind === 'Deployment' && !writer.subresource
  const tracked = trackUpdate(schema, live, hasDefaults ? { ...next, spec: answer.spec } : next, writer)
  return { right: { ...next, metadata: tracked.metadata } }
}

function writeScale(live, step, writer) {
  const path = ['spec', 'replicas']
  const { name, uid } = live.metadata
  const { replicas } = live.spec
  const scale = { apiVersion: 'autoscaling/v1', kind: 'Scale', metadata: { name, uid }, spec: { replicas } }
  const schema = definition('io.k8s.api.autoscaling.v1.Scale')
  const result = write(schema, ownersToScale(live, path, decode(schema, scale)), step, writer)
  if (result.left) return result
  return {
    right: ownersFromScale({ ...live, spec: { ...live.spec, ...result.right.spec } }, path, result.right),
  }
}

/** Plays one recorded request on the object that the real server held, in the form of `observed`. */
export function replay(kind: string, live: KubeObject | undefined, step) {
  deepFreeze([live, step])
  const schema = builtInKinds.find((candidate) => candidate.kind === kind)?.schema() ?? widget
  const { manager, subresource, time } = step
  const reset = kind === 'ConfigMap' ? [] : subresource === 'status' ? ['spec'] : ['status']
  const writer = { manager, subresource, time, resetFields: reset.map((name) => [name]) }
  const result = subresource === 'scale' ? writeScale(live, step, writer) : write(schema, live, step, writer)
  if (result.left) return refused(result.left)
  const next = decode(schema, {
    ...result.right,
    ...Object.fromEntries(reset.map((name) => [name, live?.[name]])),
  })
  // The server discards a write that, once decoded and defaulted, changes nothing but times.
  const isDiscarded =
    live &&
    step.answer.metadata.resourceVersion === live.metadata.resourceVersion &&
    jsonEqual(content(live), content(next)) &&
    jsonEqual(timeless(live), timeless(next))
  return observed({ status: 200, answer: isDiscarded ? live : next })
}
