// `plan -f` foresees the hub with the patch that `kubectl apply` would send. Where one manager has written all of an
// object, that must end as the server-side apply of the same manifest does.

import * as E from 'fp-ts/lib/Either.js'
import { isFields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { stringifyJson } from '../../../../core/objects/json/json-text.js'
import { mergePatch } from '../../../../core/objects/json/merge-patch.js'
import { amendMetadata, describeRef, groupKind, type KubeObject } from '../../../../core/objects/object.js'
import { applyPatch } from '../../../../core/placement/what-would-change/apply-patch.js'
import { succeeded } from '../../../../core/programs/wire.js'
import { LAST_APPLIED } from '../../../../core/snapshots/clean.js'
import { strategicMergePatch } from '../../../apiserver/patch/strategic.js'
import { builtInKinds } from '../../../apiserver/schema/built-in.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { BuiltInInvariant, Inspection } from '../../invariant.js'
import { contentOf, differingPaths, type Path } from '../model/paths.js'
import { dryRun } from '../model/server.js'
import { placementInvariant } from '../past/placement-invariant.js'

const recording = (object: KubeObject, manifest: KubeObject): KubeObject =>
  amendMetadata(object, {
    annotations: { ...object.metadata.annotations, [LAST_APPLIED]: stringifyJson(manifest) },
  })

/** An entry that says what the object says already. */
function idleEntry(patch: unknown, live: unknown, path: Path = []): Path | undefined {
  if (path.length > 0 && (jsonEqual(patch ?? undefined, live) || (jsonEqual(patch, {}) && isFields(live))))
    return path
  return Object.entries(isFields(patch) && isFields(live) ? patch : {})
    .map(([key, value]) => idleEntry(value, valueAt(live, key), [...path, key]))
    .find(Boolean)
}

function misrehearsed(
  fleet: Inspection,
  last: KubeObject | undefined,
  manifest: KubeObject,
  before: KubeObject,
  after: KubeObject,
): string | undefined {
  const patch = applyPatch(manifest, last ? recording(before, last) : before)
  const idle = idleEntry(patch, before)
  if (idle) return `sends /${idle.join('/')} without need`
  if (valueAt(patch, 'metadata', 'annotations') === null)
    return 'removes all annotations, and not just its own'
  // A strategy is a union, so the defaults of its earlier type must go.
  const strategy = valueAt(patch, 'spec', 'strategy')
  if (isFields(strategy) && !strategy['$retainKeys']) return 'keeps the fields of an earlier strategy'
  if (before === after && jsonEqual(patch, {})) return undefined
  const schema = builtInKinds.find((kind) => groupKind(kind) === groupKind(manifest))?.schema()
  const patched = schema ? strategicMergePatch(schema, before, patch) : E.right(mergePatch(before, patch))
  if (E.isLeft(patched)) return `is no valid patch: ${patched.left.message}`
  const metadata = { resourceVersion: after.metadata.resourceVersion }
  const stored = dryRun(
    fleet.server(fleet.hub),
    'update',
    amendMetadata(patched.right as KubeObject, metadata),
    [],
  )
  if (!succeeded(stored)) return `is refused: ${String(valueAt(stored.body, 'message'))}`
  // The patch leaves out kubectl's record, which no copy has.
  const path = differingPaths(contentOf(stored.body as KubeObject), contentOf(after)).find(
    (each) => each.at(-1) !== LAST_APPLIED,
  )
  return path && `ends otherwise at /${path.join('/')}`
}

/** Servers allocate for the other kinds, or fill one field from another, so the two ways of applying may differ. */
const COMPARABLE = ['/ConfigMap', 'apps/Deployment', 'example.com/Widget']

export const rehearsalIsTrue: BuiltInInvariant = placementInvariant('rehearsal-is-true', ({ fleet }) => {
  /** By uid, the manifest of each object on the hub that nothing else has written. */
  const manifests = new Map<unknown, KubeObject>()
  return {
    afterRequest({ cluster, actor, request, writes: [write] }) {
      if (cluster !== fleet.hub || !write?.after || !COMPARABLE.includes(groupKind(write.after)))
        return undefined
      const { before, after } = write
      const { patchType, body } = request as MutatedRequest
      const last = manifests.get(after.metadata.uid)
      manifests.delete(after.metadata.uid)
      if (
        actor !== 'user' ||
        patchType !== 'apply' ||
        (before && !last) ||
        after.metadata.managedFields?.length !== 1
      )
        return undefined
      manifests.set(after.metadata.uid, body as KubeObject)
      // A new object has no record of a manifest, and is as its own manifest would leave it.
      const flaw = misrehearsed(fleet, last, body as KubeObject, before ?? after, after)
      return flaw && `the patch with which a plan rehearses ${describeRef(after)} ${flaw}`
    },
  }
})
