import * as E from 'fp-ts/lib/Either.js'
import { isFields, jsonEqual } from '../../../../core/objects/json/fields.js'
import { jsonPatch } from '../../../../core/objects/json/json-patch.js'
import { mergePatch } from '../../../../core/objects/json/merge-patch.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { invalid } from '../../contract/field-error.js'
import { describeKind } from '../../fields/apply-error.js'
import { configProblems } from '../../fields/check-config.js'
import { withEntries } from '../../fields/entries.js'
import { type Writer, serverSideApply, trackUpdate } from '../../fields/field-manager.js'
import type { Versions } from '../../fields/other-versions.js'
import type { Draft, KindDefinition } from '../../contract/kind-rules.js'
import { strategicMergePatch } from '../../patch/strategic.js'
import {
  Refusal,
  badRequest,
  invalidObject,
  refusal,
  unclassified,
  unsupportedMediaType,
} from '../../contract/refusal.js'
import { type Reader, readObject, unreadable, tooLarge, withoutOwnership } from '../calls/body.js'
import type { Call } from '../calls/call.js'
import { resetPaths } from './reset-fields.js'
import { emptyMetadata, UNKNOWN_FIELDS } from '../calls/residue.js'
import type { PatchType } from '../../../../core/programs/wire.js'

/** A real server would take the name from the User-Agent. */
const UNNAMED_MANAGER = 'unknown'

const MAX_PATCH_OPERATIONS = 10_000

/** By media type, in the order in which a refusal lists them. */
export const PATCH_TYPES: ReadonlyMap<string, PatchType> = new Map([
  ['application/json-patch+json', 'json'],
  ['application/merge-patch+json', 'merge'],
  ['application/apply-patch+yaml', 'apply'],
  ['application/strategic-merge-patch+json', 'strategic'],
])

export function checkPatchType({ request, definition }: Call): void {
  const isAccepted = (type: PatchType): boolean => !(definition.custom && type === 'strategic')
  for (const type of PATCH_TYPES.values()) if (type === request.patchType && isAccepted(type)) return
  throw unsupportedMediaType([...PATCH_TYPES].filter(([, type]) => isAccepted(type)).map(([name]) => name))
}

function versionsOf({ backend, definition: { rules, served } }: Call): Versions | undefined {
  const toVersion = rules.view?.toVersion
  if (!toVersion) return undefined
  const find = (apiVersion: string): KindDefinition | undefined =>
    backend.catalog.find({ ...served, apiVersion })
  return {
    schemaOf: (apiVersion) => find(apiVersion)?.schema(),
    convert(object, apiVersion) {
      if (object.apiVersion === apiVersion) return object
      const converted = toVersion(object, apiVersion)
      const [unknown] = find(apiVersion)?.decode({ ...converted, metadata: undefined }).unknownFields ?? []
      if (unknown !== undefined) throw unclassified(`.${unknown}: field not declared in schema`)
      return converted
    },
  }
}

function writerOf(call: Call): Writer {
  const { request, backend, definition } = call
  const subresource = request.subresource || undefined
  return {
    manager: request.fieldManager || UNNAMED_MANAGER,
    subresource,
    time: backend.timestamp(),
    resetFields: subresource === 'scale' ? undefined : resetPaths(definition, subresource ?? ''),
    versions: subresource === 'scale' ? undefined : versionsOf(call),
  }
}

/** Whether a part that the write ignores, and so never validates, has the wrong type. */
function ignoresMisfit(call: Call, live: KubeObject | undefined, draft: Draft): boolean {
  const { definition, request } = call
  if (!definition.custom || request.subresource === 'scale') return false
  return Object.keys(draft).some((key) => {
    if (key === 'metadata' || isWritten(call, key) || jsonEqual(draft[key], live?.[key])) return false
    const part = { apiVersion: draft.apiVersion, kind: draft.kind, [key]: draft[key] } as KubeObject
    return configProblems(definition.schema(), part).some((problem) => !problem.includes('duplicate'))
  })
}

