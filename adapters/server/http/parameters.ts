import type { Fields } from '../../../core/objects/json/fields.js'
import { stringifyJson } from '../../../core/objects/json/json-text.js'
import { truncateUtf8 } from '../../../core/objects/text/utf8.js'
import { notSupported } from '../../../sim/apiserver/contract/field-error.js'
import { badRequest, checkOptions } from '../../../sim/apiserver/contract/refusal.js'
import type { ArrivedRequest } from '../../../sim/apiserver/requests/writes/webhooks.js'

const MAX_MANAGER_BYTES = 128

type Options = Partial<ArrivedRequest>

export const textOf = (query: URLSearchParams, name: string): string | undefined =>
  query.get(name) ?? undefined

/** To the real server every value but `0` and `false` is true, the empty one included. */
export function flagOf(query: URLSearchParams, name: string): boolean | undefined {
  const value = query.get(name)
  return value === null ? undefined : !/^(?:0|false)$/i.test(value)
}

export function integerOf(query: URLSearchParams, name: string): number | undefined {
  const value = query.get(name)
  if (value === null) return undefined
  if (/^[-+]?\d{1,19}$/.test(value)) return Number(value)
  throw badRequest(`${name} must be a whole number, not ${stringifyJson(value)}`)
}

export const listOptions = (query: URLSearchParams): Options => ({
  labelSelector: textOf(query, 'labelSelector'),
  fieldSelector: textOf(query, 'fieldSelector'),
  limit: integerOf(query, 'limit'),
  continue: textOf(query, 'continue'),
  resourceVersion: textOf(query, 'resourceVersion'),
  resourceVersionMatch: textOf(query, 'resourceVersionMatch'),
})

const managerOf = (userAgent: string): string =>
  truncateUtf8(
    Buffer.from(userAgent.split('/')[0] ?? '', 'latin1')
      .toString()
      .replace(/[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, ''),
    MAX_MANAGER_BYTES,
    '',
  )

/** `kind` is what a refusal calls the options. Without a user agent, the manager is only ever the named one. */
export function writeOptions(kind: string, query: URLSearchParams, userAgent: string = ''): Options {
  const modes = query.getAll('dryRun')
  if (modes.some((mode) => mode !== 'All')) checkOptions(kind, [notSupported('dryRun', modes, ['All'])])
  return {
    dryRun: modes.length > 0,
    fieldManager: query.get('fieldManager') || managerOf(userAgent),
    isManagerImplied: !query.get('fieldManager'),
    // The server itself refuses other values.
    fieldValidation: textOf(query, 'fieldValidation') as Options['fieldValidation'],
  }
}

/** The DeleteOptions of a request without a body. */
export const deleteOptions = (query: URLSearchParams): Fields => ({
  gracePeriodSeconds: integerOf(query, 'gracePeriodSeconds'),
  orphanDependents: flagOf(query, 'orphanDependents'),
  propagationPolicy: textOf(query, 'propagationPolicy'),
  dryRun: query.getAll('dryRun'),
  preconditions: { uid: textOf(query, 'uid'), resourceVersion: textOf(query, 'resourceVersion') },
})
