import { compareText, type Fields, own } from '../../../core/objects/json/fields.js'
import { parseJson } from '../../../core/objects/json/json-text.js'
import { groupOf, versionOf } from '../../../core/objects/object.js'
import { discoveryDocuments } from '../schema/discovery.generated.js'
import { type CustomKind, customKinds } from './custom-kinds.js'
import type { ApiServer } from '../contract/api-server.js'

interface Group {
  readonly name: string
  readonly versions: readonly { readonly groupVersion: string; readonly version: string }[]
  readonly preferredVersion: unknown
}

const STABILITY = new Map([
  ['alpha', 1],
  ['beta', 2],
])

/** Stable before beta before alpha, then the higher numbers; other names last, in order. */
export function compareVersions(left: string, right: string): number {
  const [first = [], second = []] = [left, right].map((version) => {
    const [, major, stage = '', minor = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? []
    return major === undefined ? [0, 0, 0] : [STABILITY.get(stage) ?? 3, Number(major), Number(minor)]
  })
  return first.map((rank, index) => (second[index] ?? 0) - rank).find(Boolean) ?? compareText(left, right)
}

function groupsOf(kinds: readonly CustomKind[]): readonly Group[] {
  const { groups } = parseJson(discoveryDocuments['/apis'] ?? '') as { groups: readonly Group[] }
  const apiVersions = [...new Set(kinds.map(({ apiVersion }) => apiVersion))]
  const names = [...new Set(apiVersions.map(groupOf))].filter(
    (name) => !groups.some((group) => group.name === name),
  )
  const custom = names.sort(compareText).map((name) => {
    const versions = apiVersions
      .filter((apiVersion) => groupOf(apiVersion) === name)
      .map((groupVersion) => ({ groupVersion, version: versionOf(groupVersion) }))
      .sort((left, right) => compareVersions(left.version, right.version))
    return { name, versions, preferredVersion: versions[0] }
  })
  return [...groups, ...custom]
}

function resourcesOf({
  plural,
  namespaced,
  kind,
  verbs,
  subresources,
  names,
}: CustomKind): readonly Fields[] {
  const { singular: singularName, shortNames, categories } = names
  const below = subresources.map((subresource) => ({
    name: `${plural}/${subresource}`,
    singularName: '',
    namespaced,
    ...(subresource === 'scale' ? { group: 'autoscaling', version: 'v1', kind: 'Scale' } : { kind }),
    verbs: ['get', 'patch', 'update'],
  }))
  return [{ name: plural, singularName, namespaced, kind, verbs, shortNames, categories }, ...below]
}

/** The document at `/api`, `/apis`, a group or a version, if there is one. */
export function discoveryDocument(
  server: ApiServer,
  segments: readonly string[],
  host: string | undefined,
): unknown {
  const [root, group, version] = segments
  if (root === 'api' && group === undefined) {
    const addresses = [{ clientCIDR: '0.0.0.0/0', serverAddress: host }]
    return { kind: 'APIVersions', versions: ['v1'], serverAddressByClientCIDRs: addresses }
  }
  if (group === undefined)
    return { kind: 'APIGroupList', apiVersion: 'v1', groups: groupsOf(customKinds(server)) }
  const builtIn = own(discoveryDocuments, `/${segments.join('/')}`)
  if (builtIn) return parseJson(builtIn)
  if (root === 'api') return undefined
  const kinds = customKinds(server)
  if (version === undefined) {
    const found = groupsOf(kinds).find(({ name }) => name === group)
    return found && { kind: 'APIGroup', apiVersion: 'v1', ...found }
  }
  const groupVersion = `${group}/${version}`
  const resources = kinds.filter(({ apiVersion }) => apiVersion === groupVersion).flatMap(resourcesOf)
  return resources.length > 0
    ? { kind: 'APIResourceList', apiVersion: 'v1', groupVersion, resources }
    : undefined
}
