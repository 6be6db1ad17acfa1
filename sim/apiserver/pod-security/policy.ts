import { own } from '../../../core/objects/json/fields.js'
import type { Labels } from '../../../core/objects/object.js'
import { type FieldError, invalid } from '../contract/field-error.js'

const PREFIX = 'pod-security.kubernetes.io/'
const LEVELS = ['privileged', 'baseline', 'restricted'] as const
const VERSION = /^v1\.(0|[1-9]\d*)$/

/** A Pod Security Standard, as one release of Kubernetes defined it. */
export interface Standard {
  readonly level: (typeof LEVELS)[number]
  /** Infinity for `latest`. */
  readonly minor: number
}

export interface Policy {
  readonly enforce: Standard
  readonly warn: Standard
  readonly errors: readonly FieldError[]
}

export const isStricter = (one: Standard, other: Standard): boolean =>
  LEVELS.indexOf(one.level) > LEVELS.indexOf(other.level)

export const nameOf = ({ level, minor }: Standard): string =>
  `"${level}:${minor === Infinity ? 'latest' : `v1.${minor}`}"`

export function hasPolicy(labels: Labels | undefined): boolean {
  for (const key in labels) if (key.startsWith(PREFIX)) return true
  return false
}

/** What a namespace's labels ask for. There is no audit log, so the `audit` labels are only validated. */
export function policyOf(labels: Labels | undefined): Policy {
  const errors: FieldError[] = []
  const read = <A>(key: string, parse: (text: string) => A | undefined, rule: string): A | undefined => {
    const text = own(labels, PREFIX + key)
    const value = text === undefined ? undefined : parse(text)
    if (text !== undefined && value === undefined)
      errors.push(invalid(`metadata.labels[${PREFIX}${key}]`, text, rule))
    return value
  }
  const readMode = (mode: string): Partial<Standard> => ({
    level: read(mode, (text) => LEVELS.find((each) => each === text), `must be one of ${LEVELS.join(', ')}`),
    minor: read(`${mode}-version`, minorOf, 'must be "latest" or "v1.x"'),
  })
  const [enforced, , warned] = [readMode('enforce'), readMode('audit'), readMode('warn')]
  const enforce = { level: enforced.level ?? 'privileged', minor: enforced.minor ?? Infinity }
  // What is enforced on pods is warned of on templates, unless `warn` names a level of its own.
  const fallback = warned.level ? { level: warned.level, minor: Infinity } : enforce
  return { enforce, warn: { level: fallback.level, minor: warned.minor ?? fallback.minor }, errors }
}

function minorOf(version: string): number | undefined {
  if (version === 'latest') return Infinity
  const minor = Number(VERSION.exec(version)?.[1])
  return minor < 2 ** 63 ? minor : undefined
}
