import type { Container, PodSecurityContext, PodSpec, SecurityContext } from '../../../core/kinds/index.js'
import { compareText } from '../../../core/objects/json/fields.js'
import type { Labels } from '../../../core/objects/object.js'

/** A pod or a template under one version of the standards. */
export interface Subject {
  readonly annotations: Labels
  readonly spec: PodSpec
  /** Init, ordinary and ephemeral ones, in that order. */
  readonly containers: readonly Container[]
  readonly minor: number
}

export interface Violation {
  readonly reason: string
  readonly detail: string
}

export type Check = (subject: Subject) => Violation | undefined

export const plural = (noun: string, items: readonly unknown[]): string =>
  items.length === 1 ? noun : `${noun}s`

export const quoted = (items: readonly string[]): string => `"${items.join('", "')}"`

/** `container "a"`, or `containers "a", "b"`. */
export const naming = (noun: string, names: readonly string[]): string =>
  `${plural(noun, names)} ${quoted(names)}`

export const using = (noun: string, names: readonly string[]): string =>
  `${naming(noun, names)} ${names.length === 1 ? 'uses' : 'use'}`

export const distinct = (values: readonly string[]): string[] => [...new Set(values)].sort(compareText)

interface Offenders {
  readonly names: readonly string[]
  /** Distinct, and in order. */
  readonly values: readonly string[]
}

/** The containers or volumes in which forbidden values are found. */
export function offendersAmong<A extends { readonly name: string }>(
  items: readonly A[],
  forbiddenIn: (item: A) => readonly string[],
): Offenders | undefined {
  const offenders = items.filter((item) => forbiddenIn(item).length > 0)
  if (offenders.length === 0) return undefined
  return { names: offenders.map(({ name }) => name), values: distinct(offenders.flatMap(forbiddenIn)) }
}

/** The containers whose own security context is at fault, in words. */
export function containersWhere(
  { containers }: Subject,
  isAtFault: (context: SecurityContext) => boolean,
): string | undefined {
  const names = containers.filter((each) => isAtFault(each.securityContext ?? {})).map(({ name }) => name)
  return names.length > 0 ? naming('container', names) : undefined
}

/** The fields that both a pod and a container can set. */
type SharedContext = Pick<SecurityContext, keyof SecurityContext & keyof PodSecurityContext>

interface Setters {
  /** `pod and container "a"`. */
  readonly who: string
  readonly contexts: readonly SharedContext[]
}

export function settersOf(
  subject: Subject,
  isAtFault: (context: SharedContext) => boolean,
): Setters | undefined {
  const { spec, containers } = subject
  const contexts = [spec, ...containers].map((each) => each.securityContext ?? {}).filter(isAtFault)
  if (contexts.length === 0) return undefined
  const setters = [isAtFault(spec.securityContext ?? {}) && 'pod', containersWhere(subject, isAtFault)]
  return { who: setters.filter(Boolean).join(' and '), contexts }
}
