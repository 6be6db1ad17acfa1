import { valueAt } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { decodeBase64 } from '../../../../core/objects/text/base64.js'
import { quote } from '../../contract/field-error.js'
import type { JudgedWrite } from '../../contract/kind-rules.js'
import { dnsLabelObjections, dnsSubdomainObjections } from '../../validation/names.js'
import type { Findings } from '../generic/findings.js'

export interface Condition {
  readonly type: string
  readonly status: string
  readonly lastUpdateTime?: string | null
  readonly lastTransitionTime?: string | null
}

interface Spec {
  readonly request: string | null
  readonly signerName: string
  readonly expirationSeconds?: number
  readonly usages?: readonly string[]
}

export const DECISIONS: readonly string[] = ['Approved', 'Denied']
const FINAL = [...DECISIONS, 'Failed']
const USAGES = [
  ...[
    'any',
    'cert sign',
    'client auth',
    'code signing',
    'content commitment',
    'crl sign',
    'data encipherment',
  ],
  ...['decipher only', 'digital signature', 'email protection', 'encipher only', 'ipsec end system'],
  ...['ipsec tunnel', 'ipsec user', 'key agreement', 'key encipherment', 'microsoft sgc', 'netscape sgc'],
  ...['ocsp signing', 's/mime', 'server auth', 'signing', 'timestamping'],
]

/** All of them, or those of one type. */
export const conditionsOf = (request: unknown, type?: string): readonly Condition[] =>
  ((valueAt(request, 'status', 'conditions') ?? []) as readonly Condition[]).filter(
    (each) => type === undefined || each.type === type,
  )

/** What each PEM block says that it is. Their contents are not read. */
const blockTypesIn = (encoded: string): readonly string[] =>
  Array.from((decodeBase64(encoded) ?? '').matchAll(/^-----BEGIN (.*)-----\r?$/gm), ([, type = '']) => type)

function checkSignerName(found: Findings, name: string): void {
  const field = 'spec.signerName'
  if (!name) return found.required(field)
  if (name === 'kubernetes.io/legacy-unknown')
    return found.invalid(field, name, 'the legacy signerName is not allowed via this API version')
  const [domain = '', path, more] = name.split('/')
  if (path === undefined || more !== undefined) {
    const cause = "must be a fully qualified domain and path of the form 'example.com/signer-name'"
    return found.invalid(field, name, cause)
  }
  const checkLabels = (text: string, objector: typeof dnsLabelObjections): void => {
    const bad = text.split('.').find((label) => objector(label).length > 0)
    if (bad === undefined) return
    for (const cause of objector(bad)) found.invalid(field, text, `validating label ${quote(bad)}: ${cause}`)
  }
  checkLabels(domain, dnsLabelObjections)
  if (!domain.includes('.'))
    found.invalid(field, domain, 'should be a domain with at least two segments separated by dots')
  checkLabels(path, dnsSubdomainObjections)
}

function checkSpec(found: Findings, { request, signerName, expirationSeconds, usages }: Spec): void {
  if (blockTypesIn(request ?? '')[0] !== 'CERTIFICATE REQUEST')
    found.invalid('spec.request', request, 'PEM block type must be CERTIFICATE REQUEST')
  if (!usages) found.required('spec.usages')
  usages?.forEach((usage, index) => found.oneOf(`spec.usages[${index}]`, usage, USAGES))
  const seen = new Set<string>()
  usages?.forEach((usage, index) => found.unique(`spec.usages[${index}]`, usage, seen))
  checkSignerName(found, signerName)
  const tooShort = 'may not specify a duration less than 600 seconds (10 minutes)'
  found.atLeast('spec.expirationSeconds', expirationSeconds, 600, tooShort)
}

function checkConditions(found: Findings, conditions: readonly Condition[]): void {
  const seen = new Set<string>()
  for (const [index, { type, status }] of conditions.entries()) {
    const path = `status.conditions[${index}]`
    if (!type) found.required(`${path}.type`)
    if (!status) found.required(`${path}.status`)
    else found.oneOf(`${path}.status`, status, FINAL.includes(type) ? ['True'] : ['False', 'True', 'Unknown'])
    if (DECISIONS.includes(type) && DECISIONS.some((other) => other !== type && seen.has(other)))
      found.invalid('status.conditions', type, 'Approved and Denied conditions are mutually exclusive')
    found.unique(`${path}.type`, type, seen)
  }
}

function checkCertificate(found: Findings, certificate: unknown, old: unknown): void {
  const field = 'status.certificate'
  if (certificate === old) return
  const types = typeof certificate === 'string' ? blockTypesIn(certificate) : undefined
  const other = types?.find((type) => type !== 'CERTIFICATE')
  const refuse = (cause: string): void => found.invalid(field, '<certificate data>', cause)
  if (other !== undefined) refuse(`only CERTIFICATE PEM blocks are allowed, found ${quote(other)}`)
  if (types?.length === 0) refuse('must contain at least one CERTIFICATE PEM block')
  if (old) found.forbidden(field, 'updates may not modify existing certificate content')
}

export function checkSigningRequest(
  found: Findings,
  request: KubeObject,
  { old, subresource }: JudgedWrite,
): void {
  if (!old) return checkSpec(found, request.spec as Spec)
  checkConditions(found, conditionsOf(request))
  checkCertificate(found, valueAt(request, 'status', 'certificate'), valueAt(old, 'status', 'certificate'))
  for (const type of FINAL) {
    const added = conditionsOf(request, type).length - conditionsOf(old, type).length
    const isUndue = added > 0 && subresource === 'status' && DECISIONS.includes(type)
    if (added < 0 || isUndue)
      found.forbidden(
        'status.conditions',
        `updates may not ${isUndue ? 'add' : 'remove'} a condition of type "${type}"`,
      )
  }
}