/** Makes the request's manager the owner of what it changed. A misfit costs the object its records. */
export function withOwnership(call: Call, reader: Reader, live: KubeObject | undefined, draft: Draft): Draft {
  if (reader.rules.isUntrackable?.(draft) || ignoresMisfit(call, live, draft)) return withEntries(draft, [])
  try {
    return trackUpdate(reader.schema(), live, draft, writerOf(call))
  } catch (thrown) {
    // A conversion that fails here costs the object its records, and lets the write go on.
    if (thrown instanceof Refusal) return withEntries(draft, [])
    throw thrown
  }
}

/** Unlike the real server's, this answer does not repeat the patched object, which may be a Secret. */
export const unfitPatch = (cause: string): Refusal =>
  invalidObject({ apiVersion: '', kind: '' }, '', [invalid('patch', '', cause)])

function patchFailure(status: number, message: string): Refusal {
  if (status === 500) return unclassified(message)
  return status === 400 ? badRequest(message) : refusal(422, 'Invalid', message, {})
}

function patchedValue({ request }: Call, reader: Reader, live: KubeObject, patch: unknown): unknown {
  if (request.patchType === 'json') {
    if (Array.isArray(patch) && patch.length > MAX_PATCH_OPERATIONS) {
      const cause = `The allowed maximum operations in a JSON patch is ${MAX_PATCH_OPERATIONS}, got ${patch.length}`
      throw tooLarge(cause)
    }
    const result = jsonPatch(live, patch)
    if (E.isRight(result)) return result.right
    throw patchFailure(result.left.malformed ? 400 : 422, result.left.message)
  }
  if (request.patchType === 'strategic') {
    const result = strategicMergePatch(reader.schema(), live, patch)
    if (E.isRight(result)) return result.right
    throw patchFailure(result.left.status, result.left.message)
  }
  if (!isFields(patch)) throw badRequest('error decoding patch: a merge patch is a JSON object')
  return mergePatch(live, patch)
}

function isWritten({ definition, request: { subresource } }: Call, path: string): boolean {
  const [field] = path.split(/[.[]/)
  return subresource ? field === subresource : !resetPaths(definition, '').some(([key]) => key === field)
}

/** What an apply makes of an object, or of none, with its ownership. */
export function applied(call: Call, reader: Reader, live: KubeObject | undefined, config: unknown): Draft {
  if (!isFields(config)) throw badRequest('error decoding YAML: an apply patch is an object')
  const sent = config as KubeObject
  if (sent.apiVersion !== reader.served.apiVersion || sent.kind !== reader.served.kind) {
    throw badRequest(`invalid object type: ${describeKind(sent)}`)
  }
  const force = call.request.force === true
  const result = serverSideApply(reader.schema(), live, sent, writerOf(call), force)
  if (E.isRight(result)) {
    const leftEmpty =
      !reader.rules.storesAsApplied || call.request.subresource ? '' : emptyMetadata(result.right)
    // An apply that changes nothing is not defaulted, which shows if its version has defaults that storage lacks.
    const isIdle = reader.custom && live && jsonEqual(withoutOwnership(result.right), withoutOwnership(live))
    const reading = isIdle ? { ...reader, rules: {} } : reader
    const draft = readObject(call, reading, result.right, result.right, unconvertible)
    if (reader.rules.storesAsApplied) {
      call.storesUnknownFields = !!call.pruned?.some((path) => isWritten(call, path))
      call.residue = call.storesUnknownFields ? UNKNOWN_FIELDS : leftEmpty
    }
    return draft
  }
  const { status, reason = '', message, causes } = result.left
  throw refusal(status, reason, message, causes.length > 0 ? { causes } : undefined)
}

const unconvertible = (cause: string): Refusal =>
  unclassified(`failed to convert new object to proper version: ${cause}`)

/** What a patch of any type makes of an object, with its ownership. */
export function patched(call: Call, reader: Reader, live: KubeObject, patch: unknown): Draft {
  if (call.request.patchType === 'apply') return applied(call, reader, live, patch)
  const draft = readObject(call, reader, patchedValue(call, reader, live, patch), live, unfitPatch)
  return withOwnership(call, reader, live, draft)
}

/** The whole object that a create or an update sends. */
export const sentObject = (call: Call, reader: Reader, body: unknown, live?: KubeObject): Draft =>
  readObject(call, reader, body === null ? {} : body, live, unreadable(reader))
