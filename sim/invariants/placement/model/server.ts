// What a member accepts, and what its defaults and webhooks make of an object, is asked of the member itself, in
// dry runs. So the model covers any kind.

import { type Fields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { type Kind, type KubeObject, refOf } from '../../../../core/objects/object.js'
import { type ApiResponse, type ServedKind, succeeded } from '../../../../core/programs/wire.js'
import type { ApiServer } from '../../../apiserver/contract/api-server.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import { OUR_MANAGER } from './marks.js'
import { type Path, valueUnder, withValue } from './paths.js'

export function servedKind(server: ApiServer, { apiVersion, kind }: Kind): ServedKind | undefined {
  const response = server.handle({ verb: 'discover', apiVersion, kind })
  return succeeded(response) ? (response.body as ServedKind) : undefined
}

const FORMS = {
  apply: { verb: 'patch', patchType: 'apply', force: true },
  merge: { verb: 'patch', patchType: 'merge' },
  create: { verb: 'create', fieldValidation: 'Strict' },
  update: { verb: 'update', fieldValidation: 'Strict' },
} as const

export function dryRun(
  server: ApiServer,
  form: keyof typeof FORMS,
  body: KubeObject,
  mutations: readonly Fields[],
): ApiResponse {
  const request: MutatedRequest = {
    ...FORMS[form],
    ...refOf(body),
    body,
    mutations,
    fieldManager: OUR_MANAGER,
    dryRun: true,
  }
  return server.handle(request)
}

/** Whether the server would store the object with this value in it. */
export function canHold(server: ApiServer, object: KubeObject, path: Path, value: unknown): boolean {
  const response = dryRun(server, 'update', withValue(object, path, value) as KubeObject, [])
  return succeeded(response) && valueUnder(response.body, path) !== undefined
}

export const reasonOf = ({ body }: ApiResponse): unknown => valueAt(body, 'reason')

/** A server drops a custom resource's empty lists whenever an apply removes one of its fields. */
export const isUnchanged = (old: unknown, stored: unknown): boolean =>
  jsonEqual(old, stored) || (jsonEqual(old, []) && stored === undefined)
