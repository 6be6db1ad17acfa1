import { type Fields, isContainer, isFields, valueAt } from '../../../core/objects/json/fields.js'
import { isNumeric } from '../../../core/objects/json/large-integer.js'
import { decodeBase64, encodeBase64 } from '../../../core/objects/text/base64.js'
import type { ApiRequest } from '../../../core/programs/wire.js'
import { copyJson } from '../../../core/objects/json/json-text.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { carriesFromSecret, isFromSecret } from '../../../core/snapshots/provenance.js'
import { HIDDEN, SecretValues } from './secret-values.js'

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration'
const MAX_SCRUBBED_LENGTH = 16_384
const HARMLESS_KEYS = new Set(['apiVersion', 'kind', 'metadata', 'type', 'immutable', 'op', 'path', 'from'])

type Path = readonly (string | number)[]

/** The keys under which an override holds values. */
const isChange = (key: Path[number]): boolean => key === 'patch' || key === 'merge'

/** Whether a path in an object of that kind may lead to a Secret's value. */
export function isSecretPath(kind: string, path: Path): boolean {
  if (path.includes(LAST_APPLIED)) return true
  if (kind === 'Secret') return path.length > 0 && !HARMLESS_KEYS.has(String(path[0]))
  // A part of an override does not show whether its target is a Secret.
  return path.includes('overrides') && path.some(isChange) && !HARMLESS_KEYS.has(String(path.at(-1)))
}

const OPEN_METADATA = new Set([
  'name',
  'namespace',
  'uid',
  'resourceVersion',
  'generation',
  'deletionTimestamp',
])

/** Of an object that came out of a Secret, only what it is and how it fares may be shown. */
export const isUnwrappedSecretPath = (object: unknown, [first, second]: Path): boolean =>
  isFromSecret(object) &&
  (first === 'metadata'
    ? !OPEN_METADATA.has(String(second))
    : !['apiVersion', 'kind', 'status'].includes(String(first)))

const mapFields = (value: object, change: (key: string, field: unknown) => unknown): unknown =>
  Object.fromEntries(Object.entries(value).map(([key, field]) => [key, change(key, field)]))

/** Keeps the keys and hides the values. */
export function hideValues(value: unknown): unknown {
  if (value == null) return value
  return isFields(value) ? mapFields(value, (_, field) => hideValues(field)) : HIDDEN
}

/** A copy without the values of any Secret in it. Pass `isSecret` for a patch, which names no kind. */
export function hideSecrets(value: unknown, isSecret = false): unknown {
  if (Array.isArray(value)) return value.map((item) => hideSecrets(item, isSecret))
  if (!isFields(value)) return isSecret ? hideValues(value) : value
  if (isFromSecret(value)) {
    const shown = (path: Path, field: unknown): unknown =>
      isUnwrappedSecretPath(value, path) ? hideValues(field) : field
    return mapFields(value, (key, field) =>
      key === 'metadata'
        ? mapFields(field as Fields, (inner, x) => shown([key, inner], x))
        : shown([key], field),
    )
  }
  const secret = isSecret || value.kind === 'Secret'
  return mapFields(value, (key, field) => {
    if (key === LAST_APPLIED || (secret && !HARMLESS_KEYS.has(key))) return hideValues(field)
    return hideSecrets(field, isChange(key) && valueAt(value, 'target', 'kind') === 'Secret')
  })
}

/** Takes the Secret values that it has seen written out of free text, such as a server's message. */
export class Scrubber {
  private readonly values = new SecretValues()
  private hasUnwrapped = false

  learn(request: ApiRequest): void {
    if (request.verb === 'discover') return
    if (isFromSecret(request.body)) this.learnUnwrapped(request.body as KubeObject)
    if (request.kind !== 'Secret') return
    for (const field of ['data', 'stringData']) {
      const values = valueAt(request.body, field)
      for (const value of isFields(values) ? Object.values(values) : [values]) {
        if (typeof value !== 'string' && !isNumeric(value)) continue
        const written = String(value)
        if (written.length > MAX_SCRUBBED_LENGTH) continue
        this.remember(written)
        this.remember(field === 'data' ? decodeBase64(written) : encodeBase64(written))
      }
    }
  }

  /** Its text goes on into other objects, as a template's does into pods. */
  private learnUnwrapped({ apiVersion, kind, metadata, ...content }: KubeObject): void {
    const open = [apiVersion, kind, metadata.name, metadata.namespace]
    const visit = (value: unknown): void => {
      if (isContainer(value))
        for (const [key, child] of Object.entries(value))
          if (!key.startsWith('fleetwright.dev/')) visit(child)
      if (typeof value === 'string' && value.length <= MAX_SCRUBBED_LENGTH && !open.includes(value))
        this.remember(value)
    }
    visit([metadata.labels, metadata.annotations, content])
    this.hasUnwrapped = true
  }

  /** A request's body as it may be shown. */
  scrubBody(kind: string, verb: string, body: unknown): unknown {
    const isPatchOfUnwrapped = !isFromSecret(body) && carriesFromSecret(body)
    const hidden = isPatchOfUnwrapped
      ? hideValues(body)
      : hideSecrets(body, kind === 'Secret' && verb !== 'delete')
    return this.hasUnwrapped && hidden !== undefined ? this.scrubValue(hidden) : hidden
  }

  scrub(text: string): string {
    return this.values.hideIn(text)
  }

  /** Any value as data that is fit to show, such as the input of a call. */
  scrubValue(value: unknown): unknown {
    let plain: unknown
    try {
      plain = hideSecrets(copyJson(value ?? null))
    } catch {
      return '(not JSON)'
    }
    const visit = (each: unknown): unknown => {
      if (typeof each === 'string') return this.scrub(each)
      if (Array.isArray(each)) return each.map(visit)
      return isFields(each) ? mapFields(each, (_, field) => visit(field)) : each
    }
    return visit(plain)
  }

  /** Each on its own: a field `kind: 'Secret'` does not make the fields beside it a Secret's. */
  scrubFields(fields: Fields): Fields {
    return mapFields(fields, (_, field) => this.scrubValue(field)) as Fields
  }

  remember(value = ''): void {
    this.values.add(value)
  }
}
