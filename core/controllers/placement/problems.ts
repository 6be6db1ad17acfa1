import { renderError } from '../../objects/errors/render.js'
import { describeRef, type KubeObject } from '../../objects/object.js'
import type { RequestError } from '../../objects/errors/request.js'
import { isSecret } from '../../snapshots/format.js'
import { ownerOf } from '../../sync/marks.js'
import { placementNamed } from './api.js'

/** Why a member is not synced. */
export interface Problem {
  readonly state: 'Progressing' | 'Conflict' | 'Failed' | 'Unreachable'
  readonly reason: string
  readonly message: string
}

/** It leaves out the cause, which varies from one request to the next and would rewrite the status. */
export const UNREACHABLE: Problem = {
  state: 'Unreachable',
  reason: 'Unreachable',
  message: 'the member does not answer',
}

export const inProgress = (reason: string, message: string): Problem => ({
  state: 'Progressing',
  reason,
  message,
})

export function conflictWith(observed: KubeObject): Problem {
  const owner = placementNamed(ownerOf(observed) ?? '')
  const why = owner
    ? `belongs to ${describeRef(owner)}`
    : 'exists and is not ours; delete it, or set whenExists to Adopt'
  return { state: 'Conflict', reason: 'Conflict', message: `${describeRef(observed)} ${why}` }
}

/** A server or webhook may quote what it refuses, so its words about a Secret are left out. */
export function failedRequest(reason: string, error: RequestError, object?: KubeObject): Problem {
  const hidden = object !== undefined && isSecret(object)
  const message = renderError(hidden ? { ...error, message: `status ${error.status}` } : error)
  return { state: 'Failed', reason, message }
}

/** Whether the same request may well succeed in a moment, or once the object has been read again. */
export const isPassing = ({ _tag, message }: RequestError): boolean =>
  _tag !== 'Refused' || /metadata\.uid|because it is being terminated/.test(message)
