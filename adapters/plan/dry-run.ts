import { randomUUID } from 'node:crypto'
import { jsonEqual, valueAt } from '../../core/objects/json/fields.js'
import { omit } from '../../core/objects/json/omit.js'
import { amendMetadata, type KubeObject, refOf } from '../../core/objects/object.js'
import { formatTime } from '../../core/objects/text/time.js'
import { applyPatch, lastApplied } from '../../core/placement/what-would-change/apply-patch.js'
import {
  type ApiRequest,
  type ApiResponse,
  type ResourceRequest,
  succeeded,
} from '../../core/programs/wire.js'
import { LAST_APPLIED } from '../../core/snapshots/clean.js'
import { isCustomResource } from '../../core/objects/built-in-groups.js'

export type AskHub = (request: ApiRequest) => Promise<ApiResponse>

const CLIENT_SIDE_MANAGER = 'kubectl-client-side-apply'
const SERVER_SIDE_MANAGER = 'kubectl'
/** Every cluster has them. The second is for a name that is taken in the first. */
const STAND_IN_NAMESPACES = ['default', 'kube-public']

type Write = Pick<ResourceRequest, 'verb' | 'patchType' | 'fieldManager' | 'force' | 'body'>

const serverSide = (body: KubeObject, fieldManager: string): Write => ({
  verb: 'patch',
  patchType: 'apply',
  force: true,
  fieldManager,
  body,
})

/** An object is applied in the way in which it last was. Either way removes what the manifest has dropped. */
function writeOf(manifest: KubeObject, live: KubeObject | undefined, manager: string | undefined): Write {
  if (manager !== undefined) return serverSide(manifest, manager)
  const fieldManager = CLIENT_SIDE_MANAGER
  if (!live)
    return { verb: 'create', fieldManager, body: amendMetadata(manifest, { resourceVersion: undefined }) }
  const wasServerSide = live.metadata.managedFields?.some(
    (entry) => entry.manager === SERVER_SIDE_MANAGER && entry.operation === 'Apply',
  )
  if (wasServerSide && !lastApplied(live)) return serverSide(manifest, SERVER_SIDE_MANAGER)
  const patchType = isCustomResource(manifest) ? 'merge' : 'strategic'
  return { verb: 'patch', patchType, fieldManager, body: applyPatch(manifest, live) }
}

/** What the hub would store, or its refusal. This is the only write that a plan sends, and it stores nothing. */
export const dryRun = (
  ask: AskHub,
  manifest: KubeObject,
  live?: KubeObject,
  manager?: string,
): Promise<ApiResponse> =>
  ask({ ...refOf(manifest), ...writeOf(manifest, live, manager), fieldValidation: 'Strict', dryRun: true })

/** For an object whose namespace is yet to be made: the hub still judges it and fills in its defaults. */
export async function dryRunElsewhere(ask: AskHub, manifest: KubeObject): Promise<ApiResponse | undefined> {
  for (const namespace of STAND_IN_NAMESPACES) {
    const response = await dryRun(ask, amendMetadata(manifest, { namespace }))
    if (succeeded(response))
      return {
        ...response,
        body: amendMetadata(response.body as KubeObject, { namespace: manifest.metadata.namespace }),
      }
    // These may be about the stand-in: its rights, its quota, or a name that is taken.
    if (![403, 404, 409].includes(response.status)) return response
  }
  return undefined
}

/** The manifest with what every stored object has, where the hub cannot be asked. */
export function asWritten(manifest: KubeObject, live: KubeObject | undefined): KubeObject {
  const {
    uid = randomUUID(),
    creationTimestamp = formatTime(Date.now()),
    generation = 0,
    finalizers,
  } = live?.metadata ?? {}
  const metadata = { finalizers, ...manifest.metadata, uid, creationTimestamp, generation: generation + 1 }
  return { ...manifest, metadata, status: live?.status }
}

const withoutRecords = (object: KubeObject): unknown => ({
  ...object,
  metadata: {
    ...omit(object.metadata, ['managedFields', 'resourceVersion', 'generation']),
    annotations: omit(valueAt(object, 'metadata', 'annotations'), [LAST_APPLIED]),
  },
  // A controller may have written it between the read and the dry run.
  status: undefined,
})

export const isUnchanged = (live: KubeObject, stored: KubeObject): boolean =>
  jsonEqual(withoutRecords(live), withoutRecords(stored))
