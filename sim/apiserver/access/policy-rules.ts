import type { Access } from '../contract/identity.js'

export const RBAC_GROUP = 'rbac.authorization.k8s.io'
export const RBAC_VERSION: string = `${RBAC_GROUP}/v1`

export type PolicyRule = Readonly<
  Partial<
    Record<
      'verbs' | 'apiGroups' | 'resources' | 'resourceNames' | 'nonResourceURLs',
      readonly string[] | null
    >
  >
>

export interface RoleRef {
  apiGroup: string
  readonly kind: string
  readonly name: string
}

export interface Subject {
  readonly kind: string
  apiGroup?: string
  readonly name: string
  readonly namespace?: string
}

export const EVERYTHING: readonly PolicyRule[] = [
  { verbs: ['*'], apiGroups: ['*'], resources: ['*'] },
  { verbs: ['*'], nonResourceURLs: ['*'] },
]

const admits = (listed: readonly string[] | null | undefined, value: string): boolean =>
  !!listed && (listed.includes(value) || listed.includes('*'))

function admitsPath(pattern: string, path: string): boolean {
  let end = pattern.length
  while (pattern[end - 1] === '*') end--
  return end < pattern.length ? path.startsWith(pattern.slice(0, end)) : pattern === path
}

/** `pods/log`, or the resource alone. */
export const resourcePath = (resource = '', subresource = ''): string =>
  subresource ? `${resource}/${subresource}` : resource

/** An access without a name stands for every name. */
export function allows(rule: PolicyRule, access: Access): boolean {
  if (!admits(rule.verbs, access.verb)) return false
  if ('path' in access) return !!rule.nonResourceURLs?.some((pattern) => admitsPath(pattern, access.path))
  const { group = '', resource, subresource, name } = access
  const { apiGroups, resources, resourceNames } = rule
  return (
    admits(apiGroups, group) &&
    (admits(resources, resourcePath(resource, subresource)) ||
      (!!subresource && !!resources?.includes(`*/${subresource}`))) &&
    (!resourceNames || (name !== undefined && resourceNames.includes(name)))
  )
}

/** Each single thing that a rule allows. Wildcards stay as they are. */
export function* accessesOf(rule: PolicyRule): Generator<Access> {
  const verbs = rule.verbs ?? []
  for (const group of verbs.length > 0 ? (rule.apiGroups ?? []) : []) {
    for (const path of rule.resources ?? []) {
      const [, resource, subresource] = /^([^/]*)\/(.+)$/s.exec(path) ?? ['', path]
      for (const verb of verbs)
        for (const name of rule.resourceNames ?? [undefined])
          yield { verb, group, resource, subresource, name }
    }
  }
  for (const path of rule.nonResourceURLs ?? []) for (const verb of verbs) yield { verb, path }
}
