import type { RawClient } from '../servers/http-client.js'

export interface OpenApiSchema {
  readonly $ref?: string
  readonly allOf?: readonly OpenApiSchema[]
  readonly type?: string
  readonly description?: string
  readonly required?: readonly string[]
  readonly format?: string
  readonly default?: unknown
  readonly items?: OpenApiSchema
  readonly properties?: Readonly<Record<string, OpenApiSchema>>
  readonly additionalProperties?: OpenApiSchema
  readonly 'x-kubernetes-list-type'?: 'atomic' | 'set' | 'map'
  readonly 'x-kubernetes-list-map-keys'?: readonly string[]
  readonly 'x-kubernetes-map-type'?: 'atomic' | 'granular'
  readonly 'x-kubernetes-patch-strategy'?: string
  readonly 'x-kubernetes-patch-merge-key'?: string
  readonly 'x-kubernetes-group-version-kind'?: readonly { group: string; version: string; kind: string }[]
}

export interface ResourceList {
  readonly groupVersion: string
  readonly resources: readonly {
    readonly name: string
    readonly singularName: string
    readonly kind: string
    readonly namespaced: boolean
    readonly verbs: readonly string[]
    readonly shortNames?: readonly string[]
    readonly categories?: readonly string[]
  }[]
}

export interface GroupList {
  readonly groups: readonly { name: string; versions: readonly { groupVersion: string }[] }[]
}

/** What a server says about its own API. */
export interface Documents {
  readonly groupList: GroupList
  /** By path, in the server's order of preference. */
  readonly resourceLists: ReadonlyMap<string, ResourceList>
  readonly schemas: ReadonlyMap<string, OpenApiSchema>
}

export const kubernetesVersion = '1.34'

export async function fetchDocuments(client: RawClient): Promise<Documents> {
  async function get<A>(path: string): Promise<A> {
    const { status, body } = await client.request('GET', path)
    if (status !== 200) throw new Error(`GET ${path} answered ${status}: ${JSON.stringify(body)}`)
    return body as A
  }
  const { major, minor } = await get<{ major: string; minor: string }>('/version')
  if (`${major}.${parseInt(minor)}` !== kubernetesVersion) {
    throw new Error(
      `The tables describe Kubernetes ${kubernetesVersion}, but kube-apiserver is ${major}.${minor}.`,
    )
  }
  const groupList = await get<GroupList>('/apis')
  const versions = groupList.groups.flatMap((group) => group.versions)
  const resourceLists = new Map<string, ResourceList>()
  const schemas = new Map<string, OpenApiSchema>()
  for (const path of ['/api/v1', ...versions.map(({ groupVersion }) => `/apis/${groupVersion}`)]) {
    resourceLists.set(path, await get(path))
    const openApi = await get<{ components: { schemas: Record<string, OpenApiSchema> } }>(
      `/openapi/v3${path}`,
    )
    for (const [name, schema] of Object.entries(openApi.components.schemas)) schemas.set(name, schema)
  }
  return { groupList, resourceLists, schemas }
}
