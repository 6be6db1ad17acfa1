import type { Fields } from '../../../core/objects/json/fields.js'
import { type Kind, groupOf } from '../../../core/objects/object.js'
import type { ApiResponse, ServedKind } from '../../../core/programs/wire.js'
import { type FieldError, quote } from './field-error.js'

/** Thrown to end a request with a failure. It is no `Error`: refusals are routine, and stack traces are slow. */
export class Refusal {
  constructor(readonly response: ApiResponse) {}
}

export const refusal = (code: number, reason: string, message: string, details?: Fields): Refusal =>
  new Refusal({
    status: code,
    body: {
      kind: 'Status',
      apiVersion: 'v1',
      metadata: {},
      status: 'Failure',
      message,
      ...(reason && { reason }),
      ...(details && { details }),
      code,
    },
  })

type Resource = Pick<ServedKind, 'apiVersion' | 'plural'>

const qualified = (name: string, apiVersion: string): string =>
  groupOf(apiVersion) ? `${name}.${groupOf(apiVersion)}` : name

/** `deployments.apps`, or `pods` in the core group. */
export const resourceName = ({ apiVersion, plural }: Resource): string => qualified(plural, apiVersion)

export function detailsOf({ apiVersion, plural }: Resource, name: string): Record<string, unknown> {
  const group = groupOf(apiVersion)
  const details: Record<string, unknown> = {}
  if (name) details.name = name
  if (group) details.group = group
  if (plural) details.kind = plural
  return details
}

/** Several errors as one message, in which each stands once. */
export function aggregated(messages: readonly string[]): string {
  const distinct = [...new Set(messages)]
  return distinct.length > 1 ? `[${distinct.join(', ')}]` : distinct.join('')
}

export const unauthorized = (): Refusal => refusal(401, 'Unauthorized', 'Unauthorized')

export const badRequest = (message: string): Refusal => refusal(400, 'BadRequest', message)

/** An error that the real server does not classify: a 500 without a reason. */
export const unclassified = (message: string): Refusal => refusal(500, '', message)

export const internalError = (message: string): Refusal =>
  refusal(500, 'InternalError', `Internal error occurred: ${message}`, { causes: [{ message }] })

const named = (resource: Resource, name: string): string => `${resourceName(resource)} ${quote(name)}`

export const notFound = (resource: Resource, name: string): Refusal =>
  refusal(404, 'NotFound', `${named(resource, name)} not found`, detailsOf(resource, name))

export const noSuchResource = (): Refusal =>
  refusal(404, 'NotFound', 'the server could not find the requested resource', {})

export const methodNotAllowed = (): Refusal =>
  refusal(405, 'MethodNotAllowed', 'the server does not allow this method on the requested resource', {})

export const notModelled = (what: string): Refusal =>
  refusal(501, 'NotImplemented', `${what} is not modelled by the simulator`)

export const alreadyExists = (resource: Resource, name: string, prefix: string): Refusal =>
  refusal(409, 'AlreadyExists', `${prefix}${named(resource, name)} already exists`, detailsOf(resource, name))

export function conflict(resource: Resource, name: string, cause: string): Refusal {
  const message = `Operation cannot be fulfilled on ${named(resource, name)}: ${cause}`
  return refusal(409, 'Conflict', message, detailsOf(resource, name))
}

/** The cause of a conflict over a uid or a resource version. */
export const preconditionFailed = (what: string, wanted: string, actual: string | undefined): string =>
  `Precondition failed: ${what} in precondition: ${wanted}, ${what} in object meta: ${actual}`

export const forbiddenRequest = (
  resource: Resource,
  name: string,
  cause: string,
  causes?: readonly Fields[],
): Refusal =>
  refusal(403, 'Forbidden', `${resourceName(resource)}${name && ` ${quote(name)}`} is forbidden: ${cause}`, {
    ...detailsOf(resource, name),
    ...(causes && { causes }),
  })

export function unsupportedMediaType(accepted: readonly string[]): Refusal {
  const message = `the body of the request was in an unknown format - accepted media types include: ${accepted.join(', ')}`
  return refusal(415, 'UnsupportedMediaType', message)
}

export const expired = (message: string): Refusal => refusal(410, 'Expired', message)

export function invalidObject(
  { apiVersion, kind }: Kind,
  name: string,
  errors: readonly FieldError[],
): Refusal {
  const summary = aggregated(errors.map(({ field, message }) => `${field}: ${message}`))
  return refusal(422, 'Invalid', `${qualified(kind, apiVersion)} ${quote(name)} is invalid: ${summary}`, {
    ...detailsOf({ apiVersion, plural: kind }, name),
    causes: errors,
  })
}

/** Refuses the options of a request, such as `PatchOptions`, if there is anything wrong with them. */
export function checkOptions(kind: string, errors: readonly FieldError[]): void {
  if (errors.length > 0) throw invalidObject({ apiVersion: 'meta.k8s.io/v1', kind }, '', errors)
}
