import { isFields } from '../../../core/objects/json/fields.js'
import { isInt64 } from '../../../core/objects/json/large-integer.js'
import { utf8Length } from '../../../core/objects/text/utf8.js'
import type { ResourceRequest } from '../../../core/programs/wire.js'
import {
  type FieldError,
  forbidden,
  invalid,
  notSupported,
  required,
  tooLong,
} from '../contract/field-error.js'
import { badRequest, checkOptions, unclassified } from '../contract/refusal.js'

const FIELD_VALIDATIONS = ['', 'Ignore', 'Strict', 'Warn']
const POLICIES = ['Foreground', 'Background', 'Orphan']

export function checkWriteOptions(kind: string, request: ResourceRequest): void {
  const { fieldManager = '', fieldValidation = '', patchType, force, verb } = request
  const errors: FieldError[] = []
  if (verb === 'patch' && patchType === 'apply' && !fieldManager) {
    errors.push(required('fieldManager', 'is required for apply patch'))
  }
  if (verb === 'patch' && patchType !== 'apply' && force !== undefined) {
    errors.push(forbidden('force', 'may not be specified for non-apply patch'))
  }
  if (utf8Length(fieldManager) > 128) errors.push(tooLong('fieldManager', 128))
  const unprintable = /[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/u.exec(fieldManager)
  if (unprintable) {
    const code = (unprintable[0].codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')
    errors.push(
      invalid('fieldManager', fieldManager, `invalid character U+${code} (at position ${unprintable.index})`),
    )
  }
  if (!FIELD_VALIDATIONS.includes(fieldValidation)) {
    errors.push(notSupported('fieldValidation', fieldValidation, FIELD_VALIDATIONS))
  }
  checkOptions(kind, errors)
}

export function checkListOptions({
  resourceVersionMatch,
  resourceVersion,
  continue: token,
}: ResourceRequest): void {
  if (!resourceVersionMatch) return
  const field = 'resourceVersionMatch'
  const errors: FieldError[] = []
  if (!resourceVersion)
    errors.push(forbidden(field, `${field} is forbidden unless resourceVersion is provided`))
  if (token) errors.push(forbidden(field, `${field} is forbidden when continue is provided`))
  if (resourceVersionMatch !== 'Exact' && resourceVersionMatch !== 'NotOlderThan') {
    errors.push(notSupported(field, resourceVersionMatch, ['Exact', 'NotOlderThan', '']))
  }
  if (resourceVersionMatch === 'Exact' && resourceVersion === '0') {
    errors.push(forbidden(field, `${field} "exact" is forbidden for resourceVersion "0"`))
  }
  checkOptions('ListOptions', errors)
}

export interface DeleteOptions {
  readonly uid?: string
  readonly resourceVersion?: string
  readonly gracePeriodSeconds?: number
  /** `orphanDependents` is folded into it. */
  readonly policy?: string
  readonly orphanDependents?: boolean
  readonly dryRun: boolean
}

function optional<Value>(
  name: string,
  value: unknown,
  holds: (value: unknown) => boolean,
): Value | undefined {
  if (value == null) return undefined
  if (holds(value)) return value as Value
  throw badRequest(`DeleteOptions cannot be read: ${name} has the wrong type`)
}

const isText = (value: unknown): boolean => typeof value === 'string'

export function readDeleteOptions(request: ResourceRequest): DeleteOptions {
  const body = request.body ?? {}
  if (!isFields(body)) throw badRequest('DeleteOptions cannot be read: the body is not an object')
  if (body.kind && body.kind !== 'DeleteOptions')
    throw unclassified(`no kind ${JSON.stringify(body.kind)} is registered as the options of a delete`)
  const preconditions = optional<typeof body>('preconditions', body.preconditions, isFields)
  const policy = optional<string>('propagationPolicy', body.propagationPolicy, isText)
  const orphan = optional<boolean>('orphanDependents', body.orphanDependents, (x) => typeof x === 'boolean')
  const seconds = optional<number>('gracePeriodSeconds', body.gracePeriodSeconds, isInt64)
  const dryRun = optional<readonly unknown[]>('dryRun', body.dryRun, Array.isArray) ?? []
  const errors: FieldError[] = []
  if (policy !== undefined && orphan !== undefined) {
    errors.push(
      invalid('propagationPolicy', policy, 'orphanDependents and deletionPropagation cannot be both set'),
    )
  }
  if (policy !== undefined && !POLICIES.includes(policy)) {
    errors.push(notSupported('propagationPolicy', policy, [...POLICIES, 'nil']))
  }
  if (dryRun.some((mode) => mode !== 'All')) errors.push(notSupported('dryRun', dryRun, ['All']))
  checkOptions('DeleteOptions', errors)
  return {
    uid: optional('preconditions.uid', preconditions?.uid, isText),
    resourceVersion: optional('preconditions.resourceVersion', preconditions?.resourceVersion, isText),
    gracePeriodSeconds: seconds !== undefined && seconds < 0 ? 1 : seconds,
    policy: orphan === undefined ? policy : orphan ? 'Orphan' : 'Background',
    orphanDependents: orphan,
    dryRun: request.dryRun === true || dryRun.length > 0,
  }
}
